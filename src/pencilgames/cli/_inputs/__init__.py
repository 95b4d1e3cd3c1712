"""Turning a command's arguments into games, moves, records, bots and clues.

Only `from_arguments` sees the parsed arguments. The other modules take plain values.
"""
