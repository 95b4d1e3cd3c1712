"""The referee's handle on one bot's process."""

import contextlib
import json
import math
import os
import pickle
import signal
import sys
import time
from collections.abc import Generator
from typing import TypeAlias, TypeVar

from pencilgames.arena._blame import Fault
from pencilgames.arena._isolation import pipes
from pencilgames.arena._isolation.launch import Reaper, start_host
from pencilgames.arena._isolation.reaper import kill_group
from pencilgames.arena._logs import Output
from pencilgames.arena._match import Answer

T = TypeVar("T")
# Work that yields the process whose answer it needs next, so that other games go on.
Job: TypeAlias = Generator["BotProcess", None, T]

# A bot times its own move. We step in only when it is this much later still, so that
# the time that messages take is never held against it.
_GRACE = 0.5
_LOOK_EVERY = 0.05
_LONGEST_REPLY = 2**21


class BotProcess:
    """A process that runs only while it has a request, where the system allows that.

    Attributes:
        output: What the bot has printed since this was last replaced, if it is kept.
        is_usable: Whether it can take another request.
    """

    def __init__(
        self, inbox: pipes.Inbox, reaper: Reaper, fork: bool, keep_output: bool
    ) -> None:
        self._inbox, self._reaper = inbox, reaper
        self.output = Output()
        self.is_usable = True
        self._received = b""
        self._has_hung_up = False
        self._deadline = self._next_look = math.inf

        requests, self._requests = os.pipe()
        pipes.keep_private(self._requests)
        replies, output = os.pipe(), os.pipe() if keep_output else None
        self._watched = [replies[0]]
        inbox.watch(replies[0], self._receive)
        if output:
            self._watched.append(output[0])
            inbox.watch(output[0], lambda data: self.output.add(data))
        try:
            self._child = start_host(
                fork, requests, replies[1], output[1] if output else None
            )
        finally:
            for end in (requests, replies[1], *(output or ())[1:]):
                os.close(end)
        reaper.watch(self._child.pid)

    def _receive(self, data: bytes) -> None:
        self._received += data
        self._has_hung_up |= not data or len(self._received) > _LONGEST_REPLY

    def ask(
        self,
        method: str,
        arguments: tuple[object, ...],
        seconds: float | None,
        late: Fault,
    ) -> Job[Answer]:
        """Make a request. If no answer comes, end the process and return the fault."""
        self._signal("SIGCONT")
        pipes.write(self._requests, pickle.dumps((method, arguments)))
        asked = time.monotonic()
        self._deadline = asked + (seconds or math.inf) + _GRACE
        self._next_look = asked + _LOOK_EVERY
        yield self
        if answer := self._take_answer():
            if isinstance(answer[0], Fault) and answer[0].needs_new_process:
                self.stop()
                return answer
            # This keeps a thread or a child that the bot has left from using the CPU.
            self._signal("SIGSTOP")
            return answer
        waited, has_crashed = time.monotonic() - asked, self._has_hung_up
        if has_crashed:
            self._wait_for_exit()
        code = self.stop()
        if has_crashed:
            return Fault("crash", f"the bot's process ended with code {code}"), waited
        return late, waited

    def is_due(self, now: float) -> bool:
        """Whether there is an answer, or no more point in waiting for one."""
        if now > self._next_look:
            self._next_look = now + _LOOK_EVERY
            if self._child.poll() is not None:
                self._inbox.deliver(0)
                self._has_hung_up = True
        return (
            self._received.endswith(b"\n") or self._has_hung_up or now > self._deadline
        )

    def _take_answer(self) -> Answer | None:
        line, self._received = self._received, b""
        if line.endswith(b"\n"):
            with contextlib.suppress(ValueError, TypeError):
                answer, seconds = json.loads(line)
                return answer if type(answer) is str else Fault(*answer), float(seconds)
            self._has_hung_up = True
        return None

    def _wait_for_exit(self) -> None:
        """Give a process that is on its way out the time to leave its own exit code."""
        for _ in range(100):
            if self._child.poll() is not None:
                return
            time.sleep(0.002)

    def _signal(self, name: str) -> None:
        if sys.platform != "win32":
            try:  # noqa: SIM105, since this runs twice for every move.
                os.killpg(self._child.pid, getattr(signal, name))
            except OSError:
                pass

    def has_ended(self) -> bool:
        return not self.is_usable or self._has_hung_up

    def stop(self) -> int | None:
        """End the process and all that it has started, and return its exit code."""
        if not self.is_usable:
            return None
        if sys.platform != "win32":
            kill_group(self._child.pid)
        self._child.kill()
        self.is_usable = False
        self._reaper.forget(self._child.pid)
        code = self._child.wait()
        pipes.close(self._requests)
        for end in self._watched:
            self._inbox.release(end)
        return code
