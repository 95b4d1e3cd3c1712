"""Play a round robin between bots, and rate them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames.arena import TournamentResult
from pencilgames.arena._tournament import run_tournament
from pencilgames.cli import _flags
from pencilgames.cli._inputs import bot_names, from_arguments
from pencilgames.cli._inputs.games import setup_at
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._runs.plan import RunPlan, read_plan
from pencilgames.cli._runs.saved_run import SavedRun, open_run
from pencilgames.cli._saving.exports import write_exports
from pencilgames.cli._saving.outputs import check_outputs

EPILOG = f"""\
{bot_names.HELP}
A FOLDER enters the callable called bot in each NAME.py and each NAME/bot.py.

examples:
  pencilgames tournament pigpen mcts:simulations=200 mine.py:bot --out games.jsonl
  pencilgames tournament pigpen class/ --games 2 --move-seconds 1 --logs logs/"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser)
    parser.add("bots BOT|FOLDER", "two or more bots in all", nargs="+")
    parser.add("--games N", "for each pair (default: 100)", type=int, default=100)
    parser.add("--gauntlet NAME", "play only this bot against the others")
    parser.add("--tag NAME=TEXT", "keep this in each record", action="append")
    _flags.add_exports(parser)
    _flags.add_run_options(parser, "two random moves")


def run(args: Arguments) -> None:
    game = from_arguments.read_game(args, args.game)
    bots = bot_names.read_bots(args.bots, game)
    if len(bots) < 2:
        raise ArgumentError("a tournament needs two or more bots")
    tags = _read_tags(args.tag or ())
    setup = setup_at(game, args.position).with_tags(tags)
    exports = {"csv": args.csv, "html": args.html}
    plan = read_plan(args, setup, args.bots, bots, exports)
    _play_tournament(plan, args.gauntlet, exports)


def _read_tags(texts: Sequence[str]) -> dict[str, str]:
    """Return the NAME=TEXT of each `--tag` as a dictionary."""
    tags = {}
    for text in texts:
        name, equals_sign, value = text.partition("=")
        if not equals_sign:
            raise ArgumentError("--tag takes NAME=TEXT")
        tags[name] = value
    return tags


def _play_tournament(
    plan: RunPlan, gauntlet: str | None, exports: Mapping[str, str | None]
) -> None:
    """Play and save the games, export the standings, and print them.

    If the run is cut short, the standings so far are printed before the error.
    """
    bot_count = len(plan.bots)
    pairs = math.comb(bot_count, 2) if gauntlet is None else bot_count - 1

    def progress(finished: int) -> str:
        return f"{finished} of {plan.games * pairs} games"

    def show(saved: SavedRun, result: TournamentResult[Any]) -> None:
        lines = [f"{progress(len(saved.finished))}, seed {result.seed}"]
        if result.records:
            lines.append(result.to_text() if bot_count > 2 else str(result))
        saved.report("\n".join(lines), result.records)

    with open_run(plan, progress) as saved:
        try:
            result = run_tournament(saved.run, gauntlet, saved.earlier)
        except BaseException as error:
            if saved.played or isinstance(error, KeyboardInterrupt):
                seed = saved.run.options.seed
                show(saved, TournamentResult(saved.finished.values(), seed=seed))
            raise
        try:
            saved.file.put_in_order(result.records)
            # Another run may have saved games under one of these names meanwhile.
            check_outputs(exports, ())
            write_exports(result, exports)
        finally:
            show(saved, result)
