"""Checking a game against the promises of the `Game` protocol and of its extras."""

import json
import math
import pickle
import random
from collections.abc import Sequence
from typing import Any, Generic

from pencilgames._core.abilities import (
    RULES,
    has_own_symmetries,
    observation_high_of,
    options_of,
    saved_name,
    users_diagram,
)
from pencilgames._core.checks import check_count
from pencilgames._core.errors import HOW_TO_END_A_GAME, IllegalMoveError, NotationError
from pencilgames._core.protocol import Game, Outcome, Player, S
from pencilgames._registry import GAMES, make_game
from pencilgames.drawing import Diagram
from pencilgames.testing._promises import (
    promise,
    require,
    require_refused,
    require_repeated,
)

_NEVER_MOVES: tuple[Any, ...] = ("", "no such move", None, 1, ["1"])
_NONSENSE = ("", "no such \N{SNOWMAN} thing")
_SAMPLE = 8


def check_game(
    game: Game[Any], *, games: int = 30, seed: int = 0, max_plies: int = 2000
) -> None:
    """Play random games, checking each promise of the protocol and of any extras.

    Args:
        game: The game to check.
        games: How many games to play.
        seed: Chooses the games.
        max_plies: A game that lasts longer counts as endless.

    Raises:
        CheckError: It names the promise, and gives the moves that reach the fault.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.testing import check_game
        >>> check_game(TicTacToe(), games=3)
    """
    check_count("games", games)
    check_count("max_plies", max_plies)
    with promise("a game is an object with the five methods", ()):
        require(not isinstance(game, type), "{} is a class, not an instance", game)
        for name in RULES:
            require(callable(getattr(game, name, None)), "it lacks {}", name)
    checks = _ProtocolChecks(game, random.Random(seed))
    for _ in range(games):
        checks.play(max_plies)


class _ProtocolChecks(Generic[S]):
    """Plays random games, and checks the five methods in each position."""

    def __init__(self, game: Game[S], rng: random.Random) -> None:
        self._game = game
        self._rng = rng
        self._extras = _ExtraChecks(game)
        self._answers: dict[S, object] = {}
        self._moves_seen: dict[str, None] = {}

    def play(self, max_plies: int) -> None:
        game = self._game
        moves: list[str] = []
        with promise("initial_state returns a state", moves):
            state = game.initial_state()
        line: set[S] = set()
        while True:
            copy = self._check_state(state, moves)
            line.add(copy)
            legal = self._check_answers(state, copy, moves)
            sample = self._rng.sample(legal, min(len(legal), _SAMPLE))
            self._check_legal_moves(state, copy, sample, moves)
            self._check_no_repeat(state, line, sample, moves)
            self._check_other_moves(state, legal, moves)
            self._extras.check(state, legal, sample, moves)
            with promise("no method changes a state", moves):
                require(state == copy, "{} became {}", copy, state)
            if not legal:
                return
            with promise("every game ends", moves):
                require(len(moves) < max_plies, "it outlasts max_plies={}", max_plies)
            state = game.apply_move(state, sample[0])
            moves.append(sample[0])

    def _check_state(self, state: S, moves: list[str]) -> S:
        """Check that a state can be hashed and pickled, and return a copy of it.

        The copy shows later whether a method has changed the state.
        """
        with promise("a state is hashable", moves):
            hash(state)
        with promise("a state is picklable, and equals its copy", moves):
            copy: S = pickle.loads(pickle.dumps(state))
            require(copy == state, "the copy of {} is not equal to it", state)
            require(hash(copy) == hash(state), "the copy of {} hashes otherwise", state)
        if not moves:
            with promise("initial_state is always the same", moves):
                require_repeated(state, self._game.initial_state())
        return copy

    def _check_answers(self, state: S, copy: S, moves: list[str]) -> list[str]:
        """Check what the game says about a state, and return its legal moves."""
        game = self._game
        with promise("legal_moves returns a sequence of distinct strings", moves):
            given: object = game.legal_moves(state)
            is_sequence = isinstance(given, Sequence) and not isinstance(given, str)
            require(is_sequence, "it returned {}", given)
            legal = list(game.legal_moves(state))
            require(all(isinstance(move, str) for move in legal), "it has {}", legal)
            require(len(set(legal)) == len(legal), "a move repeats in {}", legal)
        with promise("legal_moves has a fixed order", moves):
            require_repeated(legal, list(game.legal_moves(copy)))
        with promise("outcome returns an Outcome or None", moves):
            outcome = game.outcome(state)
            require(isinstance(outcome, Outcome | None), "it returned {}", outcome)
        with promise("legal_moves is empty exactly when the game is over", moves):
            agree = bool(legal) == (outcome is None)
            require(agree, "the moves are {} and the outcome is {}", legal, outcome)
        with promise("current_player returns a Player", moves):
            player = game.current_player(state) if legal else Player.X
            require(isinstance(player, Player), "it returned {}", player)
        with promise("equal states play alike", moves):
            answers = player, legal, outcome
            before = self._answers.setdefault(copy, answers)
            require(before == answers, "{} gave {}, and now {}", state, before, answers)
        self._moves_seen.update(dict.fromkeys(legal))
        return legal

    def _check_legal_moves(
        self, state: S, copy: S, sample: list[str], moves: list[str]
    ) -> None:
        for move in sample:
            with promise("apply_move accepts every legal move", [*moves, move]):
                after = self._game.apply_move(state, move)
            with promise("no method changes a state", [*moves, move]):
                require(state == copy, "{} became {}", copy, state)
            with promise("apply_move always gives the same state", [*moves, move]):
                require_repeated(after, self._game.apply_move(state, move))

    def _check_no_repeat(
        self, state: S, line: set[S], sample: list[str], moves: list[str]
    ) -> None:
        for move in sample:
            after = self._game.apply_move(state, move)
            with promise("a state is hashable", [*moves, move]):
                is_new = after not in line
            if not is_new:
                # It may only look like an earlier state, which is another fault.
                self._check_answers(after, after, [*moves, move])
            with promise("every game ends, so no position repeats", [*moves, move]):
                require(is_new, f"{{}} comes round again: {HOW_TO_END_A_GAME}", after)

    def _check_other_moves(self, state: S, legal: list[str], moves: list[str]) -> None:
        allowed = set(legal)
        others = [move for move in self._moves_seen if move not in allowed]
        junk = [move for move in _NEVER_MOVES if move not in legal]
        words = "apply_move raises IllegalMoveError for any other move"
        for move in [*self._rng.sample(others, min(len(others), _SAMPLE)), *junk]:
            with promise(words, [*moves, move]):
                require_refused(IllegalMoveError, self._game.apply_move, state, move)


class _ExtraChecks:
    """Checks a game's optional members.

    Those that take no state are checked when it is made, and the others by `check`.
    """

    def __init__(self, game: Any) -> None:
        self._game = game
        with promise("name is a string", ()):
            name = saved_name(game)
            self._name = name
            require(name and isinstance(name, str), "it is {}", name)
        self._shape: tuple[int, ...] | None = None
        self._moves_by_observation: dict[tuple[int, ...], list[str]] = {}
        self._all_moves: set[str] | None = None
        self._check_identity()
        self._check_parsers()
        if getattr(game, "all_moves", None):
            with promise("all_moves is a fixed list of distinct strings", ()):
                listed = list(game.all_moves())
                self._all_moves = set(listed)
                require(all(isinstance(m, str) for m in listed), "it has {}", listed)
                require(len(self._all_moves) == len(listed), "a move repeats")
                require(list(game.all_moves()) == listed, "two calls differ")
        if getattr(game, "known_moves", None) and self._all_moves:
            with promise("known_moves keeps the words that it is given", ()):
                word = listed[0]
                require(word in game.known_moves([word]), "it dropped {}", word)

    def _check_identity(self) -> None:
        game = self._game
        name = self._name
        with promise("options is a mapping of JSON values", ()):
            options = options_of(game)
            reread = json.loads(json.dumps(options, allow_nan=False))
            require(reread == options, "{} comes back from JSON as {}", options, reread)
        if name in GAMES and not isinstance(game, GAMES[name]):
            with promise("name is not that of a built-in game", ()):
                require(False, "its records would be read as the built-in {}", name)
        if type(game) in GAMES.values():
            with promise("name and options rebuild the game", ()):
                require(make_game(name, **reread) == game, "the rebuilt game differs")

    def _check_parsers(self) -> None:
        game = self._game
        with promise("format_state and parse_state come together", ()):
            together = hasattr(game, "format_state") == hasattr(game, "parse_state")
            require(together, "the game has only one of them")
        for name in ("parse_move", "parse_state"):
            if not getattr(game, name, None):
                continue
            for text in _NONSENSE:
                with promise(f"{name} raises NotationError for unreadable text", ()):
                    require_refused(NotationError, getattr(game, name), text)

    def check(
        self, state: S, legal: list[str], sample: list[str], moves: list[str]
    ) -> None:
        game = self._game
        if getattr(game, "parse_move", None):
            with promise("parse_move returns a legal move as it is", moves):
                for move in sample:
                    parsed = game.parse_move(move)
                    require(parsed == move, "{} became {}", move, parsed)
        if getattr(game, "format_state", None):
            with promise("parse_state reads back format_state's one line", moves):
                text = game.format_state(state)
                require(text.splitlines() == [text], "it wrote {}", text)
                require(game.parse_state(text) == state, "{} is another state", text)
        if getattr(game, "evaluate", None) and legal:
            with promise("evaluate gives a state one finite number", moves):
                value = game.evaluate(state)
                require(math.isfinite(value), "it gave {}", value)
                require(game.evaluate(state) == value, "two calls differ")
        if self._all_moves is not None:
            with promise("all_moves has every legal move", moves):
                missing = sorted(set(legal) - self._all_moves)
                require(not missing, "it lacks {}", missing)
        if getattr(game, "observe", None):
            self._check_observation(state, legal, moves)
        if users_diagram(game):
            with promise("diagram returns a drawing.Diagram", moves):
                diagram = game.diagram(state)
                require(isinstance(diagram, Diagram), "it returned {}", diagram)
        if has_own_symmetries(game):
            self._check_symmetries(state, legal, sample, moves)

    def _check_observation(self, state: S, legal: list[str], moves: list[str]) -> None:
        words = "observe gives whole numbers up to observation_high, in one fixed shape"
        with promise(words, moves):
            shape, values = _flatten(self._game.observe(state))
            self._shape = self._shape or shape
            require(shape == self._shape, "it was {}, and is {}", self._shape, shape)
            allowed = range(observation_high_of(self._game) + 1)
            require(set(values) <= set(allowed), "it has the values {}", set(values))
        with promise("an observation holds everything that affects play", moves):
            before = self._moves_by_observation.setdefault(values, legal)
            require(before == legal, "one has the moves {} and {}", before, legal)

    def _check_symmetries(
        self, state: S, legal: list[str], sample: list[str], moves: list[str]
    ) -> None:
        game = self._game
        with promise("symmetries starts with the identity", moves):
            images = list(game.symmetries(state))
            first, mapping = images[0]
            require(first == state, "the first image is {}", first)
            require(all(mapping[m] == m for m in legal), "its map changes a move")
        with promise("an image has the same mover, winner and moves", moves):
            status = _status(game, state)
            for image, mapping in images:
                mapped = sorted(mapping[move] for move in legal)
                listed = sorted(game.legal_moves(image))
                require(mapped == listed, "the moves of {} differ", image)
                require(_status(game, image) == status, "{} differs", image)
        for move in sample[:3]:
            with promise("a symmetry commutes with apply_move", [*moves, move]):
                played = game.apply_move(state, move)
                after = [image for image, _ in game.symmetries(played)]
                for image, mapping in images:
                    result = game.apply_move(image, mapping[move])
                    require(result in after, "{} is no image of the new state", result)


def _status(game: Game[S], state: S) -> object:
    """Return a value that symmetric states share: the winner, or else the mover.

    A winner is put in a list, so that it can't be mistaken for a mover.
    """
    outcome = game.outcome(state)
    return [outcome.winner] if outcome else game.current_player(state)


def _flatten(planes: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The shape of nested sequences, and their values in order."""
    shape: list[int] = []
    level: Sequence[Any] = [planes]
    while hasattr(level[0], "__len__") and not isinstance(level[0], str):
        lengths = set(map(len, level))
        require(len(lengths) == 1 and min(lengths), "rows have the lengths {}", lengths)
        shape += lengths
        level = [item for row in level for item in row]
    require(shape, "it gave {}", planes)
    return tuple(shape), tuple(level)
