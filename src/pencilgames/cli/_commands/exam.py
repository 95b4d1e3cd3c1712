"""Count a bot's errors on solved positions."""

from pencilgames.analysis._exam import exam, score_lines
from pencilgames.bots._names import load
from pencilgames.cli import _flags
from pencilgames.cli._inputs import bot_names, from_arguments
from pencilgames.cli._parser import Arguments, Parser

EPILOG = f"""\
{bot_names.HELP}

example:
  pencilgames exam pigpen mine.py:bot"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser)
    parser.add("bot BOT")
    parser.add("--count N", "show only so many positions", type=int)
    parser.add("--seed N", "for the bot (default: 0)", type=int, default=0)
    parser.add("--all", "list every miss, not just five")
    _flags.add_game_options(parser, position=False)


def run(args: Arguments) -> None:
    game = from_arguments.read_game(args, args.game)
    _, spec = bot_names.split_name(args.bot)
    bot = load(spec, game)
    result = exam(bot, game, count=args.count, seed=args.seed)
    if args.all:
        for line in [*score_lines(result), *result.missed]:
            print(line)
    else:
        print(result)
