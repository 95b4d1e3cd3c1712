"""A round robin between bots."""

import contextlib
import math
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

from pencilgames._core.checks import (
    check_count,
    check_is_bot,
    check_seconds,
    check_seed,
)
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.arena._executor import play_on_executor
from pencilgames.arena._fixtures import Fixture, copier, schedule
from pencilgames.arena._match import new_seed
from pencilgames.arena._standings import TournamentResult
from pencilgames.records import Record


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
) -> TournamentResult[S]:
    """Play every bot against every other, and rate them.

    Each game has its own seed and fresh copies of the bots. A bot that raises or
    plays an illegal move forfeits that game, as does one that hangs or crashes in a
    worker. An error in the game itself is raised. This is no sandbox.

    Args:
        game: The rules.
        bots: Two or more bots, by name.
        games: How many games each pair plays. Seats swap after each.
        seed: Fixes the records and their order, wherever the games run, for bots
            that don't read the clock. Without one, a seed is drawn.
        start: The state to play from, if not the usual one.
        opening_plies: How many random moves start a game. Each opening is played
            from both seats.
        workers: How many processes to play in. By default the games run in this
            one, or in one worker if `move_seconds` is given.
        executor: Runs the games in place of `workers`. It can't stop a bot that
            hangs, so a slow move forfeits only once it arrives.
        move_seconds: How long a bot may take over a move.
        on_game: Called in this process with each record, as its game ends.

    Returns:
        The records and the standings.

    Raises:
        ArgumentError: A bot can't be copied, or sent to a worker. No game is played.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import tournament
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> bots = {"search": AlphaBetaBot(depth=2), "random": RandomBot()}
        >>> result = tournament(OXLayers(), bots, games=10, seed=1)
        >>> result.standings[0].name
        'search'
    """
    setup = Record(game, start=start)
    if setup.outcome:
        raise ArgumentError("start is a finished game, so there is nothing to play")
    _check_bots(bots)
    check_count("games", games)
    check_count("opening_plies", opening_plies, least=0)
    check_seed(seed)
    if workers is not None:
        check_count("workers", workers)
        if executor is not None:
            raise ArgumentError("give workers or an executor, not both")
    if executor is not None and not isinstance(executor, Executor):
        raise ArgumentError(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "a Dask client gives one with get_executor()"
        )
    if move_seconds is not None:
        check_seconds("move_seconds", move_seconds)
    if on_game is not None and not callable(on_game):
        raise ArgumentError(f"on_game must be callable, not {quote(on_game)}")

    seed = new_seed() if seed is None else seed
    fixtures = schedule(game, setup.start, list(bots), games, opening_plies, seed)
    if executor is not None:
        played = play_on_executor(setup, bots, fixtures, executor, move_seconds)
    elif workers or move_seconds:
        # Importing multiprocessing is slow, and most programs never need it.
        from pencilgames.arena._pool import play_in_workers

        needed = min(workers or 1, games * math.comb(len(bots), 2))
        played = play_in_workers(setup, bots, fixtures, needed, move_seconds)
    else:
        played = _play_here(setup, bots, fixtures)

    records = {}
    with contextlib.closing(played):
        for fixture, record in played:
            records[fixture.number] = record
            if on_game is not None:
                on_game(record)
    return TournamentResult(map(records.__getitem__, range(len(records))), seed=seed)


def _check_bots(bots: Mapping[str, Bot[Any]]) -> None:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise ArgumentError("bots must be a dict of two or more bots, by name")
    for name, bot in bots.items():
        if not isinstance(name, str):
            raise ArgumentError(f"a bot's name must be a string, not {quote(name)}")
        check_is_bot(name, bot)


def _play_here(
    setup: Record[S], bots: Mapping[str, Bot[S]], fixtures: Iterator[Fixture]
) -> Generator[tuple[Fixture, Record[S]], None, None]:
    copiers = {name: copier(name, bot) for name, bot in bots.items()}
    for fixture in fixtures:
        yield fixture, fixture.match(setup).run(fixture.local_seats(copiers, "forfeit"))
