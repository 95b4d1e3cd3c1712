"""Rate the bots of saved games."""

from pencilgames._core.abilities import saved_name
from pencilgames._core.errors import NotationError
from pencilgames.arena import TournamentResult
from pencilgames.cli import _flags
from pencilgames.cli._inputs.games import file_of_game, with_option_pairs
from pencilgames.cli._inputs.stored_records import RecordReader
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._saving.exports import write_exports
from pencilgames.cli._saving.outputs import check_outputs

EPILOG = """\
example:
  pencilgames standings week1.jsonl week2.jsonl --html standings.html"""


def add_arguments(parser: Parser) -> None:
    parser.add("files FILE", "saved games", nargs="+")
    _flags.add_record_reading(parser)
    _flags.add_option(parser)
    _flags.add_exports(parser)


def run(args: Arguments) -> None:
    options = with_option_pairs({}, args.option)
    exports = {"csv": args.csv, "html": args.html}
    check_outputs(exports, [*args.files, file_of_game(args.records_game)])
    reader = RecordReader(args.records_game, options, args.skip_damaged, "standings")
    records = [record for path in args.files for _, record in reader.read(path)]

    game_names = sorted({saved_name(record.game) for record in records})
    if len(game_names) > 1:
        raise NotationError(f"one table can't rate games of {' and '.join(game_names)}")
    result = TournamentResult(records)
    if not result.standings:
        raise NotationError(f"there is no finished game in {', '.join(args.files)}")
    write_exports(result, exports)
    # Each game is counted in the standings of both its players.
    games = sum(standing.games for standing in result.standings) // 2
    print(f"{games} games\n{result.to_text()}")
