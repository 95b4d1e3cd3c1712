"""The two sides of a `play` command: who they are, and how each takes a turn."""
