"""A running program that speaks the Universal Game Interface."""

import contextlib
import functools
import os
import queue
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import IO

from pencilgames._core.clock import Budget, OutOfTimeError
from pencilgames._core.errors import ForfeitError
from pencilgames._system import watcher

_SECONDS_TO_STOP = 0.04
_SECONDS_TO_QUIT = 0.2
_LOOK_EVERY = 0.01
_LONGEST_LINE = 2**16
_ANSWERS = {"ugiok", "readyok", "bestmove"}
_OTHER_PROTOCOL_WORDS = {"id", "option", "info", "response"}


class Engine:
    """The program's process and its pipes. It ends when this object is dropped."""

    def __init__(self, command: Sequence[str]) -> None:
        # In a group of its own, it can be ended along with whatever it starts.
        has_group = not watcher.is_in_watched_group
        try:
            self._process = process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **watcher.own_group() if has_group else {},
            )
        except OSError as error:
            raise ForfeitError("crash", f"can't run {command[0]}: {error}") from None
        self._owner, self._kill = os.getpid(), _killer(process, has_group)
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        owner, kill, lines = self._owner, self._kill, self._lines

        def end() -> None:
            # A fork has a copy of this object, but the engine is still its parent's.
            if os.getpid() == owner:
                lines.put("quit")
                lines.put(None)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_TO_QUIT)
                kill()
                process.wait()

        self._end = weakref.finalize(self, end)
        # Only a thread can give up on a pipe that is full or silent, on every system.
        writing, reading = (process.stdin, self._lines), (process.stdout, self._answers)
        threading.Thread(target=_write, args=writing, daemon=True).start()
        threading.Thread(target=_read, args=reading, daemon=True).start()

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def exchange(
        self, lines: Sequence[str], keyword: str, seconds: float, budget: Budget
    ) -> list[str]:
        """Send lines, and return the words after `keyword` in the engine's answer.

        After so many seconds the engine is at fault. If the budget ends before that, it
        is asked to stop, and `OutOfTimeError` is raised if it doesn't.
        """
        deadline = perf_counter() + seconds
        for line in lines:
            self._lines.put(line)
        while (words := self._wait_for(keyword, _LOOK_EVERY)) is None:
            if self._process.poll() is not None:
                return self._last_words(keyword)
            if budget.is_out_of_time():
                return self._stop(keyword)
            if perf_counter() > deadline:
                self._kill()
                message = f"the engine did not say {keyword} within {seconds:.3g} s"
                raise ForfeitError("timeout", message)
        return words

    def _wait_for(self, keyword: str, seconds: float) -> list[str] | None:
        deadline = perf_counter() + seconds
        with contextlib.suppress(queue.Empty):
            while (left := deadline - perf_counter()) > 0:
                first, *rest = self._answers.get(timeout=left)
                if first == keyword:
                    return rest
        return None

    def _last_words(self, keyword: str) -> list[str]:
        if (words := self._wait_for(keyword, _SECONDS_TO_QUIT)) is None:
            self._end()
            ending = f"the engine ended with code {self._process.returncode}"
            raise ForfeitError("crash", f"{ending} before {keyword}")
        return words

    def _stop(self, keyword: str) -> list[str]:
        self._lines.put("stop")
        if (words := self._wait_for(keyword, _SECONDS_TO_STOP)) is None:
            self._kill()
            raise OutOfTimeError
        return words


def _killer(process: "subprocess.Popen[bytes]", has_group: bool) -> Callable[[], None]:
    """Return what ends an engine, even one that a wrapper script has started."""
    guard = None
    # A frozen application has no Python to run a watcher in.
    if has_group and not getattr(sys, "frozen", False):
        guard = watcher.Watcher()
        guard.watch(process.pid)

    @functools.cache  # Its number may be another process's by a second call.
    def kill() -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
            elif has_group:
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        if guard:
            guard.close()

    return kill


def _write(pipe: IO[bytes], lines: "queue.SimpleQueue[str | None]") -> None:
    with contextlib.suppress(OSError, ValueError), pipe:
        for line in iter(lines.get, None):
            pipe.write(f"{line}\n".encode())
            pipe.flush()


def _read(pipe: IO[bytes], answers: "queue.SimpleQueue[list[str]]") -> None:
    with contextlib.suppress(OSError, ValueError), pipe:
        while data := pipe.readline(_LONGEST_LINE):
            line = data.decode("utf-8-sig", errors="replace").strip()
            words = line.split() or ["info"]
            # The limit keeps an engine that repeats itself from filling our memory.
            if words[0] in _ANSWERS and answers.qsize() < 100:
                answers.put(words)
            elif words[0] not in _ANSWERS | _OTHER_PROTOCOL_WORDS:
                # It is the author's own debugging, which belongs in the bot's log.
                with contextlib.suppress(OSError, ValueError):
                    print(line, file=sys.stderr)
