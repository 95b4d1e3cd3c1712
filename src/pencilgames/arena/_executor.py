"""Playing games on any `concurrent.futures` executor."""

import itertools
import math
import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any, NamedTuple

from pencilgames._core.protocol import Bot, Player
from pencilgames.arena._fixtures import Fixture, Played, play_here
from pencilgames.arena._isolation.limits import Limits
from pencilgames.arena._logs import Logs
from pencilgames.arena._match import Match
from pencilgames.arena._sources import unsendable
from pencilgames.bots._loading import copier
from pencilgames.records import Forfeit, Record

# Each task carries the game and its bots, so a long run puts several games in one.
_MOST_TASKS = 1000
# With isolation each task starts its own processes, which should serve several games.
_ISOLATED_TASKS = 8
_LARGEST_ISOLATED_BATCH = 32


class _Report(NamedTuple):
    """A game as a task sends it back, without the rules and their lexicon."""

    number: int
    moves: tuple[str, ...]
    forfeit: Forfeit | None
    seconds: dict[Player, list[float]]
    outputs: tuple[str, str]


class _Task(NamedTuple):
    setup: Record[Any]
    bots: Mapping[str, Bot[Any]]
    fixtures: Sequence[Fixture]
    limits: Limits
    isolate: bool
    keep_output: bool


def play_on_executor(
    setup: Record[Any],
    bots: Mapping[str, Bot[Any]],
    fixtures: Iterator[Fixture],
    executor: Executor,
    limits: Limits,
    isolate: bool,
    logs: Logs | None,
) -> Generator[Played, None, None]:
    """Yield each game as its task ends. Closing the generator cancels the rest."""
    # Dask takes a call for a pure one, and would give two runs a single result.
    run = os.urandom(16).hex()
    executor.submit(len, run).result()  # A dead executor is no fault of the bots.
    _check_sendable(executor, "the game", setup)
    for name, bot in bots.items():
        _check_sendable(executor, f"the bot {name!r}", bot)
        copier(name, bot)
    whole_field = _Task(setup, bots, (), limits, isolate, logs is not None)
    if isolate:
        executor.submit(_play, run, _Sealed(whole_field)).result()

    listed = {fixture.number: fixture for fixture in fixtures}
    futures = []
    try:
        for batch in _batches(list(listed.values()), isolate):
            names = itertools.chain.from_iterable(each.players for each in batch)
            needed = {name: bots[name] for name in names}
            task = whole_field._replace(bots=needed, fixtures=batch)
            futures.append(executor.submit(_play, run, _Sealed(task)))
        for future in as_completed(futures):
            for number, moves, forfeit, seconds, outputs in future.result():
                fixture = listed[number]
                match = Match(setup, moves, fixture.players, fixture.seed)
                match.forfeit, match.seconds = forfeit, seconds
                yield fixture, match, outputs
    finally:
        for future in futures:
            future.cancel()


class _Sealed:
    """Hides a task from Dask, which looks inside tuples for calls of its own."""

    def __init__(self, task: _Task) -> None:
        self.task = task


def _batches(fixtures: list[Fixture], isolate: bool) -> list[list[Fixture]]:
    size = max(1, math.ceil(len(fixtures) / _MOST_TASKS))
    if isolate:
        even_share = math.ceil(len(fixtures) / _ISOLATED_TASKS)
        size = max(size, min(even_share, _LARGEST_ISOLATED_BATCH))
    return [fixtures[first : first + size] for first in range(0, len(fixtures), size)]


def _check_sendable(executor: Executor, what: str, thing: object) -> None:
    """Let the executor try, since some can send what `pickle` can't."""
    try:
        executor.submit(callable, thing).result()
    except Exception as error:
        raise unsendable(what, error) from error


def _play(run: str, sealed: _Sealed) -> list[_Report]:
    setup, bots, fixtures, limits, isolate, keep_output = sealed.task
    if isolate:
        from pencilgames.arena._isolation.pool import Pool  # Slow to import.

        # An executor's worker has threads, which makes a fork unsafe.
        with Pool(setup, bots, limits, keep_output=keep_output, may_fork=False) as pool:
            if not fixtures:
                pool.load_all()
            games = list(pool.play(iter(fixtures)))
    else:
        games = list(
            play_here(setup, bots, fixtures, "forfeit-all", limits.move_seconds)
        )
    return [
        _Report(
            fixture.number, tuple(match.moves), match.forfeit, match.seconds, outputs
        )
        for fixture, match, outputs in games
    ]
