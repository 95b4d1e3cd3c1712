"""Choose the solved positions of an exam, from the opening to the end of the game."""

import contextlib
from collections.abc import Sequence
from random import Random
from typing import Any

from pencilgames._core.clock import Budget, SearchLimitError
from pencilgames._core.knowledge import SolvedLine
from pencilgames._core.playouts import Position, play_out, random_game
from pencilgames.analysis._solved_positions import solved_line
from pencilgames.solver._searches import new_search

POSITIONS = 250
LAST_EARLY_PLY = 6
AT_EACH_EARLY_PLY = 15
# The first plies of a small game have fewer positions than that, so the tries must end.
TRIES_AT_EACH_EARLY_PLY = 100 * AT_EACH_EARLY_PLY
# Before ply 3, a Pigpen position takes too long to solve for every move.
FIRST_PLY = {"pigpen": 3}
NODES_FOR_A_POSITION = 1_000_000
# Short words leave Pigpen far harder to solve. So on the way to a position at these
# plies, each move is the longest of so many, and the position has few enough moves.
MOVES_TO_PICK_FROM = {3: 10, 4: 5, 5: 2}
MOST_MOVES = 100


def build_exam(game: Any, seed: int) -> list[SolvedLine]:
    """Return the positions of a game's exam, with their answers, in a random order."""
    rng = Random(f"{seed} exam")
    # One search serves every position, so that it keeps what it has proved.
    budget = Budget()
    search = new_search(game, budget)
    seen = set()
    lines: list[SolvedLine] = []

    def try_position(moves: tuple[str, ...], state: Any) -> None:
        """Add a position to the exam, if it is new, solvable and a fair question."""
        if state in seen or not 1 < len(game.legal_moves(state)) <= MOST_MOVES:
            return
        seen.add(state)
        budget.max_nodes = budget.spent + NODES_FOR_A_POSITION
        with contextlib.suppress(SearchLimitError):
            if line := solved_line(game, moves, state, search):
                lines.append(line)

    for ply in range(FIRST_PLY.get(game.name, 0), LAST_EARLY_PLY + 1):
        wanted = len(lines) + AT_EACH_EARLY_PLY
        for _ in range(TRIES_AT_EACH_EARLY_PLY):
            if len(lines) >= wanted:
                break
            moves, state = opening(game, ply, rng)
            try_position(moves, state)
    # Tic-tac-toe has few late positions, so any ply fills its exam up.
    first_late = 0 if game.name == "tictactoe" else LAST_EARLY_PLY + 1
    while len(lines) < POSITIONS:
        unfinished = list(random_game(game, rng))[:-1]
        if len(unfinished) > first_late:
            moves, state = unfinished[rng.randrange(first_late, len(unfinished))]
            try_position(moves, state)
    rng.shuffle(lines)  # Any first part of the exam then has every stage in it.
    return lines


def opening(game: Any, plies: int, rng: Random) -> Position[Any]:
    """Play a random opening that favours long moves, and return its moves and state."""

    def choose(legal: Sequence[str]) -> str:
        return max(rng.choices(legal, k=MOVES_TO_PICK_FROM.get(plies, 1)), key=len)

    return list(play_out(game, game.initial_state(), choose, plies))[-1]
