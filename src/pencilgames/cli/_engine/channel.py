"""Passing lines between the `engine` command and the program that drives it."""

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
from pencilgames.cli._terminal import STDERR, STDIN, STDOUT

# The command that is queued when stdin ends. A real one has no space in its name.
_END_OF_INPUT = "end of input"
_LEAST_SECONDS_TO_THINK = 0.1


@contextlib.contextmanager
def private_streams() -> Iterator[tuple[TextIO, TextIO]]:
    """Yield the real stdin and stdout, and keep the bot away from both meanwhile.

    The bot finds its stdin empty, and what it prints goes to stderr.
    """
    with contextlib.ExitStack() as stack:
        commands = sys.stdin
        replies = sys.stdout
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        stack.callback(setattr, sys, "stdin", commands)
        sys.stdin = io.StringIO()
        if commands is sys.__stdin__:
            # Python can't shut down while a thread is waiting on its own sys.stdin.
            commands = open(os.dup(STDIN), encoding="utf-8", errors="replace")  # noqa: SIM115
        if replies is sys.__stdout__:
            # C code and child processes write to the descriptor, not to sys.stdout.
            replies = stack.enter_context(open(os.dup(STDOUT), "w", encoding="utf-8"))
            stack.callback(os.dup2, replies.fileno(), STDOUT)
            os.dup2(STDERR, STDOUT)
        yield commands, replies


class _DelayedStop(threading.Event):
    """An event that stops a search, but doesn't look set for the first moment.

    Otherwise a `stop` sent together with its `go` would get a move with no search.
    """

    def __init__(self) -> None:
        super().__init__()
        self._earliest = time.monotonic() + _LEAST_SECONDS_TO_THINK

    def is_set(self) -> bool:
        return super().is_set() and time.monotonic() > self._earliest


class Channel:
    """Receives the other program's commands, and sends it the replies.

    A thread does the reading, so that `stop` and `isready` work during a search.
    """

    def __init__(self, commands: TextIO, replies: TextIO) -> None:
        self._replies = replies
        # The commands that wait their turn, each with its words.
        self._waiting: deque[tuple[str, list[str]]] = deque()
        self._changed = threading.Condition()
        # The event that stops the running search. It is `None` between searches.
        self._stop: threading.Event | None = None
        self._is_infinite = False
        threading.Thread(target=self._read, args=[commands], daemon=True).start()

    def say(self, *lines: str) -> None:
        with self._changed:
            for line in lines:
                print(printable(line), file=self._replies, flush=True)

    def commands(self) -> Iterator[tuple[str, list[str]]]:
        """Yield each command with its other words, until `quit` or the input's end."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                command, words = self._waiting.popleft()
            if command in ("quit", _END_OF_INPUT):
                return
            yield command, words

    @contextlib.contextmanager
    def searching(self, is_infinite: bool) -> Iterator[threading.Event]:
        """Mark a search as running, and yield the event that `stop` or `quit` sets."""
        stop = _DelayedStop()
        with self._changed:
            self._stop = stop
            self._is_infinite = is_infinite
            # Commands that came right after `go` count as sent during its search.
            sent_ahead = self._waiting
            self._waiting = deque()
            for command, words in sent_ahead:
                self._receive(command, words)
        try:
            yield stop
        finally:
            with self._changed:
                self._stop = None

    def _read(self, lines: TextIO) -> None:
        """Receive each line as a command, until `quit` or the end of the input."""
        try:
            with contextlib.suppress(OSError, ValueError):
                for line in lines:
                    words = line.lstrip(BOM).split()
                    command = words[0] if words else ""
                    self._receive(command, words[1:])
                    if command == "quit":
                        break
        finally:
            self._receive(_END_OF_INPUT, [])

    def _receive(self, command: str, words: list[str]) -> None:
        """Queue a command. During a search, act on `isready` or a stop at once."""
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
