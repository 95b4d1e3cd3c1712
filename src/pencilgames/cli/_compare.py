"""Play two bots until it is clear whether the new one is stronger."""

from typing import Any

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames.arena._compare import SequentialTest, run_comparison
from pencilgames.arena._schedule import choose_seed
from pencilgames.cli import _bots, _games, _running
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._game_file import open_game_file
from pencilgames.records import Record

_EXIT_CODES = {"stronger": 0, "not-stronger": 3, "undecided": 4}
EPILOG = f"""\
{_bots.HELP}

The exit code is 0 for stronger, 3 for not stronger and 4 for undecided.

example:
  pencilgames compare pigpen new.py:bot old.py:bot --elo 0,30 --workers 2"""


def add_arguments(parser: Parser) -> None:
    _games.add_game(parser)
    add = parser.add_argument
    add("new", metavar="NEW", help="the bot that you hope is stronger")
    add("old", metavar="OLD", help="the bot to beat")
    purpose = "the differences to tell apart, as in --elo=-20,0 (default: 0,50)"
    add("--elo", metavar="LOW,HIGH", default="0,50", help=purpose)
    for flag, wrong in (("--alpha", "stronger"), ("--beta", "not stronger")):
        purpose = f"the chance of wrongly saying {wrong} (default: 0.05)"
        add(flag, type=float, metavar="P", default=0.05, help=purpose)
    add(
        "--games",
        type=int,
        metavar="N",
        default=10_000,
        help="at most (default: 10000)",
    )
    _running.add_arguments(parser, "level ones, if the game has them")
    _games.add_game_options(parser)


def run(args: Arguments) -> int:
    game = _games.read_game(args.game, args)
    bots = _bots.read_field([args.new, args.old], game)
    if len(bots) != 2:
        raise ArgumentError("compare takes two bots, not a folder")
    try:
        low, high = map(float, args.elo.split(","))
    except ValueError:
        raise ArgumentError(
            f"--elo takes two numbers, such as 0,50, not {quote(args.elo)}"
        ) from None
    test = SequentialTest((low, high), args.alpha, args.beta)
    out = _running.read_destination(args)
    _running.check_files(args, {"out": out.path}, [args.new, args.old], bots)
    setup, progress, played = _games.read_setup(args, game), _running.Progress(), 0

    def keep(record: Record[Any]) -> None:
        nonlocal played
        played += 1
        file.save(record.seed, record)
        lower, upper = test.bounds
        progress.show(
            f"{len(test.records)} games, evidence {test.ratio:+.2f} "
            f"(it stops at {lower:+.2f} or {upper:+.2f})"
        )

    with open_game_file(out) as file:
        file.check_can_hold(setup)
        earlier = _running.games_to_resume(out, file, game)
        options = _running.read_options(args, setup, choose_seed(args.seed, earlier))
        try:
            options = attrs.evolve(options, on_game=keep)
            result = run_comparison(setup, bots, options, test, earlier)
            file.put_in_order(record.seed for record in result.records)
        finally:
            progress.clear()
            if test.records:
                _running.say_how_many_were_reused(out, len(test.records) - played)
                print(f"Seed {options.seed}\n{test.result(options.seed)}")
                _running.print_first_forfeits(test.records)
    _running.mention_dropped_output(args, options)
    return _EXIT_CODES[result.verdict]
