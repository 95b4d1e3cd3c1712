"""Choosing games from a file, or from moves on the command line."""

import argparse
import itertools
import os
from collections.abc import Iterator
from typing import Any

from pencilgames._core.abilities import Abilities
from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.text import printable
from pencilgames.cli import _arguments
from pencilgames.records import Record, read_records


def add_arguments(parser: _arguments.Parser) -> None:
    parser.add_argument(
        "--number", type=int, metavar="N", help="only the Nth saved game"
    )
    add_skip_damaged(parser)


def add_skip_damaged(parser: _arguments.Parser) -> None:
    parser.add_argument(
        "--skip-damaged", action="store_true", help="report damaged records and go on"
    )


def names_a_file(text: str | None) -> bool:
    return text is not None and (
        "." in text or (os.path.exists(text) and not os.path.isdir(text))
    )


def read_file(path: str, skip_damaged: bool) -> Iterator[Record[Any]]:
    def damaged(error: NotationError) -> None:
        if not skip_damaged:
            raise NotationError(f"{path}: {error}; --skip-damaged keeps the rest")
        _arguments.warn(f"{path}: skipped {error}")

    return read_records(path, on_error=damaged)


def chosen_records(args: argparse.Namespace) -> Iterator[tuple[int, Record[Any]]]:
    """Yield each game with its number in the file, which is 0 for typed moves."""
    if args.file is None:
        if args.game is None:
            raise ArgumentError("give a GAME and its moves, or --file")
        if args.number is not None or args.skip_damaged:
            raise ArgumentError("--number and --skip-damaged go with --file")
        yield 0, _arguments.read_record(args)
        return
    if args.moves or args.position is not None or _arguments.given_options(args):
        raise ArgumentError(
            "--file takes no moves or game options: a record has its own"
        )
    chosen: Iterator[tuple[int, Record[Any]]] = enumerate(
        read_file(args.file, args.skip_damaged), 1
    )
    if args.number is not None:
        check_count("--number", args.number)
        chosen = itertools.islice(chosen, args.number - 1, args.number)
    number = 0
    for number, record in chosen:
        name = Abilities(record.game).name
        if args.game not in (None, name):
            raise NotationError(
                f"{args.file}: game {number} is {name}, not {args.game}"
            )
        yield number, record
    if not number:
        which = "no game" if args.number is None else f"no game {args.number}"
        raise NotationError(f"{args.file} has {which}")


def heading(number: int, record: Record[Any]) -> str:
    x, o = map(printable, record.players)
    return f"Game {number}: {x} (X) v {o} (O)"
