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
_SECONDS_BETWEEN_POLLS = 0.01
_LONGEST_LINE = 2**16
# This limit keeps an engine that repeats itself from filling our memory.
_MOST_QUEUED_ANSWERS = 100
_ANSWERS = {"ugiok", "readyok", "bestmove"}
_OTHER_PROTOCOL_WORDS = {"id", "option", "info", "response"}


class Engine:
    """An engine's process and pipes. The process ends when this object is dropped."""

    def __init__(self, command: Sequence[str]) -> None:
        # In a process group of its own, an engine can be killed with its children.
        has_group = not watcher.is_in_watched_group
        group_options = watcher.own_group() if has_group else {}
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **group_options
            )
        except OSError as error:
            raise ForfeitError("crash", f"can't run {command[0]}: {error}") from None
        owner_pid = os.getpid()
        kill = _killer(process, has_group)
        lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        answers: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        self._process = process
        self._owner_pid = owner_pid
        self._kill = kill
        self._lines = lines
        self._answers = answers

        # A finalizer must not refer to `self`, or the object would never be dropped.
        def end() -> None:
            # A fork has a copy of this object, but the engine is still its parent's.
            if os.getpid() == owner_pid:
                lines.put("quit")
                lines.put(None)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_TO_QUIT)
                kill()
                process.wait()

        self._end = weakref.finalize(self, end)
        # Only a thread can give up on a pipe that is full or silent, on every system.
        threading.Thread(
            target=_write, args=(process.stdin, lines), daemon=True
        ).start()
        threading.Thread(
            target=_read, args=(process.stdout, answers), daemon=True
        ).start()

    def is_usable(self) -> bool:
        """Whether the engine is still running, and was started by this process."""
        return self._owner_pid == os.getpid() and self._process.poll() is None

    def exchange(
        self, lines: Sequence[str], keyword: str, seconds: float, budget: Budget
    ) -> list[str]:
        """Send lines, and return the words after `keyword` in the engine's answer.

        An engine that is silent for `seconds` is killed, and forfeits. If the budget
        ends before that, the engine is asked to stop, and `OutOfTimeError` is raised if
        it still doesn't answer.
        """
        deadline = perf_counter() + seconds
        for line in lines:
            self._lines.put(line)
        while (words := self._wait_for(keyword, _SECONDS_BETWEEN_POLLS)) is None:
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
        """Return the words after `keyword`, or `None` if it is not said in time."""
        deadline = perf_counter() + seconds
        with contextlib.suppress(queue.Empty):
            while (left := deadline - perf_counter()) > 0:
                first, *rest = self._answers.get(timeout=left)
                if first == keyword:
                    return rest
        return None

    def _last_words(self, keyword: str) -> list[str]:
        """Return the answer that an engine gave before it exited, or else forfeit."""
        words = self._wait_for(keyword, _SECONDS_TO_QUIT)
        if words is None:
            self._end()
            ending = f"the engine ended with code {self._process.returncode}"
            raise ForfeitError("crash", f"{ending} before {keyword}")
        return words

    def _stop(self, keyword: str) -> list[str]:
        """Send `stop`, and return the answer. An engine that gives none is killed."""
        self._lines.put("stop")
        words = self._wait_for(keyword, _SECONDS_TO_STOP)
        if words is None:
            self._kill()
            raise OutOfTimeError
        return words


def _killer(process: "subprocess.Popen[bytes]", has_group: bool) -> Callable[[], None]:
    """Return a function that kills an engine's process, and any that it has started.

    The children matter because the command may be only a wrapper script.
    """
    guard = None
    # A frozen application has no Python to run a watcher in.
    if has_group and not getattr(sys, "frozen", False):
        guard = watcher.Watcher()
        guard.watch(process.pid)

    # The cache makes this run only once, because the system may reuse the process ID.
    @functools.cache
    def kill() -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                kill_tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(kill_tree, capture_output=True, check=False)
            elif has_group:
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        if guard:
            guard.close()

    return kill


def _write(pipe: IO[bytes], lines: "queue.SimpleQueue[str | None]") -> None:
    """Write each queued line to an engine's input, until `None` is queued."""
    with contextlib.suppress(OSError, ValueError), pipe:
        for line in iter(lines.get, None):
            pipe.write(f"{line}\n".encode())
            pipe.flush()


def _read(pipe: IO[bytes], answers: "queue.SimpleQueue[list[str]]") -> None:
    """Read an engine's output to its end, and queue the words of each answer."""
    with contextlib.suppress(OSError, ValueError), pipe:
        while data := pipe.readline(_LONGEST_LINE):
            line = data.decode("utf-8-sig", errors="replace").strip()
            words = line.split()
            if not words:
                continue
            if words[0] in _ANSWERS:
                if answers.qsize() < _MOST_QUEUED_ANSWERS:
                    answers.put(words)
            elif words[0] not in _OTHER_PROTOCOL_WORDS:
                # The line is the author's debugging, which belongs in the bot's log.
                with contextlib.suppress(OSError, ValueError):
                    print(line, file=sys.stderr)
