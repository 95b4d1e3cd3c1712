"""The arguments that `tournament` and `compare` share, checked into one value."""

import os
import random
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

import attrs

from pencilgames._core.checks import (
    check_choice,
    check_count,
    check_given,
    check_is_bot,
    check_seconds,
    check_seed,
    check_that,
    check_type,
)
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Bot
from pencilgames.arena._logs import Logs
from pencilgames.records import Record

LOAD_SECONDS = 60.0
# A seed of so many bits stays exact in JSON readers that hold numbers as doubles.
SEED_BITS = 48


def new_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


class Limits(NamedTuple):
    """The time and memory that one bot may use. Its process gets no other options."""

    move_seconds: float | None = None
    load_seconds: float = LOAD_SECONDS
    # `None` stands for half of the machine's memory.
    memory_mb: int | None = None


def logs_in(folder: str | os.PathLike[str] | None) -> Logs | None:
    """Check the `logs` argument, and return the `Logs` for that folder, if any."""
    check_type("logs", folder, str | os.PathLike | None, "a folder's path")
    return None if folder is None else Logs(folder)


@attrs.frozen(kw_only=True)
class RunOptions:
    """The checked arguments of a run, which `tournament` describes.

    `move_seconds`, `load_seconds` and `memory_mb` are together in `limits`.
    """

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
        limits = self.limits
        check_count("games", self.games)
        check_seed(self.seed)
        check_given(partial(check_count, least=0), opening_plies=self.opening_plies)
        check_choice("isolate", self.isolate, (True, False))
        check_choice("times", self.times, (True, False))
        check_given(check_seconds, move_seconds=limits.move_seconds)
        check_seconds("load_seconds", limits.load_seconds)
        check_given(check_count, memory_mb=limits.memory_mb, workers=self.workers)
        if self.on_game is not None:
            check_that("on_game", self.on_game, callable(self.on_game), "callable")
        what = "a concurrent.futures.Executor, such as a Dask client's get_executor()"
        check_type("executor", self.executor, Executor | None, what)
        if self.executor and self.workers:
            raise ArgumentError("give workers or an executor, not both")
        if self.executor and not self.isolate and (limits.memory_mb or self.logs):
            raise ArgumentError("on an executor, memory_mb and logs need isolate=True")

    @property
    def needs_processes(self) -> bool:
        """Whether an option needs each bot to have a process of its own."""
        has_limits = bool(self.limits.move_seconds or self.limits.memory_mb)
        return bool(self.isolate or self.workers or self.logs or has_limits)


@attrs.frozen
class Run:
    """A tournament or a comparison, before any game is played."""

    # A record with no moves, which holds the game, its start and the tags.
    setup: Record[Any]
    bots: Mapping[str, Bot[Any]]
    options: RunOptions

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.bots, Mapping) or len(self.bots) < 2:
            raise ArgumentError("bots must be a dict of two or more bots, by name")
        for name, bot in self.bots.items():
            check_type("a bot's name", name, str, "a string")
            check_is_bot(name, bot)
