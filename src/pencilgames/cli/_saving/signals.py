"""Turning the signals that end a command into an error that lets it save first."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Iterator

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Signals often come in pairs, and the second must not spoil the saving after the first.
_DEAF_SECONDS = 1.0


class StopSignals:
    """While entered, Ctrl-C, a kill or a closed terminal raise `KeyboardInterrupt`."""

    def __init__(self) -> None:
        self._last_raised = -math.inf
        self._is_held = False
        self._is_pending = False
        self._restore = contextlib.ExitStack()

    def __enter__(self) -> "StopSignals":
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, n) for n in _SIGNALS if hasattr(signal, n)):
                # A signal that nohup or a shell has turned off stays off.
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    usual = signal.signal(number, self._handle)
                    self._restore.callback(signal.signal, number, usual)
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()

    def _handle(self, *_: object) -> None:
        if self._is_held:
            self._is_pending = True
        elif time.monotonic() - self._last_raised > _DEAF_SECONDS:
            self._last_raised = time.monotonic()
            raise KeyboardInterrupt

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Put any signal off until a short piece of work is done. Holds may nest."""
        was_held = self._is_held
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = was_held
        if self._is_pending:
            self._is_pending = False
            self._handle()
