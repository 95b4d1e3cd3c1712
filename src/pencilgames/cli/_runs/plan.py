"""Turning the flags that `tournament` and `compare` share into one plan."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Bot
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits
from pencilgames.cli._inputs import bot_names
from pencilgames.cli._inputs.games import file_of_game
from pencilgames.cli._inputs.moves import read_openings
from pencilgames.cli._parser import Arguments
from pencilgames.cli._saving.game_file import Destination
from pencilgames.cli._saving.outputs import check_outputs, is_same_file
from pencilgames.records import Record

# A folder's bots get stricter limits, since nobody may have read them or be watching.
_FOLDER_LIMITS = Limits(move_seconds=10.0, load_seconds=20.0, memory_mb=2048)


@attrs.frozen(kw_only=True)
class RunPlan:
    """All that the command line says about a run.

    It can't be a `RunOptions` yet, because a resumed run takes its seed from its file.
    """

    setup: Record[Any]
    bots: Mapping[str, Bot[Any]]
    games: int
    seed: int | None
    opening_plies: int | None
    openings: Sequence[Sequence[str]] | None
    workers: int
    limits: Limits
    times: bool
    destination: Destination
    log_folder: str | None


def read_plan(
    args: Arguments,
    setup: Record[Any],
    bot_texts: Sequence[str],
    bots: Mapping[str, Bot[Any]],
    exports: Mapping[str, str | None],
) -> RunPlan:
    """Return a run's plan, after checking that no output would destroy an input.

    `bot_texts` are the arguments that `bots` were read from. `exports` has the paths
    of the command's other outputs, by the names of their flags.
    """
    destination = _read_destination(args)
    inputs = [args.openings, *args.lexicon, file_of_game(args.game)]
    inputs += bot_names.files_of(bot_texts)
    log_files = Logs(args.logs).paths(bots).values()
    check_outputs({"out": destination.path, **exports}, inputs, log_files)

    has_folder = any(bot_names.is_folder(text) for text in bot_texts)
    limits = _FOLDER_LIMITS if has_folder else Limits()
    if args.move_seconds is not None:
        limits = limits._replace(move_seconds=args.move_seconds)
    if args.load_seconds is not None:
        limits = limits._replace(load_seconds=args.load_seconds)
    if args.memory_mb is not None:
        limits = limits._replace(memory_mb=args.memory_mb)

    if args.openings is not None and args.opening_plies is not None:
        raise ArgumentError("give --openings or --opening-plies, not both")
    openings = None if args.openings is None else read_openings(args.openings, setup)
    return RunPlan(
        setup=setup,
        bots=bots,
        games=args.games,
        seed=args.seed,
        opening_plies=args.opening_plies,
        openings=openings,
        workers=args.workers,
        limits=limits,
        times=args.times,
        destination=destination,
        log_folder=args.logs,
    )


def _read_destination(args: Arguments) -> Destination:
    """Return where and how to save the games, from `--out` and `--resume`."""
    if args.resume is None:
        return Destination(args.out, args.save_mode)
    # A `--resume` with no FILE of its own is parsed as `True`.
    path = args.out if args.resume is True else args.resume
    if path is None or args.save_mode != "new":
        raise ArgumentError("--resume needs --out FILE, without --append or --force")
    if args.out is not None and not is_same_file(args.out, path):
        raise ArgumentError("--resume goes on in the file that it reads")
    return Destination(path, "resume")
