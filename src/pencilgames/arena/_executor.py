"""Playing fixtures on any `concurrent.futures` executor."""

import itertools
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from typing import Any

from pencilgames._base.protocol import Bot
from pencilgames.arena._fixtures import (
    Fixture,
    Report,
    copier,
    play_fixture,
    unsendable,
)
from pencilgames.arena._referee import Referee
from pencilgames.records import Record

# Each task carries the game and its bots, so a long run puts several games in one.
_MOST_TASKS = 1000


def play_on_executor(
    blank: Record[Any],
    bots: Mapping[str, Bot[Any]],
    fixtures: Iterator[Fixture],
    executor: Executor,
    move_seconds: float | None,
) -> Generator[tuple[Fixture, Record[Any]], None, None]:
    """Yield each game as its task ends. Closing the generator cancels the rest."""
    executor.submit(int).result()  # A dead executor is no fault of the bots.
    _check_sendable(executor, "the game", blank)
    for name, bot in bots.items():
        _check_sendable(executor, f"the bot {name!r}", bot)
        copier(name, bot)
    listed = list(fixtures)
    size = -(-len(listed) // _MOST_TASKS)
    batches = {}
    try:
        for first in range(0, len(listed), size):
            batch = listed[first : first + size]
            names = itertools.chain.from_iterable(each.players for each in batch)
            needed = {name: bots[name] for name in names}
            batches[
                executor.submit(_play_batch, blank, needed, batch, move_seconds)
            ] = batch
        for future in as_completed(batches):
            for fixture, report in zip(batches[future], future.result()):
                yield fixture, report.record(blank, fixture)
    finally:
        for future in batches:
            future.cancel()


def _check_sendable(executor: Executor, what: str, thing: object) -> None:
    """Let the executor try, since some can send what `pickle` can't."""
    try:
        executor.submit(callable, thing).result()
    except Exception as error:
        raise unsendable(what, error) from error


def _play_batch(
    blank: Record[Any],
    bots: Mapping[str, Bot[Any]],
    batch: list[Fixture],
    move_seconds: float | None,
) -> list[Report]:
    referee = Referee(blank.game, interruptible=False, move_seconds=move_seconds)
    copiers = {name: copier(name, bot) for name, bot in bots.items()}
    records = (
        play_fixture(referee, blank.start, copiers, fixture) for fixture in batch
    )
    return [Report(record.moves, record.forfeited) for record in records]
