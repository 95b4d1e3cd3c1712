"""The `pencilgames` command."""

from pencilgames.cli._main import main

__all__ = ["main"]
