"""The referee's handle on one bot's process, which is a fork or a new interpreter."""

import contextlib
import itertools
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Generator
from subprocess import Popen
from typing import Any, TypeAlias, TypeVar

from pencilgames._system import pipes
from pencilgames._system.watcher import Watcher, own_group
from pencilgames.arena._faults import Fault
from pencilgames.arena._logs import Output
from pencilgames.arena._processes import host
from pencilgames.arena._referee import Answer

T = TypeVar("T")
# Work that has to wait for bots. It is a generator, which yields the process that it is
# waiting for and returns its result. That lets one thread keep several games going.
Job: TypeAlias = Generator["BotProcess", None, T]

# A bot times its own move. We step in only when it is this much later still, so that
# the time that messages take is never held against it.
_GRACE = 0.5
_LOOK_EVERY = 0.05
_LONGEST_REPLY = 2**21
_BOOT = (
    "import sys; requests, replies, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"import {host.__name__} as host; host.serve_in_new_interpreter(requests, replies)"
)


class BotProcess:
    """A bot's process. Except on Windows, it is paused between requests.

    Attributes:
        output: What the bot has printed since this was last taken, if it is kept.
        is_usable: Whether it can take another request.
        is_loaded: Whether it has loaded its bot.
        is_broken: Whether it has ended, or has sent what is not an answer.
        is_in_last_game: Whether it has asked to be replaced after this game.
    """

    def __init__(
        self, reader: pipes.PipeReader, watcher: Watcher, fork: bool, keep_output: bool
    ) -> None:
        self._reader, self._watcher = reader, watcher
        self.output, self._received = Output(), b""
        self.is_usable, self.is_loaded, self.is_broken = True, False, False
        self.is_in_last_game = False
        self._deadline = self._next_look = math.inf
        self._watched: list[int] = []
        with pipes.lock, contextlib.ExitStack() as far_ends:

            def pipe_to(receiver: pipes.Receiver) -> int:
                near_end, far_end = os.pipe()
                far_ends.callback(os.close, far_end)
                self._watched.append(near_end)
                reader.watch(near_end, receiver)
                return far_end

            requests, self._requests = os.pipe()
            far_ends.callback(os.close, requests)
            pipes.close_in_forks(self._requests)
            replies = pipe_to(self._receive)
            output = pipe_to(self.output.add) if keep_output else None
            ends = requests, replies, output
            self._child = _Fork(*ends) if fork else _new_interpreter(*ends)
        watcher.watch(self._child.pid)

    def _receive(self, data: bytes) -> None:
        self._received += data
        self.is_broken |= not data or len(self._received) > _LONGEST_REPLY

    def ask(
        self, request: tuple[object, ...], seconds: float | None, timeout: Fault
    ) -> Job[Answer]:
        """Send a method of `host.Host` and its arguments. A crash is a `Fault` too."""
        self._signal("SIGCONT")
        pipes.write(self._requests, pickle.dumps(request))
        asked = time.monotonic()
        self._deadline = asked + (seconds or math.inf) + _GRACE
        self._next_look = asked + _LOOK_EVERY
        yield self
        if answer := self._take_answer():
            fault = answer.move_or_fault
            if isinstance(fault, Fault) and fault.needs_new_process:
                self.stop()
            else:  # This keeps a thread or a child that it has left from using the CPU.
                self._signal("SIGSTOP")
            return answer
        waited, has_crashed = time.monotonic() - asked, self.is_broken
        if has_crashed:
            self._wait_for_exit()
        crash = Fault("crash", f"the bot's process ended with code {self.stop()}")
        return Answer(crash if has_crashed else timeout, waited)

    def is_due(self, now: float) -> bool:
        """Whether there is an answer, or no more point in waiting for one.

        Now and then it also polls the process, whose child may hold the pipe open.
        """
        if now > self._next_look:
            self._next_look = now + _LOOK_EVERY
            if self._child.poll() is not None:
                self._reader.deliver(0)
                self.is_broken = True
        return self._received.endswith(b"\n") or self.is_broken or now > self._deadline

    def _take_answer(self) -> Answer | None:
        line, self._received = self._received, b""
        if line.endswith(b"\n"):
            with contextlib.suppress(ValueError, TypeError):
                move, seconds = json.loads(line)
                move = move if type(move) is str else Fault(*move)
                return Answer(move, float(seconds))
            self.is_broken = True
        return None

    def _wait_for_exit(self) -> None:
        """Give a process that is on its way out the time to leave its own exit code."""
        for _ in range(100):
            if self._child.poll() is not None:
                return
            time.sleep(0.002)

    def _signal(self, name: str) -> None:
        """Signal the bot's process, and all that it has started."""
        if sys.platform != "win32":
            try:  # noqa: SIM105, since this runs twice for every move.
                os.killpg(self._child.pid, getattr(signal, name))
            except OSError:
                pass

    def stop(self) -> int | None:
        """End the process and all that it has started, and return its exit code."""
        if not self.is_usable:
            return None
        self._signal("SIGKILL")
        self._child.kill()
        self.is_usable = False
        self._watcher.forget(self._child.pid)
        code = self._child.wait()
        pipes.close(self._requests)
        for end in self._watched:
            self._reader.release(end)
        return code


class _Fork:
    """A fork made by multiprocessing, so that its queues and locks work in the bot."""

    def __init__(self, *ends: int | None) -> None:
        import multiprocessing

        context: Any = multiprocessing.get_context("fork")
        self._process = context.Process(target=host.serve_in_fork, args=ends)
        self._process.start()
        self.pid: int = self._process.pid

    def poll(self) -> int | None:
        with pipes.lock:  # Starting any fork also reaps those that have ended.
            code: int | None = self._process.exitcode
        return code

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> int | None:
        with pipes.lock:
            self._process.join()
        return self.poll()


def _new_interpreter(requests: int, replies: int, output: int | None) -> Popen[bytes]:
    """Start a process in a group of its own, and give it these ends of its pipes."""
    from multiprocessing import spawn

    settings, ends = own_group(), [requests, replies]
    if sys.platform == "win32":
        import msvcrt

        ends = list(map(msvcrt.get_osfhandle, ends))
        for handle in ends:
            os.set_handle_inheritable(handle, True)
        handles = {"handle_list": ends}
        settings["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList=handles)
    else:
        settings["pass_fds"] = ends
    environment = None if output is None else os.environ | {"PYTHONIOENCODING": "utf-8"}
    paths = [os.path.abspath(path) for path in sys.path]
    # This is Python with the flags that we were given, such as -O.
    python = itertools.takewhile(lambda word: word != "-c", spawn.get_command_line())
    # -u keeps a bot's last words from being lost in a buffer when it is killed.
    return Popen(
        [*python, "-u", "-c", _BOOT, *map(str, ends), *paths],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        env=environment,
        **settings,
    )
