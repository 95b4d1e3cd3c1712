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

# So much is kept from the start of a game's output, and as much from its end.
_HALF = 32 * 2**10
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


class Output:
    """The start and the end of what a bot has printed."""

    def __init__(self) -> None:
        self._kept = b""
        self._dropped = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        if (excess := len(self._kept) - 2 * _HALF) > 0:
            self._kept = self._kept[:_HALF] + self._kept[-_HALF:]
            self._dropped += excess

    def take(self) -> str:
        """Return the text so far, and start again."""
        data, gap = self._kept, f"\n[{self._dropped:,} bytes left out]\n".encode()
        if self._dropped:
            data = data[:_HALF] + gap + data[_HALF:]
        self._kept, self._dropped = b"", 0
        return data.decode(errors="replace")


class Logs:
    """A folder of logs. With no folder, what the bots print is dropped.

    Attributes:
        bots_that_printed: Their names, in the order that they first printed.
    """

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._folder = None if folder is None else Path(folder).absolute()
        self._paths: dict[str, Path] = {}
        self._has_failed = False
        self.bots_that_printed: dict[str, None] = {}

    def open(self, names: Iterable[str]) -> None:
        """Give each bot a file, so that a folder that won't do is found at once."""
        if self._folder is None:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        self._paths = self.paths(names)
        for path in self._paths.values():
            path.touch()

    def paths(self, names: Iterable[str]) -> dict[str, Path]:
        """The file for each bot, under a name that any system allows."""
        if self._folder is None:
            return {}
        paths: dict[str, Path] = {}
        taken: set[str] = set()
        for name in names:
            base = re.sub(r"[^\w.-]+", "_", name).strip(".")[:50] or "bot"
            stem = base = f"_{base}" if _RESERVED_ON_WINDOWS.match(base) else base
            while stem.casefold() in taken:
                stem = f"{base}-{len(taken)}" if stem == base else f"{stem}_"
            taken.add(stem.casefold())
            paths[name] = self._folder / f"{stem}.log"
        return paths

    def add_loading(self, name: str, output: str, error: str) -> None:
        if output or error:
            self._add(name, "Loading", output, error and f"It failed:\n{error}")

    def add_game(self, number: int, record: Record[Any], texts: Sequence[str]) -> None:
        """`texts` has what X printed, and what O did."""
        x, o = record.players
        heading = f"Game {number}: {x} (X) v {o} (O), seed {record.seed}"
        forfeit = record.forfeited
        ending = f"Moves: {' '.join(record.moves)}\nResult: {record.outcome}"
        ending += cause_of_ending(record)
        for player, name, output in zip(Player, record.players, texts):
            error = forfeit.error if forfeit and forfeit.player is player else ""
            self._add(name, heading, output, f"{ending}\n{error}")

    def _add(self, name: str, heading: str, output: str, ending: str) -> None:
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
            # The games matter more than their logs.
            if not self._has_failed:
                message = f"the logs will be incomplete: {error}"
                warnings.warn(message, RuntimeWarning, stacklevel=1)
            self._has_failed = True
