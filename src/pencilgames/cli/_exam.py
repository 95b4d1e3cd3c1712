"""Count a bot's errors on solved positions."""

from pencilgames.analysis._exam import score_lines, sit_exam
from pencilgames.cli import _bots, _games
from pencilgames.cli._arguments import Arguments, Parser

EPILOG = f"""\
{_bots.HELP}

example:
  pencilgames exam pigpen mine.py:bot"""


def add_arguments(parser: Parser) -> None:
    _games.add_game(parser)
    add = parser.add_argument
    add("bot", metavar="BOT")
    add("--count", type=int, metavar="N", help="show only so many positions")
    add("--seed", type=int, metavar="N", default=0, help="for the bot (default: 0)")
    add("--all", action="store_true", help="list every miss, not just five")
    _games.add_game_options(parser, position=False)


def run(args: Arguments) -> None:
    game = _games.read_game(args.game, args)
    result = sit_exam(_bots.load_one(args.bot, game), game, args.count, args.seed)
    print(*[*score_lines(result), *result.missed] if args.all else [result], sep="\n")
