"""Play a round robin between bots, and rate them."""

import argparse
import math
import os
import signal
import sys
from typing import Any

from pencilgames._core.protocol import Bot, Game
from pencilgames._core.text import printable
from pencilgames.arena import TournamentResult, tournament
from pencilgames.arena._match import new_seed
from pencilgames.cli import _arguments, _bots
from pencilgames.records import Record, write_records

EPILOG = f"""\
{_bots.HELP}

example:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl"""


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    add = parser.add_argument
    add("bots", metavar="BOT", nargs="+", help="two or more bots")
    for flag, default, purpose in (
        ("--games", 100, "games for each pair (default: 100)"),
        ("--opening-plies", 2, "random moves to start each game (default: 2)"),
        ("--workers", 1, "processes to play in (default: 1)"),
        ("--seed", None, "make the tournament repeatable"),
    ):
        add(flag, type=int, metavar="N", default=default, help=purpose)
    add("--move-seconds", type=float, metavar="S", help="a slower move forfeits")
    _arguments.add_output(parser, "--out", "save each game as it ends")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    start = _arguments.read_start(args, game)
    bots = _read_bots(args.bots, game)
    _arguments.check_output(args, args.out)
    seed = new_seed() if args.seed is None else args.seed
    log = _Log(args, total=args.games * math.comb(len(bots), 2))
    # A polite kill keeps the games and ends the workers, as Ctrl-C does.
    usual_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        result = tournament(
            game,
            bots,
            games=args.games,
            seed=seed,
            start=start,
            opening_plies=args.opening_plies,
            workers=args.workers,
            move_seconds=args.move_seconds,
            on_game=log.add,
        )
    except KeyboardInterrupt:
        log.show(TournamentResult(log.records, seed=seed))
        raise
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
        log.clear_progress()
    if args.out is not None and not args.append and os.path.isfile(args.out):
        # Games end in any order, but one seed should give one file.
        write_records(args.out, result.records)
    log.show(result)


def _read_bots(specs: list[str], game: Game[Any]) -> dict[str, Bot[Any]]:
    if len(specs) < 2:
        raise _arguments.UsageError("a tournament needs two or more bots")
    bots, faults = {}, []
    for index, spec in enumerate(specs):
        earlier = specs[:index].count(spec)
        name = f"{spec} #{earlier + 1}" if earlier else spec
        try:
            bots[name] = _bots.read_bot(spec, game)
        except _arguments.UsageError as error:
            faults.append(str(error))
    if faults:
        raise _arguments.UsageError("; ".join(faults))
    return bots


class _Log:
    """Keeps each finished game, and tells the user how far the run has come."""

    def __init__(self, args: argparse.Namespace, total: int) -> None:
        self.records: list[Record[Any]] = []
        self._path: str | None = args.out
        self._append: bool = args.append
        self._total = total
        self._progress = ""

    def add(self, record: Record[Any]) -> None:
        if self._path is not None:
            # An old file lasts until there is a game to replace it with.
            write_records(
                self._path, [record], append=self._append or bool(self.records)
            )
        self.records.append(record)
        if sys.stderr.isatty():
            self._progress = f"{len(self.records)} of {self._total} games"
            print(f"\r{self._progress}", end="", file=sys.stderr, flush=True)

    def clear_progress(self) -> None:
        if self._progress:
            blank = " " * len(f"{self._progress}^C")
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)
            self._progress = ""

    def show(self, result: TournamentResult[Any]) -> None:
        self.clear_progress()
        print(f"{len(result.records)} of {self._total} games, seed {result.seed}")
        if result.records:
            print(result)
        first_faults: dict[str, str] = {}
        for record in result.records:
            if forfeit := record.forfeited:
                name = record.players["XO".index(forfeit.player)]
                first_faults.setdefault(name, forfeit.error.strip().rpartition("\n")[2])
        for name, fault in first_faults.items():
            print(printable(f"First forfeit by {name}: {fault[:200]}"))
