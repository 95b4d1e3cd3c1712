"""Alpha-beta search with iterative deepening."""

import math
from collections import defaultdict
from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import Generic

import attrs

from pencilgames._base.errors import check_count, check_seconds
from pencilgames._base.protocol import Game, Player, S
from pencilgames.bots._common import (
    Vocabulary,
    deadline_after,
    frozen_vocabulary,
    seen_by_mover,
    short_repr,
)

_DEFAULT_DEPTH = 3
# Each ply takes two stack frames, so this stays clear of the recursion limit.
_DEEPEST = 200
_MOST_ENTRIES = 200_000
# A finished game is worth _WIN plus the depth left, so a sooner win is worth more.
_WIN = 1e12
_UNSEEN = (0, 0.0, 0.0, "", False)


@attrs.frozen(kw_only=True, repr=False)
class AlphaBetaBot:
    """Looks ahead one ply further at a time, and trusts the game's `evaluate`.

    In a game with no `evaluate` it sees only wins and losses. With no budget it
    searches to depth 3, and with both it stops at whichever ends first.

    Attributes:
        depth: How many plies to look ahead. It never looks past 200.
        seconds: How long to think about each move.
        vocabulary: As for `RandomBot`.
    """

    depth: int | None = None
    seconds: float | None = None
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    __repr__ = short_repr

    def __attrs_post_init__(self) -> None:
        if self.depth is not None:
            check_count("depth", self.depth)
        if self.seconds is not None:
            check_seconds("seconds", self.seconds)

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Return a move."""
        deadline = deadline_after(self.seconds)
        search = _Search(seen_by_mover(game, state, self.vocabulary), deadline)
        depth = self.depth or (_DEEPEST if self.seconds else _DEFAULT_DEPTH)
        return search.best_move(state, min(depth, _DEEPEST), rng)


class _OutOfTimeError(Exception):
    pass


class _Search(Generic[S]):
    """One move's search. A value is always for the player who is to move."""

    def __init__(self, game: Game[S], deadline: float) -> None:
        self._game = game
        self._deadline = deadline
        self._evaluate: Callable[[S], float] = getattr(game, "evaluate", lambda _: 0.0)
        # For each state: the depth searched, bounds on its value, the best move, and
        # whether the bounds rest on a guess.
        self._table: dict[S, tuple[int, float, float, str, bool]] = {}
        # Moves that caused cut-offs elsewhere count down, so that they sort first.
        self._history: defaultdict[str, int] = defaultdict(int)
        # How often a value came from `evaluate`. A pass with none has seen every end.
        self._guesses = 0

    def best_move(self, state: S, deepest: int, rng: Random) -> str:
        mover = self._game.current_player(state)
        moves = list(self._game.legal_moves(state))
        rng.shuffle(moves)
        best = moves[0]
        if len(moves) == 1:
            return best
        try:
            for depth in range(1, deepest + 1):
                self._guesses = 0
                values: dict[str, float] = {}
                alpha = -math.inf
                # The last best move goes first, so even part of a pass is a gain.
                for move in moves:
                    values[move] = self._after(
                        state, mover, move, depth, alpha, math.inf
                    )
                    if values[move] > alpha:
                        alpha, best = values[move], move
                moves.sort(key=values.__getitem__, reverse=True)
                if abs(alpha) >= _WIN or not self._guesses:
                    break
        except _OutOfTimeError:
            pass
        return best

    def _after(
        self, state: S, mover: Player, move: str, depth: int, alpha: float, beta: float
    ) -> float:
        """What a move is worth to the player who makes it."""
        if perf_counter() > self._deadline:
            raise _OutOfTimeError
        game = self._game
        after = game.apply_move(state, move)
        if outcome := game.outcome(after):
            return outcome.value(mover) * (_WIN + depth)
        player = game.current_player(after)
        if depth == 1:
            self._guesses += 1
            value = self._evaluate(after)
            if not -_WIN < value < _WIN:
                value = math.copysign(_WIN - 1, value)
            return value if player == mover else -value
        if player == mover:
            return self._value(after, player, depth - 1, alpha, beta)
        return -self._value(after, player, depth - 1, -beta, -alpha)

    def _value(
        self, state: S, mover: Player, depth: int, alpha: float, beta: float
    ) -> float:
        searched, low, high, best_move, guessed = self._table.get(state) or _UNSEEN
        # A win's value counts the depth left, so it holds at that depth alone.
        if searched == depth and (low >= beta or high <= alpha or low == high):
            self._guesses += guessed
            return low if low >= beta else high

        moves = sorted(self._game.legal_moves(state), key=self._history.__getitem__)
        if searched:
            moves.remove(best_move)
            moves.insert(0, best_move)
        best, guesses = -math.inf, self._guesses
        for move in moves:
            value = self._after(state, mover, move, depth, max(alpha, best), beta)
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    self._history[move] -= depth * depth
                    break

        if searched or len(self._table) < _MOST_ENTRIES:
            low = best if best > alpha else -math.inf
            high = best if best < beta else math.inf
            self._table[state] = depth, low, high, best_move, self._guesses > guesses
        return best
