"""Rate the bots of saved games."""

from typing import Any

from pencilgames._core.abilities import saved_name
from pencilgames._core.errors import NotationError
from pencilgames._system.writing import write_whole
from pencilgames.arena import TournamentResult
from pencilgames.cli._inputs import game_options, stored_records
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._saving.outputs import check_outputs

EPILOG = """\
example:
  pencilgames standings week1.jsonl week2.jsonl --html standings.html"""


def add_arguments(parser: Parser) -> None:
    parser.add("files FILE", "saved games", nargs="+")
    stored_records.add_reading_arguments(parser)
    game_options.add_option_flag(parser)
    add_exports(parser)


def add_exports(parser: Parser) -> None:
    parser.add("--csv FILE", "write the results for a spreadsheet")
    parser.add("--html FILE", "write them as a page, with a plot")


def exports(args: Arguments) -> dict[str, str | None]:
    return {"csv": args.csv, "html": args.html}


def export(args: Arguments, result: TournamentResult[Any]) -> None:
    if args.csv is not None:
        text = result.to_csv()
        # Excel takes a file for UTF-8 only if it starts with a byte order mark.
        write_whole(args.csv, [text.encode("utf-8" if text.isascii() else "utf-8-sig")])
    if args.html is not None:
        write_whole(args.html, [result.to_html().encode()])


def run(args: Arguments) -> None:
    game, options = args.records_game, game_options.with_pairs({}, args.option)
    check_outputs(exports(args), [*args.files, game_options.file_of_game(game)])
    reader = stored_records.RecordReader(game, options, args.skip_damaged, "standings")
    records = [record for path in args.files for _, record in reader.read(path)]
    if len(names := sorted({saved_name(record.game) for record in records})) > 1:
        raise NotationError(f"one table can't rate games of {' and '.join(names)}")
    result = TournamentResult(records)
    if not result.standings:
        raise NotationError(f"there is no finished game in {', '.join(args.files)}")
    export(args, result)
    games = sum(each.games for each in result.standings) // 2
    print(f"{games} games\n{result.to_text()}")
