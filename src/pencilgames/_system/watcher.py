"""A small program that ends the processes that we have started, if we are killed."""

import os
import subprocess
import sys
from typing import Any

from pencilgames._system import pipes

# It reads lines of "+PID" and "-PID" until its input closes, which happens however
# our process ends. It is passed as text, so that it needs no file and imports nothing.
_PROGRAM = """
import os, signal, sys
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, signal.SIG_IGN)
running = set()
for pid in map(int, sys.stdin):
    running.add(pid) if pid > 0 else running.discard(-pid)
for pid in running:
    try:
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass
"""
# This is set in a bot's own process, which is ended along with all that it starts.
is_in_watched_group = False


def own_group() -> dict[str, Any]:
    """Settings that keep the terminal's Ctrl-C away from a new process."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


class Watcher:
    """Starts that program, and tells it which processes are running."""

    def __init__(self) -> None:
        with pipes.lock:
            far_end, end = os.pipe()
            self._end = pipes.close_in_forks(end)
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-c", _PROGRAM],
                    stdin=far_end,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    **own_group(),
                )
            finally:
                os.close(far_end)

    def watch(self, pid: int) -> None:
        pipes.write(self._end, b"+%d\n" % pid)

    def forget(self, pid: int) -> None:
        pipes.write(self._end, b"-%d\n" % pid)

    def close(self) -> None:
        # Every bot has ended by now. Someone else's fork may be holding the pipe open.
        self._process.kill()
        pipes.close(self._end)
        self._process.wait()
