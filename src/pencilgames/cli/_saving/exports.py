"""Writing a table of standings to the files that `--csv` and `--html` name."""

from collections.abc import Mapping
from typing import Any

from pencilgames._system.writing import write_whole
from pencilgames.arena import TournamentResult


def write_exports(
    result: TournamentResult[Any], paths: Mapping[str, str | None]
) -> None:
    """Write the standings to `paths["csv"]` and `paths["html"]`, skipping a `None`."""
    if paths["csv"] is not None:
        text = result.to_csv()
        # Excel takes a file for UTF-8 only if it starts with a byte order mark.
        encoding = "utf-8" if text.isascii() else "utf-8-sig"
        write_whole(paths["csv"], [text.encode(encoding)])
    if paths["html"] is not None:
        write_whole(paths["html"], [result.to_html().encode()])
