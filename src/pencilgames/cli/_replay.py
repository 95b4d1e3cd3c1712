"""Show the board and the result of typed or saved games."""

import itertools
from collections.abc import Iterable
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames._core.text import printable
from pencilgames._core.writing import write_whole
from pencilgames.analysis import review
from pencilgames.cli import _games, _saved_games
from pencilgames.cli._arguments import Arguments, Parser, ask
from pencilgames.cli._outputs import check_outputs
from pencilgames.cli._report import board, report
from pencilgames.records import Record

EPILOG = """\
examples:
  pencilgames replay pigpen BEIGE DEFACED --svg board.svg
  pencilgames replay pigpen --file moves.txt --allow DECAFFED   (# starts a comment)
  pencilgames replay --file games.jsonl --number 3"""


def add_arguments(parser: Parser) -> None:
    _games.add_game(parser, optional=True)
    add = parser.add_argument
    add("moves", metavar="MOVE", nargs="*", help="-- is Pigpen's pass")
    add("--svg", metavar="FILE", help="save a picture of the board")
    add("--html", metavar="FILE", help="save a replay as a page")
    add("--review", action="store_true", help="put a review's notes in that page")
    add("--step", action="store_true", help="go through the game a move at a time")
    add("--file", metavar="FILE", help="saved games, or with a GAME, a file of moves")
    _saved_games.add_arguments(parser)
    _games.add_game_options(parser)


def run(args: Arguments) -> None:
    inputs = [args.file, *args.lexicon, *_games.files_of(args.game, args.records_game)]
    check_outputs({"svg": args.svg, "html": args.html}, inputs)
    if args.review and args.html is None:
        raise ArgumentError("--review goes with --html; there is also a review command")
    chosen: Iterable[tuple[int, Record[Any]]] = _saved_games.chosen_records(
        args.game, args.file, args
    )
    if args.svg is not None or args.html is not None:
        chosen = list(itertools.islice(chosen, 2))
        if len(chosen) > 1:
            raise ArgumentError(
                "--svg and --html show one game: choose it with --number"
            )
    shown = None
    for number, record in chosen:
        if shown:
            print()
        if number:
            print(_saved_games.heading(number, record))
            print(printable(f"Moves: {' '.join(record.moves) or 'none'}"))
        if args.step and not _step_through(record):
            return
        print(report(record))
        shown = record
    if shown and args.svg is not None:
        write_whole(args.svg, [shown.to_svg().encode()])
    if shown and args.html is not None:
        notes = review(shown) if args.review else None
        write_whole(args.html, [shown.to_html(notes).encode()])


def _step_through(record: Record[Any]) -> bool:
    """Show a position at a time. Return whether the user went on to the end."""
    at, last = 0, len(record.moves)
    while at <= last:
        print(f"\n{board(Record(record.game, record.moves[:at], start=record.start))}")
        try:
            answer = ask(
                f"Move {at} of {last}. Enter, back, a number or quit> "
            ).lower()
        except EOFError:
            return False
        if answer.startswith("q"):
            return False
        if answer.isdecimal():
            at = min(int(answer[:9]), last)
        else:
            at = max(0, at - 1) if answer.startswith("b") else at + 1
    return True
