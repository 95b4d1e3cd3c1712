"""Playing fixtures on any `concurrent.futures` executor."""

import itertools
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from typing import Any

from pencilgames._core.protocol import Bot
from pencilgames.arena._fixtures import Fixture, Report, copier, unsendable
from pencilgames.records import Record

# Each task carries the game and its bots, so a long run puts several games in one.
_MOST_TASKS = 1000


def play_on_executor(
    setup: Record[Any],
    bots: Mapping[str, Bot[Any]],
    fixtures: Iterator[Fixture],
    executor: Executor,
    move_seconds: float | None,
) -> Generator[tuple[Fixture, Record[Any]], None, None]:
    """Yield each game as its task ends. Closing the generator cancels the rest."""
    executor.submit(int).result()  # A dead executor is no fault of the bots.
    _check_sendable(executor, "the game", setup)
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
            future = executor.submit(_play_batch, setup, needed, batch, move_seconds)
            batches[future] = batch
        for future in as_completed(batches):
            for fixture, report in zip(batches[future], future.result()):
                yield fixture, report.record(setup, fixture)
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
    setup: Record[Any],
    bots: Mapping[str, Bot[Any]],
    batch: list[Fixture],
    move_seconds: float | None,
) -> list[Report]:
    copiers = {name: copier(name, bot) for name, bot in bots.items()}
    records = (
        each.match(setup).run(each.local_seats(copiers, "forfeit-all", move_seconds))
        for each in batch
    )
    return [Report(record.moves, record.forfeited) for record in records]
