"""Pigpen's rules and results, in words for a person at the terminal."""

from collections.abc import Sequence

from pencilgames._core.explainer import Explainer
from pencilgames.pigpen import _rules
from pencilgames.pigpen._board import PASS, SCORINGS, outcome_by_points
from pencilgames.pigpen._customs import CUSTOMS, FAMILIAR_LEXICON
from pencilgames.pigpen._lexicon import Lexicon
from pencilgames.pigpen._rules import Rules, State

_SUMMARY = """\
A word puts one mark in each grid in turn: from grid 1, BAD takes b in grid 1,
a in 2 and d in 3. The cells must be free. The next word starts where it ended.
Three in a line win a grid. When no word fits, whoever has more {prize} wins."""
_ONLY_UNUSUAL_WORDS = """\
Only unusual words fit here: type moves to see them. To avoid this in your next
game, use --lexicon common, or --passing free to be allowed to pass."""


class PigpenExplainer(Explainer[State]):
    """Explains Pigpen under one set of options."""

    def __init__(self, rules: Rules) -> None:
        self._options = rules

    def example_move(self, legal: Sequence[str]) -> str:
        example = "a word of the letters A-I, such as BAD"
        return f"{example}, or {PASS} to pass" if PASS in legal else example

    def notice(self, legal: Sequence[str]) -> str:
        if PASS in legal or not Lexicon.bundled(FAMILIAR_LEXICON).isdisjoint(legal):
            return ""
        return _ONLY_UNUSUAL_WORDS

    def summary(self) -> str:
        prize = "grids" if self._options.scoring == "basic" else "points"
        return _SUMMARY.format(prize=prize)

    def further_rules(self) -> list[str]:
        return [
            "A word has two or more of the letters A to I, and may be played more than "
            "once. After BAD, the next word starts in grid 3. The board shows the last "
            "move in brackets.",
            f"After grid 9 comes grid 1, and a long word {self._lapping()}. A grid "
            "that is won or full is retired at once, and words skip it.",
            self._passing(),
            f"The game ends when neither player has a word. {self._scoring()} Equal "
            "points are a draw.",
        ]

    def _lapping(self) -> str:
        if self._options.lapping:
            return "may come back to a grid"
        return "may not mark a grid twice"

    def _passing(self) -> str:
        if self._options.passing == "free":
            return (
                f"You may always pass with {PASS}, and two passes in a row end the "
                "game."
            )
        return (
            "You must play a word if one fits, however rare: type moves to list them. "
            f"If only your opponent has a word, you must pass: type {PASS}."
        )

    def _scoring(self) -> str:
        if self._options.scoring == "basic":
            return "Each won grid scores 1."
        return (
            "Each won grid scores 1. The game's first line of three won grids scores "
            "5, and each later one 3."
        )

    def result_as_it_stands(self, state: State) -> str:
        x, o = _rules.scores(state)
        return f"{outcome_by_points(x, o)} as it stands"

    def report(self, state: State) -> str:
        """Write out the board, and the result under both Basic and Advanced scoring.

        Both are given because a game that was played on paper names no scoring.
        """
        is_over = _rules.outcome(state) is not None
        lines = [
            _rules.diagram_of(state, with_score=False).to_text(),
            f"Position: {_rules.write_position(state)}",
        ]
        for scoring in SCORINGS:
            x, o = _rules.scores(state, scoring)
            result = outcome_by_points(x, o)
            so_far = "" if is_over else " as it stands"
            lines.append(f"{scoring.title()}: {result}{so_far}")
        if not is_over:
            lines.append(_what_still_fits(state))
        return "\n".join(lines)


def _what_still_fits(state: State) -> str:
    """Return a sentence that names a word which can still be played.

    People stop when they see no word, so a common word is chosen if one fits.
    """
    if list(_rules.legal_moves(state)) == [PASS]:
        state = _rules.apply_move(state, PASS)
    offered = CUSTOMS.offered(_rules.legal_moves(state))
    words = [move for move in offered if move != PASS]
    familiar = Lexicon.bundled(FAMILIAR_LEXICON)
    candidates = [word for word in words if word in familiar] or words
    word = candidates[0] if candidates else "a word"
    return f"The game is unfinished: {word} still fits for {state.turn}."
