"""Redraw the manual's pictures."""

from pathlib import Path

import pencilgames as pg
from pencilgames.records import Record

FOLDER = Path(__file__).resolve().parents[1] / "docs/pictures"
PUZZLE = "BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID HE"
GAMES = {
    "pigpen-opening": (pg.Pigpen(), "BEIGE DEFACED"),
    "pigpen-puzzle": (pg.Pigpen(scoring="advanced"), PUZZLE),
    "ox-layers-opening": (pg.OXLayers(), "T5"),
    "ox-layers-win": (pg.OXLayers(), "T1 T4 M1 T7 B1"),
    "tictactoe-win": (pg.TicTacToe(), "1 2 5 3 9"),
}


def pictures() -> dict[Path, str]:
    return {
        FOLDER / f"{name}.svg": Record(game, moves.split()).to_svg()
        for name, (game, moves) in GAMES.items()
    }


if __name__ == "__main__":
    for path, svg in pictures().items():
        path.write_text(svg, newline="\n")
