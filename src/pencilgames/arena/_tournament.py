"""A round robin between bots."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from pencilgames._core.checks import check_choice, check_seed
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.arena import _schedule
from pencilgames.arena._match import new_seed
from pencilgames.arena._result import TournamentResult
from pencilgames.arena._venue import LOAD_SECONDS, Venue
from pencilgames.records import Record
from pencilgames.records._record import round_of


def tournament(
    game: Game[S],
    bots: Mapping[str, Bot[S]],
    *,
    games: int = 100,
    seed: int | None = None,
    start: S | None = None,
    opening_plies: int = 2,
    workers: int | None = None,
    executor: Executor | None = None,
    move_seconds: float | None = None,
    on_game: Callable[[Record[S]], object] | None = None,
    isolate: bool = False,
    load_seconds: float = LOAD_SECONDS,
    memory_mb: int | None = None,
    logs: str | os.PathLike[str] | None = None,
    gauntlet: str | None = None,
    openings: Iterable[Iterable[str]] | None = None,
    resume: Iterable[Record[S]] | None = None,
    tags: Mapping[str, str] | None = None,
    times: bool = False,
) -> TournamentResult[S]:
    """Play every bot against every other, and rate them.

    Each game has its own seed and fresh copies of the bots. A bot that raises or
    plays an illegal move forfeits that game, as does one that hangs or crashes in
    its own process. An error in the game itself is raised. This is no sandbox.

    Args:
        game: The rules.
        bots: Two or more bots, by name.
        games: How many games each pair plays. Seats swap after each.
        seed: Fixes the records and their order, wherever the games run, for bots
            that don't read the clock. Without one, a seed is drawn.
        start: The state to play from, if not the usual one.
        opening_plies: How many random moves start a game. Each opening is played
            from both seats.
        workers: How many games to play at a time, with each bot in its own process.
        executor: Runs the games in place of `workers`. Unless you also give
            `isolate=True`, the bots play in the executor's own workers, where a slow
            move forfeits only once it arrives.
        move_seconds: How long a bot may take over a move. Without an executor, it
            gives each bot its own process.
        on_game: Called in this process with each record, as its game ends.
        isolate: Whether to give each bot its own process, on an executor too.
        load_seconds: How long a bot in its own process may take to load, and to be
            copied for each game.
        memory_mb: How many MiB a bot may allocate, on Linux. It gives each bot its own
            process. There, the default is half of the machine's memory divided by
            `workers`.
        logs: A folder in which to keep what each bot prints, up to 64 KiB a game. It
            gives each bot its own process.
        gauntlet: The name of one bot to play against all the others, who then don't
            play each other.
        openings: Lists of moves to start the games with, in place of random ones. They
            are used in order, and from the first again if they run out.
        resume: The records of an earlier run with the same arguments. Only the games
            that it lacks are played, and `on_game` gets only those.
        tags: Text to keep in each record, such as the name of the event.
        times: Whether to keep the time of each move in the records.

    Returns:
        The records and the standings.

    Raises:
        ArgumentError: A bot can't be copied, or sent to a worker, or `resume` has
            records of another game, seed or field. No game is played.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import tournament
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> bots = {"search": AlphaBetaBot(depth=2), "random": RandomBot()}
        >>> result = tournament(OXLayers(), bots, games=10, seed=1)
        >>> result.standings[0].name
        'search'
    """
    setup = Record(game, start=start, tags=tags)
    _schedule.check_field(bots)
    pairs = list(itertools.combinations(bots, 2))
    if gauntlet is not None:
        check_choice("gauntlet", gauntlet, bots)
        pairs = [(gauntlet, name) for name in bots if name != gauntlet]
    check_seed(seed)
    _schedule.check_on_game(on_game)
    venue = Venue(
        workers, executor, move_seconds, isolate, load_seconds, memory_mb, logs, times
    )
    earlier = _checked_records(resume)
    seed = seed_of(earlier) if seed is None else seed
    chosen = _schedule.checked_openings(setup, openings)
    schedule = _schedule.Schedule(setup, pairs, games, opening_plies, chosen, seed)

    done = schedule.find(earlier)
    if len(done) < games * len(pairs):
        missing = (fixture for fixture in schedule if fixture.number not in done)
        with contextlib.closing(venue.play(setup, bots, missing)) as played:
            for fixture, record in played:
                done[fixture.number] = fixture, record
                if on_game is not None:
                    on_game(record)
    _schedule.warn_of_too_few_openings(done.values())
    return TournamentResult((done[number][1] for number in sorted(done)), seed=seed)


def _checked_records(records: Iterable[Record[S]] | None) -> list[Record[S]]:
    listed = list(records) if isinstance(records, Iterable) else [records]
    if records is not None and not all(isinstance(each, Record) for each in listed):
        raise ArgumentError("resume must be records, such as those from read_records")
    return list(filter(None, listed))


def seed_of(earlier: list[Record[Any]]) -> int:
    """The seed of the run that these records came from, or with none a new seed."""
    for round in filter(None, map(round_of, earlier)):
        return round[0]
    if earlier:
        raise ArgumentError(
            "can't resume: the records don't name their run's seed, so give it"
        )
    return new_seed()
