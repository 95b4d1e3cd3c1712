"""The three runners: in this process, in processes of our own, and on an executor.

A runner plays scheduled games, and yields each as it ends. All three take the same
arguments and use the one referee. Closing a runner stops the games that it has left.
"""

import contextlib
import math
import os
import warnings
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import attrs

from pencilgames._core.checks import check_is_bot, check_type
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, O, X
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import RunOptions
from pencilgames.arena._processes.machine import usable_cores
from pencilgames.arena._processes.sending import unsendable
from pencilgames.arena._referee import OnError, Referee, Spellings, local_seat, seat_rng
from pencilgames.arena._schedule import FinishedGame, ScheduledGame
from pencilgames.bots._loading import copier
from pencilgames.records import Forfeit, Record
from pencilgames.records._format import MoveTimes
from pencilgames.records._record import changed

if TYPE_CHECKING:
    from pencilgames.arena._processes.pool import Pool

BotsByName: TypeAlias = Mapping[str, Bot[Any]]
FinishedGames: TypeAlias = Generator[FinishedGame, None, None]

# Each task carries the game and its bots, so a long run puts several games in one.
_MOST_TASKS = 1000
# With isolation each task starts its own processes, which should serve several games.
_ISOLATED_TASKS = 8
_LARGEST_ISOLATED_BATCH = 32


def check_bots(bots: BotsByName) -> None:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise ArgumentError("bots must be a dict of two or more bots, by name")
    for name, bot in bots.items():
        check_type("a bot's name", name, str, "a string")
        check_is_bot(name, bot)


def run_games(
    setup: Record[Any],
    bots: BotsByName,
    games: Iterator[ScheduledGame],
    options: RunOptions,
) -> FinishedGames:
    """Hand the games to the runner that the options call for, and keep the logs."""
    if options.executor:
        finished = run_on_executor(setup, bots, games, options)
    elif options.needs_processes:
        finished = run_in_processes(setup, bots, games, options)
    else:
        finished = run_here(setup, bots, games, options)
    if options.logs:
        options.logs.open(bots)
    with contextlib.closing(finished):
        for game in finished:
            if options.logs:
                number = game.scheduled.number + 1
                options.logs.add_game(number, game.record, game.outputs)
            yield game


def run_here(
    setup: Record[Any],
    bots: BotsByName,
    games: Iterator[ScheduledGame],
    options: RunOptions,
    *,
    on_error: OnError = "forfeit",
) -> FinishedGames:
    """Play in this process, with fresh copies of the bots for each game."""
    copiers = {name: copier(name, bot) for name, bot in bots.items()}
    game, seconds, times = setup.game, options.limits.move_seconds, options.times
    spellings = Spellings(game)
    for scheduled in games:
        seats = {}
        for player, name in zip((X, O), scheduled.players):
            bot, rng = copiers[name](), seat_rng(scheduled.seed, player)
            seats[player] = local_seat(bot, game, rng, on_error, seconds, times)
        referee = Referee(setup, scheduled.opening, spellings)
        referee.run(seats)
        yield scheduled.finished(referee, times)


def run_in_processes(
    setup: Record[Any],
    bots: BotsByName,
    games: Iterator[ScheduledGame],
    options: RunOptions,
) -> FinishedGames:
    """Give each bot a process of its own. The referees stay in this one."""
    # This is slow to import, and many programs never need it.
    from pencilgames.arena._processes.pool import Pool

    workers = options.workers or 1
    if options.limits.move_seconds and workers > (cores := usable_cores()):
        message = (
            f"{workers} workers share {cores} cores, so bots that keep to "
            "their time may still lose on time: use fewer workers"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=5)
    with Pool(setup, bots, options.limits, workers=workers, logs=options.logs) as pool:
        pool.load_all()
        yield from pool.play(games, times=options.times)


def run_on_executor(
    setup: Record[Any],
    bots: BotsByName,
    games: Iterator[ScheduledGame],
    options: RunOptions,
) -> FinishedGames:
    """Send the games to an executor in batches, each of which is one task."""
    executor = options.executor
    assert executor is not None
    _check_sendable(executor, setup, bots)
    # A task keeps what its bots print, and only this process writes the logs.
    logs = Logs(None) if options.logs else None
    sent = attrs.evolve(options, executor=None, openings=None, on_game=None, logs=logs)
    if options.isolate:
        executor.submit(_load_bots, _Task(setup, bots, (), sent)).result()

    by_number = {scheduled.number: scheduled for scheduled in games}
    futures = []
    try:
        for batch in _batches(list(by_number.values()), options.isolate):
            needed = {name: bots[name] for each in batch for name in each.players}
            futures.append(executor.submit(_play, _Task(setup, needed, batch, sent)))
        for future in as_completed(futures):
            for report in future.result():
                yield report.finished(setup, by_number[report.number])
    finally:
        for future in futures:
            future.cancel()


class _Task:
    """A batch of games. It is not a tuple, because Dask looks for calls in those."""

    def __init__(
        self,
        setup: Record[Any],
        bots: BotsByName,
        games: Sequence[ScheduledGame],
        options: RunOptions,
    ) -> None:
        self.setup, self.bots, self.games, self.options = setup, bots, games, options
        # Dask takes a call for a pure one, and would give two runs a single result.
        self.unique = os.urandom(16)


class _Report(NamedTuple):
    """A game as a task sends it back, without the rules and their lexicon."""

    number: int
    moves: tuple[str, ...]
    forfeit: Forfeit | None
    seconds: MoveTimes | None
    outputs: tuple[str, str]

    def finished(self, setup: Record[Any], scheduled: ScheduledGame) -> FinishedGame:
        referee = Referee(setup, self.moves)
        referee.forfeit = self.forfeit
        record = scheduled.finished(referee, times=False).record
        record = changed(record, seconds=self.seconds)
        return FinishedGame(scheduled, record, self.outputs)


def _check_sendable(executor: Executor, setup: Record[Any], bots: BotsByName) -> None:
    """Let the executor try each of them, since some can send what `pickle` can't."""

    def send(what: str, thing: object) -> None:
        try:
            executor.submit(callable, thing).result()
        except Exception as error:
            raise unsendable(what, error) from error

    # A dead executor is no fault of the bots.
    executor.submit(len, os.urandom(16)).result()
    send("the game", setup)
    for name, bot in bots.items():
        send(f"the bot {quote(name)}", bot)
        copier(name, bot)


def _batches(games: list[ScheduledGame], isolate: bool) -> list[list[ScheduledGame]]:
    size = max(1, math.ceil(len(games) / _MOST_TASKS))
    if isolate:
        even_share = math.ceil(len(games) / _ISOLATED_TASKS)
        size = max(size, min(even_share, _LARGEST_ISOLATED_BATCH))
    return [games[first : first + size] for first in range(0, len(games), size)]


def _pool_for(task: _Task) -> "Pool":
    from pencilgames.arena._processes.pool import Pool  # Slow to import.

    # An executor's worker has threads, which makes a fork unsafe.
    limits, logs = task.options.limits, task.options.logs
    return Pool(task.setup, task.bots, limits, logs=logs, may_fork=False)


def _load_bots(task: _Task) -> None:
    """Runs on the executor, to find a bot that can't be loaded before any game."""
    with _pool_for(task) as pool:
        pool.load_all()


def _play(task: _Task) -> list[_Report]:
    """Runs on the executor."""
    games, options = iter(task.games), task.options
    if options.isolate:
        with _pool_for(task) as pool:
            finished = list(pool.play(games, times=options.times))
    else:
        here = run_here(
            task.setup, task.bots, games, options, on_error="always-forfeit"
        )
        finished = list(here)
    return [
        _Report(each.number, record.moves, record.forfeited, record.seconds, outputs)
        for each, record, outputs in finished
    ]
