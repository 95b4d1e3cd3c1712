"""Turning a command's arguments into games, moves, records, bots and clues."""
