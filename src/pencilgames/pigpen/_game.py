"""The class `Pigpen`, which offers the rules and their extras as a `Game`."""

import contextlib
import functools
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, ClassVar

import attrs

from pencilgames._core.abilities import has_built_in_method
from pencilgames._core.checks import check_choice
from pencilgames._core.clock import Budget
from pencilgames._core.errors import ArgumentError
from pencilgames._core.explainer import Explainer
from pencilgames._core.knowledge import Knowledge
from pencilgames._core.protocol import Game, Outcome, Player, X
from pencilgames._core.search import FastSearch, KnownMoves, Shortcuts
from pencilgames._core.word_customs import WordCustoms
from pencilgames._grids.notation import parse_with
from pencilgames._grids.states import diagram_in
from pencilgames._grids.tables import PlaneBuilder, plane_builder
from pencilgames.drawing import Diagram
from pencilgames.extras import Planes
from pencilgames.pigpen import _evaluate, _notation, _planes, _rules
from pencilgames.pigpen._board import EMPTY_BOARD, PASS, SCORINGS, Scoring
from pencilgames.pigpen._customs import CUSTOMS
from pencilgames.pigpen._grid_evaluation import GridEvaluation
from pencilgames.pigpen._lexicon import Lexicon, as_lexicon, bundled_name, name_by_words
from pencilgames.pigpen._rules import Passing, Rules, State, require_same_rules
from pencilgames.pigpen._shortcuts import PigpenShortcuts


@attrs.frozen(kw_only=True)
class Pigpen(Game[State]):
    """Pigpen tic-tac-toe. It meets `extras.FullGame` and `extras.Worded`.

    Args:
        lexicon: The words that may be played: `"standard"`, `"common"`, a `Lexicon`
            or a list of words. The attribute of this name is always a `Lexicon`.
        scoring: `"basic"` counts the claimed spaces. `"advanced"` adds points for
            lines on the main grid.
        lapping: Whether a word may come round to a grid that it has already marked.
        passing: With `"forced"`, a player passes only when no word fits. With
            `"free"` they always may, and two passes in a row end the game.

    Raises:
        ArgumentError: An option is unknown, or the lexicon is empty or has a word
            that can't be played.

    Examples:
        >>> from pencilgames import Pigpen
        >>> game = Pigpen(lexicon=["beige", "edge", "face"], scoring="advanced")
        >>> game.legal_moves(game.apply_move(game.initial_state(), "BEIGE"))
        ('BEIGE', 'FACE')
    """

    lexicon: Lexicon = attrs.field(default="standard", converter=as_lexicon)  # type: ignore[assignment]
    scoring: Scoring = "basic"
    lapping: bool = True
    passing: Passing = "forced"
    # The options as a state carries them. This field is not the module `_rules`.
    _rules: Rules = attrs.field(init=False, eq=False, repr=False)
    _start: State = attrs.field(init=False, eq=False, repr=False)
    _word_customs: ClassVar[WordCustoms] = CUSTOMS

    def __attrs_post_init__(self) -> None:
        if not self.lexicon:
            raise ArgumentError("lexicon must have at least one word")
        check_choice("scoring", self.scoring, SCORINGS)
        check_choice("lapping", self.lapping, (True, False))
        check_choice("passing", self.passing, ("forced", "free"))
        rules = Rules(self.lexicon, self.scoring, self.lapping, self.passing)
        route = tuple(range(9))
        start = State(
            EMPTY_BOARD, route, turn=X, first_line=None, passes=0, rules=rules
        )
        object.__setattr__(self, "_rules", rules)
        object.__setattr__(self, "_start", start)

    def initial_state(self) -> State:
        """Start a game.

        Returns:
            The empty board, with X to move in grid 1.
        """
        return self._start

    def current_player(self, state: State, /) -> Player:
        """Find out whose turn it is.

        Args:
            state: The position.

        Returns:
            The player to move. The turn changes after a game's last move too.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        return require_same_rules(state, self._rules, self).turn

    def legal_moves(self, state: State, /) -> Sequence[str]:
        """List the moves that can be played.

        Args:
            state: The position.

        Returns:
            The words that fit, in alphabetical order, and then the pass if it is
                legal. There are none once the game is over.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        return _rules.legal_moves(require_same_rules(state, self._rules, self))

    def apply_move(self, state: State, move: str, /) -> State:
        """Play a word, or pass.

        Args:
            state: The position, which is left as it is.
            move: A word in any letter case, or `PASS`, which is `"--"`.

        Returns:
            The position after the move.

        Raises:
            IllegalMoveError: The move can't be played.
            ArgumentError: The state belongs to another game, or to other options.
        """
        return _rules.apply_move(require_same_rules(state, self._rules, self), move)

    def outcome(self, state: State, /) -> Outcome | None:
        """Find out whether the game is over.

        Args:
            state: The position.

        Returns:
            How the game ended, with both scores, or `None` while it goes on.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        return _rules.outcome(require_same_rules(state, self._rules, self))

    @property
    def name(self) -> str:
        """The game's name in records and on the command line: `"pigpen"`."""
        return "pigpen"

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that rebuild this game, as JSON values."""
        return {
            "lexicon": bundled_name(self.lexicon) or list(self.lexicon),
            "scoring": self.scoring,
            "lapping": self.lapping,
            "passing": self.passing,
        }

    def parse_move(self, text: str, /) -> str:
        """Read a move that a person typed, without playing it.

        Args:
            text: What was typed.

        Returns:
            The word in upper case, or `PASS`. It is not looked up in the lexicon.

        Raises:
            NotationError: The text is neither the pass nor letters from A to I.
        """
        return parse_with(_notation.read_typed_move, text)

    def format_state(self, state: State, /) -> str:
        """Write a position as one line of text.

        Args:
            state: The position.

        Returns:
            The grids, the turn, the start grid, the first line and the passes.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        return _rules.write_position(require_same_rules(state, self._rules, self))

    def parse_state(self, text: str, /) -> State:
        """Read a position.

        Args:
            text: A line that `format_state` wrote.

        Returns:
            The position.

        Raises:
            NotationError: The text can't be read, or contradicts itself.
        """
        board, route, turn, first_line, passes = _notation.read_position(
            text, passing_is_free=self.passing == "free"
        )
        return State(board, route, turn, first_line, passes, self._rules)

    def evaluate(self, state: State, /) -> float:
        """Guess who is ahead, from each player's chances in each grid.

        Args:
            state: The position.

        Returns:
            The points by which the player to move is expected to finish ahead.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        require_same_rules(state, self._rules, self)
        return _evaluate.evaluate(state, self.scoring)

    def all_moves(self) -> tuple[str, ...]:
        """List every move that can ever be legal. A move's index is its action number.

        Returns:
            The lexicon in alphabetical order, and then the pass.
        """
        return self._rules.index.moves

    def observe(self, state: State, /) -> Planes:
        """Describe a position as zeros and ones, for a neural network.

        Args:
            state: The position.

        Returns:
            11 planes of 9 grids by 9 letters, from the side of the player to move.
                The game's page gives [their layout](../games/pigpen.md#observation).

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        planes: Planes = self._observe(state, plane_builder(tuple))
        return planes

    def _observe(self, state: State, builder: PlaneBuilder) -> Any:
        return _planes.observe(require_same_rules(state, self._rules, self), builder)

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Find the positions that play just like this one.

        Args:
            state: The position.

        Returns:
            Only the position itself, because turning the board would change the words.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        require_same_rules(state, self._rules, self)
        return ((state, self._rules.index.identity),)

    def known_moves(self, vocabulary: str | Iterable[str], /) -> Set[str]:
        """Find the moves that a player with a smaller vocabulary could think of.

        Args:
            vocabulary: A bundled lexicon's name, a `Lexicon` or a list of words.

        Returns:
            Those words in upper case, and the pass.

        Raises:
            ArgumentError: The name is unknown, or a word can't be played.
        """
        # A bot asks before every move, so the answer is cached if it can't change.
        if isinstance(vocabulary, str | tuple | frozenset | Lexicon):
            with contextlib.suppress(TypeError):  # A tuple may be unhashable.
                return _cached_moves_of(vocabulary)
        return _moves_of(vocabulary)

    def diagram(self, state: State, /) -> Diagram:
        """Describe the board as plain data.

        Args:
            state: The position.

        Returns:
            A panel for each mini-grid, whose cells are named `"1,A"` to `"9,I"`.

        Raises:
            ArgumentError: The state belongs to another game, or to other options.
        """
        return diagram_in(self, state)

    def _explainer(self) -> Explainer[State]:
        # Only the command line needs it, so `import pencilgames` doesn't load it.
        from pencilgames.pigpen._explainer import PigpenExplainer

        return PigpenExplainer(self._rules)

    def _knowledge(self) -> Knowledge[State]:
        def make_search(budget: Budget, known: KnownMoves | None) -> FastSearch[State]:
            from pencilgames.pigpen._search import PigpenSearch  # Slow to load.

            return PigpenSearch(self._rules, budget, known)

        # Data files ship only for the bundled lexicons, under the usual rules.
        name = name_by_words(self.lexicon)
        variant = None
        if name and self.lapping and self.passing == "forced":
            variant = f"{name}-{self.scoring}"
        shortcuts_for = self._shortcuts_for
        return Knowledge("pencilgames.pigpen", variant, make_search, shortcuts_for)

    def _shortcuts_for(
        self, evaluate: object, known: KnownMoves | None
    ) -> Shortcuts[State] | None:
        """Return the search shortcuts for an evaluation, if it is a `GridEvaluation`.

        An `evaluate` of `None` stands for the game's own evaluation.
        """
        is_usual = self.scoring == "basic" and has_built_in_method(self, "evaluate")
        if evaluate is None and is_usual:
            evaluate = _evaluate.BASIC
        # A user's subclass of `GridEvaluation` need not be a sum over the grids.
        if type(evaluate) is not GridEvaluation:
            return None
        return PigpenShortcuts(evaluate, self._rules.index, known)


def _moves_of(vocabulary: str | Iterable[str]) -> Set[str]:
    """Return the set of a vocabulary's words, together with the pass."""
    return frozenset(as_lexicon(vocabulary)) | {PASS}


_cached_moves_of = functools.lru_cache(maxsize=4)(_moves_of)
