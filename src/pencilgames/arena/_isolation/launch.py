"""Starting a bot's process, as a fork or as a new interpreter."""

import os
import subprocess
import sys
from typing import Any, Protocol

from pencilgames.arena._isolation import host, pipes, reaper

_BOOT = (
    "import sys; replies, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"import {host.__name__} as host; host.serve_in_new_interpreter(int(replies))"
)


class Child(Protocol):
    """The part of `subprocess.Popen` that we use."""

    pid: int

    def poll(self) -> int | None: ...
    def kill(self) -> None: ...
    def wait(self) -> int: ...


class _Fork:
    """A fork made by multiprocessing, so that its queues and locks work in the bot."""

    def __init__(self, requests: int, replies: int, output: int | None) -> None:
        import multiprocessing

        context: Any = multiprocessing.get_context("fork")
        self._process = context.Process(
            target=host.serve_in_fork, args=(requests, replies, output)
        )
        self._process.start()
        self.pid: int = self._process.pid

    def poll(self) -> int | None:
        code: int | None = self._process.exitcode
        return code

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> int:
        self._process.join()
        code: int = self._process.exitcode
        self._process.close()
        return code


def start_host(fork: bool, requests: int, replies: int, output: int | None) -> Child:
    """Start a process in a group of its own, and give it these ends of its pipes."""
    if fork:
        return _Fork(requests, replies, output)
    settings = _own_group()
    if sys.platform == "win32":
        import msvcrt

        replies = msvcrt.get_osfhandle(replies)
        os.set_handle_inheritable(replies, True)
        handles = {"handle_list": [replies]}
        settings["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList=handles)
    else:
        settings["pass_fds"] = [replies]
    environment = None if output is None else os.environ | {"PYTHONIOENCODING": "utf-8"}
    paths = [os.path.abspath(path) for path in sys.path]
    # -u keeps a bot's last words from being lost in a buffer when it is killed.
    command = [sys.executable, "-u", "-c", _BOOT, str(replies), *paths]
    return subprocess.Popen(
        command,
        stdin=requests,
        stdout=output,
        stderr=output,
        env=environment,
        **settings,
    )


def _own_group() -> dict[str, Any]:
    """Settings that keep the terminal's Ctrl-C away from a new process."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


class Reaper:
    """Our side of the program that ends the bots if we are killed."""

    def __init__(self) -> None:
        far_end, end = os.pipe()
        self._end = pipes.keep_private(end)
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", reaper.__file__],
                stdin=far_end,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **_own_group(),
            )
        finally:
            os.close(far_end)

    def watch(self, pid: int) -> None:
        pipes.write(self._end, b"+%d\n" % pid)

    def forget(self, pid: int) -> None:
        pipes.write(self._end, b"-%d\n" % pid)

    def close(self) -> None:
        pipes.close(self._end)
        self._process.wait()
