"""Finding plugins, calling their hooks, and saying which one is at fault."""
