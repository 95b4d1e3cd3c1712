"""Playing two bots until it is clear whether the new one is stronger."""

import contextlib
import functools
import itertools
import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, Literal

import attrs

from pencilgames._core.checks import check_that
from pencilgames._core.errors import ArgumentError
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Bot, Game, Opening, Player, S
from pencilgames._core.text import printable
from pencilgames.arena._options import LOAD_SECONDS, Limits, Run, RunOptions, logs_in
from pencilgames.arena._results import count_forfeits, count_replays
from pencilgames.arena._runners import run_games
from pencilgames.arena._schedule import (
    FinishedGame,
    Schedule,
    choose_seed,
    records_to_resume,
)
from pencilgames.arena._statistics import elo as statistics
from pencilgames.records import Record

Verdict = Literal["stronger", "not-stronger", "undecided"]

_LARGEST_ELO = 1000
# After replaying so many pairs move for move, two bots are taken never to vary.
_REPLAYS_TO_BE_SURE = 10
_GAMES_TO_LOOK_AHEAD = 10_000


@attrs.frozen(kw_only=True)
class Comparison(Generic[S]):
    """The answer to whether one bot is stronger than another. It prints in words.

    Each argument is also an attribute.

    Args:
        verdict: `"stronger"`, `"not-stronger"`, or `"undecided"`. It is undecided if
            the games ran out or only replayed earlier ones, or if it would be
            `"stronger"` but over half of the games were forfeits.
        elo: How much stronger the new bot played than the old one.
        elo_interval: The two ends of the 95% interval for `elo`. A test stops when the
            games look clear, so trust its verdict more than the size of the difference.
        records: The games that the verdict rests on, in the order of the schedule.
        seed: The seed that plays them again.
        tested: The two differences that were told apart, as `compare` took them.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import compare
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> result = compare(OXLayers(), RandomBot(), AlphaBetaBot(depth=2), seed=1)
        >>> result.verdict, result.elo < 0
        ('not-stronger', True)
    """

    verdict: Verdict
    elo: float
    elo_interval: tuple[float, float]
    records: tuple[Record[S], ...] = attrs.field(repr=False)
    seed: int
    tested: tuple[float, float] = (0, 50)

    def __str__(self) -> str:
        new, old = self.records[0].players if self.records else ("new", "old")
        low, high = self.elo_interval
        size = f"{self.elo:+.0f} Elo (95%: {low:+.0f} to {high:+.0f})"
        answer = printable(self._answer(new, old))
        sentences = [f"{answer}: {size} in {len(self.records)} games."]
        sentences += count_replays(self.records) + count_forfeits(self.records)
        if self.verdict == "undecided" and _are_mostly_forfeits(self.records):
            sentences.append("That is over half, so the games don't measure strength.")
        return " ".join(sentences)

    def _answer(self, new: str, old: str) -> str:
        low, high = self.tested
        if self.verdict == "not-stronger" and high <= 0:
            return f"{new} is {_more_than(-high)}weaker than {old}"
        if self.verdict == "not-stronger":
            margin = f"{high:g} Elo" if low else "the margin asked for"
            return f"{new} is not stronger than {old} by {margin}"
        if low < 0:
            claim = f"{new} is no {_more_than(-low)}weaker than {old}"
        else:
            claim = f"{new} is {_more_than(low)}stronger than {old}"
        is_sure = self.verdict == "stronger"
        return claim if is_sure else f"It is undecided whether {claim}"


def _more_than(elo: float) -> str:
    return f"more than {elo:g} Elo " if elo else ""


def _are_mostly_forfeits(records: Sequence[Record[Any]]) -> bool:
    return 2 * sum(bool(record.forfeited) for record in records) > len(records)


class SequentialTest:
    """Weighs the evidence after each pair of games."""

    def __init__(self, elo: tuple[float, float], alpha: float, beta: float) -> None:
        match elo:
            case (int() | float() as low, int() | float() as high) if low < high:
                is_right = max(-low, high) <= _LARGEST_ELO
            case _:
                is_right = False
        what = f"two rising numbers within {_LARGEST_ELO} of zero, such as (0, 50)"
        check_that("elo", elo, is_right, what)
        self._elo = low, high
        for name, rate in (("alpha", alpha), ("beta", beta)):
            is_right = isinstance(rate, float) and 0 < rate < 0.5
            check_that(name, rate, is_right, "between 0 and 0.5")
        self.bounds = statistics.stopping_bounds(alpha, beta)
        self.ratio = 0.0
        self.records: list[Record[Any]] = []
        # How many pairs gave each number of half points, in all and on a new opening.
        self._all_pairs, self._new_pairs = [0] * 5, [0] * 5
        self._half_of_pair: int | None = None
        self._first_games: dict[tuple[bool, Opening], tuple[str, ...]] = {}
        self._has_varied = self._is_replay = False

    def add(self, record: Record[Any], opening: Opening) -> None:
        """Count the next game. The new bot is X in the first of each pair."""
        assert record.outcome is not None
        self.records.append(record)
        start = self._half_of_pair is None, opening
        self._is_replay = start in self._first_games
        first = self._first_games.setdefault(start, record.moves)
        self._has_varied |= first != record.moves
        if self._half_of_pair is None:
            self._half_of_pair = 1 + record.outcome.value(Player.X)
        else:
            self.add_pair(self._half_of_pair + 1 + record.outcome.value(Player.O))
            self._half_of_pair = None

    def add_pair(self, half_points: int) -> None:
        self._all_pairs[half_points] += 1
        self._new_pairs[half_points] += not self._is_replay
        self.ratio = statistics.log_likelihood_ratio(self._evidence(), self._elo)

    def _evidence(self) -> list[int]:
        """Until the bots have varied, a replay shows nothing that is not known."""
        return self._all_pairs if self._has_varied else self._new_pairs

    @property
    def replayed_pairs(self) -> int:
        return sum(self._all_pairs) - sum(self._evidence())

    def has_seen(self, openings: Iterable[Opening]) -> bool:
        return all((False, opening) in self._first_games for opening in openings)

    def verdict(self) -> Verdict:
        low, high = self.bounds
        if self.ratio >= high:
            return "stronger"
        return "not-stronger" if self.ratio <= low else "undecided"

    def result(self, seed: int) -> Comparison[Any]:
        verdict = self.verdict()
        if verdict == "stronger" and _are_mostly_forfeits(self.records):
            verdict = "undecided"
        single = self._half_of_pair if self._has_varied or not self._is_replay else None
        singles = tuple(int(single == halves) for halves in range(3))
        tally = statistics.Tally(tuple(self._evidence()), singles)
        elo, low, high = statistics.elo_with_interval(tally)
        return Comparison(
            verdict=verdict,
            elo=elo,
            elo_interval=(low, high),
            records=tuple(self.records),
            seed=seed,
            tested=self._elo,
        )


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
    a match of fixed length.

    Args:
        game: The rules.
        new: The bot that you hope is stronger.
        old: The bot to beat.
        elo: The two differences to tell apart. At the first or below, the verdict
            should be `"not-stronger"`, and at the second or above, `"stronger"`.
        alpha: The chance of `"stronger"` when the true difference is the first.
        beta: The chance of `"not-stronger"` when it is the second.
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
    setup, test = Record(game, start=start), SequentialTest(elo, alpha, beta)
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
    """Play the new bot, which comes first, until the test has a verdict."""
    (new, old), options = run.bots, _with_level_openings(run.setup, run.options)
    schedule = Schedule(attrs.evolve(run, options=options), [(new, old)])
    done = schedule.already_played(earlier)
    ahead = (each.opening for each in itertools.islice(schedule, _GAMES_TO_LOOK_AHEAD))
    openings = functools.cache(lambda: set(ahead))
    missing = (each for each in schedule if each.number not in done)
    with contextlib.closing(run_games(run, missing)) as finished:
        # No bot is started if the earlier games are enough.
        for game in _in_order(itertools.chain(done.values(), finished)):
            test.add(game.record, game.scheduled.opening)
            if options.on_game is not None and game.scheduled.number not in done:
                options.on_game(game.record)
            if test.verdict() != "undecided":
                break
            if test.replayed_pairs >= _REPLAYS_TO_BE_SURE and test.has_seen(openings()):
                break
    return test.result(options.seed)


def _with_level_openings(setup: Record[S], options: RunOptions) -> RunOptions:
    """Use the game's level openings, unless the user has chosen how games start."""
    is_chosen = options.openings is not None or options.opening_plies is not None
    if is_chosen or setup.start != setup.game.initial_state():
        return options
    level = knowledge_of(setup.game).level_openings()
    shuffled = random.Random(f"{options.seed} level").sample(level, len(level))
    return attrs.evolve(options, openings=shuffled or None)


def _in_order(games: Iterable[FinishedGame]) -> Iterator[FinishedGame]:
    """Hold games back until the earlier ones end, or short games would count first."""
    waiting, due = {}, 0
    for game in games:
        waiting[game.scheduled.number] = game
        while due in waiting:
            yield waiting.pop(due)
            due += 1
