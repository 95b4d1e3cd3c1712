"""A round robin between bots."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor

from pencilgames._core.checks import check_choice
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.arena._options import LOAD_SECONDS, Limits, Run, RunOptions, logs_in
from pencilgames.arena._results import TournamentResult
from pencilgames.arena._runners import run_games
from pencilgames.arena._schedule import Schedule, choose_seed, records_to_resume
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
    gauntlet: str | None = None,
    openings: Iterable[Iterable[str]] | None = None,
    resume: Iterable[Record[S]] | None = None,
    tags: Mapping[str, str] | None = None,
    times: bool = False,
) -> TournamentResult[S]:
    """Play every bot against every other, and rate them.

    Each game has its own seed and fresh copies of the bots. A bot that raises or
    plays an illegal move forfeits that game, as does one that crashes its own process.
    A bot that hangs forfeits only if you give `move_seconds`. An error in the game
    itself is raised. This is no sandbox.

    Args:
        game: The rules.
        bots: Two or more bots, by name.
        games: How many games each pair plays. Seats swap after each.
        seed: Fixes the records and their order, wherever the games run, for bots
            that don't read the clock and take all their randomness from the generator
            that they are given. Without one, a seed is drawn.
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
        memory_mb: How many MiB a bot may allocate, on Linux, counting its threads'
            stacks. It gives each bot its own process. For a bot in its own process, the
            default is half of the machine's memory.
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
        PencilGamesError: A game is not over after 10,000 plies.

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
    return run_tournament(Run(setup, bots, options), gauntlet, earlier)


def run_tournament(
    run: Run, gauntlet: str | None, earlier: Sequence[Record[S]]
) -> TournamentResult[S]:
    """Play a tournament's games, except those in `earlier`, and rate all of them."""
    options = run.options
    if gauntlet is None:
        pairs = list(itertools.combinations(run.bots, 2))
    else:
        check_choice("gauntlet", gauntlet, run.bots)
        pairs = [(gauntlet, name) for name in run.bots if name != gauntlet]
    schedule = Schedule(run, pairs)
    done = schedule.already_played(earlier)
    if len(done) < options.games * len(pairs):
        missing = (each for each in schedule if each.number not in done)
        with contextlib.closing(run_games(run, missing)) as runner:
            for finished in runner:
                done[finished.scheduled.number] = finished
                if options.on_game is not None:
                    options.on_game(finished.record)
    records = (done[number].record for number in sorted(done))
    return TournamentResult(records, seed=options.seed)
