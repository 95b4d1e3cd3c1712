"""Alpha-beta search with iterative deepening."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any, Generic

import attrs

from pencilgames._core.clock import OutOfTimeError
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Player, S
from pencilgames._core.search import WIN, Shortcuts, refusing_nan
from pencilgames.bots._base import BuiltInSearchBot, SearchResult, Turn
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary

DEFAULT_DEPTH = 3
# Each ply takes two stack frames, so this stays clear of the recursion limit.
_DEEPEST = 200
_MOST_ENTRIES = 200_000
_UNSEEN = (0, 0.0, 0.0, "", False)


@attrs.frozen(kw_only=True, repr=False)
class AlphaBetaBot(BuiltInSearchBot):
    """Looks ahead one ply further at a time, and trusts the game's `evaluate`.

    In a game with no `evaluate` it sees only wins and losses. With no budget it
    searches to depth 3, and with several it stops at whichever ends first.

    Args:
        depth: How many plies to look ahead. It never looks past 200.
        seconds: How long to think about each move.
        vocabulary: The words that the bot knows, as for `RandomBot`.
        evaluate: Your own evaluation, in place of the game's. It is given an unfinished
            state, and returns a number that is higher the better the player to move
            stands. At Pigpen, a `GridEvaluation` is several times as fast.
        max_nodes: How many moves to try. Unlike a time, it gives the same move however
            busy the machine is.

    Raises:
        ArgumentError: A budget is not a number above zero.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import AlphaBetaBot
        >>> game = TicTacToe()
        >>> state = game.parse_state("XX.OO.... X")
        >>> AlphaBetaBot(depth=2)(game, state, Random(1))
        '3'
    """

    depth: int | None = None
    seconds: float | None = None
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)
    evaluate: Callable[[Any], float] | None = None
    max_nodes: int | None = None

    def _search(self, turn: Turn[S]) -> SearchResult:
        turn.budget.max_nodes = self.max_nodes or inf
        shortcuts_for = knowledge_of(turn.game).shortcuts_for
        shortcuts = shortcuts_for(self.evaluate, turn.known) if shortcuts_for else None
        evaluate = shortcuts.evaluate if shortcuts else self.evaluate
        return AlphaBeta(turn, evaluate, shortcuts).run(depth_limit(self))


def depth_limit(bot: AlphaBetaBot) -> int:
    has_other_budget = bot.seconds or bot.max_nodes
    return bot.depth or (_DEEPEST if has_other_budget else DEFAULT_DEPTH)


class AlphaBeta(Generic[S]):
    """One move's search. A value is always for the player who is to move."""

    def __init__(
        self,
        turn: Turn[S],
        evaluate: Callable[[S], float] | None = None,
        shortcuts: Shortcuts[S] | None = None,
    ) -> None:
        """The default evaluation is the game's own."""
        self._turn, self._game, self._shortcuts = turn, turn.limited, shortcuts
        self._max_nodes = turn.budget.max_nodes
        self._is_out_of_time = turn.budget.is_out_of_time
        evaluate = evaluate or getattr(self._game, "evaluate", None)
        self._evaluate = refusing_nan(evaluate or (lambda _: 0.0))
        self._nodes = 0
        # For each state: the depth searched, bounds on its value, the best move, and
        # whether the bounds rest on a guess.
        self._table: dict[S, tuple[int, float, float, str, bool]] = {}
        # Each cut-off that a move causes lowers its number, so it is tried sooner.
        self._history: defaultdict[str, int] = defaultdict(int)
        # How many values came from `evaluate`. If none did, the result is exact.
        self._guesses = 0

    def run(self, deepest: int = _DEEPEST) -> SearchResult:
        state = self._turn.state
        mover = self._game.current_player(state)
        moves = list(self._game.legal_moves(state))
        self._turn.rng.shuffle(moves)
        best = moves[0]
        score = 0.0
        reached = 0
        depths = list(range(1, min(deepest, _DEEPEST) + 1))
        if self._shortcuts and deepest > 2:
            del depths[-2]  # The shortcuts order moves as well as that pass would.
        with contextlib.suppress(OutOfTimeError):
            for depth in depths:
                self._guesses = 0
                values = {}
                alpha = -inf
                # The best move so far is searched first, so a pass that runs out of
                # time can only replace it with a better one.
                for move in moves:
                    value = self._move_value(state, mover, move, depth, alpha, inf)
                    values[move] = value
                    if value > alpha:
                        best = move
                        alpha = value
                        reached = depth
                    # One move can prove a win, but it takes them all to prove a loss.
                    if alpha > -WIN or len(values) == len(moves):
                        score = alpha
                moves.sort(key=values.__getitem__, reverse=True)
                if abs(alpha) >= WIN or not self._guesses:
                    break
        line = [best]
        while len(line) < reached:
            if (state := self._game.apply_move(state, line[-1])) not in self._table:
                break
            line.append(self._table[state][3])
        free_later_if_stopped(self, self._turn.budget)
        score = max(-WIN, min(WIN, score))
        return SearchResult(best, score, tuple(line), reached, self._nodes)

    def _move_value(
        self, state: S, mover: Player, move: str, depth: int, alpha: float, beta: float
    ) -> float:
        """What a move is worth to the player who makes it."""
        if self._nodes >= self._max_nodes or self._is_out_of_time():
            raise OutOfTimeError
        self._nodes += 1
        if depth == 2 and self._shortcuts:
            bound = self._shortcuts.refutation(state, move, alpha)
            if bound is not None:
                self._guesses += 1
                return bound
        game = self._game
        after = game.apply_move(state, move)
        if outcome := game.outcome(after):
            # Adding the depth that is left makes a sooner win worth more.
            return outcome.value(mover) * (WIN + depth)
        player = game.current_player(after)
        if depth == 1:
            self._guesses += 1
            value = self._evaluate(after)
            if not -WIN < value < WIN:
                value = math.copysign(WIN - 1, value)
            return value if player == mover else -value
        if player == mover:
            return self._state_value(after, player, depth - 1, alpha, beta)
        return -self._state_value(after, player, depth - 1, -beta, -alpha)

    def _moves_to_try(self, state: S, depth: int, best_so_far: str) -> Iterator[str]:
        """The last pass's best move is often enough, so the rest are found later."""
        if best_so_far:
            yield best_so_far
        legal, shortcuts = self._game.legal_moves(state), self._shortcuts
        if not shortcuts:
            moves: Iterable[str] = sorted(legal, key=self._history.__getitem__)
        elif depth == 1:
            moves = shortcuts.last_moves(state, legal)
        else:
            moves = shortcuts.in_order(state, legal)
        yield from filter(best_so_far.__ne__, moves)

    def _state_value(
        self, state: S, mover: Player, depth: int, alpha: float, beta: float
    ) -> float:
        searched, low, high, best_move, guessed = self._table.get(state) or _UNSEEN
        # The value of a win includes the depth left, so a deeper entry can't be used.
        if searched == depth and (low >= beta or high <= alpha or low == high):
            self._guesses += guessed
            return low if low >= beta else high

        best, guesses = -inf, self._guesses
        for move in self._moves_to_try(state, depth, best_move):
            value = self._move_value(state, mover, move, depth, max(alpha, best), beta)
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    self._history[move] -= depth * depth
                    break

        if searched or len(self._table) < _MOST_ENTRIES:
            low = best if best > alpha else -inf
            high = best if best < beta else inf
            self._table[state] = depth, low, high, best_move, self._guesses > guesses
        return best
