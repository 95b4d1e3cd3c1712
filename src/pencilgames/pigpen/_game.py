"""Pigpen bound to the protocol."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import attrs

from pencilgames._base.errors import ArgumentError, check_choice, foreign_state
from pencilgames._base.notation import parse_with
from pencilgames._base.protocol import Game, Outcome, Player
from pencilgames.extras import Planes
from pencilgames.pigpen import _extras, _notation, _rules
from pencilgames.pigpen._lexicon import Lexicon, as_lexicon
from pencilgames.pigpen._state import Passing, Rules, Scoring, State
from pencilgames.pigpen._tables import EMPTY_BOARD, PASS


@attrs.frozen(kw_only=True)
class Pigpen(Game[State]):
    """Pigpen tic-tac-toe. It meets `extras.FullGame` and `extras.Worded`.

    Each attribute is also a keyword argument.

    Attributes:
        lexicon: The words that may be played. Give a `Lexicon`, a list of words or
            a bundled name. The default is `"standard"`.
        scoring: `"basic"`, the default, counts claimed spaces. `"advanced"` adds
            main-grid lines.
        lapping: Whether a word may come round to a grid that it has already marked,
            as it may by default.
        passing: `"forced"`, the default, lets a player pass only when they have no
            word. With `"free"` they always may, and two passes in a row end the game.
    """

    lexicon: Lexicon = attrs.field(default="standard", converter=as_lexicon)  # type: ignore[assignment]
    scoring: Scoring = "basic"
    lapping: bool = True
    passing: Passing = "forced"
    _start: State = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not self.lexicon:
            raise ArgumentError("lexicon must have at least one word")
        check_choice("scoring", self.scoring, _rules.SCORINGS)
        check_choice("lapping", self.lapping, (True, False))
        check_choice("passing", self.passing, ("forced", "free"))
        rules = Rules(self.lexicon, self.scoring, self.lapping, self.passing)
        start = State(EMPTY_BOARD, tuple(range(9)), Player.X, None, 0, rules)
        object.__setattr__(self, "_start", start)

    @property
    def name(self) -> str:
        """`"pigpen"`."""
        return "pigpen"

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that rebuild this game, as JSON values."""
        return {
            "lexicon": self.lexicon._name or list(self.lexicon),
            "scoring": self.scoring,
            "lapping": self.lapping,
            "passing": self.passing,
        }

    def initial_state(self) -> State:
        """Return the empty board, with X to move in grid 1."""
        return self._start

    def current_player(self, state: State, /) -> Player:
        """Return whose turn it is."""
        return self._own(state).turn

    def legal_moves(self, state: State, /) -> Sequence[str]:
        """Return the words that fit in alphabetical order, then a legal pass."""
        return _rules.legal_moves(self._own(state))

    def apply_move(self, state: State, move: str, /) -> State:
        """Return the state after `move`, or raise `IllegalMoveError`."""
        return _rules.apply_move(self._own(state), move)

    def outcome(self, state: State, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        return _rules.outcome(self._own(state))

    def parse_move(self, text: str, /) -> str:
        """Return letters from A to I in upper case, or the pass.

        Anything else raises `NotationError`. The lexicon is not consulted.
        """
        return parse_with(_notation.read_move, text)

    def format_state(self, state: State, /) -> str:
        """Return the position as one line: grids, turn, start, first line, passes."""
        return _notation.format_state(self._own(state))

    def parse_state(self, text: str, /) -> State:
        """Return the state that `format_state` wrote, or raise `NotationError`."""
        return _notation.parse_state(text, self._start._rules)

    def evaluate(self, state: State, /) -> float:
        """Guess the mover's final lead in points, under this game's scoring."""
        return _extras.evaluate(self._own(state))

    def all_moves(self) -> tuple[str, ...]:
        """Return the lexicon in alphabetical order, then the pass."""
        return self.lexicon._index.moves

    def observe(self, state: State, /) -> Planes:
        """Return 11 planes of 9 grids by 9 letters, from the mover's side."""
        return _extras.observe(self._own(state))

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Return the identity alone: turning the board would change the words."""
        return ((self._own(state), {move: move for move in self.all_moves()}),)

    def known_moves(self, vocabulary: str | Iterable[str], /) -> Set[str]:
        """Return the pass and the words of a `Lexicon`, a bundled name or a list."""
        return as_lexicon(vocabulary)._members | {PASS}

    def _own(self, state: State) -> State:
        if not isinstance(state, State):
            raise foreign_state(state, "Pigpen")
        rules = self._start._rules
        if state._rules is not rules and state._rules != rules:
            raise ArgumentError(f"this state is played under other rules than {self!r}")
        return state
