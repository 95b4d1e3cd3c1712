"""Saving a command's games, and never destroying a user's file in doing so.

A command first calls `outputs.check_outputs`, and then opens a `game_file.GameFile`.
That holds off `signals` while it works out each change with `editing`, and writes it
through `_system.writing`, or to a `game_stream`.

Both of its locks are in `_system.locks`.
"""
