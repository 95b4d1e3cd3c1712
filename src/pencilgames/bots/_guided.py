"""Tree search by PUCT, with the user's priors and values in place of playouts."""

import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Generic, TypeAlias

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import WIN, Budget
from pencilgames.bots._base import SearchResult
from pencilgames.bots._clock import free_later_if_stopped

Guide: TypeAlias = Callable[[S], tuple[Mapping[str, float], float]]

# PUCT's constant, for values from -1 to 1.
_EXPLORATION = 1.5
# Each node lists its moves. The search ends when the tree has this many.
_MOST_MOVES = 3_000_000


class _Node(Generic[S]):
    """A state in the tree. Its total is for the player who moved into it."""

    __slots__ = (
        *("children", "move", "mover", "prior", "state"),
        *("total", "untried", "value", "visits", "weight", "winner"),
    )

    def __init__(self, state: S, move: str, prior: float) -> None:
        self.state, self.move, self.prior = state, move, prior
        self.visits, self.total, self.value = 0, 0.0, 0.0
        self.weight = 1.0  # The sum of its moves' priors.
        self.children: list[_Node[S]] = []
        # Each move with its prior. The likeliest is last, and is the next to be tried.
        self.untried: list[tuple[float, str]] = []
        # A finished game has no mover. A winner is set once the win is proved.
        self.mover: Player | None = None
        self.winner: Player | None = None

    def best_child(self) -> "_Node[S]":
        def merit(child: _Node[S]) -> tuple[bool, bool, int, float]:
            return (
                child.winner == self.mover,
                not child.winner,
                child.visits,
                child.total,
            )

        return max(self.children, key=merit)


class GuidedSearch(Generic[S]):
    """One move's search."""

    def __init__(self, game: Game[S], guide: Guide[S], state: S, rng: Random) -> None:
        self._game, self._guide, self._size = game, guide, 0
        self._root = root = self._new_node(state, "", 1.0)
        rng.shuffle(root.untried)  # Or equal priors would give one game for every seed.
        root.untried.sort(key=lambda each: each[0])

    def run(self, simulations: float, budget: Budget) -> SearchResult:
        root, is_out_of_time = self._root, budget.is_out_of_time
        while True:
            self._simulate_once()
            is_done = root.visits >= simulations or root.winner
            if is_done or self._size > _MOST_MOVES or is_out_of_time():
                break
        free_later_if_stopped(self, budget)
        return self._result()

    def _new_node(self, state: S, move: str, prior: float) -> _Node[S]:
        node, game = _Node(state, move, prior), self._game
        if legal := game.legal_moves(state):
            node.mover = game.current_player(state)
            node.untried, node.weight, node.value = _checked(
                self._guide(state), state, legal
            )
            self._size += len(legal)
        elif outcome := game.outcome(state):
            node.winner = outcome.winner
        return node

    def _simulate_once(self) -> None:
        """Walk down the tree, add a leaf, and pass its value up."""
        node, path, is_new = self._root, [], False
        while node.mover and not is_new:
            path.append(node)
            spread = _EXPLORATION * math.sqrt(node.visits or 1) / node.weight
            # A move that has not been tried is taken to be worth a draw.
            best, bound = None, spread * node.untried[-1][0] if node.untried else -2.0
            for child in node.children:
                visits = child.visits
                score = child.total / visits + spread * child.prior / (1 + visits)
                if score > bound and not child.winner:
                    best, bound = child, score
            if best is None:
                prior, move = node.untried.pop()
                best = self._new_node(
                    self._game.apply_move(node.state, move), move, prior
                )
                node.children.append(best)
                is_new = True
            node = best

        side, value = (node.winner, 1.0) if node.winner else (node.mover, node.value)
        for parent in reversed(path):
            node.visits += 1
            node.total += value if parent.mover == side else -value
            if node.winner and (
                node.winner == parent.mover
                or (not parent.untried and all(each.winner for each in parent.children))
            ):
                parent.winner = node.winner
            node = parent
        node.visits += 1

    def _result(self) -> SearchResult:
        root = self._root
        visits = {move: 0 for _, move in root.untried}
        visits |= {child.move: child.visits for child in root.children}
        best = node = root.best_child()
        line, score = [best.move], best.total / best.visits
        while node.children:
            line.append((node := node.best_child()).move)
        if best.winner and best.winner != root.mover and root.untried:
            line, score = [root.untried[-1][1]], root.value
        elif best.winner:
            score = WIN if best.winner == root.mover else -WIN
        return SearchResult(line[0], score, tuple(line), len(line), root.visits, visits)


def _checked(
    answer: tuple[Mapping[str, float], float], state: object, legal: Sequence[str]
) -> tuple[list[tuple[float, str]], float, float]:
    """Return each legal move with its prior, in order, their sum, and the value."""
    try:
        priors, value = answer
        weights = [priors.get(move, 0.0) for move in legal]
        total = math.fsum(weights)
        if not -1 <= value <= 1:
            fault = f"the value {value}, which is not from -1 to 1"
        elif not (1e-300 < total < math.inf and min(weights) >= 0):
            fault = "priors that are negative, not finite, or zero for every legal move"
        else:
            return sorted(zip(map(float, weights), legal)), total, float(value)
    except (AttributeError, TypeError, ValueError, OverflowError):
        fault = "something other than a dict of moves to numbers, and a number"
    raise ArgumentError(f"for the state {state!r}, guide gave {fault}")
