"""A game's board and result, as the commands print them."""

import os
import sys
from typing import Any

from pencilgames._core.abilities import has_built_in_rules
from pencilgames._core.protocol import Outcome
from pencilgames._text.display import printable
from pencilgames.bots import moves_to_offer
from pencilgames.drawing._diagram import sentences_of
from pencilgames.drawing._text import board_text
from pencilgames.pigpen import PASS, Lexicon, Pigpen, scores
from pencilgames.pigpen._board import SCORINGS, outcome_by_points
from pencilgames.pigpen._rules import diagram_of
from pencilgames.records import Record
from pencilgames.records._record import cause_of_ending
from pencilgames.records._replay import last_diagram, state_diagram


def _has_pigpens_rules(game: object) -> bool:
    return isinstance(game, Pigpen) and has_built_in_rules(game)


def result_so_far(record: Record[Any]) -> str:
    if record.outcome or not _has_pigpens_rules(record.game):
        return str(record.outcome or "unfinished")
    return f"unfinished\n{outcome_by_points(*scores(record.state))} as it stands"


def board(record: Record[Any]) -> str:
    """The last position and move, in colour if the terminal has it."""
    diagram = last_diagram(record.game, record.history(), record.moves)
    return board_text(diagram.panels, sentences_of(diagram), colour=_has_colour())


def _has_colour() -> bool:
    # The old Windows console would print the codes as they are.
    understood = sys.platform != "win32" or bool({"WT_SESSION", "TERM"} & {*os.environ})
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and understood and is_wanted


def ending(record: Record[Any]) -> str:
    """The position and the result. The score is under the board already."""
    result = Outcome(record.outcome.winner) if record.outcome else "unfinished"
    lines = [*_position(record), f"Result: {result}{cause_of_ending(record)}"]
    if forfeit := record.forfeited:
        lines += [f"  {line}" for line in forfeit.error.splitlines()]
    return "\n".join(map(printable, lines))


def _position(record: Record[Any]) -> list[str]:
    """The line that gives the position, if the game has a notation for it."""
    format_state = getattr(record.game, "format_state", None)
    return [f"Position: {format_state(record.state)}"] if format_state else []


def report(record: Record[Any]) -> str:
    """The board, the position and the result, which at Pigpen is in both scorings."""
    game = record.game
    if cause_of_ending(record) or not _has_pigpens_rules(game):
        return f"{state_diagram(game, record.state)}\n{ending(record)}"
    lines = [diagram_of(record.state, with_score=False).to_text(), *_position(record)]
    so_far = "" if record.outcome else " as it stands"
    for scoring in SCORINGS:
        result = outcome_by_points(*scores(record.state, scoring))
        lines.append(f"{scoring.title()}: {result}{so_far}")
    if not record.outcome:
        lines.append(_what_still_fits(record))
    return "\n".join(lines)


def _what_still_fits(record: Record[Any]) -> str:
    """People stop when they see no word, so show them one, and a common one if any."""
    game, state = record.game, record.state
    if list(game.legal_moves(state)) == [PASS]:
        state = game.apply_move(state, PASS)
    common = Lexicon.bundled("common")
    words = [move for move in moves_to_offer(game, state) if move != PASS]
    word = max(words, key=common.__contains__, default="a word")
    return f"The game is unfinished: {word} still fits for {state.turn}."
