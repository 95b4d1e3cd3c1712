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
# UCT's constant is for rewards from 0 to 1, and PUCT's for values from -1 to 1.
_UCT = 0.7
_PUCT = 1.5
_MOST_NODES = 500_000
# In a guided search each node lists its moves. It ends when the tree has this many.
_MOST_MOVES = 3_000_000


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
    return bot.simulations or (math.inf if bot.seconds else _DEFAULT_SIMULATIONS)


class _Node(Generic[S]):
    """A state in the tree. Its total is for the player who moved into it."""

    __slots__ = (
        *("children", "move", "mover", "prior", "priors", "state"),
        *("total", "untried", "value", "visits", "weight", "winner"),
    )
    # Only a guided search sets these. The weight is the sum of its moves' priors.
    prior: float
    priors: dict[str, float]
    weight: float
    value: float

    def __init__(self, game: Game[S], state: S, move: str) -> None:
        self.state, self.move, self.visits, self.total = state, move, 0, 0.0
        self.children: list[_Node[S]] = []
        self.untried: list[str] = []
        # A finished game has no mover. A winner is set once the win is proved.
        outcome = game.outcome(state)
        self.mover = None if outcome else game.current_player(state)
        self.winner = outcome.winner if outcome else None

    def best_child(self) -> "_Node[S]":
        def merit(child: _Node[S]) -> tuple[bool, bool, int, float]:
            wins = child.winner == self.mover
            return wins, not child.winner, child.visits, child.total

        return max(self.children, key=merit)


def _back_up(path: list[_Node[S]], side: object, ours: float, theirs: float) -> None:
    """Pass what a leaf is worth to a side and to its opponent up, with any proof."""
    child = path.pop()
    for parent in reversed(path):
        child.visits += 1
        child.total += ours if parent.mover == side else theirs
        if child.winner and (
            child.winner == parent.mover
            or (not parent.untried and all(each.winner for each in parent.children))
        ):
            parent.winner = child.winner
        child = parent
    child.visits += 1


class _TreeSearch(abc.ABC, Generic[S]):
    """One move's search."""

    def __init__(self, turn: Turn[S]) -> None:
        self._turn, self._game = turn, turn.limited
        self._root = _Node(turn.limited, turn.state, "")
        self._must_end = False

    @abc.abstractmethod
    def _simulate_once(self) -> None:
        """Walk down the tree, add a leaf, and pass its result up."""

    @abc.abstractmethod
    def _score_of(self, node: _Node[S]) -> float:
        """The average result of a move, from -1 to 1."""

    @abc.abstractmethod
    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        """The move to play, with its score, if all that were tried lose."""

    def run(self, simulations: float = math.inf) -> SearchResult:
        root, is_out_of_time = self._root, self._turn.budget.is_out_of_time
        self._simulate_once()
        while root.visits < simulations and not (
            root.winner or self._must_end or is_out_of_time()
        ):
            self._simulate_once()
        free_later_if_stopped(self, self._turn.budget)
        visits = dict.fromkeys(root.untried, 0)
        visits |= {child.move: child.visits for child in root.children}
        best = node = root.best_child()
        line, score = [best.move], self._score_of(best)
        while node.children:
            line.append((node := node.best_child()).move)
        if best.winner and best.winner != root.mover and root.untried:
            move, score = self._best_untried(root.untried)
            line = [move]
        elif best.winner:
            score = WIN if best.winner == root.mover else -WIN
        return SearchResult(line[0], score, tuple(line), len(line), root.visits, visits)


class PlayoutSearch(_TreeSearch[S]):
    """UCT, with playouts by chance or by a bot. One that is cut short is a draw."""

    def __init__(self, turn: Turn[S], rollout: Bot[S] | None = None) -> None:
        super().__init__(turn)
        self._rollout = rollout

    def _score_of(self, node: _Node[S]) -> float:
        return 2 * node.total / node.visits - 1

    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        return self._turn.rng.choice(moves), 0.0

    def _simulate_once(self) -> None:
        game, node, path = self._game, self._root, [self._root]
        may_grow = node.visits < _MOST_NODES
        while node.children and not (node.untried and may_grow):
            # This finds the best upper bound among the moves not proved to lose.
            spread, best, bound = _UCT * sqrt(math.log(node.visits)), node, -1.0
            for child in node.children:
                score = child.total / child.visits + spread / sqrt(child.visits)
                if score > bound and not child.winner:
                    best, bound = child, score
            if best is node:
                break
            path.append(node := best)
        # The moves are listed on the second visit, since most nodes never get one.
        if may_grow and not (node.untried or node.children):
            node.untried = list(game.legal_moves(node.state))
        if node.untried and may_grow:
            move = node.untried.pop(self._turn.rng.randrange(len(node.untried)))
            node.children.append(_Node(game, game.apply_move(node.state, move), move))
            path.append(node := node.children[-1])
        if winner := node.winner or self._play_out(node.state):
            _back_up(path, winner, 1.0, 0.0)
        else:
            _back_up(path, None, 0.5, 0.5)

    def _play_out(self, state: S) -> Player | None:
        game, rng = self._game, self._turn.rng
        is_out_of_time = self._turn.budget.is_out_of_time
        if self._rollout:
            game = self._turn.game  # The bot is given the game with all of its moves.
            # A slow bot must not make the move late, so chance finishes the game then.
            for _ in range(MAX_PLIES):
                if game.outcome(state) or is_out_of_time():
                    break
                state = game.apply_move(state, self._rollout(game, state, rng))
        legal_moves, apply_move, choice = game.legal_moves, game.apply_move, rng.choice
        for _ in range(MAX_PLIES):
            if not (moves := legal_moves(state)):
                outcome = game.outcome(state)
                return outcome.winner if outcome else None
            state = apply_move(state, choice(moves))
            if is_out_of_time():
                return None
        self._must_end = True  # The game may have no end.
        return None


class _GuidedSearch(_TreeSearch[S]):
    """PUCT, with the user's priors and values in place of playouts."""

    def __init__(self, turn: Turn[S], guide: Guide[S]) -> None:
        super().__init__(turn)
        self._guide, self._size = guide, 0
        self._expand(root := self._root)
        turn.rng.shuffle(root.untried)  # Or equal priors would give only one game.
        root.untried.sort(key=root.priors.__getitem__)

    def _score_of(self, node: _Node[S]) -> float:
        return node.total / node.visits

    def _best_untried(self, moves: list[str]) -> tuple[str, float]:
        return moves[-1], self._root.value

    def _expand(self, node: _Node[S]) -> None:
        """Ask the guide, and list the moves with the likeliest last."""
        legal, answer = self._game.legal_moves(node.state), self._guide(node.state)
        node.priors, node.weight, node.value = _checked(answer, node.state, legal)
        node.untried = sorted(legal, key=node.priors.__getitem__)
        self._size += len(legal)
        self._must_end = self._size > _MOST_MOVES

    def _simulate_once(self) -> None:
        game, node, path = self._game, self._root, [self._root]
        while node.mover:
            spread = _PUCT * sqrt(node.visits or 1) / node.weight
            # A move that has not been tried is taken to be worth a draw.
            best, untried = None, node.untried
            bound = spread * node.priors[untried[-1]] if untried else -2.0
            for child in node.children:
                visits = child.visits
                score = child.total / visits + spread * child.prior / (1 + visits)
                if score > bound and not child.winner:
                    best, bound = child, score
            if best is None:
                move = untried.pop()
                leaf = _Node(game, game.apply_move(node.state, move), move)
                leaf.prior, leaf.value = node.priors[move], 0.0
                node.children.append(leaf)
                if leaf.mover:
                    self._expand(leaf)
                path.append(node := leaf)
                break
            path.append(node := best)
        side, value = (node.winner, 1.0) if node.winner else (node.mover, node.value)
        _back_up(path, side, value, -value)


def _checked(
    answer: tuple[Mapping[str, float], float], state: object, legal: Sequence[str]
) -> tuple[dict[str, float], float, float]:
    """Return each legal move's prior, their sum, and the value."""
    try:
        priors, value = answer
        # Adding 0 refuses a string, which `float` would read.
        weights = {move: float(priors.get(move, 0) + 0) for move in legal}
        total = math.fsum(weights.values())
        if not -1 <= value <= 1:
            fault = f"the value {value}, which is not from -1 to 1"
        elif not (1e-300 < total < math.inf and min(weights.values()) >= 0):
            fault = "priors that are negative, not finite, or zero for every legal move"
        else:
            return weights, total, float(value)
    except (AttributeError, TypeError, ValueError, OverflowError):
        fault = "something other than a dict of moves to numbers, and a number"
    raise ArgumentError(f"for the state {state!r}, guide gave {fault}")
