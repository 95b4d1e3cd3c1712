"""Show the board and the result after some moves, or of saved games."""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pencilgames._core.abilities import Abilities
from pencilgames._core.checks import check_count
from pencilgames._core.errors import NotationError
from pencilgames._core.text import printable
from pencilgames.cli import _arguments
from pencilgames.cli._arguments import Parser, UsageError
from pencilgames.cli._report import report
from pencilgames.records import Record, read_records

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
    add("--number", type=int, metavar="N", help="only the Nth of them")
    add("--skip-damaged", action="store_true", help="report damaged records and go on")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    _arguments.check_is_no_input(args, "--svg", args.svg)
    if args.file is not None:
        record = _show_file(args)
    elif args.game is None:
        raise UsageError("give a GAME and its moves, or --file")
    elif args.number is not None or args.skip_damaged:
        raise UsageError("--number and --skip-damaged go with --file")
    else:
        record = _arguments.read_record(args)
        print(report(record))
    if args.svg is not None:
        Path(args.svg).write_text(record.state.to_svg(), encoding="utf-8")


def _show_file(args: argparse.Namespace) -> Record[Any]:
    """Print the chosen records, and return the last."""
    if args.moves or args.position is not None or _arguments.given_options(args):
        raise UsageError("--file takes no moves or game options: a record has its own")
    chosen = _numbered_records(args)
    if args.number is not None:
        check_count("--number", args.number)
        chosen = itertools.islice(chosen, args.number - 1, args.number)
    record = None
    for number, each in chosen:
        if record and args.svg is not None:
            raise UsageError("--svg draws one game: choose it with --number")
        x, o = map(printable, each.players)
        gap = "\n" if record else ""
        print(f"{gap}Game {number}: {x} (X) v {o} (O)")
        print(f"Moves: {' '.join(each.moves) or 'none'}\n{report(each)}")
        record = each
    if record is None:
        which = "no game" if args.number is None else f"no game {args.number}"
        raise NotationError(f"{args.file} has {which}")
    return record


def _numbered_records(args: argparse.Namespace) -> Iterator[tuple[int, Record[Any]]]:
    def damaged(error: NotationError) -> None:
        if not args.skip_damaged:
            raise NotationError(f"{args.file}: {error}; --skip-damaged keeps the rest")
        _arguments.warn(f"{args.file}: skipped {error}")

    for number, record in enumerate(read_records(args.file, on_error=damaged), 1):
        name = Abilities(record.game).name
        if args.game not in (None, name):
            raise NotationError(
                f"{args.file}: game {number} is {name}, not {args.game}"
            )
        yield number, record
