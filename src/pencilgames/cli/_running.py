"""What the commands that play many games share: their options and their reports."""

import argparse
import contextlib
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, IllegalMoveError, NotationError
from pencilgames._core.text import printable, read_small_text
from pencilgames._core.tracebacks import summary
from pencilgames._core.user_input import split_moves
from pencilgames.analysis import level_openings
from pencilgames.arena._logs import Logs
from pencilgames.arena._match import new_seed
from pencilgames.arena._venue import LOAD_SECONDS
from pencilgames.cli import _arguments, _bots, _saving
from pencilgames.extras import FullGame
from pencilgames.records import Record

# Nobody has read the bots in a folder, and nobody may be there to stop one.
_FOLDER_LIMITS = {"move_seconds": 10.0, "load_seconds": 20.0, "memory_mb": 2048}
_USUAL_LIMITS = {"move_seconds": None, "load_seconds": LOAD_SECONDS, "memory_mb": None}


def add_arguments(parser: _arguments.Parser, usual_openings: str) -> None:
    add = parser.add_argument
    purpose = f"a file with an opening on each line (default: {usual_openings})"
    add("--openings", metavar="FILE|level", help=purpose)
    add("--opening-plies", type=int, metavar="N", help="start with N random moves")
    add("--times", action="store_true", help="keep the time of each move")
    add("--seed", type=int, metavar="N", help="make the games repeatable")
    add(
        "--workers",
        type=int,
        metavar="N",
        default=1,
        help="games at a time (default: 1)",
    )
    add("--logs", metavar="DIR", help="keep what each bot prints, 64 KiB a game")
    _saving.add_arguments(parser, "--out", "save each game as it ends")
    add = parser.add_argument_group("limits for each bot").add_argument
    purpose = "a slower move forfeits (default: none, or 10 with a folder)"
    add("--move-seconds", type=float, metavar="S", help=purpose)
    purpose = "time to load (default: 60, or 20 with a folder)"
    add("--load-seconds", type=float, metavar="S", help=purpose)
    purpose = (
        "memory, on Linux (default: a share of the machine's, or 2048 with a folder)"
    )
    add("--memory-mb", type=int, metavar="N", help=purpose)


def read_options(
    args: argparse.Namespace, game: FullGame[Any], bots: Sequence[str]
) -> dict[str, Any]:
    """Return the keyword arguments for the arena."""
    has_folder = any(map(_bots.is_folder, bots))
    limits = {
        name: default if vars(args)[name] is None else vars(args)[name]
        for name, default in (_FOLDER_LIMITS if has_folder else _USUAL_LIMITS).items()
    }
    seed = new_seed() if args.seed is None else args.seed
    options = limits | {"seed": seed, "workers": args.workers, "logs": Logs(args.logs)}
    options |= {"times": args.times, "start": _arguments.read_start(args, game)}
    if args.opening_plies is not None:
        if args.openings is not None:
            raise ArgumentError("give --openings or --opening-plies, not both")
        options["opening_plies"] = args.opening_plies
    elif args.openings is not None:
        options["openings"] = _read_openings(args.openings, game, options["start"])
    return options


def _read_openings(
    source: str, game: FullGame[Any], start: Any
) -> Sequence[Sequence[str]]:
    if source.lower() == "level":
        if start != game.initial_state():
            raise ArgumentError("level openings can't follow a --position")
        return level_openings(game)
    openings = []
    for number, line in enumerate(read_small_text(source).splitlines(), 1):
        if moves := split_moves(line.partition("#")[0], game.parse_move):
            try:
                openings.append(Record(game, moves, start=start).moves)
            except IllegalMoveError as error:
                raise NotationError(f"{source}: line {number}: {error}") from None
    if not openings:
        raise NotationError(f"{source} has no opening")
    return openings


def mention_dropped_output(args: argparse.Namespace, logs: Logs) -> None:
    if args.logs is None and logs.talkers:
        names = ", ".join(logs.talkers)
        _arguments.warn(f"{names} printed something; to keep it, use --logs DIR")


def print_first_forfeits(records: Iterable[Record[Any]]) -> None:
    faults: dict[str, str] = {}
    for record in records:
        if forfeit := record.forfeited:
            name = record.players["XO".index(forfeit.player)]
            faults.setdefault(name, forfeit.error)
    for name, error in faults.items():
        print(printable(f"First forfeit by {name}: {summary(error)[:200]}"))


class Progress:
    """One line that is rewritten as a run goes on, if stderr is a terminal."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            self._width = max(self._width, len(text))
            self._write(f"\r{text.ljust(self._width)}")

    def clear(self) -> None:
        if self._width:
            self._write(f"\r{' ' * (self._width + len('^C'))}\r")
            self._width = 0

    def _write(self, text: str) -> None:
        # A terminal that has gone away is no reason to stop.
        with contextlib.suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)
