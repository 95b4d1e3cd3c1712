"""What the commands that play many games share: their options and their reports."""

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Bot, Game, O
from pencilgames._system.tracebacks import summary
from pencilgames._text.display import count_of, printable
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits, Run, RunOptions
from pencilgames.arena._schedule import choose_seed
from pencilgames.cli._inputs import bot_names, game_options
from pencilgames.cli._inputs.moves import read_openings
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.progress import ProgressLine
from pencilgames.cli._saving import game_file
from pencilgames.cli._saving.game_file import Destination, GameFile, open_game_file
from pencilgames.cli._saving.outputs import check_outputs, is_same_file
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors, why_not_to_add_to
from pencilgames.records._format import NotJSONError
from pencilgames.records._games import installed_game, matching_game

# Nobody has read the bots in a folder, and nobody may be there to stop one.
_FOLDER_LIMITS = Limits(move_seconds=10.0, load_seconds=20.0, memory_mb=2048)


def add_arguments(parser: Parser, usual_openings: str) -> None:
    purpose = f"a file with an opening on each line (default: {usual_openings})"
    parser.add("--openings FILE|level", purpose)
    parser.add("--opening-plies N", "start with N random moves", type=int)
    parser.add("--times", "keep the time of each move")
    parser.add("--seed N", "make the games repeatable", type=int)
    parser.add("--workers N", "games at a time (default: 1)", type=int, default=1)
    parser.add("--logs DIR", "keep what each bot prints, 64 KiB a game")
    game_file.add_arguments(parser, "--out", "save each game as it ends")
    purpose = "play only the games that the --out file lacks"
    parser.add("--resume FILE", purpose, nargs="?", const=True)
    parser.section("limits for each bot")
    purpose = "a slower move forfeits (default: none, or 10 with a folder)"
    parser.add("--move-seconds S", purpose, type=float)
    purpose = "time to load (default: 60, or 20 with a folder)"
    parser.add("--load-seconds S", purpose, type=float)
    purpose = "memory, on Linux (default: half of the machine's, or 2048 with a folder)"
    parser.add("--memory-mb N", purpose, type=int)
    game_options.add_game_options(parser)


@contextlib.contextmanager
def saved_run(
    args: Arguments,
    setup: Record[Any],
    bot_texts: Sequence[str],
    bots: Mapping[str, Bot[Any]],
    progress: Callable[[], str],
    exports: Mapping[str, str | None] | None = None,
) -> Iterator["SavedRun"]:
    """Refuse any output that would destroy what the run reads, and open its file."""
    # Even with no folder, the logs keep what the bots print off the terminal.
    out, logs = _read_destination(args), Logs(args.logs)
    inputs = [
        args.openings,
        *game_options.files_of(args),
        *bot_names.files_of(bot_texts),
    ]
    outputs = {"out": out.path, **(exports or {})}
    check_outputs(outputs, inputs, logs.paths(bots).values())
    limits = _FOLDER_LIMITS if any(map(bot_names.is_folder, bot_texts)) else Limits()
    given = {name: getattr(args, name) for name in Limits._fields}
    if args.openings is not None and args.opening_plies is not None:
        raise ArgumentError("give --openings or --opening-plies, not both")
    openings = None if args.openings is None else read_openings(args.openings, setup)
    with open_game_file(out, setup) as file:
        saved = SavedRun(file, _games_to_resume(file, setup.game), progress)
        options = RunOptions(
            games=args.games,
            seed=choose_seed(args.seed, saved.earlier),
            opening_plies=args.opening_plies,
            openings=openings,
            workers=args.workers,
            limits=limits._replace(**{k: v for k, v in given.items() if v is not None}),
            logs=logs,
            times=args.times,
            on_game=saved.keep,
        )
        saved.run = Run(setup, bots, options)
        yield saved
    if args.logs is None and (names := ", ".join(logs.bots_that_printed)):
        warn(f"{names} printed something; to keep it, use --logs DIR")


class SavedRun:
    """Saves a run's games as they end, and shows its progress on a terminal.

    Attributes:
        earlier: The games that the file held, if the run is resumed.
        finished: Those and the new games, by their seeds.
        played: How many are new.
    """

    run: Run

    def __init__(
        self, file: GameFile, earlier: list[Record[Any]], progress: Callable[[], str]
    ) -> None:
        self.file = file
        self.earlier = earlier
        self.played = 0
        self._progress = progress
        self._progress_line = ProgressLine()
        self.finished = {record.seed: record for record in reversed(earlier)}

    def keep(self, record: Record[Any]) -> None:
        """Count a game and save it. No signal can come between the two."""
        with self.file.signals.held():
            self.file.queue(record)
            self.finished[record.seed] = record
            self.played += 1
        self.file.write_queued()
        self._progress_line.show(self._progress())

    def report(self, text: str, records: Sequence[Record[Any]]) -> None:
        """Print the result of these games in place of the progress."""
        self._progress_line.clear()
        if self.file.destination.mode == "resume":
            reused = count_of(len(records) - self.played, "game")
            print(printable(f"Reused {reused} from {self.file.destination.path}"))
        print(text)
        faults: dict[str, str] = {}
        for record in records:
            if forfeit := record.forfeited:
                faults.setdefault(record.players[forfeit.player is O], forfeit.error)
        for name, error in faults.items():
            print(printable(f"First forfeit by {name}: {summary(error)[:200]}"))


def _read_destination(args: Arguments) -> Destination:
    if args.resume is None:
        return Destination(args.out, args.mode)
    path = args.out if args.resume is True else args.resume
    if path is None or args.mode != "new":
        raise ArgumentError("--resume needs --out FILE, without --append or --force")
    if args.out is not None and not is_same_file(args.out, path):
        raise ArgumentError("--resume goes on in the file that it reads")
    return Destination(path, "resume")


def _games_to_resume(file: GameFile, game: Game[Any]) -> list[Record[Any]]:
    """The finished games of the file that a run goes on in."""
    path, mode = file.destination
    if not (mode == "resume" and path and os.path.isfile(path)):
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
                file.adopt(found, text)
        # A line that is not JSON holds no game, and is left where it is.
        elif not isinstance(found, NotJSONError):
            raise NotationError(f"can't resume from {path}: line {line}: {found}")
    return records
