"""Judge each move of a saved game, and name the blunders."""

import argparse

from pencilgames._core.text import printable
from pencilgames.cli import _arguments, _games, _saved_games
from pencilgames.cli._report import print_review

EPILOG = """\
examples:
  pencilgames review games.jsonl --number 3
  pencilgames review tictactoe 1 2 5"""


def add_arguments(parser: _arguments.Parser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE|GAME", nargs="?", help="saved games, or a game's name")
    add("moves", metavar="MOVE", nargs="*", help="the moves, after a game's name")
    add("--file", metavar="FILE", help="saved games, as for replay")
    _saved_games.add_arguments(parser)
    _games.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    args.game = args.source
    if args.file is None and args.source and _saved_games.names_a_file(args.source):
        args.file, args.game = args.source, None
    for number, record in _saved_games.chosen_records(args):
        if number:
            print(_saved_games.heading(number, record))
        print_review(record)
        if forfeit := record.forfeited:
            print(printable(f"{forfeit.player} then forfeits ({forfeit.reason})."))
        print(f"Result: {record.outcome or 'unfinished'}", flush=True)
