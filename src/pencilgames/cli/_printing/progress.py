"""One line on the terminal that says how far a long command has got."""

import sys

from pencilgames.cli._terminal import print_to_stderr


class ProgressLine:
    """A line of stderr that is written over each time. It shows only on a terminal."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            self._width = max(self._width, len(text))
            print_to_stderr(f"\r{text.ljust(self._width)}")

    def clear(self) -> None:
        if self._width:
            # The terminal echoes a Ctrl-C after the text.
            blanks = " " * (self._width + len("^C"))
            print_to_stderr(f"\r{blanks}\r")
            self._width = 0
