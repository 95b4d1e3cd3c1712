"""A round robin between bots."""

import contextlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any

from pencilgames._core.checks import check_count, check_is_bot, check_seed
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.arena._fixtures import schedule
from pencilgames.arena._match import new_seed
from pencilgames.arena._standings import TournamentResult
from pencilgames.arena._venue import LOAD_SECONDS, Venue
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
    isolate: bool = False,
    load_seconds: float = LOAD_SECONDS,
    memory_mb: int | None = None,
    logs: str | os.PathLike[str] | None = None,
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
    venue = Venue(
        workers, executor, move_seconds, isolate, load_seconds, memory_mb, logs
    )
    if on_game is not None and not callable(on_game):
        raise ArgumentError(f"on_game must be callable, not {quote(on_game)}")

    seed = new_seed() if seed is None else seed
    fixtures = schedule(game, setup.start, list(bots), games, opening_plies, seed)
    records = {}
    with contextlib.closing(venue.play(setup, bots, fixtures)) as played:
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
