"""Saving a run's games as they end, and going on from those that its file holds."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pencilgames._core.errors import NotationError
from pencilgames._core.protocol import Game
from pencilgames._text.display import count_of, printable
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Run, RunOptions
from pencilgames.arena._schedule import choose_seed
from pencilgames.cli._printing.forfeits import print_first_forfeits
from pencilgames.cli._printing.progress import ProgressLine
from pencilgames.cli._runs.plan import RunPlan
from pencilgames.cli._saving.game_file import GameFile, open_game_file
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors, why_not_to_add_to
from pencilgames.records._format import NotJSONError
from pencilgames.records._games import installed_game, matching_game


@contextlib.contextmanager
def open_run(plan: RunPlan, progress: Callable[[int], str]) -> Iterator["SavedRun"]:
    """Open a run's file, and yield the run ready to be played.

    `progress` gives the progress line's text for a number of finished games.
    """
    # Even with no folder, the logs keep what the bots print off the terminal.
    logs = Logs(plan.log_folder)
    with open_game_file(plan.destination, plan.setup) as file:
        yield SavedRun(plan, file, logs, progress)
    if plan.log_folder is None and logs.bots_that_printed:
        names = ", ".join(logs.bots_that_printed)
        warn(f"{names} printed something; to keep it, use --logs DIR")


class SavedRun:
    """Saves a run's games as they end, and shows its progress on a terminal.

    Attributes:
        run: The run for the arena to play. It hands each finished game back to us.
        file: The file that the games are saved in.
        earlier: The finished games that the file held, if the run is resumed.
        finished: The earlier games and the new ones, by their seeds.
        played: The number of new games.
    """

    def __init__(
        self, plan: RunPlan, file: GameFile, logs: Logs, progress: Callable[[int], str]
    ) -> None:
        self.file = file
        self.earlier = _adopt_finished_games(file, plan.setup.game)
        # In reverse, so that the first of any games with the same seed is the one kept.
        self.finished = {record.seed: record for record in reversed(self.earlier)}
        self.played = 0
        self._progress = progress
        self._progress_line = ProgressLine()
        options = RunOptions(
            games=plan.games,
            seed=choose_seed(plan.seed, self.earlier),
            opening_plies=plan.opening_plies,
            openings=plan.openings,
            workers=plan.workers,
            limits=plan.limits,
            logs=logs,
            times=plan.times,
            on_game=self._keep,
        )
        self.run = Run(plan.setup, plan.bots, options)

    def _keep(self, record: Record[Any]) -> None:
        """Count a finished game, save it, and show the progress."""
        # A signal must not leave a game counted but not saved, or the other way round.
        with self.file.signals.held():
            self.file.queue(record)
            self.finished[record.seed] = record
            self.played += 1
        self.file.write_queued()
        self._progress_line.show(self._progress(len(self.finished)))

    def report(self, text: str, records: Sequence[Record[Any]]) -> None:
        """Print `text`, the result of `records`, in place of the progress line."""
        self._progress_line.clear()
        if self.file.destination.mode == "resume":
            reused = count_of(len(records) - self.played, "game")
            print(printable(f"Reused {reused} from {self.file.destination.path}"))
        print(text)
        print_first_forfeits(records)


def _adopt_finished_games(file: GameFile, game: Game[Any]) -> list[Record[Any]]:
    """Return the finished games of a resumed file, and mark them as already saved.

    The list is empty if the file is not being resumed, or doesn't exist yet.
    """
    path = file.destination.path
    if file.destination.mode != "resume" or not path or not os.path.isfile(path):
        return []

    def choose_game(name: str, options: dict[str, Any]) -> Game[Any]:
        try:
            return matching_game(game, name, options)
        except NotationError:
            # Read it all the same: the schedule refuses it later, with a clearer error.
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
