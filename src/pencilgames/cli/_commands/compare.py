"""Play two bots until it is clear whether the new one is stronger."""

from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames.arena import Comparison
from pencilgames.arena._compare import run_comparison
from pencilgames.arena._sequential_test import SequentialTest
from pencilgames.cli import _flags
from pencilgames.cli._inputs import bot_names, from_arguments
from pencilgames.cli._inputs.games import setup_at
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._runs.plan import RunPlan, read_plan
from pencilgames.cli._runs.saved_run import SavedRun, open_run

_EXIT_CODES = {"stronger": 0, "not-stronger": 3, "undecided": 4}
EPILOG = f"""\
{bot_names.HELP}

The exit code is 0 for stronger, 3 for not stronger and 4 for undecided.

example:
  pencilgames compare pigpen new.py:bot old.py:bot --elo 0,30 --workers 2"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser)
    parser.add("new NEW", "the bot that you hope is stronger")
    parser.add("old OLD", "the bot to beat")
    purpose = "the differences to tell apart, as in --elo=-20,0 (default: 0,50)"
    parser.add("--elo LOW,HIGH", purpose, default="0,50")
    purpose = "the chance of wrongly saying stronger (default: 0.05)"
    parser.add("--alpha P", purpose, type=float, default=0.05)
    purpose = "the chance of wrongly saying not stronger (default: 0.05)"
    parser.add("--beta P", purpose, type=float, default=0.05)
    parser.add("--games N", "at most (default: 10000)", type=int, default=10_000)
    _flags.add_run_options(parser, "level ones, if the game has them")


def run(args: Arguments) -> int:
    game = from_arguments.read_game(args, args.game)
    bot_texts = [args.new, args.old]
    bots = bot_names.read_bots(bot_texts, game)
    if len(bots) != 2:
        raise ArgumentError("compare takes two bots, not a folder")
    test = SequentialTest(_read_elo(args.elo), args.alpha, args.beta)
    setup = setup_at(game, args.position)
    plan = read_plan(args, setup, bot_texts, bots, exports={})
    result = _play_comparison(plan, test)
    return _EXIT_CODES[result.verdict]


def _read_elo(text: str) -> tuple[float, float]:
    """Return the two Elo differences in LOW,HIGH."""
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        message = f"--elo takes two numbers, such as 0,50, not {quote(text)}"
        raise ArgumentError(message) from None
    return low, high


def _play_comparison(plan: RunPlan, test: SequentialTest) -> Comparison[Any]:
    """Play and save games until the test stops, and print and return the result.

    If the run is cut short, the result so far is printed before the error.
    """
    low, high = test.bounds

    def progress(finished: int) -> str:
        bounds = f"it stops at {low:+.2f} or {high:+.2f}"
        return f"{finished} games, evidence {test.ratio:+.2f} ({bounds})"

    with open_run(plan, progress) as saved:
        try:
            result = run_comparison(saved.run, test, saved.earlier)
        except BaseException as error:
            if saved.played or isinstance(error, KeyboardInterrupt):
                _print_result_so_far(saved, test)
            raise
        try:
            saved.file.put_in_order(result.records)
        finally:
            _print_result(saved, result)
    return result


def _print_result_so_far(saved: SavedRun, test: SequentialTest) -> None:
    """Print the result of the games that a stopped run has saved, if there are any."""
    # A signal may have stopped the test before it had counted every saved game.
    records = list(saved.finished.values())
    # A result takes the first game's X for the new bot, so its games as X go first.
    new_name, _ = saved.run.bots
    records.sort(key=lambda record: record.players[0] != new_name)
    if records:
        _print_result(saved, test.result(records, saved.run.options.seed))


def _print_result(saved: SavedRun, result: Comparison[Any]) -> None:
    saved.report(f"Seed {result.seed}\n{result}", result.records)
