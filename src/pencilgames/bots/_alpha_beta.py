"""Alpha-beta search with iterative deepening."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any, Generic, TypeAlias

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

# An entry of the transposition table: the depth searched, the lower and upper bounds on
# the state's value, the best move, and whether the bounds rest on an evaluation. It is
# a plain tuple because one is built for nearly every state that is searched.
_Entry: TypeAlias = tuple[int, float, float, str, bool]
_UNSEEN: _Entry = (0, 0.0, 0.0, "", False)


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
        turn = turn._replace(budget=turn.budget.with_nodes(self.max_nodes or inf))
        shortcuts_for = knowledge_of(turn.game).shortcuts_for
        shortcuts = shortcuts_for(self.evaluate, turn.known) if shortcuts_for else None
        evaluate = shortcuts.evaluate if shortcuts else self.evaluate
        return AlphaBeta(turn, evaluate, shortcuts).run(depth_limit(self))


def depth_limit(bot: AlphaBetaBot) -> int:
    """Return the greatest depth that a bot searches to, whether given or by default."""
    if bot.depth:
        return bot.depth
    return _DEEPEST if bot.seconds or bot.max_nodes else DEFAULT_DEPTH


class AlphaBeta(Generic[S]):
    """The alpha-beta search for one move. A value is always for the player to move."""

    def __init__(
        self,
        turn: Turn[S],
        evaluate: Callable[[S], float] | None = None,
        shortcuts: Shortcuts[S] | None = None,
    ) -> None:
        """Set the search up, with the game's own evaluation if none is given."""
        self._turn = turn
        self._game = turn.limited
        self._shortcuts = shortcuts
        self._max_nodes = turn.budget.max_nodes
        self._is_out_of_time = turn.budget.is_out_of_time
        evaluate = evaluate or getattr(self._game, "evaluate", None)
        self._evaluate = refusing_nan(evaluate or (lambda _: 0.0))
        self._nodes = 0
        self._table: dict[S, _Entry] = {}
        # The history heuristic: each cut-off that a move causes lowers its number here,
        # so that it is tried sooner.
        self._history: defaultdict[str, int] = defaultdict(int)
        # How many values came from `evaluate`. If none did, the result is exact.
        self._guesses = 0

    def run(self, deepest: int = _DEEPEST) -> SearchResult:
        """Search ever deeper, until `deepest`, an exact result or the budget's end."""
        state = self._turn.state
        mover = self._game.current_player(state)
        moves = list(self._game.legal_moves(state))
        self._turn.rng.shuffle(moves)
        best = moves[0]
        score = 0.0
        reached = 0
        depths = list(range(1, min(deepest, _DEEPEST) + 1))
        if self._shortcuts and deepest > 2:
            # Skip the last pass but one. The shortcuts order the moves just as well.
            del depths[-2]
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
        line = self._expected_line(best, reached)
        free_later_if_stopped(self, self._turn.budget)
        score = max(-WIN, min(WIN, score))
        return SearchResult(best, score, line, reached, self._nodes)

    def _expected_line(self, first_move: str, plies: int) -> tuple[str, ...]:
        """Return a move and the table's best moves after it, up to `plies` in all."""
        state = self._turn.state
        line = [first_move]
        while len(line) < plies:
            state = self._game.apply_move(state, line[-1])
            if state not in self._table:
                break
            _, _, _, best_move, _ = self._table[state]
            line.append(best_move)
        return tuple(line)

    def _move_value(
        self, state: S, mover: Player, move: str, depth: int, alpha: float, beta: float
    ) -> float:
        """Return a move's value for its mover, searching `depth` plies with it."""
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
            # An evaluation must never pass for a proved result.
            if not -WIN < value < WIN:
                value = math.copysign(WIN - 1, value)
            return value if player == mover else -value
        if player == mover:
            return self._state_value(after, player, depth - 1, alpha, beta)
        return -self._state_value(after, player, depth - 1, -beta, -alpha)

    def _moves_to_try(self, state: S, depth: int, best_so_far: str) -> Iterator[str]:
        """Yield the moves to search from a state, with the most promising first.

        The last pass's best move often causes a cut-off, so it is yielded before the
        others are even listed.
        """
        if best_so_far:
            yield best_so_far
        legal = self._game.legal_moves(state)
        shortcuts = self._shortcuts
        if not shortcuts:
            moves: Iterable[str] = sorted(legal, key=self._history.__getitem__)
        elif depth == 1:
            moves = shortcuts.last_moves(state, legal)
        else:
            moves = shortcuts.in_order(state, legal)
        for move in moves:
            if move != best_so_far:
                yield move

    def _state_value(
        self, state: S, mover: Player, depth: int, alpha: float, beta: float
    ) -> float:
        """Return an unfinished state's value for its mover, searching `depth` plies.

        A result outside the window from `alpha` to `beta` is only a bound.
        """
        searched, low, high, best_move, guessed = self._table.get(state, _UNSEEN)
        # The value of a win includes the depth left, so a deeper entry can't be used.
        if searched == depth and (low >= beta or high <= alpha or low == high):
            if guessed:
                self._guesses += 1
            return low if low >= beta else high

        best = -inf
        guesses_before = self._guesses
        for move in self._moves_to_try(state, depth, best_move):
            value = self._move_value(state, mover, move, depth, max(alpha, best), beta)
            if value > best:
                best = value
                best_move = move
                if best >= beta:
                    self._history[move] -= depth * depth
                    break

        if searched or len(self._table) < _MOST_ENTRIES:
            low = best if best > alpha else -inf
            high = best if best < beta else inf
            guessed = self._guesses > guesses_before
            self._table[state] = (depth, low, high, best_move, guessed)
        return best
