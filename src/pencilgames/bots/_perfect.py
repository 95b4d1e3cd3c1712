"""The bot that plays the solver's moves."""

import contextlib
from random import Random
from time import perf_counter

import attrs

from pencilgames._core.clock import Budget, OutOfTimeError, SearchLimitError
from pencilgames._core.protocol import Outcome, S
from pencilgames._core.search import WIN
from pencilgames.bots._alpha_beta import DEFAULT_DEPTH, AlphaBeta
from pencilgames.bots._base import BuiltInSearchBot, SearchResult, Turn
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary
from pencilgames.solver._general import DEFAULT_MAX_NODES, Solver


@attrs.frozen(kw_only=True, repr=False)
class PerfectBot(BuiltInSearchBot):
    """Plays one of the solver's best moves: the fastest win or the slowest loss.

    Where the solver runs out of nodes, as it does early in a game of Pigpen, the bot
    raises `SearchLimitError`. It guesses only if a clock would run out
    first, and then it plays as `AlphaBetaBot` does.

    Args:
        max_nodes: The solver's budget for each move.
        vocabulary: The words that the bot knows, as for `RandomBot`. It then plays
            perfectly with those words.

    Raises:
        ArgumentError: A budget is not a number above zero.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import PerfectBot
        >>> game = TicTacToe()
        >>> state = game.parse_state("XX.OO.... X")
        >>> PerfectBot()(game, state, Random(1))
        '3'
    """

    max_nodes: int = DEFAULT_MAX_NODES
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    def _search(self, turn: Turn[S]) -> SearchResult:
        _, game, _, state, rng, budget = turn
        # Under a clock, part of the time is kept back to choose a move without proof.
        deadline = perf_counter() + 0.8 * budget.seconds_left()
        proof = Budget(self.max_nodes, deadline, budget.stops)
        # A stop gives no such warning, so a move is chosen beforehand.
        in_hand = budget.stops and AlphaBeta(turn._replace(rng=Random(0))).run(2)
        solver = Solver(game, proof)
        try:
            solution = solver.solve(state)
        except OutOfTimeError:
            free_later_if_stopped(solver, budget)
            if in_hand and budget.is_out_of_time():
                return in_hand
            return AlphaBeta(turn).run(DEFAULT_DEPTH)
        score = WIN * Outcome(solution.winner).value(game.current_player(state))
        line = [rng.choice(solution.best_moves)]
        # The table makes the rest of the line cheap, and a part of it will do.
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            while not game.outcome(state := game.apply_move(state, line[-1])):
                line.append(solver.solve(state).best_moves[0])
        return SearchResult(line[0], score, tuple(line), solution.plies, proof.spent)
