"""Keeping what bots print: one file for each bot, with a section for each game."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pencilgames._core.protocol import Player
from pencilgames._text.display import printable
from pencilgames.records import Record
from pencilgames.records._record import cause_of_ending

# So many bytes are kept from the start of a game's output, and as many from its end.
_KEPT_AT_EACH_END = 32 * 2**10
_LONGEST_FILE_STEM = 50
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


class Output:
    """Collects what a bot prints. If it is long, only its start and end are kept."""

    def __init__(self) -> None:
        self._kept = b""
        self._dropped = 0

    def add(self, data: bytes) -> None:
        """Add more output. If there is then too much, drop the middle of it."""
        self._kept += data
        excess = len(self._kept) - 2 * _KEPT_AT_EACH_END
        if excess > 0:
            start = self._kept[:_KEPT_AT_EACH_END]
            end = self._kept[-_KEPT_AT_EACH_END:]
            self._kept = start + end
            self._dropped += excess

    def take(self) -> str:
        """Return the text so far, with a note where any was dropped, and clear it."""
        data = self._kept
        if self._dropped:
            gap = f"\n[{self._dropped:,} bytes left out]\n".encode()
            data = data[:_KEPT_AT_EACH_END] + gap + data[_KEPT_AT_EACH_END:]
        self._kept = b""
        self._dropped = 0
        return data.decode(errors="replace")


def _file_stem(name: str) -> str:
    """Turn a bot's name into a file name, with no suffix, that any system allows."""
    safe = re.sub(r"[^\w.-]+", "_", name).strip(".")
    stem = safe[:_LONGEST_FILE_STEM] or "bot"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem


class Logs:
    """A folder of logs. With no folder, what the bots print is dropped.

    Attributes:
        bots_that_printed: The names of the bots that have printed anything, as the keys
            of a dict, in the order that they first printed.
    """

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._folder = None if folder is None else Path(folder).absolute()
        self._paths: dict[str, Path] = {}
        self._has_failed = False
        self.bots_that_printed: dict[str, None] = {}

    def open(self, names: Iterable[str]) -> None:
        """Create the folder and each bot's file now, so that any error comes early."""
        if self._folder is None:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        self._paths = self.paths(names)
        for path in self._paths.values():
            path.touch()

    def paths(self, names: Iterable[str]) -> dict[str, Path]:
        """Return the path of each bot's log, with a different file for each."""
        if self._folder is None:
            return {}
        paths: dict[str, Path] = {}
        taken: set[str] = set()
        for name in names:
            stem = _file_stem(name)
            # Some file systems ignore case.
            if stem.casefold() in taken:
                stem += f"-{len(taken)}"
            while stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            paths[name] = self._folder / f"{stem}.log"
        return paths

    def add_loading(self, name: str, output: str, error: str) -> None:
        """Log what a bot printed while it loaded, and any error that stopped it."""
        if output or error:
            ending = f"It failed:\n{error}" if error else ""
            self._add(name, "Loading", output, ending)

    def add_game(self, number: int, record: Record[Any], texts: Sequence[str]) -> None:
        """Add a game to both of its bots' logs. `texts` has what X and O printed."""
        x, o = record.players
        heading = f"Game {number}: {x} (X) v {o} (O), seed {record.seed}"
        forfeit = record.forfeited
        ending = f"Moves: {' '.join(record.moves)}\nResult: {record.outcome}"
        ending += cause_of_ending(record)
        for player, name, output in zip(Player, record.players, texts):
            error = forfeit.error if forfeit and forfeit.player is player else ""
            self._add(name, heading, output, f"{ending}\n{error}")

    def _add(self, name: str, heading: str, output: str, ending: str) -> None:
        """Append a section to one bot's log. If that fails, warn the first time."""
        if output:
            self.bots_that_printed[name] = None
        if name not in self._paths:
            return
        lines = output.expandtabs().splitlines() + ending.splitlines()
        try:
            with self._paths[name].open("a", encoding="utf-8") as file:
                for line in (f"=== {heading}", *lines, ""):
                    file.write(f"{printable(line)}\n")
        except OSError as error:
            # The run goes on, since the games matter more than their logs.
            if not self._has_failed:
                message = f"the logs will be incomplete: {error}"
                warnings.warn(message, RuntimeWarning, stacklevel=1)
            self._has_failed = True
