"""Play a round robin between bots, and rate them."""

import math
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames.arena import TournamentResult
from pencilgames.arena._tournament import run_tournament
from pencilgames.cli import _runs
from pencilgames.cli._commands import standings
from pencilgames.cli._inputs import bot_names, game_options
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._saving.outputs import check_outputs

EPILOG = f"""\
{bot_names.HELP}
A FOLDER enters the callable called bot in each NAME.py and each NAME/bot.py.

examples:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl
  pencilgames tournament pigpen class/ --games 2 --move-seconds 1 --logs logs/"""


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser)
    parser.add("bots BOT|FOLDER", "two or more bots in all", nargs="+")
    parser.add("--games N", "for each pair (default: 100)", type=int, default=100)
    parser.add("--gauntlet NAME", "play only this bot against the others")
    parser.add("--tag NAME=TEXT", "keep this in each record", action="append")
    standings.add_exports(parser)
    _runs.add_arguments(parser, "two random moves")


def run(args: Arguments) -> None:
    game = game_options.read_game(args.game, args)
    bots = bot_names.read_bots(args.bots, game)
    if len(bots) < 2:
        raise ArgumentError("a tournament needs two or more bots")
    if not all("=" in tag for tag in args.tag or ()):
        raise ArgumentError("--tag takes NAME=TEXT")
    tags = dict(tag.split("=", 1) for tag in args.tag or ())
    setup = game_options.read_setup(args, game).with_tags(tags)
    pairs = math.comb(len(bots), 2) if args.gauntlet is None else len(bots) - 1
    exports = standings.exports(args)

    def progress() -> str:
        return f"{len(saved.finished)} of {args.games * pairs} games"

    def show(result: TournamentResult[Any]) -> None:
        lines = [f"{progress()}, seed {result.seed}"]
        if result.records:
            lines.append(result.to_text() if len(bots) > 2 else str(result))
        saved.report("\n".join(lines), result.records)

    with _runs.saved_run(args, setup, args.bots, bots, progress, exports) as saved:
        try:
            result = run_tournament(saved.run, args.gauntlet, saved.earlier)
        except BaseException as error:
            if saved.played or isinstance(error, KeyboardInterrupt):
                seed = saved.run.options.seed
                show(TournamentResult(saved.finished.values(), seed=seed))
            raise
        try:
            saved.file.put_in_order(result.records)
            # Another run may have saved games under one of these names meanwhile.
            check_outputs(exports, ())
            standings.export(args, result)
        finally:
            show(result)
