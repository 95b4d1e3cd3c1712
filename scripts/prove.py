"""Prove, from nothing, that X wins Pigpen, and write the proof out.

A proof is X's word, and then the proof after each of O's replies: `[word, {reply:
proof}]`. It is `null` where the game is over, or where counting grids shows that X
wins. The search uses the fitted evaluation to choose what to try first, but no book.
"""

import argparse
import gzip
import json
import sys
import time
from pathlib import Path
from typing import Any

import pencilgames as pg
from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.prover import NO_MOVE
from pencilgames.pigpen._search.tree import Node
from pencilgames.solver._searches import new_search

VARIANTS = [f"{a}-{b}" for a in ("standard", "common") for b in ("basic", "advanced")]


class Progress(Budget):
    """A budget with no limit, which reports what it has spent."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._began, self._reports = name, time.perf_counter(), 1

    def spend(self, nodes: int) -> None:
        self.spent += nodes
        if self.spent > 1_000_000 * self._reports:
            self._reports += 1
            self.report("searching")

    def report(self, stage: str) -> None:
        seconds = time.perf_counter() - self._began
        print(
            f"{self._name}: {stage}, {self.spent:,} nodes, {seconds:.0f} s", flush=True
        )


def game_of(variant: str) -> pg.Pigpen:
    lexicon, scoring = variant.split("-")
    return pg.make_game("pigpen", lexicon=lexicon, scoring=scoring)  # type: ignore[return-value]


def prove(game: pg.Pigpen, budget: Budget) -> Any:
    search: Any = new_search(game, budget)
    tree, prover = search.tree, search.prover

    def proof_from(node: Node, words: int) -> Any:
        """Here X is to move, and can win."""
        if tree.bounds(node)[0] > 0:
            return None
        low, _, move = prover.proved.get(node, (0, 0, NO_MOVE))
        move = move if low == 1 else prover.move_that_reaches(node, words, 1)
        if move is None:
            return None
        if move == NO_MOVE:
            raise ValueError("X does not win this game")
        after = tree.play(node, move)
        replies = {}
        if tree.bounds(after)[1] >= 0:
            for _, reply, later, answers in tree.options(
                after, tree.words(after), 1000
            ):
                replies[tree.moves[reply]] = proof_from(later, answers)
        return [tree.moves[move], replies]

    start = tree.node_of(game.initial_state())
    return proof_from(start, tree.words(start))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("path", type=Path, help="where to write the proof")
    args = parser.parse_args()
    game, progress = game_of(args.variant), Progress(args.variant)
    proof = prove(game, progress)
    args.path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"options": game.options, "proof": proof}, separators=(",", ":"))
    args.path.write_bytes(gzip.compress(text.encode(), 3, mtime=0))
    progress.report(f"X wins with {proof[0]}")
    if sys.platform == "linux":
        peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
        print(f"{args.variant}: {int(peak) >> 10} MiB at most")


if __name__ == "__main__":
    main()
