"""Check a proof that X wins Pigpen, using nothing but the public rules."""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.lines import winning_lines

LINES = winning_lines((3, 3), 3)


def x_is_out_of_reach(game: pg.Pigpen, state: pigpen.State) -> bool:
    """Whether X stays ahead even if O wins every grid where O has an open line."""
    x, _ = pigpen.scores(state)
    could_be_os = [
        state.owner(number) != "X"
        and any(all(grid[cell] != "X" for cell in line) for line in LINES)
        for number, grid in enumerate(state.grids, 1)
    ]
    o = sum(could_be_os)
    if game.scoring == "advanced":
        lines = sum(all(could_be_os[space] for space in line) for line in LINES)
        o += 3 * lines + (2 if lines and state.first_line != "X" else 0)
    return x > o


def check(game: pg.Pigpen, state: pigpen.State, proof: Any) -> int:
    """Return how many positions were checked, or raise an error."""
    replies = {}
    if proof is not None:
        if state.turn != "X":
            raise ValueError(f"the proof moves for O at {state!r}")
        word, replies = proof
        state = game.apply_move(state, word)
    if replies:
        if not game.legal_moves(state):
            raise ValueError(f"the proof goes on after the end at {state!r}")
        return 1 + sum(
            check(game, game.apply_move(state, reply), replies[reply])
            for reply in game.legal_moves(state)
        )
    outcome = game.outcome(state)
    if not (outcome.winner == "X" if outcome else x_is_out_of_reach(game, state)):
        raise ValueError(f"the proof stops, but X has not won, at {state!r}")
    return 1


if __name__ == "__main__":
    stored = json.loads(gzip.decompress(Path(sys.argv[1]).read_bytes()))
    pigpen_game = pg.Pigpen(**stored["options"])
    count = check(pigpen_game, pigpen_game.initial_state(), stored["proof"])
    print(f"X wins with {stored['proof'][0]}: {count:,} positions checked")
