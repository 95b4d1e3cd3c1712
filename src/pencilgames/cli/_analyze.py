"""Solve a position exactly: who wins after each move, and how soon."""

import argparse

from pencilgames._core.protocol import Outcome
from pencilgames.cli import _arguments
from pencilgames.cli._report import report
from pencilgames.solver import Solution, analyze
from pencilgames.solver._solve import DEFAULT_MAX_NODES

EPILOG = """\
examples:
  pencilgames analyze ox-layers T5 M1
  pencilgames analyze tictactoe --position 'X.O...... X'"""


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    add = parser.add_argument
    add("moves", metavar="MOVE", nargs="*", help="moves to play first")
    purpose = "give up after trying this many moves (default: %(default)s)"
    add("--max-nodes", type=int, metavar="N", default=DEFAULT_MAX_NODES, help=purpose)
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    record = _arguments.read_record(args)
    if record.outcome:
        print(f"{report(record)}\nThe game is over, so there is nothing to analyze.")
        return
    print(record.state, flush=True)
    mover = record.game.current_player(record.state)
    solutions = analyze(record.game, record.state, max_nodes=args.max_nodes)

    def merit(solution: Solution) -> tuple[int, int]:
        value = Outcome(solution.winner).value(mover)
        return value, -value * solution.plies

    ranked = sorted(solutions, key=lambda move: merit(solutions[move]), reverse=True)
    by_verdict: dict[str, list[str]] = {}
    for move in ranked:
        winner, plies = solutions[move].winner, solutions[move].plies + 1
        verdict = f"{winner} wins in {plies} {'ply' if plies == 1 else 'plies'}"
        by_verdict.setdefault(verdict if winner else "Draw", []).append(move)
    print(f"\nWith best play after each of {mover}'s moves, best first:")
    for verdict, moves in by_verdict.items():
        print(f"{verdict}: {' '.join(moves)}")
