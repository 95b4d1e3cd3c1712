"""List the games of Pigpen that fit what is known of each turn."""

import itertools
from collections.abc import Sequence
from typing import cast

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._text.typed import letters_and_digits, unwrap_move
from pencilgames.cli import _flags
from pencilgames.cli._inputs import from_arguments
from pencilgames.cli._inputs.games import setup_at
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
    _flags.add_game_options(parser)


def run(args: Arguments) -> None:
    game = cast(Pigpen, from_arguments.read_game(args, "pigpen"))
    if args.limit is not None:
        check_count("--limit", args.limit)
    turns = _read_turns(args.turns)
    start = setup_at(game, args.position).start
    lengths = _read_lengths(args.lengths)

    games = reconstruct(game, turns, lengths, start=start, finished=args.finished)
    has_found_a_game = False
    for moves in itertools.islice(games, args.limit):
        print(" ".join(moves), flush=True)
        has_found_a_game = True
    if not has_found_a_game:
        raise PencilGamesError(_why_no_game_fits(game, turns))


def _read_turns(texts: Sequence[str]) -> list[list[str] | None]:
    """Read each TURN, skipping a leading "pigpen" and move numbers such as "3."."""
    # The other commands start with the game's name, so people type it here too.
    if letters_and_digits(texts[0]) == "pigpen":
        texts = texts[1:]
    turns = [_read_turn(text) for text in texts if not text.rstrip(".):").isdecimal()]
    if not turns:
        raise ArgumentError("give at least one TURN")
    return turns


def _read_turn(text: str) -> list[str] | None:
    """Return the words and patterns that one TURN allows, or `None` for "any"."""
    words = [unwrap_move(word) for word in text.strip(",").split(",")]
    if len(words) == 1 and words[0].lower() == "any":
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


def _why_no_game_fits(game: Pigpen, turns: Sequence[list[str] | None]) -> str:
    """Return the message that no game fits, naming any words that the lexicon lacks."""
    unknown = []
    for turn in turns:
        if turn is None:
            continue
        for word in turn:
            # A pattern or a pass has other characters than letters.
            if word.isalpha() and word not in game.lexicon:
                unknown.append(word.upper())
    message = "no game fits these turns"
    if unknown:
        message += f" (not in the lexicon: {', '.join(unknown)}; --allow adds words)"
    return message
