"""Play a round robin between bots, and rate them."""

import argparse
import contextlib
import math
from typing import Any

from pencilgames.arena import TournamentResult, tournament
from pencilgames.cli import _arguments, _bot_specs, _running
from pencilgames.cli._saving import Saver
from pencilgames.cli._signals import StopSignals
from pencilgames.records import Record

EPILOG = f"""\
{_bot_specs.HELP}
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
    purpose = "random moves to start each game (default: 2)"
    add("--opening-plies", type=int, metavar="N", default=2, help=purpose)
    _running.add_arguments(parser)
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    start = _arguments.read_start(args, game)
    bots = _bot_specs.read_field(args.bots, game)
    if len(bots) < 2:
        raise _arguments.UsageError("a tournament needs two or more bots")
    options = _running.read_options(args, args.bots)
    total, progress = args.games * math.comb(len(bots), 2), _running.Progress()

    def keep(record: Record[Any]) -> None:
        saver.add(record)
        progress.show(f"{len(saver.records)} of {total} games")

    def show(result: TournamentResult[Any]) -> None:
        progress.clear()
        print(f"{len(result.records)} of {total} games, seed {result.seed}")
        if result.records:
            print(result)
        _running.print_first_forfeits(result.records)

    with (
        StopSignals() as signals,
        contextlib.closing(Saver(args.out, args, signals)) as saver,
    ):
        try:
            result = tournament(
                game,
                bots,
                games=args.games,
                start=start,
                opening_plies=args.opening_plies,
                on_game=keep,
                **options,
            )
        except BaseException as error:
            if saver.records or isinstance(error, KeyboardInterrupt):
                show(TournamentResult(saver.records, seed=options["seed"]))
            raise
        saver.put_in_order(result.records)
        show(result)
    _running.mention_dropped_output(args, options["logs"])
