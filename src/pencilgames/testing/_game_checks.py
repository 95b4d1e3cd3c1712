"""Checking a game against the promises of the `Game` protocol."""

import pickle
import random
from collections.abc import Sequence
from typing import Any

from pencilgames._core.checks import check_count
from pencilgames._core.errors import IllegalMoveError
from pencilgames._core.protocol import Game, Outcome, Player
from pencilgames.testing._extra_checks import ExtraChecks
from pencilgames.testing._positions import MAX_PLIES
from pencilgames.testing._promises import promise, require, require_repeated

_METHODS = ("initial_state", "current_player", "legal_moves", "apply_move", "outcome")
_NEVER_MOVES: tuple[object, ...] = ("", "no such move", None, 1, ["1"])
_SAMPLE = 8


def check_game(
    game: Game[Any], *, games: int = 30, seed: int = 0, max_plies: int = MAX_PLIES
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
        for name in _METHODS:
            require(callable(getattr(game, name, None)), "it lacks {}", name)
    checks = _Checks(game, random.Random(seed))
    for _ in range(games):
        checks.play(max_plies)


class _Checks:
    def __init__(self, game: Game[Any], rng: random.Random) -> None:
        self._game = game
        self._rng = rng
        self._extras = ExtraChecks(game)
        self._answers: dict[Any, object] = {}
        self._moves_seen: dict[str, None] = {}

    def play(self, max_plies: int) -> None:
        game = self._game
        moves: list[str] = []
        with promise("initial_state returns a state", moves):
            state = game.initial_state()
        while True:
            copy = self._check_state(state, moves)
            legal = self._check_answers(state, copy, moves)
            sample = self._rng.sample(legal, min(len(legal), _SAMPLE))
            self._check_legal_moves(state, copy, sample, moves)
            self._check_illegal_moves(state, legal, moves)
            self._extras.check(state, legal, sample, moves)
            with promise("no method changes a state", moves):
                require(state == copy, "{} became {}", copy, state)
            if not legal:
                return
            with promise("every game ends", moves):
                require(len(moves) < max_plies, "it outlasts max_plies={}", max_plies)
            state = game.apply_move(state, sample[0])
            moves.append(sample[0])

    def _check_state(self, state: Any, moves: list[str]) -> Any:
        """Return a copy, against which to tell later whether the state has changed."""
        with promise("a state is hashable", moves):
            hash(state)
        with promise("a state is picklable, and equals its copy", moves):
            copy = pickle.loads(pickle.dumps(state))
            require(copy == state, "the copy of {} is not equal to it", state)
            require(hash(copy) == hash(state), "the copy of {} hashes otherwise", state)
        if not moves:
            with promise("initial_state is always the same", moves):
                require_repeated(state, self._game.initial_state())
        return copy

    def _check_answers(self, state: Any, copy: Any, moves: list[str]) -> list[str]:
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
        self, state: Any, copy: Any, sample: list[str], moves: list[str]
    ) -> None:
        for move in sample:
            with promise("apply_move accepts every legal move", [*moves, move]):
                after = self._game.apply_move(state, move)
            with promise("no method changes a state", [*moves, move]):
                require(state == copy, "{} became {}", copy, state)
            with promise("apply_move always gives the same state", [*moves, move]):
                require_repeated(after, self._game.apply_move(state, move))

    def _check_illegal_moves(
        self, state: Any, legal: list[str], moves: list[str]
    ) -> None:
        allowed = set(legal)
        others = [move for move in self._moves_seen if move not in allowed]
        junk = [move for move in _NEVER_MOVES if move not in legal]
        words = "apply_move raises IllegalMoveError for any other move"
        move: Any
        for move in [*self._rng.sample(others, min(len(others), _SAMPLE)), *junk]:
            with promise(words, [*moves, move]):
                try:
                    self._game.apply_move(state, move)
                except IllegalMoveError:
                    continue
                require(False, "it accepted {}", move)
