"""A small program that ends the processes that we have started, if we are killed."""

import os
import subprocess
import sys
from typing import Any

from pencilgames._system import pipes

# The program reads "+PID" when a process starts and "-PID" when it ends. Its input
# closes however our process ends, and then it kills those that are still running. It is
# passed as text, so that it needs no file and imports none of this library.
_PROGRAM = """
import os, signal, sys
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, signal.SIG_IGN)
running = set()
for pid in map(int, sys.stdin):
    if pid > 0:
        running.add(pid)
    else:
        running.discard(-pid)
for pid in running:
    try:
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass
"""
# True in a bot's own process. Its whole process group is killed with it, so the
# processes that it starts should stay in that group.
is_in_watched_group = False


def own_group() -> dict[str, Any]:
    """`Popen` arguments for a new process group, which the terminal's Ctrl-C misses."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


class Watcher:
    """A helper process that kills the watched processes if this process dies."""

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
        """Have a process and its group killed if this process dies."""
        pipes.write(self._end, b"+%d\n" % pid)

    def forget(self, pid: int) -> None:
        """Stop watching an ended process, since its process ID may be reused."""
        pipes.write(self._end, b"-%d\n" % pid)

    def close(self) -> None:
        """End the helper process. Every watched process must have ended by now."""
        # Closing the pipe is not enough, as someone else's fork may hold it open.
        self._process.kill()
        pipes.close(self._end)
        self._process.wait()
