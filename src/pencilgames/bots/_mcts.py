"""Tree search that also proves wins and losses: UCT with playouts, or guided PUCT."""

import abc
import math
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from typing import Any, Generic, TypeAlias

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import MAX_PLIES, Bot, Game, Player, S
from pencilgames._core.search import WIN
from pencilgames.bots._base import BuiltInSearchBot, SearchResult, Turn, prepare
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary

Guide: TypeAlias = Callable[[S], tuple[Mapping[str, float], float]]

_DEFAULT_SIMULATIONS = 1000
# The exploration constants. UCT's is for rewards from 0 to 1, and PUCT's for values
# from -1 to 1.
_UCT = 0.7
_PUCT = 1.5
# The tree of a search with playouts stops growing at this size.
_MOST_NODES = 500_000
# Each node of a guided search lists its moves. The search ends at this many in all.
_MOST_MOVES = 3_000_000
# Dividing by a smaller sum of priors could overflow.
_SMALLEST_PRIOR_SUM = 1e-300


@attrs.frozen(kw_only=True, repr=False)
class MCTSBot(BuiltInSearchBot):
    """Plays random games, ever more of them after the moves that have done well.

    It needs no `evaluate`, and stops early once it has proved a win or a loss. With
    no budget it runs 1,000 simulations, and with both it stops at whichever ends first.

    Args:
        simulations: How many random games to play for each move.
        seconds: How long to think about each move.
        vocabulary: The words that the bot knows, as for `RandomBot`.
        rollout: A bot to play both sides of the playouts, in place of chance.
        guide: Replaces the playouts, as a network does in AlphaZero. It is given an
            unfinished state, and returns `(priors, value)`. The priors are a dict from
            moves to weights, which are normalised over the legal moves. The value is
            from -1 to 1, for the player to move.

    Raises:
        ArgumentError: A budget is not a number above zero, or both a guide and a
            rollout are given.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import MCTSBot
        >>> game = TicTacToe()
        >>> state = game.parse_state("XX.OO.... X")
        >>> MCTSBot(simulations=100)(game, state, Random(1))
        '3'
    """

    simulations: int | None = None
    seconds: float | None = None
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)
    rollout: Bot[Any] | None = None
    guide: Guide[Any] | None = attrs.field(default=None)

    @guide.validator
    def _check_has_no_rollout(self, _: object, guide: object) -> None:
        if guide is not None and self.rollout is not None:
            raise ArgumentError("give a guide or a rollout, not both")

    def _search(self, turn: Turn[S]) -> SearchResult:
        limit = simulation_limit(self)
        if self.guide is not None:
            return _GuidedSearch(turn, self.guide).run(limit)
        return PlayoutSearch(turn, self.rollout).run(limit)

    def _prepare(self, game: Any) -> None:
        super()._prepare(game)
        prepare(self.rollout, game)


def simulation_limit(bot: MCTSBot) -> float:
    """Return the most simulations that a bot runs, whether given or by default."""
    if bot.simulations:
        return bot.simulations
    return math.inf if bot.seconds else _DEFAULT_SIMULATIONS


class _Node(Generic[S]):
    """A state in the search tree.

    Attributes:
        state: The position.
        move: The move that leads here from the parent.
        visits: How many simulations have passed through this node.
        total: The sum of their results, for the player who made `move`.
        children: The nodes of the moves that have been tried.
        untried: The other legal moves, once they have been listed.
        mover: The player to move, or `None` if the game is over.
        winner: The player who is proved to win from here, if either is.
    """

    __slots__ = (
        "children",
        "move",
        "mover",
        "prior",
        "prior_sum",
        "priors",
        "state",
        "total",
        "untried",
        "value",
        "visits",
        "winner",
    )
    # Only a guided search sets the four attributes below.
    prior: float  # The guide's weight for `move`.
    priors: dict[str, float]  # The guide's weight for each legal move from here.
    prior_sum: float
    value: float  # The guide's value of the state, for `mover`.

    def __init__(self, game: Game[S], state: S, move: str) -> None:
        self.state = state
        self.move = move
        self.visits = 0
        self.total = 0.0
        self.children: list[_Node[S]] = []
        self.untried: list[str] = []
        outcome = game.outcome(state)
        self.mover = None if outcome else game.current_player(state)
        self.winner = outcome.winner if outcome else None

    def best_child(self) -> "_Node[S]":
        """Return the child to play: a proved win, or else the most visited unproved.

        If every child is proved to lose, the most visited of them is returned.
        """

        def merit(child: _Node[S]) -> tuple[bool, bool, int, float]:
            wins = child.winner == self.mover
            is_unproved = not child.winner
            return wins, is_unproved, child.visits, child.total

        return max(self.children, key=merit)


def _back_up(path: list[_Node[S]], side: object, ours: float, theirs: float) -> None:
    """Add a simulation's result to each node of its path, which runs from root to leaf.

    The result is worth `ours` to `side`, and `theirs` to the other player. A proved win
    is passed up too, as far as it holds.
    """
    child = path.pop()
    for parent in reversed(path):
        child.visits += 1
        child.total += ours if parent.mover == side else theirs
        # One winning move proves a win, but every move must lose to prove a loss.
        if child.winner and (
            child.winner == parent.mover
            or (not parent.untried and all(each.winner for each in parent.children))
        ):
            parent.winner = child.winner
        child = parent
    child.visits += 1


class _TreeSearch(abc.ABC, Generic[S]):
    """The Monte Carlo tree search for one move. A subclass says how to simulate."""

    def __init__(self, turn: Turn[S]) -> None:
        self._turn = turn
        self._game = turn.limited
        self._root = _Node(turn.limited, turn.state, "")
        self._must_end = False

    @abc.abstractmethod
    def _simulate_once(self) -> None:
        """Walk down the tree, add a leaf, and pass its result up."""

    @abc.abstractmethod
    def _score_of(self, node: _Node[S]) -> float:
        """Return the average result of the move into a node, from -1 to 1."""

    @abc.abstractmethod
    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        """Choose one of these untried moves, and return it with its score.

        This is the bot's move if every move that was tried is proved to lose.
        """

    def run(self, simulations: float = math.inf) -> SearchResult:
        """Simulate until the limit, a proof or the budget's end, and choose a move."""
        root = self._root
        is_out_of_time = self._turn.budget.is_out_of_time
        self._simulate_once()
        while root.visits < simulations:
            if root.winner or self._must_end or is_out_of_time():
                break
            self._simulate_once()
        free_later_if_stopped(self, self._turn.budget)
        return self._result()

    def _result(self) -> SearchResult:
        """Read the best move, its score and the expected line from the tree."""
        root = self._root
        visits = dict.fromkeys(root.untried, 0)
        visits |= {child.move: child.visits for child in root.children}
        best = root.best_child()
        score = self._score_of(best)
        line = [best.move]
        node = best
        while node.children:
            node = node.best_child()
            line.append(node.move)
        if best.winner and best.winner != root.mover and root.untried:
            move, score = self._best_untried(root.untried)
            line = [move]
        elif best.winner:
            score = WIN if best.winner == root.mover else -WIN
        return SearchResult(line[0], score, tuple(line), len(line), root.visits, visits)


class PlayoutSearch(_TreeSearch[S]):
    """A UCT search, whose playouts are random or are played by the `rollout` bot."""

    def __init__(self, turn: Turn[S], rollout: Bot[S] | None = None) -> None:
        super().__init__(turn)
        self._rollout = rollout

    def _score_of(self, node: _Node[S]) -> float:
        return 2 * node.total / node.visits - 1

    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        return self._turn.rng.choice(moves), 0.0

    def _simulate_once(self) -> None:
        game = self._game
        node = self._root
        path = [node]
        may_grow = node.visits < _MOST_NODES
        while node.children and not (node.untried and may_grow):
            # Find the highest upper confidence bound among the moves not proved to
            # lose. This is the innermost loop, so it is not a method of its own.
            exploration = _UCT * sqrt(math.log(node.visits))
            best = None
            best_score = -1.0
            for child in node.children:
                score = child.total / child.visits + exploration / sqrt(child.visits)
                if score > best_score and not child.winner:
                    best = child
                    best_score = score
            if best is None:
                break
            node = best
            path.append(node)
        # The moves are listed on the second visit, since most nodes never get one.
        if may_grow and not (node.untried or node.children):
            node.untried = list(game.legal_moves(node.state))
        if node.untried and may_grow:
            move = node.untried.pop(self._turn.rng.randrange(len(node.untried)))
            leaf = _Node(game, game.apply_move(node.state, move), move)
            node.children.append(leaf)
            path.append(leaf)
            node = leaf
        winner = node.winner or self._play_out(node.state)
        if winner:
            _back_up(path, winner, ours=1.0, theirs=0.0)
        else:
            _back_up(path, None, ours=0.5, theirs=0.5)

    def _play_out(self, state: S) -> Player | None:
        """Play a game to its end, and return the winner.

        The result is `None` for a draw, and for a playout that is cut short.
        """
        game = self._game
        rng = self._turn.rng
        is_out_of_time = self._turn.budget.is_out_of_time
        if self._rollout:
            game = self._turn.game  # The bot is given the game with all of its moves.
            # A slow bot must not make the move late, so chance finishes the game then.
            for _ in range(MAX_PLIES):
                if game.outcome(state) or is_out_of_time():
                    break
                state = game.apply_move(state, self._rollout(game, state, rng))
        # Most of the search's time goes on this loop, so its methods are bound once.
        legal_moves = game.legal_moves
        apply_move = game.apply_move
        choice = rng.choice
        for _ in range(MAX_PLIES):
            moves = legal_moves(state)
            if not moves:
                outcome = game.outcome(state)
                return outcome.winner if outcome else None
            state = apply_move(state, choice(moves))
            if is_out_of_time():
                return None
        self._must_end = True  # The game may have no end.
        return None


class _GuidedSearch(_TreeSearch[S]):
    """A PUCT search, with the guide's priors and values in place of playouts."""

    def __init__(self, turn: Turn[S], guide: Guide[S]) -> None:
        super().__init__(turn)
        self._guide = guide
        self._moves_listed = 0
        root = self._root
        self._expand(root)
        # Ties are broken at random, or equal priors would always give the same game.
        turn.rng.shuffle(root.untried)
        root.untried.sort(key=root.priors.__getitem__)

    def _score_of(self, node: _Node[S]) -> float:
        return node.total / node.visits

    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        return moves[-1], self._root.value

    def _expand(self, node: _Node[S]) -> None:
        """Store the guide's answer in a node, and list its moves, likeliest last."""
        legal = self._game.legal_moves(node.state)
        answer = self._guide(node.state)
        node.priors, node.prior_sum, node.value = _checked(answer, node.state, legal)
        node.untried = sorted(legal, key=node.priors.__getitem__)
        self._moves_listed += len(legal)
        self._must_end = self._moves_listed > _MOST_MOVES

    def _add_leaf(self, parent: _Node[S]) -> _Node[S]:
        """Try a node's likeliest untried move, and return the new child."""
        move = parent.untried.pop()
        leaf = _Node(self._game, self._game.apply_move(parent.state, move), move)
        leaf.prior = parent.priors[move]
        leaf.value = 0.0
        parent.children.append(leaf)
        if leaf.mover:
            self._expand(leaf)
        return leaf

    def _simulate_once(self) -> None:
        node = self._root
        path = [node]
        while node.mover:
            exploration = _PUCT * sqrt(node.visits or 1) / node.prior_sum
            # The children compete with the likeliest untried move, which is taken to
            # be worth a draw.
            best = None
            best_score = -math.inf
            if node.untried:
                best_score = exploration * node.priors[node.untried[-1]]
            for child in node.children:
                visits = child.visits
                score = child.total / visits + exploration * child.prior / (1 + visits)
                if score > best_score and not child.winner:
                    best = child
                    best_score = score
            if best is None:
                node = self._add_leaf(node)
                path.append(node)
                break
            node = best
            path.append(node)
        if node.winner:
            _back_up(path, node.winner, ours=1.0, theirs=-1.0)
        else:
            _back_up(path, node.mover, ours=node.value, theirs=-node.value)


def _checked(
    answer: tuple[Mapping[str, float], float], state: object, legal: Sequence[str]
) -> tuple[dict[str, float], float, float]:
    """Return the legal moves' priors, their sum and the value, from a guide's answer.

    An answer that can't be used raises `ArgumentError`.
    """
    try:
        priors, value = answer
        # Adding 0 refuses a string, which `float` would read.
        weights = {move: float(priors.get(move, 0) + 0) for move in legal}
        total = math.fsum(weights.values())
        has_usable_total = _SMALLEST_PRIOR_SUM < total < math.inf
        if not -1 <= value <= 1:
            fault = f"the value {value}, which is not from -1 to 1"
        elif not has_usable_total or min(weights.values()) < 0:
            fault = "priors that are negative, not finite, or zero for every legal move"
        else:
            return weights, total, float(value)
    except (AttributeError, TypeError, ValueError, OverflowError):
        fault = "something other than a dict of moves to numbers, and a number"
    raise ArgumentError(f"for the state {state!r}, guide gave {fault}")
