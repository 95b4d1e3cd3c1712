"""One module for each command. Each has `add_arguments`, `run` and an `EPILOG`.

`run` first turns the parsed arguments into a game, records and bots, and then passes
only those on. A module's docstring is its command's line in `--help`.
"""
