"""The lines between the `engine` command and the program that drives it."""

import contextlib
import io
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import TextIO

from pencilgames._text.decoding import BOM
from pencilgames._text.display import printable

# No line can give this command, since it has a space in it.
_END_OF_INPUT = "end of input"
_LEAST_SECONDS_TO_THINK = 0.1


@contextlib.contextmanager
def private_streams() -> Iterator[tuple[TextIO, TextIO]]:
    """Keep stdin and stdout for the protocol. What a bot prints goes to stderr."""
    with contextlib.ExitStack() as stack:
        commands, replies = sys.stdin, sys.stdout
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        stack.callback(setattr, sys, "stdin", commands)
        sys.stdin = io.StringIO()
        if commands is sys.__stdin__:
            # Python can't shut down while a thread is waiting on its own sys.stdin.
            commands = open(os.dup(0), encoding="utf-8", errors="replace")  # noqa: SIM115
        if replies is sys.__stdout__:
            # C code and child processes write to the descriptor, not to sys.stdout.
            replies = stack.enter_context(open(os.dup(1), "w", encoding="utf-8"))
            stack.callback(os.dup2, replies.fileno(), 1)
            os.dup2(2, 1)
        yield commands, replies


class _Stop(threading.Event):
    """Lets a search begin, or a `stop` that comes with its `go` would get any move."""

    def __init__(self) -> None:
        super().__init__()
        self._earliest = time.monotonic() + _LEAST_SECONDS_TO_THINK

    def is_set(self) -> bool:
        return super().is_set() and time.monotonic() > self._earliest


class Channel:
    """The lines to and from the other program, which are read during a search too."""

    def __init__(self, commands: TextIO, replies: TextIO) -> None:
        self._replies = replies
        # The commands that wait their turn, each with its words.
        self._waiting: deque[tuple[str, list[str]]] = deque()
        self._changed = threading.Condition()
        # While a search runs, this is what stops it.
        self._stop: threading.Event | None = None
        self._is_infinite = False
        threading.Thread(target=self._read, args=[commands], daemon=True).start()

    def say(self, *lines: str) -> None:
        with self._changed:
            for line in lines:
                print(printable(line), file=self._replies, flush=True)

    def commands(self) -> Iterator[tuple[str, list[str]]]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                command, words = self._waiting.popleft()
            if command in ("quit", _END_OF_INPUT):
                return
            yield command, words

    @contextlib.contextmanager
    def searching(self, is_infinite: bool) -> Iterator[threading.Event]:
        """Give the event that `stop` and `quit` set while the block runs."""
        stop = _Stop()
        with self._changed:
            self._stop, sent_ahead, self._waiting = stop, self._waiting, deque()
            self._is_infinite = is_infinite
            for command, words in sent_ahead:
                self._receive(command, words)
        try:
            yield stop
        finally:
            with self._changed:
                self._stop = None

    def _read(self, lines: TextIO) -> None:
        try:
            with contextlib.suppress(OSError, ValueError):
                for line in lines:
                    command, *words = line.lstrip(BOM).split() or [""]
                    self._receive(command, words)
                    if command == "quit":
                        break
        finally:
            self._receive(_END_OF_INPUT, [])

    def _receive(self, command: str, words: list[str]) -> None:
        with self._changed:
            if self._stop and command == "isready":
                self.say("readyok")
                return
            if self._stop and self._ends_the_search(command):
                self._stop.set()
            # A `stop` waits too, since it may be meant for a `go` that is waiting.
            self._waiting.append((command, words))
            self._changed.notify()

    def _ends_the_search(self, command: str) -> bool:
        if self._is_infinite:
            return command in ("stop", "quit", _END_OF_INPUT)
        is_for_a_later_search = any(each == "go" for each, _ in self._waiting)
        return command == "quit" or (command == "stop" and not is_for_a_later_search)
