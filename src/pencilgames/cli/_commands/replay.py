"""Show the board and the result of typed or saved games."""

import itertools
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames._system.writing import write_whole
from pencilgames._text.display import printable
from pencilgames.cli import _flags
from pencilgames.cli._inputs import from_arguments
from pencilgames.cli._inputs.games import file_of_game
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import board, heading_of, report
from pencilgames.cli._printing.reviews import review_with_progress
from pencilgames.cli._saving.outputs import check_outputs
from pencilgames.cli._terminal import ask
from pencilgames.records import Record

EPILOG = """\
examples:
  pencilgames replay pigpen BEIGE DEFACED --svg board.svg
  pencilgames replay pigpen --file moves.txt --allow DECAFFED   (# starts a comment)
  pencilgames replay --file games.jsonl --number 3"""

# A longer move number is cut short, because `int` refuses a huge one.
_MOST_DIGITS = 9


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser, optional=True)
    parser.add("moves MOVE", "-- is Pigpen's pass", nargs="*")
    parser.add("--svg FILE", "save a picture of the board")
    parser.add("--html FILE", "save a replay as a page")
    parser.add("--review", "put a review's notes in that page")
    parser.add("--step", "go through the game a move at a time")
    _flags.add_record_choice(parser)


def run(args: Arguments) -> None:
    inputs = [args.file, *args.lexicon]
    inputs += [file_of_game(args.game), file_of_game(args.records_game)]
    check_outputs({"svg": args.svg, "html": args.html}, inputs)
    if args.review and args.html is None:
        raise ArgumentError("--review goes with --html; there is also a review command")
    records = from_arguments.read_records(args, args.game, args.file)
    if args.svg is not None or args.html is not None:
        records = list(itertools.islice(records, 2))
        if len(records) > 1:
            cure = "choose it with --number"
            raise ArgumentError(f"--svg and --html show one game: {cure}")

    for index, (number, record) in enumerate(records):
        if index > 0:
            print()
        if heading := heading_of(number, record):
            print(heading)
        print(printable(f"Moves: {' '.join(record.moves) or 'none'}"))
        if args.step and not _step_through(record):
            return
        print(report(record))
        if args.svg is not None:
            write_whole(args.svg, [record.to_svg().encode()])
        if args.html is not None:
            notes = review_with_progress(record) if args.review else None
            write_whole(args.html, [record.to_html(notes).encode()])


def _step_through(record: Record[Any]) -> bool:
    """Show a position at a time. Return whether the user went on to the end."""
    last = len(record.moves)
    played = 0
    while played <= last:
        so_far = Record(record.game, record.moves[:played], start=record.start)
        print(f"\n{board(so_far)}")
        prompt = f"Move {played} of {last}. Enter, back, a number or quit> "
        try:
            answer = ask(prompt).lower()
        except EOFError:
            return False
        if answer.startswith("q"):
            return False
        if answer.isdecimal():
            played = min(int(answer[:_MOST_DIGITS]), last)
        elif answer.startswith("b"):
            played = max(0, played - 1)
        else:
            played += 1
    return True
