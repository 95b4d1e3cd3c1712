"""Show the board and the result after some moves, or of saved games."""

import argparse
from pathlib import Path

from pencilgames.cli import _arguments, _saved_games
from pencilgames.cli._arguments import Parser, UsageError
from pencilgames.cli._report import report

EPILOG = """\
examples:
  pencilgames replay pigpen BEIGE DEFACED --svg board.svg
  pencilgames replay --file games.jsonl --number 3"""


def add_arguments(parser: Parser) -> None:
    _arguments.add_game(parser, optional=True)
    add = parser.add_argument
    add("moves", metavar="MOVE", nargs="*", help="-- is Pigpen's pass")
    add("--svg", metavar="FILE", help="save a picture of the board")
    add("--file", metavar="FILE", help="replay saved games")
    _saved_games.add_arguments(parser)
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    _arguments.check_outputs(args, "svg")
    shown = None
    for number, record in _saved_games.chosen_records(args):
        if shown and args.svg is not None:
            raise UsageError("--svg draws one game: choose it with --number")
        if shown:
            print()
        if number:
            print(_saved_games.heading(number, record))
            print(f"Moves: {' '.join(record.moves) or 'none'}")
        print(report(record))
        shown = record
    if shown and args.svg is not None:
        Path(args.svg).write_text(shown.state.to_svg(), encoding="utf-8")
