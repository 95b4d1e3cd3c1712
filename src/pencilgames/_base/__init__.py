"""What the games and tools share. Nothing here knows a game."""
