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


def run_games(run: Run, games: Iterator[ScheduledGame]) -> FinishedGames:
    """Hand the games to the runner that the options call for, and keep the logs."""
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
    seconds, times = run.options.limits.move_seconds, run.options.times
    game, spell = run.setup.game, spellings_of(run.setup.game)
    for scheduled in games:
        seats = {}
        for player, name in zip((X, O), scheduled.players):
            bot, rng = copiers[name](), seat_rng(scheduled.seed, player)
            seats[player] = Seat(bot, game, rng, on_error, seconds, times)
        referee = Referee(run.setup, scheduled.opening, spell)
        referee.run(seats)
        yield scheduled.finished(referee, times)


def run_in_processes(run: Run, games: Iterator[ScheduledGame]) -> FinishedGames:
    """Give each bot a process of its own. The referees stay in this one."""
    workers = run.options.workers or 1
    if run.options.limits.move_seconds and workers > (cores := usable_cores()):
        message = (
            f"{workers} workers share {cores} cores, so bots that keep to "
            "their time may still lose on time: use fewer workers"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=5)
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
        executor.submit(_load_bots, _Task(Run(run.setup, run.bots, options))).result()
    futures = {}
    try:
        for batch in _batches(list(games), options.isolate):
            needed = {name: run.bots[name] for each in batch for name in each.players}
            task = _Task(Run(run.setup, needed, options), batch)
            futures[executor.submit(_play, task)] = batch
        for future in as_completed(futures):
            for scheduled, report in zip(futures[future], future.result()):
                game = scheduled.finished(Referee(run.setup, report.moves), times=False)
                forfeited, seconds = report.forfeited, report.seconds
                record = changed(game.record, forfeited=forfeited, seconds=seconds)
                yield FinishedGame(scheduled, record, report.outputs)
    finally:
        for future in futures:
            future.cancel()


class _Task:
    """A batch of games. It is no tuple or dataclass, as Dask looks inside those."""

    def __init__(self, run: Run, games: Sequence[ScheduledGame] = ()) -> None:
        self.run, self.games = run, games
        # Dask takes a call for a pure one, and would give two runs a single result.
        self.unique = os.urandom(16)


class _Report(NamedTuple):
    """A game as a task sends it back, without the rules and their lexicon."""

    moves: tuple[str, ...]
    forfeited: Forfeit | None
    seconds: MoveTimes | None
    outputs: Sequence[str]


def _check_sendable(executor: Executor, run: Run) -> None:
    """Let the executor try each of them, since some can send what `pickle` can't."""

    def send(what: str, thing: object) -> None:
        try:
            executor.submit(callable, thing).result()
        except Exception as error:
            raise unsendable(what, error) from error

    # A dead executor is no fault of the bots.
    executor.submit(len, os.urandom(16)).result()
    send("the game", run.setup)
    for name, bot in run.bots.items():
        send(f"the bot {quote(name)}", bot)
        copier(name, bot)


def _batches(games: list[ScheduledGame], isolate: bool) -> list[list[ScheduledGame]]:
    size = max(1, math.ceil(len(games) / _MOST_TASKS))
    if isolate:
        even_share = math.ceil(len(games) / _ISOLATED_TASKS)
        size = max(size, min(even_share, _LARGEST_ISOLATED_BATCH))
    return [games[first : first + size] for first in range(0, len(games), size)]


def _pool_for(run: Run, may_fork: bool = False) -> "Pool":
    """An executor's worker has threads, which makes a fork unsafe there."""
    from pencilgames.arena._processes.pool import Pool  # Slow to import.

    return Pool(run, may_fork)


def _load_bots(task: _Task) -> None:
    """Runs on the executor, to find a bot that can't be loaded before any game."""
    with _pool_for(task.run) as pool:
        pool.load_all()


def _play(task: _Task) -> list[_Report]:
    """Runs on the executor, one game at a time, so they end in order."""
    if task.run.options.isolate:
        with _pool_for(task.run) as pool:
            finished = list(pool.play(iter(task.games)))
    else:
        finished = list(run_here(task.run, task.games, "always-forfeit"))
    return [_Report(r.moves, r.forfeited, r.seconds, out) for _, r, out in finished]
