"""The protocol, the errors and the argument checks. Nothing here knows a game."""
