"""Judge each move of a saved game, and name the blunders."""

from pencilgames._core.checks import check_count
from pencilgames._text.display import printable
from pencilgames.analysis._review import DEFAULT_MAX_NODES
from pencilgames.cli._inputs import stored_records
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import result_so_far
from pencilgames.cli._printing.reviews import print_review

EPILOG = """\
examples:
  pencilgames review games.jsonl --number 3
  pencilgames review tictactoe 1 2 5
  pencilgames review pigpen --file moves.txt --allow DECAFFED   (# starts a comment)"""


def add_arguments(parser: Parser) -> None:
    parser.add("source FILE|GAME", "saved games, or a game's name", nargs="?")
    parser.add("moves MOVE", "the moves, after a game's name", nargs="*")
    purpose = "how many moves to try for each position (default: %(default)s)"
    parser.add("--max-nodes N", purpose, type=int, default=DEFAULT_MAX_NODES)
    stored_records.add_arguments(parser)


def run(args: Arguments) -> None:
    check_count("--max-nodes", args.max_nodes)
    game = args.source
    path = args.file
    if path is None and game and stored_records.names_a_file(game):
        game, path = None, game
    for number, record in stored_records.chosen_records(game, path, args):
        if heading := stored_records.heading(number, record):
            print(heading)
        print_review(record, args.max_nodes)
        if forfeit := record.forfeited:
            print(printable(f"{forfeit.player} then forfeits ({forfeit.reason})."))
        print(f"Result: {result_so_far(record)}", flush=True)
