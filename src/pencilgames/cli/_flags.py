"""The definitions of the arguments and flags that several commands share."""

import argparse
from functools import partial

from pencilgames._registry import GAMES
from pencilgames.cli._parser import Parser


def add_game(parser: Parser, *, optional: bool = False) -> None:
    kinds = f"{', '.join(GAMES)}, an installed game, module:Name or file.py:Name"
    parser.add("game GAME", kinds, nargs="?" if optional else None)


def add_game_options(parser: Parser, *, position: bool = True) -> None:
    """Add the flags that set a game's rules and, with `position`, its start."""
    switch = argparse.BooleanOptionalAction
    parser.section("options for any game")
    add_option(parser)
    if position:
        parser.add("--position POSITION", "start from this one-line position")
    parser.section("options for pigpen")
    add_lexicon_options(parser)
    parser.add("--scoring basic|advanced", "default: basic", type=str.lower)
    purpose = "may a word come round again? (default: yes)"
    parser.add("--lapping", purpose, action=switch)
    parser.add("--passing forced|free", "default: forced", type=str.lower)
    parser.section("options for ox-layers")
    purpose = "does it pick O's layer? (default: yes)"
    parser.add("--first-move-sends", purpose, action=switch)


def add_option(parser: Parser) -> None:
    """Add `--option`, which sets an option of any game by its name."""
    purpose = "give the game an option, as JSON if it parses and otherwise as text"
    parser.add("--option NAME=VALUE", purpose, action="append", default=[])


def add_lexicon_options(parser: Parser) -> None:
    purpose = "standard (default), common or a word list; give it again to join lists"
    parser.add("--lexicon NAME|FILE", purpose, action="append", default=[])
    purpose = "add these words to the lexicon"
    parser.add("--allow WORD[,WORD...]", purpose, action="append", default=[])
    parser.add("--column NAME|N", "the list's column of words, or * for all")
    parser.add("--encoding CODEC", "the list's encoding, such as iso8859-2")
    parser.add("--lowercase-only", "drop the list's proper nouns")


def add_record_choice(parser: Parser) -> None:
    """Add the flags that choose games from a file, and those that help to read it."""
    parser.add("--file FILE", "saved games, or with a GAME, a file of moves")
    parser.add("--number N", "only the Nth saved game", type=int)
    add_record_reading(parser)
    add_game_options(parser)


def add_record_reading(parser: Parser) -> None:
    """Add the flags for reading records that are damaged or of a user's own game."""
    purpose = "the game of the records, if it is neither built in nor installed"
    parser.add("--game GAME", purpose, dest="records_game")
    parser.add("--skip-damaged", "report damaged records and go on")


def add_saving(parser: Parser, flag: str, purpose: str) -> None:
    """Add the flag that names a file to save games in, with `--append` and `--force`.

    Those two set `mode`, which is the mode of a `Destination`.
    """
    parser.add(f"{flag} FILE", purpose)
    group = parser.add_mutually_exclusive_group()
    add_mode = partial(group.add_argument, action="store_const", dest="save_mode")
    add_mode("--append", const="append", help="add to an existing FILE")
    add_mode("--force", const="replace", help="replace an existing FILE")
    parser.set_defaults(save_mode="new")


def add_exports(parser: Parser) -> None:
    """Add the flags that write a table of standings to a file."""
    parser.add("--csv FILE", "write the results for a spreadsheet")
    parser.add("--html FILE", "write them as a page, with a plot")


def add_run_options(parser: Parser, usual_openings: str) -> None:
    """Add the flags of a command that plays many games between bots."""
    purpose = f"a file with an opening on each line (default: {usual_openings})"
    parser.add("--openings FILE|level", purpose)
    parser.add("--opening-plies N", "start with N random moves", type=int)
    parser.add("--times", "keep the time of each move")
    parser.add("--seed N", "make the games repeatable", type=int)
    parser.add("--workers N", "games at a time (default: 1)", type=int, default=1)
    parser.add("--logs DIR", "keep what each bot prints, 64 KiB a game")
    add_saving(parser, "--out", "save each game as it ends")
    purpose = "play only the games that the --out file lacks"
    parser.add("--resume FILE", purpose, nargs="?", const=True)
    parser.section("limits for each bot")
    purpose = "a slower move forfeits (default: none, or 10 with a folder)"
    parser.add("--move-seconds S", purpose, type=float)
    purpose = "time to load (default: 60, or 20 with a folder)"
    parser.add("--load-seconds S", purpose, type=float)
    purpose = "memory, on Linux (default: half of the machine's, or 2048 with a folder)"
    parser.add("--memory-mb N", purpose, type=int)
    add_game_options(parser)
