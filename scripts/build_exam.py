"""Choose the solved positions of an exam, from the opening to the end of the game."""

import contextlib
from collections.abc import Sequence
from random import Random
from typing import Any

from pencilgames._core.clock import Budget, SearchLimitError
from pencilgames._core.knowledge import SolvedLine
from pencilgames._core.playouts import random_game
from pencilgames.analysis._exam import right_answer
from pencilgames.solver._searches import new_search

POSITIONS = 250
LAST_EARLY_PLY = 6
AT_EACH_EARLY_PLY = 15
# Before ply 3, a Pigpen position takes too long to solve for every move.
FIRST_PLY = {"pigpen": 3}
NODES_FOR_A_POSITION = 1_000_000
# Short words leave Pigpen far harder to solve. So on the way to a position at these
# plies, each move is the longest of so many, and the position has few enough moves.
MOVES_TO_PICK_FROM = {3: 10, 4: 5, 5: 2}
MOST_MOVES = 100


def build_exam(game: Any, seed: int) -> list[SolvedLine]:
    rng, budget, seen = Random(f"{seed} exam"), Budget(), set()
    search, lines = new_search(game, budget), []

    def try_position(moves: Sequence[str], state: Any) -> None:
        if state not in seen and 1 < len(game.legal_moves(state)) <= MOST_MOVES:
            seen.add(state)
            budget.max_nodes = budget.spent + NODES_FOR_A_POSITION
            with contextlib.suppress(SearchLimitError):
                if answer := right_answer(game, state, search):
                    lines.append(SolvedLine(tuple(moves), *answer))

    for ply in range(FIRST_PLY.get(game.name, 0), LAST_EARLY_PLY + 1):
        wanted = len(lines) + AT_EACH_EARLY_PLY
        # The first plies of a small game have fewer positions than that.
        for _ in range(100 * AT_EACH_EARLY_PLY):
            if len(lines) < wanted:
                try_position(*opening(game, ply, rng))
    # Tic-tac-toe has few late positions, so any ply fills its exam up.
    first_late = 0 if game.name == "tictactoe" else LAST_EARLY_PLY + 1
    while len(lines) < POSITIONS:
        *positions, _ = random_game(game, rng)
        if len(positions) > first_late:
            try_position(*positions[rng.randrange(first_late, len(positions))])
    rng.shuffle(lines)  # Any first part of the exam then has every stage in it.
    return lines


def opening(game: Any, plies: int, rng: Random) -> tuple[list[str], Any]:
    moves, state = [], game.initial_state()
    while len(moves) < plies and (legal := game.legal_moves(state)):
        choices = rng.choices(legal, k=MOVES_TO_PICK_FROM.get(plies, 1))
        moves.append(max(choices, key=len))
        state = game.apply_move(state, moves[-1])
    return moves, state
