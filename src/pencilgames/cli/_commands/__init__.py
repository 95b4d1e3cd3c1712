"""One module for each command. Each has `add_arguments`, `run` and an `EPILOG`."""
