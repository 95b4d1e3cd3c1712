"""Play two bots until it is clear whether the new one is stronger."""

from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames.arena import Comparison
from pencilgames.arena._compare import run_comparison
from pencilgames.arena._sequential_test import SequentialTest
from pencilgames.cli import _runs
from pencilgames.cli._inputs import bot_names, game_options
from pencilgames.cli._parser import Arguments, Parser

_EXIT_CODES = {"stronger": 0, "not-stronger": 3, "undecided": 4}
EPILOG = f"""\
{bot_names.HELP}

The exit code is 0 for stronger, 3 for not stronger and 4 for undecided.

example:
  pencilgames compare pigpen new.py:bot old.py:bot --elo 0,30 --workers 2"""


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser)
    parser.add("new NEW", "the bot that you hope is stronger")
    parser.add("old OLD", "the bot to beat")
    purpose = "the differences to tell apart, as in --elo=-20,0 (default: 0,50)"
    parser.add("--elo LOW,HIGH", purpose, default="0,50")
    for flag, wrong in (("--alpha", "stronger"), ("--beta", "not stronger")):
        purpose = f"the chance of wrongly saying {wrong} (default: 0.05)"
        parser.add(f"{flag} P", purpose, type=float, default=0.05)
    parser.add("--games N", "at most (default: 10000)", type=int, default=10_000)
    _runs.add_arguments(parser, "level ones, if the game has them")


def run(args: Arguments) -> int:
    game = game_options.read_game(args.game, args)
    texts = [args.new, args.old]
    bots = bot_names.read_bots(texts, game)
    if len(bots) != 2:
        raise ArgumentError("compare takes two bots, not a folder")
    try:
        low, high = map(float, args.elo.split(","))
    except ValueError:
        message = f"--elo takes two numbers, such as 0,50, not {quote(args.elo)}"
        raise ArgumentError(message) from None
    test = SequentialTest((low, high), args.alpha, args.beta)
    bounds = "(it stops at {:+.2f} or {:+.2f})".format(*test.bounds)

    def progress() -> str:
        return f"{len(saved.finished)} games, evidence {test.ratio:+.2f} {bounds}"

    def show(result: Comparison[Any]) -> None:
        saved.report(f"Seed {result.seed}\n{result}", result.records)

    def show_saved_games() -> None:
        # A signal may have stopped the test before it had counted every saved game.
        new, _ = bots
        records = list(saved.finished.values())
        # A result takes the first game's X for the new bot.
        records.sort(key=lambda record: record.players[0] != new)
        if records:
            show(test.result(records, saved.run.options.seed))

    setup = game_options.read_setup(args, game)
    with _runs.saved_run(args, setup, texts, bots, progress) as saved:
        try:
            result = run_comparison(saved.run, test, saved.earlier)
        except BaseException as error:
            if saved.played or isinstance(error, KeyboardInterrupt):
                show_saved_games()
            raise
        try:
            saved.file.put_in_order(result.records)
        finally:
            show(result)
    return _EXIT_CODES[result.verdict]
