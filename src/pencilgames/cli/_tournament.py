"""Play a round robin between bots, and rate them."""

import math
from typing import Any

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames.arena import TournamentResult
from pencilgames.arena._schedule import choose_seed
from pencilgames.arena._tournament import run_tournament
from pencilgames.cli import _bots, _games, _running, _standings
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._game_file import open_game_file
from pencilgames.cli._outputs import check_outputs
from pencilgames.records import Record

EPILOG = f"""\
{_bots.HELP}
A FOLDER enters the callable called bot in each NAME.py and each NAME/bot.py.

examples:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl
  pencilgames tournament pigpen class/ --games 2 --move-seconds 1 --logs logs/"""


def add_arguments(parser: Parser) -> None:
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
    add("--tag", metavar="NAME=TEXT", action="append", help="keep this in each record")
    _running.add_arguments(parser, "two random moves")
    _standings.add_exports(parser)
    _games.add_game_options(parser)


def run(args: Arguments) -> None:
    game = _games.read_game(args.game, args)
    bots = _bots.read_field(args.bots, game)
    if len(bots) < 2:
        raise ArgumentError("a tournament needs two or more bots")
    if not all("=" in tag for tag in args.tag or ()):
        raise ArgumentError("--tag takes NAME=TEXT")
    out = _running.read_destination(args)
    outputs = {"out": out.path, **_standings.exports(args)}
    _running.check_files(args, outputs, args.bots, bots)
    tags = dict(tag.split("=", 1) for tag in args.tag or ())
    setup = _games.read_setup(args, game).with_tags(tags)
    pairs = math.comb(len(bots), 2) if args.gauntlet is None else len(bots) - 1
    total, progress = args.games * pairs, _running.Progress()

    def keep(record: Record[Any]) -> None:
        finished[record.seed] = record
        file.save(record.seed, record)
        progress.show(f"{len(finished)} of {total} games")

    def show(result: TournamentResult[Any]) -> None:
        progress.clear()
        _running.say_how_many_were_reused(out, reused)
        print(f"{len(result.records)} of {total} games, seed {result.seed}")
        if result.records:
            print(result.to_text() if len(bots) > 2 else result)
        _running.print_first_forfeits(result.records)

    with open_game_file(out) as file:
        file.check_can_hold(setup)
        earlier = _running.games_to_resume(out, file, game)
        finished = {record.seed: record for record in reversed(earlier)}
        reused, seed = len(finished), choose_seed(args.seed, earlier)
        has_folder = any(map(_bots.is_folder, args.bots))
        options = _running.read_options(args, setup, seed, has_folder)
        try:
            options = attrs.evolve(options, on_game=keep)
            result = run_tournament(
                setup, bots, options, gauntlet=args.gauntlet, earlier=earlier
            )
        except BaseException as error:
            if len(finished) > reused or isinstance(error, KeyboardInterrupt):
                show(TournamentResult(finished.values(), seed=seed))
            raise
        file.put_in_order(record.seed for record in result.records)
        try:
            # Another run may have saved games under one of these names meanwhile.
            check_outputs(_standings.exports(args), ())
            _standings.export(args, result)
        finally:
            show(result)
    _running.mention_dropped_output(args, options)
