"""Monte Carlo tree search (UCT) that also proves wins and losses."""

import itertools
import math
from random import Random
from time import perf_counter
from typing import Generic

import attrs

from pencilgames._core.protocol import Game, Player, S
from pencilgames.bots._base import BuiltInBot, check_unfinished
from pencilgames.bots._clock import deadline_after
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary, limit_to_known

_DEFAULT_SIMULATIONS = 1000
# UCT's constant, for rewards from 0 to 1.
_EXPLORATION = 0.7
_MOST_NODES = 500_000


@attrs.frozen(kw_only=True, repr=False)
class MCTSBot(BuiltInBot):
    """Plays random games, ever more of them after the moves that have done well.

    It needs no `evaluate`, and stops early once it has proved a win or a loss. With
    no budget it runs 1,000 simulations, and with both it stops at whichever ends first.

    Args:
        simulations: How many random games to play for each move.
        seconds: How long to think about each move.
        vocabulary: The words that the bot knows, as for `RandomBot`.

    Raises:
        ArgumentError: A budget is not a number above zero.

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

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Choose a move.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            A legal move.

        Raises:
            ArgumentError: The game is over, or can't use the bot's vocabulary.
        """
        deadline = deadline_after(self.seconds)
        check_unfinished(game, state)
        game = limit_to_known(game, state, self.vocabulary)
        moves = game.legal_moves(state)
        if len(moves) == 1:
            return moves[0]
        limit = self.simulations or (math.inf if self.seconds else _DEFAULT_SIMULATIONS)
        root = _Node(game, state, "")
        for done in itertools.count(1):
            _simulate(game, root, rng, may_grow=done <= _MOST_NODES)
            if done >= limit or root.winner or perf_counter() > deadline:
                break
        return root.best_move(rng)


class _Node(Generic[S]):
    """A state in the tree. Its reward is for the player who moved into it."""

    def __init__(self, game: Game[S], state: S, move: str) -> None:
        self.state = state
        self.move = move
        self.mover = game.current_player(state)
        self.visits = 0
        self.reward = 0.0
        self.children: list[_Node[S]] = []
        # The moves are listed on the second visit, since most nodes never get one.
        self.untried: list[str] | None = None
        outcome = game.outcome(state)
        # Set once it is proved that this player wins from here.
        self.winner = outcome.winner if outcome else None

    def select(self) -> "_Node[S]":
        """The child with the best upper bound, of those not proved to lose."""
        spread = _EXPLORATION * math.sqrt(math.log(self.visits))
        best, best_bound = self, -1.0
        for child in self.children:
            if not child.winner:
                bound = child.reward / child.visits + spread / math.sqrt(child.visits)
                if bound > best_bound:
                    best, best_bound = child, bound
        return best

    def take_over_proof(self, child: "_Node[S]") -> None:
        """Take over a child's proof, if it settles this node too."""
        if child.winner == self.mover or (
            not self.untried and all(each.winner for each in self.children)
        ):
            self.winner = child.winner

    def best_move(self, rng: Random) -> str:
        def merit(child: _Node[S]) -> tuple[bool, bool, int, float]:
            wins = child.winner == self.mover
            return wins, not child.winner, child.visits, child.reward

        best = max(self.children, key=merit)
        if best.winner and best.winner != self.mover and self.untried:
            return rng.choice(self.untried)
        return best.move


def _simulate(game: Game[S], root: _Node[S], rng: Random, may_grow: bool) -> None:
    """Walk down the tree, add a leaf, play on at random and pass the result up."""
    node, path = root, [root]
    while node.children and not (node.untried and may_grow):
        child = node.select()
        if child is node:
            break
        node = child
        path.append(node)

    if node.untried is None and may_grow:
        node.untried = list(game.legal_moves(node.state))
    if node.untried and may_grow:
        move = node.untried.pop(rng.randrange(len(node.untried)))
        leaf = _Node(game, game.apply_move(node.state, move), move)
        node.children.append(leaf)
        path.append(leaf)

    child = path.pop()
    winner = child.winner or _play_out(game, child.state, rng)
    for parent in reversed(path):
        child.visits += 1
        child.reward += 0.5 if winner is None else winner == parent.mover
        if child.winner:
            parent.take_over_proof(child)
        child = parent
    root.visits += 1


def _play_out(game: Game[S], state: S, rng: Random) -> Player | None:
    legal_moves, apply_move, choice = game.legal_moves, game.apply_move, rng.choice
    while moves := legal_moves(state):
        state = apply_move(state, choice(moves))
    outcome = game.outcome(state)
    return outcome.winner if outcome else None
