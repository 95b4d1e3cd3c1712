"""Judge each move of a saved game, and name the blunders."""

import os
from typing import Any

from pencilgames._core.checks import check_count
from pencilgames._text.display import printable
from pencilgames.analysis._review import DEFAULT_MAX_NODES
from pencilgames.cli import _flags
from pencilgames.cli._inputs import from_arguments
from pencilgames.cli._inputs.games import is_python_name
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import heading_of, result_so_far
from pencilgames.cli._printing.reviews import print_review
from pencilgames.records import Record

EPILOG = """\
examples:
  pencilgames review games.jsonl --number 3
  pencilgames review tictactoe 1 2 5
  pencilgames review pigpen --file moves.txt --allow DECAFFED   (# starts a comment)"""


def add_arguments(parser: Parser) -> None:
    parser.add("source FILE|GAME", "saved games, or a game's name", nargs="?")
    parser.add("moves MOVE", "the moves, after a game's name", nargs="*")
    purpose = "how many moves to try for each position (default: %(default)s)"
    parser.add("--max-nodes N", purpose, type=int, default=DEFAULT_MAX_NODES)
    _flags.add_record_choice(parser)


def run(args: Arguments) -> None:
    check_count("--max-nodes", args.max_nodes)
    if args.file is None and args.source and _names_a_file(args.source):
        game_name = None
        path = args.source
    else:
        game_name = args.source
        path = args.file
    for number, record in from_arguments.read_records(args, game_name, path):
        _print_game(number, record, args.max_nodes)


def _names_a_file(text: str) -> bool:
    """Whether a FILE|GAME argument is an existing file, or is named like a file."""
    if os.path.exists(text) and not os.path.isdir(text):
        return True
    return "." in text and not is_python_name(text)


def _print_game(number: int | None, record: Record[Any], max_nodes: int) -> None:
    """Print a game's heading, a note on each of its moves, and its result."""
    if heading := heading_of(number, record):
        print(heading)
    print_review(record, max_nodes)
    if forfeit := record.forfeited:
        print(printable(f"{forfeit.player} then forfeits ({forfeit.reason})."))
    print(f"Result: {result_so_far(record)}", flush=True)
