"""The three runners: in this process, in processes of our own, and on an executor.

A runner plays scheduled games with the one referee, and yields each as it ends. Closing
a runner stops the games that it has left.
"""

import contextlib
import math
import os
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs

from pencilgames._core.errors import quote
from pencilgames._core.protocol import O, X
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Run
from pencilgames.arena._processes.machine import usable_cores
from pencilgames.arena._processes.sending import unsendable
from pencilgames.arena._referee import OnError, Referee, Seat, seat_rng, spellings_of
from pencilgames.arena._schedule import FinishedGame, ScheduledGame
from pencilgames.bots._copying import copier
from pencilgames.records import Forfeit
from pencilgames.records._format import MoveTimes
from pencilgames.records._record import changed

if TYPE_CHECKING:
    from pencilgames.arena._processes.pool import Pool

FinishedGames: TypeAlias = Generator[FinishedGame, None, None]

# Each task carries the game and its bots, so a long run puts several games in one.
_MOST_TASKS = 1000
# With isolation each task starts its own processes, which should serve several games.
_ISOLATED_TASKS = 8
_LARGEST_ISOLATED_BATCH = 32
# From `run_in_processes`, the user's call is above `run_games`, `run_tournament` and
# `tournament`.
_STACK_LEVEL_OF_USER = 5


def run_games(run: Run, games: Iterator[ScheduledGame]) -> FinishedGames:
    """Play the games with the runner that the options call for, and write any logs."""
    options = run.options
    if options.executor:
        finished = run_on_executor(run, games, options.executor)
    elif options.needs_processes:
        finished = run_in_processes(run, games)
    else:
        finished = run_here(run, games, "forfeit")
    if options.logs:
        options.logs.open(run.bots)
    with contextlib.closing(finished):
        for game in finished:
            if options.logs:
                number = game.scheduled.number + 1
                options.logs.add_game(number, game.record, game.outputs)
            yield game


def run_here(
    run: Run, games: Iterable[ScheduledGame], on_error: OnError
) -> FinishedGames:
    """Play in this process, with fresh copies of the bots for each game."""
    copiers = {name: copier(name, bot) for name, bot in run.bots.items()}
    # Only a task on an executor gets here with a time limit.
    move_seconds = run.options.limits.move_seconds
    times = run.options.times
    game = run.setup.game
    spell = spellings_of(run.setup.game)
    for scheduled in games:
        seats = {}
        for player, name in zip((X, O), scheduled.players):
            bot = copiers[name]()
            rng = seat_rng(scheduled.seed, player)
            seats[player] = Seat(bot, game, rng, on_error, move_seconds, is_timed=times)
        referee = Referee(run.setup, scheduled.opening, spell)
        referee.run(seats)
        yield scheduled.finished(referee, times)


def run_in_processes(run: Run, games: Iterator[ScheduledGame]) -> FinishedGames:
    """Play with each bot in a process of its own, and the referees in this process."""
    workers = run.options.workers or 1
    cores = usable_cores()
    if run.options.limits.move_seconds and workers > cores:
        message = (
            f"{workers} workers share {cores} cores, so bots that keep to "
            "their time may still lose on time: use fewer workers"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=_STACK_LEVEL_OF_USER)
    with _pool_for(run, may_fork=True) as pool:
        pool.load_all()
        yield from pool.play(games)


def run_on_executor(
    run: Run, games: Iterator[ScheduledGame], executor: Executor
) -> FinishedGames:
    """Send the games to an executor in batches, each of which is one task."""
    _check_sendable(executor, run)
    # A task keeps what its bots print, and only this process writes the logs.
    logs = Logs(None) if run.options.logs else None
    options = attrs.evolve(
        run.options, executor=None, openings=None, on_game=None, logs=logs
    )
    if options.isolate:
        loading = _Task(Run(run.setup, run.bots, options))
        executor.submit(_load_bots, loading).result()
    futures = {}
    try:
        for batch in _batches(list(games), options.isolate):
            needed = {name: run.bots[name] for each in batch for name in each.players}
            task = _Task(Run(run.setup, needed, options), batch)
            future = executor.submit(_play, task)
            futures[future] = batch
        for future in as_completed(futures):
            for scheduled, report in zip(futures[future], future.result()):
                yield _replay_report(run, scheduled, report)
    finally:
        for future in futures:
            future.cancel()


class _Task:
    """A run and a batch of its games, to be sent to an executor as one task.

    It is no tuple or dataclass, because Dask would look inside one of those.
    """

    def __init__(self, run: Run, games: Sequence[ScheduledGame] = ()) -> None:
        self.run = run
        self.games = games
        # Dask caches a call's result by its arguments, so without these random bytes
        # two runs could get a single result.
        self.unique = os.urandom(16)


class _Report(NamedTuple):
    """A game as a task sends it back, without the rules and their lexicon."""

    moves: tuple[str, ...]
    forfeited: Forfeit | None
    seconds: MoveTimes | None
    outputs: Sequence[str]


def _replay_report(run: Run, scheduled: ScheduledGame, report: _Report) -> FinishedGame:
    """Rebuild a finished game from a task's report, by playing its moves again."""
    referee = Referee(run.setup, report.moves)
    game = scheduled.finished(referee, times=False)
    record = changed(game.record, forfeited=report.forfeited, seconds=report.seconds)
    return FinishedGame(scheduled, record, report.outputs)


def _check_sendable(executor: Executor, run: Run) -> None:
    """Raise `ArgumentError` unless the game and the bots can be used on the executor.

    Each is really sent to the executor, since some executors send what `pickle` can't.
    """

    def send(what: str, thing: object) -> None:
        try:
            executor.submit(callable, thing).result()
        except Exception as error:
            raise unsendable(what, error) from error

    # A trivial task goes first, so that a dead executor is not blamed on the bots.
    executor.submit(len, os.urandom(16)).result()
    send("the game", run.setup)
    for name, bot in run.bots.items():
        send(f"the bot {quote(name)}", bot)
        copier(name, bot)  # This raises if the bot can't be copied.


def _batches(games: list[ScheduledGame], isolate: bool) -> list[list[ScheduledGame]]:
    """Split the games into consecutive batches, each of which will be one task."""
    size = max(1, math.ceil(len(games) / _MOST_TASKS))
    if isolate:
        even_share = math.ceil(len(games) / _ISOLATED_TASKS)
        size = max(size, min(even_share, _LARGEST_ISOLATED_BATCH))
    return [games[first : first + size] for first in range(0, len(games), size)]


def _pool_for(run: Run, may_fork: bool = False) -> "Pool":
    """Make the pool of bot processes for a run.

    Leave `may_fork` off in an executor's worker, whose threads make forking unsafe.
    """
    from pencilgames.arena._processes.pool import Pool  # Slow to import.

    return Pool(run, may_fork)


def _load_bots(task: _Task) -> None:
    """On the executor, load each bot once, to raise any error before a game starts."""
    with _pool_for(task.run) as pool:
        pool.load_all()


def _play(task: _Task) -> list[_Report]:
    """On the executor, play a task's games one by one, and report them in order."""
    if task.run.options.isolate:
        with _pool_for(task.run) as pool:
            finished = list(pool.play(iter(task.games)))
    else:
        finished = list(run_here(task.run, task.games, "always-forfeit"))
    reports = []
    for game in finished:
        record = game.record
        report = _Report(record.moves, record.forfeited, record.seconds, game.outputs)
        reports.append(report)
    return reports
