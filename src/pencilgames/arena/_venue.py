"""Where games are played, and under what limits."""

import os
import warnings
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

import attrs

from pencilgames._core.checks import check_choice, check_count, check_seconds
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot
from pencilgames.arena._executor import play_on_executor
from pencilgames.arena._fixtures import Fixture, Played, play_here
from pencilgames.arena._isolation.limits import Limits, usable_cores
from pencilgames.arena._logs import Logs
from pencilgames.records import Record

LOAD_SECONDS = 60.0


@attrs.frozen
class Venue:
    """The arguments of `tournament` that have these names."""

    workers: int | None
    executor: Executor | None
    move_seconds: float | None
    isolate: bool
    load_seconds: float
    memory_mb: int | None
    logs: str | os.PathLike[str] | Logs | None
    times: bool

    def __attrs_post_init__(self) -> None:
        if self.workers is not None:
            check_count("workers", self.workers)
            if self.executor is not None:
                raise ArgumentError("give workers or an executor, not both")
        if not isinstance(self.executor, Executor | None):
            raise ArgumentError(
                "executor must be a concurrent.futures.Executor, not "
                f"{quote(self.executor)}; a Dask client gives one with get_executor()"
            )
        if self.move_seconds is not None:
            check_seconds("move_seconds", self.move_seconds)
        check_choice("isolate", self.isolate, (True, False))
        check_choice("times", self.times, (True, False))
        check_seconds("load_seconds", self.load_seconds)
        if self.memory_mb is not None:
            check_count("memory_mb", self.memory_mb)
        if not isinstance(self.logs, str | os.PathLike | Logs | None):
            raise ArgumentError(f"logs must be a folder's path, not {quote(self.logs)}")
        if self.executor and not self.isolate and (self.memory_mb or self.logs):
            raise ArgumentError("on an executor, memory_mb and logs need isolate=True")

    def play(
        self,
        setup: Record[Any],
        bots: Mapping[str, Bot[Any]],
        fixtures: Iterator[Fixture],
    ) -> Generator[tuple[Fixture, Record[Any]], None, None]:
        """Yield each game as it ends. Closing the generator stops the others."""
        logs = self.logs if isinstance(self.logs, Logs | None) else Logs(self.logs)
        if logs:
            logs.open(bots)
        games = self._games(setup, bots, fixtures, logs)
        try:
            for fixture, match, outputs in games:
                seconds = None
                if self.times:
                    seats = match.seconds.values()
                    seconds = tuple(tuple(round(s, 6) for s in each) for each in seats)
                record = match.record(setup.tags, seconds, fixture.round)
                if logs:
                    logs.add_game(fixture.number + 1, record, outputs)
                yield fixture, record
        finally:
            games.close()

    def _games(
        self,
        setup: Record[Any],
        bots: Mapping[str, Bot[Any]],
        fixtures: Iterator[Fixture],
        logs: Logs | None,
    ) -> Generator[Played, None, None]:
        limits = Limits(self.move_seconds, self.load_seconds, self.memory_mb)
        if self.executor:
            yield from play_on_executor(
                setup, bots, fixtures, self.executor, limits, self.isolate, logs
            )
        elif (
            self.isolate or self.workers or self.move_seconds or self.memory_mb or logs
        ):
            # It is slow to import, and many programs never need it.
            from pencilgames.arena._isolation.pool import Pool

            workers = self.workers or 1
            if self.move_seconds and workers > (cores := usable_cores()):
                message = (
                    f"{workers} workers share {cores} cores, so bots that keep to "
                    "their time may still lose on time: use fewer workers"
                )
                warnings.warn(message, RuntimeWarning, stacklevel=4)
            with Pool(
                setup, bots, limits, workers=workers, keep_output=bool(logs)
            ) as pool:
                for name, output, error in pool.load_all():
                    if logs:
                        logs.add_loading(name, output, error)
                yield from pool.play(fixtures)
        else:
            yield from play_here(setup, bots, fixtures, "forfeit")
