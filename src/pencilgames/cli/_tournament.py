"""Play a round robin between bots, and rate them."""

import argparse
import contextlib
import math
import os
from typing import Any

import attrs

from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Game
from pencilgames.arena import TournamentResult
from pencilgames.arena._inner import choose_seed, run_tournament
from pencilgames.cli import _arguments, _bots, _games, _running, _standings
from pencilgames.cli._saving import Saver, StopSignals
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors
from pencilgames.records._format import NotJSONError, installed_game, matching_game

EPILOG = f"""\
{_bots.HELP}
A FOLDER enters the callable called bot in each NAME.py and each NAME/bot.py.

examples:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl
  pencilgames tournament pigpen class/ --games 2 --move-seconds 1 --logs logs/"""


def add_arguments(parser: _arguments.Parser) -> None:
    _games.add_game(parser)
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
    _games.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _games.read_game(args)
    bots = _bots.read_field(args.bots, game)
    if len(bots) < 2:
        raise ArgumentError("a tournament needs two or more bots")
    earlier = _games_to_resume(args, game)
    if not all("=" in tag for tag in args.tag or ()):
        raise ArgumentError("--tag takes NAME=TEXT")
    tags = dict(tag.split("=", 1) for tag in args.tag or ())
    setup = _games.read_setup(args, game).with_tags(tags)
    seed, has_folder = (
        choose_seed(args.seed, earlier),
        any(map(_bots.is_folder, args.bots)),
    )
    options = _running.read_options(args, setup, seed, has_folder)
    _standings.check_exports(args)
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
            options = attrs.evolve(options, on_game=keep)
            result = run_tournament(
                setup, bots, options, gauntlet=args.gauntlet, earlier=earlier
            )
        except BaseException as error:
            if len(saver.records) > len(earlier) or isinstance(
                error, KeyboardInterrupt
            ):
                show(TournamentResult(saver.records, seed=seed))
            raise
        saver.put_in_order(result.records)
        try:
            _standings.export(args, result)
        finally:
            show(result)
    _running.mention_dropped_output(args, options)


def _games_to_resume(args: argparse.Namespace, game: Game[Any]) -> list[Record[Any]]:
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

    def choose_game(name: str, options: dict[str, Any]) -> Game[Any]:
        try:
            return matching_game(game, name, options)
        except NotationError:
            # The schedule has the better words for records of another game.
            return installed_game(name, options)

    found = list(records_and_errors(args.out, choose_game))
    records = [each for _, each in found if isinstance(each, Record)]
    errors = [(line, each) for line, each in found if not isinstance(each, Record)]
    # A kill may have cut one record short. That game is simply played again.
    is_cut_short = len(errors) == 1 and isinstance(errors[0][1], NotJSONError)
    if errors and not (records and is_cut_short):
        line, error = errors[0]
        raise NotationError(f"can't resume from {args.out}: line {line}: {error}")
    return records
