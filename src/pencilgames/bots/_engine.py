"""Another program, and one exchange of lines with it."""

import contextlib
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence

from pencilgames._core.errors import ForfeitError

_LONGEST_LINE = 2**16
_PROTOCOL_WORDS = {"id", "option", "info", "ugiok", "readyok", "bestmove", "response"}


class Engine:
    """A running program that speaks UGI. It ends when this object is dropped."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise ForfeitError("crash", f"can't run {command[0]}: {error}") from None
        self.owner = os.getpid()
        self._finalizer = weakref.finalize(self, _end, self._process, self.owner)

    def exchange(self, lines: Sequence[str], keyword: str, seconds: float) -> list[str]:
        """Send lines, and return the words after `keyword` in the engine's answer."""
        process, deadline = self._process, time.monotonic() + seconds
        answers: list[list[str]] = []
        # Only a thread can give up on a pipe that is full or silent, on every system.
        talker = threading.Thread(
            target=_talk, args=(process, lines, keyword, answers), daemon=True
        )
        talker.start()
        while talker.is_alive() and process.poll() is None:
            if time.monotonic() > deadline:
                process.kill()
                message = f"the engine did not say {keyword} within {seconds:.3g} s"
                raise ForfeitError("timeout", message)
            talker.join(0.02)
        talker.join(0.2)
        if answers:
            return answers[0]
        self._finalizer()
        message = f"the engine ended with code {process.returncode} before {keyword}"
        raise ForfeitError("crash", message)

    def has_ended(self) -> bool:
        return self._process.poll() is not None


def _talk(
    process: "subprocess.Popen[bytes]",
    lines: Sequence[str],
    keyword: str,
    answers: list[list[str]],
) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    with contextlib.suppress(OSError, ValueError):
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        while data := process.stdout.readline(_LONGEST_LINE):
            line = data.decode("utf-8-sig", errors="replace").strip()
            first, *rest = line.split() or ["info"]
            if first == keyword:
                answers.append(rest)
                return
            if first not in _PROTOCOL_WORDS:
                # It is the author's own debugging, which belongs in the bot's log.
                with contextlib.suppress(OSError, ValueError):
                    print(line, file=sys.stderr)


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # A fork has a copy of this object, but the engine is still its parent's.
    if os.getpid() != owner:
        return

    def say_quit() -> None:
        with contextlib.suppress(OSError, ValueError):
            process.communicate(b"quit\n")

    # No thread can start while Python is shutting down.
    with contextlib.suppress(RuntimeError):
        farewell = threading.Thread(target=say_quit, daemon=True)
        farewell.start()
        farewell.join(0.2)
    process.kill()
    process.wait()
