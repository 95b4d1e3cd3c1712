"""Monte Carlo tree search (UCT) that also proves wins and losses."""

import itertools
import math
from random import Random
from typing import Any, Generic

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import MAX_PLIES, Bot, Game, Player, S
from pencilgames._core.search import WIN, Budget
from pencilgames.bots._base import SearchBot, SearchResult
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._guided import Guide, GuidedSearch
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary, limit_to_known

_DEFAULT_SIMULATIONS = 1000
# UCT's constant, for rewards from 0 to 1.
_EXPLORATION = 0.7
_MOST_NODES = 500_000


@attrs.frozen(kw_only=True, repr=False)
class MCTSBot(SearchBot):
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

    def _search(
        self, game: Game[S], state: S, rng: Random, budget: Budget
    ) -> SearchResult:
        limited = limit_to_known(game, state, self.vocabulary)
        limit = self.simulations or (math.inf if self.seconds else _DEFAULT_SIMULATIONS)
        if self.guide is not None:
            return GuidedSearch(limited, self.guide, state, rng).run(limit, budget)
        # A bot that plays the playouts is given the real game, with all of its moves.
        playouts = _Playouts(game, rng, budget, self.rollout) if self.rollout else None
        return simulate(limited, state, rng, budget, limit, playouts)


def simulate(
    game: Game[S],
    state: S,
    rng: Random,
    budget: Budget,
    limit: float = math.inf,
    playouts: "_Playouts[S] | None" = None,
) -> SearchResult:
    """Search as `MCTSBot` does, by default with random playouts."""
    tree = _Tree(game, state, rng, playouts or _Playouts(game, rng, budget, None))
    for done in itertools.count(1):
        tree.simulate_once(may_grow=done <= _MOST_NODES)
        if done >= limit or tree.is_settled() or budget.is_out_of_time():
            break
    free_later_if_stopped(tree, budget)
    return tree.root.result(rng)


class _Node(Generic[S]):
    """A state in the tree. Its reward is for the player who moved into it."""

    __slots__ = (
        "children",
        "move",
        "mover",
        "reward",
        "state",
        "untried",
        "visits",
        "winner",
    )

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

    def _best_child(self) -> "_Node[S]":
        def merit(child: _Node[S]) -> tuple[bool, bool, int, float]:
            wins = child.winner == self.mover
            return wins, not child.winner, child.visits, child.reward

        return max(self.children, key=merit)

    def result(self, rng: Random) -> SearchResult:
        visits = dict.fromkeys(self.untried or (), 0)
        visits |= {child.move: child.visits for child in self.children}
        best = node = self._best_child()
        if best.winner and best.winner != self.mover and self.untried:
            move = rng.choice(self.untried)
            return SearchResult(move, 0.0, (move,), 1, self.visits, visits)
        line = [best.move]
        while node.children:
            node = node._best_child()
            line.append(node.move)
        score = 2 * best.reward / best.visits - 1
        if best.winner:
            score = WIN if best.winner == self.mover else -WIN
        return SearchResult(
            best.move, score, tuple(line), len(line), self.visits, visits
        )


class _Tree(Generic[S]):
    """One move's search."""

    def __init__(
        self, game: Game[S], state: S, rng: Random, playouts: "_Playouts[S]"
    ) -> None:
        self._game, self._rng, self._playouts = game, rng, playouts
        self.root = _Node(game, state, "")

    def is_settled(self) -> bool:
        return bool(self.root.winner or self._playouts.has_found_no_end)

    def simulate_once(self, may_grow: bool) -> None:
        """Walk down the tree, add a leaf, play on at random and pass the result up."""
        game, root, rng = self._game, self.root, self._rng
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
        winner = child.winner or self._playouts.winner(child.state)
        for parent in reversed(path):
            child.visits += 1
            child.reward += 0.5 if winner is None else winner == parent.mover
            if child.winner:
                parent.take_over_proof(child)
            child = parent
        root.visits += 1


class _Playouts(Generic[S]):
    """Plays games to their end. One that is cut short counts as a draw."""

    def __init__(
        self, game: Game[S], rng: Random, budget: Budget, bot: Bot[S] | None
    ) -> None:
        self._game, self._rng, self._budget, self._bot = game, rng, budget, bot
        self.has_found_no_end = False

    def winner(self, state: S) -> Player | None:
        game, is_out_of_time = self._game, self._budget.is_out_of_time
        if self._bot:
            # A slow bot must not make the move late, so chance finishes the game then.
            for _ in range(MAX_PLIES):
                if game.outcome(state) or is_out_of_time():
                    break
                state = game.apply_move(state, self._bot(game, state, self._rng))
        legal_moves, apply_move = game.legal_moves, game.apply_move
        choice = self._rng.choice
        for _ in range(MAX_PLIES):
            if not (moves := legal_moves(state)):
                outcome = game.outcome(state)
                return outcome.winner if outcome else None
            state = apply_move(state, choice(moves))
            if is_out_of_time():
                return None
        self.has_found_no_end = True
        return None
