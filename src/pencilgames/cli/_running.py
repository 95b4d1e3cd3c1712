"""What the commands that play many games share: their options and their reports."""

import contextlib
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Game
from pencilgames._core.text import printable
from pencilgames._core.tracebacks import summary
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits, RunOptions
from pencilgames.cli import _arguments, _bots, _game_file, _games
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._game_file import Destination, GameFile
from pencilgames.cli._moves import read_openings
from pencilgames.cli._outputs import check_outputs, is_same_file
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors, why_not_to_add_to
from pencilgames.records._format import NotJSONError
from pencilgames.records._games import installed_game, matching_game

# Nobody has read the bots in a folder, and nobody may be there to stop one.
_FOLDER_LIMITS = Limits(move_seconds=10.0, load_seconds=20.0, memory_mb=2048)


def add_arguments(parser: Parser, usual_openings: str) -> None:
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
    _game_file.add_arguments(parser, "--out", "save each game as it ends")
    purpose = "play only the games that the --out file lacks"
    add("--resume", metavar="FILE", nargs="?", const=True, help=purpose)
    add = parser.add_argument_group("limits for each bot").add_argument
    purpose = "a slower move forfeits (default: none, or 10 with a folder)"
    add("--move-seconds", type=float, metavar="S", help=purpose)
    purpose = "time to load (default: 60, or 20 with a folder)"
    add("--load-seconds", type=float, metavar="S", help=purpose)
    purpose = "memory, on Linux (default: half of the machine's, or 2048 with a folder)"
    add("--memory-mb", type=int, metavar="N", help=purpose)


def read_destination(args: Arguments) -> Destination:
    if args.resume is None:
        return Destination.of(args.out, args)
    path = args.out if args.resume is True else args.resume
    if path is None or args.append or args.force:
        raise ArgumentError("--resume needs --out FILE, without --append or --force")
    if args.out is not None and not is_same_file(args.out, path):
        raise ArgumentError("--resume goes on in the file that it reads")
    return Destination(path, "resume")


def check_files(
    args: Arguments,
    outputs: Mapping[str, str | None],
    bot_texts: Sequence[str],
    names: Iterable[str],
) -> None:
    """Refuse an output or a log that would destroy anything that the run reads."""
    inputs = [*args.lexicon, args.openings, *_games.files_of(args.game)]
    logs = Logs(args.logs).paths(names).values()
    check_outputs(outputs, [*inputs, *_bots.files_of(bot_texts)], logs)


def games_to_resume(
    out: Destination, file: GameFile, game: Game[Any]
) -> list[Record[Any]]:
    """The finished games of the file that a run goes on in."""
    path = out.path
    if not (out.mode == "resume" and path and os.path.isfile(path)):
        return []

    def choose_game(name: str, options: dict[str, Any]) -> Game[Any]:
        try:
            return matching_game(game, name, options)
        except NotationError:
            # The schedule has the better words for records of another game.
            return installed_game(name, options)

    if cause := why_not_to_add_to(path):
        raise NotationError(f"can't resume from {path}: {cause}")
    records = []
    for line, text, found in records_and_errors(path, choose_game):
        if isinstance(found, Record):
            if found.outcome:
                records.append(found)
                file.adopt(found.seed, text)
        # A line that is not JSON holds no game, and is left where it is.
        elif not isinstance(found, NotJSONError):
            raise NotationError(f"can't resume from {path}: line {line}: {found}")
    return records


def say_how_many_were_reused(out: Destination, count: int) -> None:
    if out.mode == "resume":
        print(printable(f"Reused {count} game{'s' * (count != 1)} from {out.path}"))


def read_options(
    args: Arguments, setup: Record[Any], seed: int, has_folder: bool = False
) -> RunOptions:
    given = Limits(args.move_seconds, args.load_seconds, args.memory_mb)._asdict()
    given = {name: value for name, value in given.items() if value is not None}
    openings = None
    if args.openings is not None:
        if args.opening_plies is not None:
            raise ArgumentError("give --openings or --opening-plies, not both")
        openings = read_openings(args.openings, setup)
    return RunOptions(
        games=args.games,
        seed=seed,
        opening_plies=args.opening_plies,
        openings=openings,
        workers=args.workers,
        limits=(_FOLDER_LIMITS if has_folder else Limits())._replace(**given),
        # Even with no folder, this keeps what the bots print off the terminal.
        logs=Logs(args.logs),
        times=args.times,
    )


def mention_dropped_output(args: Arguments, options: RunOptions) -> None:
    if args.logs is None and options.logs and options.logs.bots_that_printed:
        names = ", ".join(options.logs.bots_that_printed)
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
