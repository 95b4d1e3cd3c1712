"""Solve a position: who wins after each move, and how soon."""

import contextlib
import textwrap
from typing import Any

from pencilgames._core.protocol import Outcome
from pencilgames._core.search import Budget
from pencilgames._core.text import printable
from pencilgames.cli import _games
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._report import report
from pencilgames.records import Record
from pencilgames.records._replay import state_diagram
from pencilgames.solver import SearchLimitError, Solution, analyze, decide
from pencilgames.solver._answers import new_search, winner_from
from pencilgames.solver._general import DEFAULT_MAX_NODES

EPILOG = """\
examples:
  pencilgames analyze ox-layers T5 M1
  pencilgames analyze tictactoe --position 'X.O...... X'"""


def add_arguments(parser: Parser) -> None:
    _games.add_game(parser)
    add = parser.add_argument
    add("moves", metavar="MOVE", nargs="*", help="moves to play first")
    purpose = "give up after trying this many moves (default: %(default)s)"
    add("--max-nodes", type=int, metavar="N", default=DEFAULT_MAX_NODES, help=purpose)
    _games.add_game_options(parser)


def run(args: Arguments) -> None:
    record = _games.read_record(args.game, args)
    if record.outcome:
        print(f"{report(record)}\nThe game is over, so there is nothing to analyze.")
        return
    print(state_diagram(record.game, record.state), flush=True)
    mover = record.game.current_player(record.state)
    try:
        solutions = analyze(record.game, record.state, max_nodes=args.max_nodes)
    except SearchLimitError:
        _print_winners(record, args.max_nodes)
        return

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
        print(printable(f"{verdict}: {' '.join(moves)}"))


def _print_winners(record: Record[Any], max_nodes: int) -> None:
    """Say who wins after each move, where it is too hard to say how soon."""
    game, state = record.game, record.state
    mover, best = game.current_player(state), decide(game, state, max_nodes=max_nodes)
    search, winners = new_search(game, Budget(max_nodes)), {best.move: best.winner}
    legal = game.legal_moves(state)
    with contextlib.suppress(SearchLimitError):
        for move in legal:
            if best.winner == mover.opponent:
                winners[move] = best.winner
            elif move not in winners:
                winners[move] = winner_from(game, game.apply_move(state, move), search)
    print(f"\nWith best play after each of {mover}'s moves, best first:")
    groups = {}
    for winner in (mover, None, mover.opponent):
        verdict = f"{winner} wins" if winner else "Draw"
        groups[verdict] = [move for move in legal if winners.get(move, "") == winner]
    groups["Not decided within --max-nodes"] = [m for m in legal if m not in winners]
    for verdict, moves in groups.items():
        if moves:
            line = printable(f"{verdict}: {' '.join(moves)}")
            print(textwrap.fill(line, 79, subsequent_indent="  "))
