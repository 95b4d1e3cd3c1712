"""Play a round robin between bots, and rate them."""

import argparse
import contextlib
import math
import os
from typing import Any

from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames.arena import TournamentResult, tournament
from pencilgames.arena._tournament import seed_of
from pencilgames.cli import _arguments, _bots, _running, _standings
from pencilgames.cli._saving import Saver
from pencilgames.cli._signals import StopSignals
from pencilgames.records import Record, RecordError, read_records

EPILOG = f"""\
{_bots.HELP}
A FOLDER enters the callable called bot in each NAME.py and each NAME/bot.py.

examples:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl
  pencilgames tournament pigpen class/ --games 2 --move-seconds 1 --logs logs/"""


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    add = parser.add_argument
    add("bots", metavar="BOT|FOLDER", nargs="+", help="two or more bots in all")
    add(
        "--games",
        type=int,
        metavar="N",
        default=100,
        help="for each pair (default: 100)",
    )
    add("--gauntlet", metavar="NAME", help="play only this bot against the others")
    purpose = "play only the games that the --out file lacks"
    add("--resume", metavar="FILE", nargs="?", const=True, help=purpose)
    add("--tag", metavar="NAME=TEXT", action="append", help="keep this in each record")
    _running.add_arguments(parser, "two random moves")
    _standings.add_exports(parser)
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    bots = _bots.read_field(args.bots, game)
    if len(bots) < 2:
        raise ArgumentError("a tournament needs two or more bots")
    earlier = _games_to_resume(args)
    if args.seed is None:
        args.seed = seed_of(earlier)
    options = _running.read_options(args, game, args.bots)
    _standings.check_exports(args)
    if not all("=" in tag for tag in args.tag or ()):
        raise ArgumentError("--tag takes NAME=TEXT")
    pairs = math.comb(len(bots), 2) if args.gauntlet is None else len(bots) - 1
    total, progress = args.games * pairs, _running.Progress()

    def keep(record: Record[Any]) -> None:
        saver.add(record)
        progress.show(f"{len(saver.records)} of {total} games")

    def show(result: TournamentResult[Any]) -> None:
        progress.clear()
        print(f"{len(result.records)} of {total} games, seed {result.seed}")
        if result.records:
            print(result.to_text() if len(bots) > 2 else result)
        _running.print_first_forfeits(result.records)

    with (
        StopSignals() as signals,
        contextlib.closing(Saver(args.out, args, signals, earlier)) as saver,
    ):
        try:
            result = tournament(
                game,
                bots,
                games=args.games,
                gauntlet=args.gauntlet,
                resume=earlier,
                tags=dict(tag.split("=", 1) for tag in args.tag or ()),
                on_game=keep,
                **options,
            )
        except BaseException as error:
            if len(saver.records) > len(earlier) or isinstance(
                error, KeyboardInterrupt
            ):
                show(TournamentResult(saver.records, seed=options["seed"]))
            raise
        saver.put_in_order(result.records)
        try:
            _standings.export(args, result)
        finally:
            show(result)
    _running.mention_dropped_output(args, options["logs"])


def _games_to_resume(args: argparse.Namespace) -> list[Record[Any]]:
    if args.resume is None:
        return []
    if args.resume is not True:
        if args.out not in (None, args.resume):
            raise ArgumentError("--resume goes on in the file that it reads")
        args.out = args.resume
    if args.out is None or args.append or args.force:
        raise ArgumentError("--resume needs --out FILE, without --append or --force")
    args.force = True
    if not os.path.isfile(args.out):
        return []
    # A kill may have cut the last record short. That game is simply played again.
    damage: list[RecordError] = []
    records = list(read_records(args.out, on_error=damage.append))
    if len(damage) > 1 or (damage and not (records and "cut short" in str(damage[0]))):
        raise NotationError(f"can't resume from {args.out}: {damage[0]}")
    return records
