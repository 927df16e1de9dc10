"""The screen on which one board of a set is played card by card, or edited."""
