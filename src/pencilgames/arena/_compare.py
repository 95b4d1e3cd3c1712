"""Playing two bots until it is clear whether the new one is stronger."""

import contextlib
import itertools
import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Bot, Game, Opening, S
from pencilgames.arena._comparison import Comparison
from pencilgames.arena._options import LOAD_SECONDS, Limits, Run, RunOptions, logs_in
from pencilgames.arena._runners import run_games
from pencilgames.arena._schedule import (
    FinishedGame,
    Schedule,
    choose_seed,
    records_to_resume,
)
from pencilgames.arena._sequential_test import SequentialTest
from pencilgames.records import Record

# If so many games bring no new opening, the schedule is taken to have none left.
_GAMES_TO_LOOK_AHEAD = 10_000


def compare(
    game: Game[S],
    new: Bot[S],
    old: Bot[S],
    *,
    elo: tuple[float, float] = (0, 50),
    alpha: float = 0.05,
    beta: float = 0.05,
    games: int = 10_000,
    names: tuple[str, str] = ("new", "old"),
    seed: int | None = None,
    start: S | None = None,
    opening_plies: int | None = None,
    openings: Iterable[Iterable[str]] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    move_seconds: float | None = None,
    on_game: Callable[[Record[S]], object] | None = None,
    isolate: bool = False,
    load_seconds: float = LOAD_SECONDS,
    memory_mb: int | None = None,
    logs: str | os.PathLike[str] | None = None,
    times: bool = False,
    resume: Iterable[Record[S]] | None = None,
) -> Comparison[S]:
    """Play pairs of games until it is clear whether a new bot beats an old one.

    This is a sequential probability ratio test. It stops as soon as the games favour
    one of two differences in strength over the other, which takes far fewer games than
    a match of fixed length. The repeats of an opening count for less the more alike
    they are. If no number of repeats could give a verdict, the test stops as undecided.

    Args:
        game: The rules.
        new: The bot that you hope is stronger.
        old: The bot to beat.
        elo: The two Elo differences to tell apart. At the first or below, the verdict
            should be `"not-stronger"`, and at the second or above, `"stronger"`.
        alpha: The chance of `"stronger"` when the true difference is `elo[0]`.
        beta: The chance of `"not-stronger"` when the true difference is `elo[1]`.
        games: The most games to play.
        names: The names of the two bots in the records.
        seed: Fixes the result, for any number of workers.
        start: As for `tournament`.
        opening_plies: Start each pair with this many random moves. The default is the
            game's level openings if it ships them, and otherwise two random moves.
        openings: As for `tournament`.
        workers: As for `tournament`.
        executor: As for `tournament`.
        move_seconds: As for `tournament`.
        on_game: Called with each record that counts, in the order of the schedule.
        isolate: As for `tournament`.
        load_seconds: As for `tournament`.
        memory_mb: As for `tournament`.
        logs: As for `tournament`.
        times: As for `tournament`.
        resume: The records of an earlier run with the same arguments. The result is
            that of an unbroken run, and `on_game` gets only the new games.

    Returns:
        The verdict, the Elo difference with its interval, and the records.

    Raises:
        ArgumentError: An argument is wrong, or a bot can't be copied or sent to a
            worker, or `resume` has records of another run. No game is played.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.arena import compare
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> compare(Pigpen(), AlphaBetaBot(depth=2), RandomBot(), seed=1).verdict
        'stronger'
    """
    setup = Record(game, start=start)
    test = SequentialTest(elo, alpha, beta)
    new_name, old_name = Record(game, players=names).players
    if new_name == old_name:
        raise ArgumentError("names must be two different names")
    earlier = records_to_resume(resume)
    options = RunOptions(
        games=games,
        seed=choose_seed(seed, earlier),
        opening_plies=opening_plies,
        openings=openings,
        workers=workers,
        executor=executor,
        isolate=isolate,
        limits=Limits(move_seconds, load_seconds, memory_mb),
        logs=logs_in(logs),
        times=times,
        on_game=on_game,
    )
    run = Run(setup, {new_name: new, old_name: old}, options)
    return run_comparison(run, test, earlier)


def run_comparison(
    run: Run, test: SequentialTest, earlier: Sequence[Record[S]]
) -> Comparison[S]:
    """Play a run's two bots until the test has a verdict, or no games are left.

    The first of `run.bots` is the new bot. Games in `earlier` are not played again.
    """
    new, old = run.bots
    options = _with_level_openings(run.setup, run.options)
    schedule = Schedule(attrs.evolve(run, options=options), [(new, old)])
    done = schedule.already_played(earlier)
    openings = _OpeningSupply(schedule)
    missing = (each for each in schedule if each.number not in done)
    with contextlib.closing(run_games(run, missing)) as finished:
        # No bot is started if the earlier games are enough.
        games = itertools.chain(done.values(), finished)
        for game in _in_order(games):
            if options.on_game is not None and game.scheduled.number not in done:
                options.on_game(game.record)
            test.add(game.record, game.scheduled.opening)
            openings.mark_as_played(game.scheduled.opening)
            if len(test.records) % 2 == 1:
                continue  # The test weighs whole pairs.
            if test.verdict() != "undecided":
                break
            if test.needs_new_openings() and not openings.has_a_new_one():
                test.is_out_of_openings = True
                break
    return test.result(test.records, options.seed)


class _OpeningSupply:
    """Looks ahead in a schedule for an opening that has not been played yet."""

    def __init__(self, schedule: Schedule) -> None:
        self._openings = schedule.openings()
        self._played: set[Opening] = set()
        self._games_played = 0
        self._next_new: Opening | None = None

    def mark_as_played(self, opening: Opening) -> None:
        self._played.add(opening)
        self._games_played += 1

    def has_a_new_one(self) -> bool:
        """Whether an opening that has not been played comes later in the schedule."""
        if self._next_new is None or self._next_new in self._played:
            # The search may have to catch up with the games that have been played.
            games = self._games_played + _GAMES_TO_LOOK_AHEAD
            upcoming = itertools.islice(self._openings, games)
            unplayed = (each for each in upcoming if each not in self._played)
            self._next_new = next(unplayed, None)
        return self._next_new is not None


def _with_level_openings(setup: Record[S], options: RunOptions) -> RunOptions:
    """Return the options with `openings` set to the game's level openings, shuffled.

    The options stay as they are if the user has chosen how the games start.
    """
    is_chosen = options.openings is not None or options.opening_plies is not None
    if is_chosen or setup.start != setup.game.initial_state():
        return options
    level = knowledge_of(setup.game).level_openings()
    rng = random.Random(f"{options.seed} level")
    shuffled = rng.sample(level, len(level))
    return attrs.evolve(options, openings=shuffled or None)


def _in_order(games: Iterable[FinishedGame]) -> Iterator[FinishedGame]:
    """Yield finished games in the order of the schedule, whatever order they end in.

    Otherwise short games would be counted first, which would bias the test.
    """
    waiting = {}
    next_number = 0
    for game in games:
        waiting[game.scheduled.number] = game
        while next_number in waiting:
            yield waiting.pop(next_number)
            next_number += 1
