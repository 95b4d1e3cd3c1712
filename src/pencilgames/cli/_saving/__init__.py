"""Saving a command's games, and never destroying a user's file in doing so.

A command first calls `outputs.check_outputs`, and then `game_file.open_game_file`.
The `GameFile` works out each change with `editing`, and writes it through
`_system.writing`, or to a `game_stream`. Meanwhile `signals` defers any Ctrl-C.

The two locks on a file of games are in `_system.locks`.
"""
