"""The bot that plays the solver's moves."""

import contextlib
from random import Random

import attrs

from pencilgames._core.clock import OutOfTimeError, SearchLimitError
from pencilgames._core.protocol import Outcome, S
from pencilgames._core.search import WIN
from pencilgames.bots._alpha_beta import DEFAULT_DEPTH, AlphaBeta
from pencilgames.bots._base import BuiltInSearchBot, SearchResult, Turn
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary
from pencilgames.solver._general import DEFAULT_MAX_NODES, Solver

# Under a clock, the rest of the time is kept back to choose a move without proof.
_SHARE_FOR_PROOF = 0.8
_FALLBACK_DEPTH = 2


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
        game = turn.limited
        budget = turn.budget
        proof = budget.share_of_time(_SHARE_FOR_PROOF).with_nodes(self.max_nodes)
        fallback = None
        if budget.stops:
            # A stop signal comes with no warning, so a move is chosen beforehand. That
            # search has its own generator, so that it can't change the proved move.
            fallback = AlphaBeta(turn._replace(rng=Random(0))).run(_FALLBACK_DEPTH)
        solver = Solver(game, proof)
        try:
            solution = solver.solve(turn.state)
        except OutOfTimeError:
            free_later_if_stopped(solver, budget)
            if fallback and budget.is_out_of_time():
                return fallback
            return AlphaBeta(turn).run(DEFAULT_DEPTH)
        score = WIN * Outcome(solution.winner).value(game.current_player(turn.state))
        line = [turn.rng.choice(solution.best_moves)]
        # The solver's table makes the rest of the line cheap, and a part of it will do.
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            state = game.apply_move(turn.state, line[0])
            while not game.outcome(state):
                line.append(solver.solve(state).best_moves[0])
                state = game.apply_move(state, line[-1])
        return SearchResult(line[0], score, tuple(line), solution.plies, proof.spent)
