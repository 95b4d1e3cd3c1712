"""Following letters across the board, whether or not they make a word."""

import attrs

from pencilgames._core.checks import check_is_text
from pencilgames._grids.notation import fold_case
from pencilgames._text.typed import plain_characters
from pencilgames.pigpen._board import LETTERS, MAX_WORD_LENGTH
from pencilgames.pigpen._rules import State, follow, rules_of


@attrs.frozen
class Trace:
    """Where some letters would go. Each argument is also an attribute.

    Args:
        cells: The grid and the letter of each cell that they would mark, in order, for
            as far as they get.
        blocked: The taken cell that stops them, or `None`.
        reason: Why they stop short: `"cell-taken"`, `"no-grid-left"` or `"bad-letter"`.
            It is `None` if they all fit.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import trace
        >>> trace(Pigpen().initial_state(), "hat")
        Trace(cells=((1, 'H'), (2, 'A')), blocked=None, reason='bad-letter')
    """

    cells: tuple[tuple[int, str], ...]
    blocked: tuple[int, str] | None
    reason: str | None


def trace(state: State, text: str) -> Trace:
    """Follow any letters across the board, as for a preview of a half-typed word.

    Args:
        state: The position.
        text: Letters in any case. They need not be a word.

    Returns:
        The cells that they would mark, and what stops them.

    Raises:
        ArgumentError: The text is not a string, or the state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import apply_move, trace
        >>> state = apply_move(Pigpen().initial_state(), "BEIGE")
        >>> trace(state, "def").cells
        ((5, 'D'), (6, 'E'), (7, 'F'))
        >>> trace(state, "ed").blocked
        (5, 'E')
    """
    rules_of(state)  # This refuses a state of another game.
    check_is_text(text=text)
    typed = plain_characters(text).strip()[: MAX_WORD_LENGTH + 1]
    # `fold_case` would strip a space, which must count as a bad letter.
    letters = "".join(map(fold_case, typed.replace(" ", "?")))
    from_first_bad_letter = letters.lstrip(LETTERS)
    usable = letters.removesuffix(from_first_bad_letter)
    reason_if_all_fit = "bad-letter" if from_first_bad_letter else None
    if not usable:
        return Trace((), None, reason_if_all_fit)
    cells, placed = follow(state, usable)
    if placed < len(cells):
        return Trace(cells[:placed], cells[placed], "cell-taken")
    if len(cells) < len(usable):
        return Trace(cells, None, "no-grid-left")
    return Trace(cells, None, reason_if_all_fit)
