"""List the games of Pigpen that fit what is known of each turn."""

import itertools
from typing import cast

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._text.typed import letters_and_digits, unwrap_move
from pencilgames.cli._inputs import game_options
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.pigpen import PASS, Pigpen, reconstruct

EPILOG = """\
A TURN is a word, a pattern in which ? is any letter, several of those joined by
commas, or any. -- is a pass.

example:
  pencilgames reconstruct BEIGE 'B?G,EGG' any --lengths 3,5,9"""


def add_arguments(parser: Parser) -> None:
    parser.add("turns TURN", nargs="+")
    parser.add("--lengths N,N,...", "the word lengths, in any order")
    parser.add("--finished", "keep only games that are over")
    parser.add("--limit N", "stop after N games", type=int)
    game_options.add_game_options(parser)


def run(args: Arguments) -> None:
    game = cast(Pigpen, game_options.read_game("pigpen", args))
    if args.limit is not None:
        check_count("--limit", args.limit)
    # The other commands start with the game's name, so people type it here too.
    texts = args.turns[letters_and_digits(args.turns[0]) == "pigpen" :]
    turns = [_read_turn(text) for text in texts if not text.rstrip(".):").isdecimal()]
    if not turns:
        raise ArgumentError("give at least one TURN")
    start, lengths = (
        game_options.read_setup(args, game).start,
        _read_lengths(args.lengths),
    )
    games = reconstruct(game, turns, lengths, start=start, finished=args.finished)
    found = False
    for moves in itertools.islice(games, args.limit):
        print(" ".join(moves), flush=True)
        found = True
    if not found:
        words = [word for turn in turns for word in turn or () if word.isalpha()]
        unknown = ", ".join(word.upper() for word in words if word not in game.lexicon)
        why = unknown and f" (not in the lexicon: {unknown}; --allow adds words)"
        raise PencilGamesError(f"no game fits these turns{why}")


def _read_turn(text: str) -> list[str] | None:
    words = [unwrap_move(word) for word in text.strip(",").split(",")]
    if [word.lower() for word in words] == ["any"]:
        return None
    return [PASS if word.lower() == "pass" else word for word in words]


def _read_lengths(text: str | None) -> list[int] | None:
    if text is None:
        return None
    try:
        return [int(length) for length in text.replace(",", " ").split()]
    except ValueError:
        message = f"--lengths takes numbers, such as 3,5,9, not {quote(text)}"
        raise ArgumentError(message) from None
