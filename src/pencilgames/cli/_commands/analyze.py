"""Solve a position: who wins after each move, and how soon."""

import contextlib
import itertools
import sys
import textwrap

from pencilgames._core.clock import Budget
from pencilgames._core.protocol import Game, Outcome, S
from pencilgames._text.display import printable
from pencilgames.cli._inputs import game_options
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import report
from pencilgames.records._replay import state_diagram
from pencilgames.solver import SearchLimitError, analyze, decide
from pencilgames.solver._general import DEFAULT_MAX_NODES
from pencilgames.solver._searches import new_search, winner_from

EPILOG = """\
examples:
  pencilgames analyze ox-layers T5 M1
  pencilgames analyze tictactoe --position 'X.O...... X'"""


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser)
    parser.add("moves MOVE", "moves to play first", nargs="*")
    purpose = "give up after trying this many moves (default: %(default)s)"
    parser.add("--max-nodes N", purpose, type=int, default=DEFAULT_MAX_NODES)
    game_options.add_game_options(parser)


def run(args: Arguments) -> None:
    record = game_options.read_record(args.game, args)
    if record.outcome:
        print(f"{report(record)}\nThe game is over, so there is nothing to analyze.")
        return
    game, state = record.game, record.state
    print(state_diagram(game, state), flush=True)
    try:
        verdicts, width = _how_soon(game, state, args.max_nodes), sys.maxsize
    except SearchLimitError:
        verdicts, width = _who_wins(game, state, args.max_nodes), 79
    mover = game.current_player(state)
    print(f"\nWith best play after each of {mover}'s moves, best first:")
    for verdict, moves in itertools.groupby(verdicts, verdicts.get):
        line = printable(f"{verdict}: {' '.join(moves)}")
        print(textwrap.fill(line, width, subsequent_indent="  "))


def _how_soon(game: Game[S], state: S, max_nodes: int) -> dict[str, str]:
    """The verdict on each move, with the best first."""
    solutions = analyze(game, state, max_nodes=max_nodes)

    def merit(move: str) -> tuple[int, int]:
        value = Outcome(solutions[move].winner).value(game.current_player(state))
        return value, -value * solutions[move].plies

    verdicts = {}
    for move in sorted(solutions, key=merit, reverse=True):
        winner, plies = solutions[move].winner, solutions[move].plies + 1
        soon = f"{plies} {'ply' if plies == 1 else 'plies'}"
        verdicts[move] = f"{winner} wins in {soon}" if winner else "Draw"
    return verdicts


def _who_wins(game: Game[S], state: S, max_nodes: int) -> dict[str, str]:
    """The same where it is too hard to say how soon."""
    mover, best = game.current_player(state), decide(game, state, max_nodes=max_nodes)
    search, winners = new_search(game, Budget(max_nodes)), {best.move: best.winner}
    legal = game.legal_moves(state)
    with contextlib.suppress(SearchLimitError):
        for move in legal:
            if best.winner == mover.opponent:
                winners[move] = best.winner
            elif move not in winners:
                winners[move] = winner_from(game, game.apply_move(state, move), search)
    verdicts = {
        move: f"{winner} wins" if winner else "Draw"
        for winner in (mover, None, mover.opponent)
        for move in legal
        if winners.get(move, "") == winner
    }
    undecided = [move for move in legal if move not in winners]
    return verdicts | dict.fromkeys(undecided, "Not decided within --max-nodes")
