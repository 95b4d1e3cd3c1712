"""Evaluations that are a sum over the mini-grids."""

import numbers
from collections.abc import Callable
from itertools import compress
from typing import Any

from pencilgames._core.checks import check_is_callable
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import X
from pencilgames._system.shared_by_copies import SharedByCopies
from pencilgames.pigpen._board import PASS
from pencilgames.pigpen._notation import write_grid
from pencilgames.pigpen._rules import (
    State,
    board_and_route,
    legal_moves,
    rules_of,
    spell,
)
from pencilgames.pigpen._word_lanes import BIAS, MOST_WORTH, UNITS, WordLanes
from pencilgames.pigpen._word_sets import Moves, WordIndex, flags, members


class GridEvaluation:
    """An evaluation that adds up what each of the nine mini-grids is worth.

    Give it to `AlphaBetaBot` as `evaluate`. The bot then scores all the words of a
    position at once, and searches several times as fast as with a plain function.

    Args:
        worth: Gives what one mini-grid is worth to X, from -1,000 to 1,000. The grid
            is nine of `.XO`, as in `State.grids`. Each answer is rounded to 1/4,096
            and remembered, so it must depend on the grid alone.

    Raises:
        ArgumentError: `worth` is not a function.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import GridEvaluation
        >>> marks = GridEvaluation(lambda grid: grid.count("X") - grid.count("O"))
        >>> game = Pigpen()
        >>> marks(game.apply_move(game.initial_state(), "BEIGE"))
        -5.0
        >>> marks.of_moves(game.initial_state())["BEIGE"]
        5.0
    """

    def __init__(self, worth: Callable[[str], float]) -> None:
        check_is_callable("worth", worth)
        self._units = _Units(worth)

    def __repr__(self) -> str:
        return f"GridEvaluation({getattr(self._units.worth, '__name__', '...')})"

    def __call__(self, state: State) -> float:
        """Evaluate a position.

        Args:
            state: The position.

        Returns:
            The sum over the nine grids, negated if O is to move.

        Raises:
            ArgumentError: `worth` gave something other than a number in its range, or
                the state belongs to another game.
        """
        board, _ = board_and_route(state)
        total = sum(map(self._units.__getitem__, board))
        return (total if state.turn is X else -total) / UNITS

    def of_moves(self, state: State) -> dict[str, float]:
        """Score every legal move, without making the states that they lead to.

        Args:
            state: The position.

        Returns:
            For each legal move, exactly `-evaluation(the state after it)`.

        Raises:
            ArgumentError: As for calling the evaluation.
        """
        legal = legal_moves(state)
        now = self(state)
        if not isinstance(legal, Moves):  # The game is over, or the mover must pass.
            return dict.fromkeys(legal, now)
        index = rules_of(state).index
        board, route = board_and_route(state)
        grids = [board[grid_index] for grid_index in route]

        # Score every move at once. That is right for all but a lap and the pass.
        lanes = self._units.lanes_for(index)
        biased_gains = lanes.unpacked(lanes.gains(grids, state.turn))
        is_legal = flags(legal.bits)
        start = now - BIAS / UNITS
        values = [start + gain / UNITS for gain in compress(biased_gains, is_legal)]
        scores = dict(zip(compress(index.moves, is_legal), values))

        units_of = self._units.__getitem__
        sign = 1 if state.turn is X else -1
        lapping = legal.bits & index.longer_than[len(route)]
        for number in members(lapping):
            word = index.moves[number]
            _, after, _ = spell(board, route, state.turn, word)
            scores[word] = sign * sum(map(units_of, after)) / UNITS
        if PASS in scores:
            scores[PASS] = now
        return scores


def worths_of(evaluation: GridEvaluation) -> "_Units":
    """Return an evaluation's cache of what each mini-grid is worth."""
    return evaluation._units


class _Units(SharedByCopies, dict[int, int]):
    """A cache from each mini-grid to its worth to X, in whole units.

    It asks the user's function on first use. The copies of an evaluation share a cache.
    """

    def __init__(self, worth: Callable[[str], float]) -> None:
        super().__init__(worth)
        self.worth = worth
        self._lanes: WordLanes | None = None

    def __missing__(self, grid: int) -> int:
        value: Any = self.worth(write_grid(grid))
        is_number = isinstance(value, numbers.Real)
        if not (is_number and abs(value) <= MOST_WORTH):
            raise ArgumentError(
                f"worth must give a number from -{MOST_WORTH:,} to {MOST_WORTH:,}, "
                f"but gave {quote(value)} for the grid {write_grid(grid)!r}"
            )
        self[grid] = round(float(value) * UNITS)
        return self[grid]

    def lanes_for(self, index: WordIndex) -> WordLanes:
        """Return the `WordLanes` that score a lexicon's words by these worths.

        Only the latest lexicon's are cached.
        """
        lanes = self._lanes
        # Testing identity first nearly always saves comparing every word.
        if lanes and (lanes.moves is index.moves or lanes.moves == index.moves):
            return lanes
        lanes = WordLanes(self.__getitem__, index)
        self._lanes = lanes
        return lanes
