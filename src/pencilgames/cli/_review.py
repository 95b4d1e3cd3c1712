"""Judge each move of a saved game, and name the blunders."""

from pencilgames._core.text import printable
from pencilgames.cli import _games, _saved_games
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._report import print_review, result_so_far

EPILOG = """\
examples:
  pencilgames review games.jsonl --number 3
  pencilgames review tictactoe 1 2 5
  pencilgames review pigpen --file moves.txt --allow DECAFFED   (# starts a comment)"""


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE|GAME", nargs="?", help="saved games, or a game's name")
    add("moves", metavar="MOVE", nargs="*", help="the moves, after a game's name")
    add("--file", metavar="FILE", help="saved games, or with a GAME, a file of moves")
    _saved_games.add_arguments(parser)
    _games.add_game_options(parser)


def run(args: Arguments) -> None:
    is_file = (
        args.file is None and args.source and _saved_games.names_a_file(args.source)
    )
    game, path = (None, args.source) if is_file else (args.source, args.file)
    for number, record in _saved_games.chosen_records(game, path, args):
        if number:
            print(_saved_games.heading(number, record))
        print_review(record)
        if forfeit := record.forfeited:
            print(printable(f"{forfeit.player} then forfeits ({forfeit.reason})."))
        print(f"Result: {result_so_far(record)}", flush=True)
