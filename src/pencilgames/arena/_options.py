"""The arguments that `tournament` and `compare` share, checked into one value."""

import os
import random
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, NamedTuple

import attrs

from pencilgames._core.checks import (
    check_choice,
    check_count,
    check_seconds,
    check_seed,
)
from pencilgames._core.errors import ArgumentError, quote
from pencilgames.arena._logs import Logs
from pencilgames.records import Record

LOAD_SECONDS = 60.0
# Small enough for JSON readers that hold numbers as doubles.
SEED_BITS = 48


def new_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


class Limits(NamedTuple):
    """What one bot may use. These are all the options that its process is told."""

    move_seconds: float | None = None
    load_seconds: float = LOAD_SECONDS
    # `None` stands for half of the machine's memory.
    memory_mb: int | None = None


def logs_in(folder: str | os.PathLike[str] | None) -> Logs | None:
    if not isinstance(folder, str | os.PathLike | None):
        raise ArgumentError(f"logs must be a folder's path, not {quote(folder)}")
    return None if folder is None else Logs(folder)


@attrs.frozen(kw_only=True)
class RunOptions:
    """The arguments of `tournament`, which describes them. `limits` holds three."""

    # Which games are played.
    games: int
    seed: int
    opening_plies: int | None
    openings: Iterable[Iterable[str]] | None
    # Where they are played, and under what limits.
    workers: int | None
    executor: Executor | None = None
    isolate: bool = False
    limits: Limits
    # What is kept of them.
    logs: Logs | None
    times: bool
    on_game: Callable[[Record[Any]], object] | None = None

    def __attrs_post_init__(self) -> None:
        check_count("games", self.games)
        check_seed(self.seed)
        if self.opening_plies is not None:
            check_count("opening_plies", self.opening_plies, least=0)
        check_choice("isolate", self.isolate, (True, False))
        check_choice("times", self.times, (True, False))
        if self.on_game is not None and not callable(self.on_game):
            raise ArgumentError(f"on_game must be callable, not {quote(self.on_game)}")
        self._check_limits()
        self._check_place()

    def _check_limits(self) -> None:
        move_seconds, load_seconds, memory_mb = self.limits
        if move_seconds is not None:
            check_seconds("move_seconds", move_seconds)
        check_seconds("load_seconds", load_seconds)
        if memory_mb is not None:
            check_count("memory_mb", memory_mb)

    def _check_place(self) -> None:
        if self.workers is not None:
            check_count("workers", self.workers)
        if self.executor is None:
            return
        if self.workers is not None:
            raise ArgumentError("give workers or an executor, not both")
        if not isinstance(self.executor, Executor):
            raise ArgumentError(
                "executor must be a concurrent.futures.Executor, not "
                f"{quote(self.executor)}; a Dask client gives one with get_executor()"
            )
        if not self.isolate and (self.limits.memory_mb or self.logs):
            raise ArgumentError("on an executor, memory_mb and logs need isolate=True")

    @property
    def needs_processes(self) -> bool:
        """Whether an option needs each bot to have a process of its own."""
        move_seconds, _, memory_mb = self.limits
        return any((self.isolate, self.workers, move_seconds, memory_mb, self.logs))
