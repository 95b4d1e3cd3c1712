"""Solve a position: who wins after each move, and how soon."""

import contextlib
import itertools
import sys
import textwrap

from pencilgames._core.clock import Budget
from pencilgames._core.protocol import Game, Outcome, S
from pencilgames._text.display import printable
from pencilgames.cli import _flags
from pencilgames.cli._inputs import from_arguments
from pencilgames.cli._inputs.games import setup_at
from pencilgames.cli._inputs.moves import read_typed_moves
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import report
from pencilgames.cli._terminal import TEXT_WIDTH
from pencilgames.records._replay import state_diagram
from pencilgames.solver import SearchLimitError, analyze, decide
from pencilgames.solver._general import DEFAULT_MAX_NODES
from pencilgames.solver._searches import new_search, winner_from

EPILOG = """\
examples:
  pencilgames analyze ox-layers T5 M1
  pencilgames analyze tictactoe --position 'X.O...... X'"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser)
    parser.add("moves MOVE", "moves to play first", nargs="*")
    purpose = "give up after trying this many moves (default: %(default)s)"
    parser.add("--max-nodes N", purpose, type=int, default=DEFAULT_MAX_NODES)
    _flags.add_game_options(parser)


def run(args: Arguments) -> None:
    game = from_arguments.read_game(args, args.game)
    record = read_typed_moves(args.moves, setup_at(game, args.position))
    if record.outcome:
        print(f"{report(record)}\nThe game is over, so there is nothing to analyze.")
    else:
        _print_analysis(game, record.state, args.max_nodes)


def _print_analysis(game: Game[S], state: S, max_nodes: int) -> None:
    """Print a position, and its legal moves grouped by their verdicts."""
    print(state_diagram(game, state), flush=True)
    try:
        verdicts = _verdicts_with_plies(game, state, max_nodes)
        width = sys.maxsize  # These lines are not wrapped.
    except SearchLimitError:
        verdicts = _verdicts_without_plies(game, state, max_nodes)
        width = TEXT_WIDTH
    mover = game.current_player(state)
    print(f"\nWith best play after each of {mover}'s moves, best first:")
    for verdict, moves in itertools.groupby(verdicts, key=verdicts.get):
        line = printable(f"{verdict}: {' '.join(moves)}")
        print(textwrap.fill(line, width, subsequent_indent="  "))


def _verdicts_with_plies(game: Game[S], state: S, max_nodes: int) -> dict[str, str]:
    """Map each legal move, best first, to a verdict such as "X wins in 3 plies"."""
    solutions = analyze(game, state, max_nodes=max_nodes)
    mover = game.current_player(state)

    def merit(move: str) -> tuple[int, int]:
        value = Outcome(solutions[move].winner).value(mover)
        # A quick win is better than a slow one, and a slow loss than a quick one.
        return value, -value * solutions[move].plies

    verdicts = {}
    for move in sorted(solutions, key=merit, reverse=True):
        winner = solutions[move].winner
        plies = solutions[move].plies + 1  # The move itself counts too.
        unit = "ply" if plies == 1 else "plies"
        verdicts[move] = f"{winner} wins in {plies} {unit}" if winner else "Draw"
    return verdicts


def _verdicts_without_plies(game: Game[S], state: S, max_nodes: int) -> dict[str, str]:
    """Map each legal move, best first, to a verdict such as "X wins".

    This takes less search than saying how soon. Moves left undecided come last.
    """
    mover = game.current_player(state)
    best = decide(game, state, max_nodes=max_nodes)
    search = new_search(game, Budget(max_nodes))
    legal = game.legal_moves(state)
    winners = {best.move: best.winner}
    with contextlib.suppress(SearchLimitError):
        for move in legal:
            if best.winner == mover.opponent:  # If the best move loses, they all do.
                winners[move] = best.winner
            elif move not in winners:
                winners[move] = winner_from(game, game.apply_move(state, move), search)

    verdicts = {}
    for winner in (mover, None, mover.opponent):
        for move in legal:
            if move in winners and winners[move] == winner:
                verdicts[move] = f"{winner} wins" if winner else "Draw"
    for move in legal:
        verdicts.setdefault(move, "Not decided within --max-nodes")
    return verdicts
