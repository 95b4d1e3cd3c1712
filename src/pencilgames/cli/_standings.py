"""Rate the bots of saved games."""

from typing import Any

from pencilgames._core.abilities import saved_name
from pencilgames._core.errors import NotationError
from pencilgames._core.writing import write_whole
from pencilgames.arena import TournamentResult
from pencilgames.cli import _games, _saved_games
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._outputs import check_outputs

EPILOG = """\
example:
  pencilgames standings week1.jsonl week2.jsonl --html standings.html"""


def add_arguments(parser: Parser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="saved games")
    _saved_games.add_reading_arguments(parser)
    _games.add_option_flag(parser.add_argument)
    add_exports(parser)


def add_exports(parser: Parser) -> None:
    parser.add_argument(
        "--csv", metavar="FILE", help="write the results for a spreadsheet"
    )
    parser.add_argument(
        "--html", metavar="FILE", help="write them as a page, with a plot"
    )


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
    check_outputs(exports(args), [*args.files, *_games.files_of(args.records_game)])
    options = _games.GameOptions(pairs=args.option or ())
    reader = _saved_games.RecordReader(
        args.records_game, options, skip_damaged=args.skip_damaged, flag="standings"
    )
    records = [
        reader.check_game(path, number, record)
        for path in args.files
        for number, record in enumerate(reader.read(path), 1)
    ]
    if len(names := sorted({saved_name(record.game) for record in records})) > 1:
        raise NotationError(f"one table can't rate games of {' and '.join(names)}")
    result = TournamentResult(records)
    if not result.standings:
        raise NotationError(f"there is no finished game in {', '.join(args.files)}")
    export(args, result)
    print(
        f"{sum(each.games for each in result.standings) // 2} games\n{result.to_text()}"
    )
