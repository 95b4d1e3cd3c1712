"""Rebuild the data that ships with the games, from a seed.

The kinds are built in this order, because the search uses the values. The search runs
on a budget of nodes, never of time, so the results don't depend on the machine's speed.
"""

import argparse
import gzip
import json
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from build_exam import build_exam
from prove import VARIANTS, game_of

import pencilgames as pg
from pencilgames._core.clock import Budget, SearchLimitError
from pencilgames._core.knowledge import knowledge_of
from pencilgames.analysis._openings import find_openings
from pencilgames.solver._searches import new_search

SOURCE = Path(__file__).resolve().parents[1] / "src"
KINDS = ("values", "book", "exam", "openings")
GAMES: list[Any] = [
    *map(game_of, VARIANTS),
    pg.OXLayers(),
    pg.OXLayers(first_move_sends=False),
    pg.TicTacToe(),
]
# A win that takes no more nodes than this is proved at the board. That is about a
# quarter of the time that ExpertBot(seconds=0.2) gives to proving.
NODES_AT_THE_BOARD = {"pigpen": 1500, "ox-layers": 15_000}


def build_book(game: Any, nodes_at_the_board: int) -> Any:
    """Return X's winning move and the book after each reply, like a proof cut short."""
    search = new_search(game, Budget())

    def book_from(state: Any) -> Any:
        try:
            winner, move = new_search(game, Budget(nodes_at_the_board)).decide(state)
            entry = None
        except SearchLimitError:
            winner, move = search.decide(state)
            after = game.apply_move(state, move)
            later = {
                reply: game.apply_move(after, reply)
                for reply in game.legal_moves(after)
            }
            books = {
                r: book_from(each)
                for r, each in later.items()
                if not game.outcome(each)
            }
            entry = [move, {reply: book for reply, book in books.items() if book}]
        if winner != "X":
            raise ValueError(f"X does not win from {state!r}")
        return entry

    return book_from(game.initial_state())


def build(kind: str, game: Any, seed: int) -> str:
    began, knowledge = time.perf_counter(), knowledge_of(game)
    name = knowledge.variant
    if kind == "values":
        from fit_values import fit_values

        name = game.options["lexicon"]
        data: Any = fit_values(name, seed)
    elif kind == "book":
        data = build_book(game, NODES_AT_THE_BOARD[game.name])
    elif kind == "exam":
        data = build_exam(game, seed)
    else:
        data = find_openings(game, 120, seed, Budget())
    path = SOURCE / knowledge.package.replace(".", "/") / f"data/{name}.{kind}.json.gz"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(
        gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)
    )
    seconds = time.perf_counter() - began
    return f"{path.name}: {path.stat().st_size:,} bytes, {seconds:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=f"some of {', '.join(KINDS)}")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not set(args.kinds) <= set(KINDS):
        parser.error(f"the kinds are {', '.join(KINDS)}")
    for kind in args.kinds or KINDS:
        games = {"values": GAMES[0:4:2], "book": GAMES[:-1]}.get(kind, GAMES)
        with ProcessPoolExecutor() as pool:
            for line in pool.map(
                build, [kind] * len(games), games, [args.seed] * len(games)
            ):
                print(line, flush=True)


if __name__ == "__main__":
    main()
