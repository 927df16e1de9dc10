"""Plain values: cards, plans, tables and deals. They hold nothing of the engine."""
