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

# A bot's process times its own moves. We kill it only this long after its time is up,
# so that the time that messages take is never held against it.
_GRACE_SECONDS = 0.5
# How often to check that a process which has not answered is still running.
_SECONDS_BETWEEN_POLLS = 0.05
# How many times, and how often, to poll a crashed process for its exit code.
_EXIT_POLLS = 100
_SECONDS_BETWEEN_EXIT_POLLS = 0.002
_LONGEST_REPLY = 2**21
# The program that a new interpreter runs. Its arguments are two pipes and `sys.path`.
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
        self._reader = reader
        self._watcher = watcher
        self.output = Output()
        self._received = b""
        self.is_usable = True
        self.is_loaded = False
        self.is_broken = False
        self.is_in_last_game = False
        self._deadline = math.inf
        self._next_poll = math.inf
        self._watched: list[int] = []
        # The far ends of the pipes are the child's, and we close ours once it has them.
        with pipes.lock, contextlib.ExitStack() as far_ends:

            def pipe_to(receiver: pipes.Receiver) -> int:
                """Make a pipe whose data goes to a receiver, and return its far end."""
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
            self._child: _Fork | Popen[bytes]
            if fork:
                self._child = _Fork(requests, replies, output)
            else:
                self._child = _new_interpreter(requests, replies, output)
        watcher.watch(self._child.pid)

    def _receive(self, data: bytes) -> None:
        """Collect a piece of the reply. Empty data means that the pipe has closed."""
        self._received += data
        if not data or len(self._received) > _LONGEST_REPLY:
            self.is_broken = True

    def ask(
        self, request: tuple[object, ...], seconds: float | None, fault_if_late: Fault
    ) -> Job[Answer]:
        """Send a request to the process, and wait `seconds` and a grace period for it.

        A request is the name of a method of `host.Host`, followed by its arguments. If
        the process crashes or is too late, it is killed, and the answer is a fault:
        `fault_if_late` if it was late.
        """
        self._signal("SIGCONT")
        pipes.write(self._requests, pickle.dumps(request))
        asked = time.monotonic()
        self._deadline = asked + (seconds or math.inf) + _GRACE_SECONDS
        self._next_poll = asked + _SECONDS_BETWEEN_POLLS
        yield self  # The job goes on from here once `is_due` is true.
        if answer := self._take_answer():
            fault = answer.move_or_fault
            if isinstance(fault, Fault) and fault.needs_new_process:
                self.stop()
            else:
                # Pausing keeps the bot's threads and children from using the CPU.
                self._signal("SIGSTOP")
            return answer
        waited = time.monotonic() - asked
        if not self.is_broken:
            self.stop()
            return Answer(fault_if_late, waited)
        self._wait_for_exit()
        exit_code = self.stop()
        crash = Fault("crash", f"the bot's process ended with code {exit_code}")
        return Answer(crash, waited)

    def is_due(self, now: float) -> bool:
        """Whether there is an answer, or no more point in waiting for one.

        Now and then this also checks that the process is alive. The pipe alone may not
        show its end, since a child of the bot may hold the pipe open.
        """
        if now > self._next_poll:
            self._next_poll = now + _SECONDS_BETWEEN_POLLS
            if self._child.poll() is not None:
                self._reader.deliver(0)
                self.is_broken = True
        return self._received.endswith(b"\n") or self.is_broken or now > self._deadline

    def _take_answer(self) -> Answer | None:
        """Parse and clear the reply. Return `None` if it is partial or malformed."""
        line = self._received
        self._received = b""
        if not line.endswith(b"\n"):
            return None
        try:
            move_or_fault, seconds = json.loads(line)
            if type(move_or_fault) is not str:
                # In JSON, a fault is the list of its fields.
                move_or_fault = Fault(*move_or_fault)
            return Answer(move_or_fault, float(seconds))
        except (ValueError, TypeError):
            self.is_broken = True
            return None

    def _wait_for_exit(self) -> None:
        """Wait briefly for the process to exit by itself, to get its own exit code."""
        for _ in range(_EXIT_POLLS):
            if self._child.poll() is not None:
                return
            time.sleep(_SECONDS_BETWEEN_EXIT_POLLS)

    def _signal(self, name: str) -> None:
        """Send the named signal to the bot's process group, except on Windows."""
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
    """A forked bot process, with the same `poll`, `kill` and `wait` as a `Popen`.

    It is made by multiprocessing, so that its queues and locks work in the bot.
    """

    def __init__(self, requests: int, replies: int, output: int | None) -> None:
        import multiprocessing

        context: Any = multiprocessing.get_context("fork")
        ends = (requests, replies, output)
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
    """Start a new Python for a bot, in its own process group, with these pipe ends."""
    from multiprocessing import spawn

    settings = own_group()
    ends = [requests, replies]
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
