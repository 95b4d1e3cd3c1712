"""Turning the signals that end a command into an error that lets it save first."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Iterator

_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# No system has all four.
_SIGNALS = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]
# Signals often come in pairs, and the second must not spoil the saving after the first.
_SECONDS_TO_IGNORE_REPEATS = 1.0


class StopSignals:
    """While entered, Ctrl-C, a kill or a closed terminal raise `KeyboardInterrupt`."""

    def __init__(self) -> None:
        self._last_raised = -math.inf
        self._is_held = False
        self._is_pending = False
        self._restore = contextlib.ExitStack()

    def __enter__(self) -> "StopSignals":
        if threading.current_thread() is threading.main_thread():
            for number in _SIGNALS:
                # A signal that nohup or a shell has turned off stays off.
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    old_handler = signal.signal(number, self._handle)
                    self._restore.callback(signal.signal, number, old_handler)
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()

    def _handle(self, *_: object) -> None:
        """Raise `KeyboardInterrupt`, unless signals are held or one has just come."""
        if self._is_held:
            self._is_pending = True
        elif time.monotonic() - self._last_raised > _SECONDS_TO_IGNORE_REPEATS:
            self._last_raised = time.monotonic()
            raise KeyboardInterrupt

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Defer any signal until the block ends. Keep blocks short. They may nest."""
        was_held = self._is_held
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = was_held
        if self._is_pending:
            self._is_pending = False
            self._handle()
