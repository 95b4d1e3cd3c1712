"""A small program that ends the bots' processes if the referee's is killed.

It reads lines of "+PID" and "-PID". Its input closes when the referee ends, in whatever
way. It is run as a script, so it imports nothing from the library.
"""

import contextlib
import os
import signal
import sys


def kill_group(pid: int) -> None:
    """Kill a bot's process, along with any that it has started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    running = set()
    for pid in map(int, sys.stdin):
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    for pid in running:
        kill_group(pid)
