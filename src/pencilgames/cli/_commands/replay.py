"""Show the board and the result of typed or saved games."""

import itertools
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames._system.writing import write_whole
from pencilgames._text.display import printable
from pencilgames.cli._inputs import game_options, stored_records
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import board, report
from pencilgames.cli._printing.reviews import review_with_progress
from pencilgames.cli._saving.outputs import check_outputs
from pencilgames.cli._terminal import ask
from pencilgames.records import Record

EPILOG = """\
examples:
  pencilgames replay pigpen BEIGE DEFACED --svg board.svg
  pencilgames replay pigpen --file moves.txt --allow DECAFFED   (# starts a comment)
  pencilgames replay --file games.jsonl --number 3"""


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser, optional=True)
    parser.add("moves MOVE", "-- is Pigpen's pass", nargs="*")
    parser.add("--svg FILE", "save a picture of the board")
    parser.add("--html FILE", "save a replay as a page")
    parser.add("--review", "put a review's notes in that page")
    parser.add("--step", "go through the game a move at a time")
    stored_records.add_arguments(parser)


def run(args: Arguments) -> None:
    inputs = [args.file, *game_options.files_of(args, args.records_game)]
    check_outputs({"svg": args.svg, "html": args.html}, inputs)
    if args.review and args.html is None:
        raise ArgumentError("--review goes with --html; there is also a review command")
    chosen = stored_records.chosen_records(args.game, args.file, args)
    if args.svg is not None or args.html is not None:
        first, *more = itertools.islice(chosen, 2)
        if more:
            cure = "choose it with --number"
            raise ArgumentError(f"--svg and --html show one game: {cure}")
        chosen = iter([first])
    for index, (number, record) in enumerate(chosen):
        if index:
            print()
        if heading := stored_records.heading(number, record):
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
    at, last = 0, len(record.moves)
    while at <= last:
        print(f"\n{board(Record(record.game, record.moves[:at], start=record.start))}")
        prompt = f"Move {at} of {last}. Enter, back, a number or quit> "
        try:
            answer = ask(prompt).lower()
        except EOFError:
            return False
        if answer.startswith("q"):
            return False
        if answer.isdecimal():
            at = min(int(answer[:9]), last)
        else:
            at = max(0, at - 1) if answer.startswith("b") else at + 1
    return True
