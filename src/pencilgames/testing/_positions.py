"""Counting and generating the positions of a game."""

import itertools
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pencilgames._core.checks import check_count
from pencilgames._core.errors import missing_extra
from pencilgames._core.playouts import Position, random_game
from pencilgames._core.protocol import Game, S
from pencilgames.records import Record

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# About one random Pigpen position in 2,500 is a forced pass.
_MANY = 30_000
_ENOUGH_TO_SEE_USUAL_MOVES = 1000


def perft(game: Game[S], depth: int, *, start: S | None = None) -> int:
    """Count the sequences of exactly `depth` moves. A finished game is not extended.

    Args:
        game: The rules.
        depth: How many moves each sequence has.
        start: The state to count from, if not the usual one.

    Returns:
        The count, which chess programmers call perft and use to compare rules.

    Raises:
        ArgumentError: The depth is negative.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.testing import perft
        >>> perft(TicTacToe(), 3)
        504
    """
    check_count("depth", depth, least=0)
    if depth == 0:
        return 1
    total = 0
    pending = [(game.initial_state() if start is None else start, depth)]
    while pending:
        state, left = pending.pop()
        moves = game.legal_moves(state)
        if left == 1:
            total += len(moves)
        else:
            pending += [(game.apply_move(state, move), left - 1) for move in moves]
    return total


def many_positions(game: Game[S], rng: random.Random) -> Iterator[Position[S]]:
    """Yield the positions of random games, until rare ones are likely to be met."""
    games = (random_game(game, rng) for _ in itertools.count())
    return itertools.islice(itertools.chain.from_iterable(games), _MANY)


def states(game: Game[S]) -> "SearchStrategy[S]":
    """Make a Hypothesis strategy of reachable states, finished ones included.

    It shrinks towards short games, and towards the first of the legal moves.

    Args:
        game: The rules.

    Returns:
        The strategy.

    Raises:
        ImportError: Hypothesis is not installed.

    Examples:
        >>> from hypothesis import find
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.testing import states
        >>> game = TicTacToe()
        >>> finished = find(states(game), lambda state: not game.legal_moves(state))
        >>> game.outcome(finished) is None
        False
    """
    return _records(game, "states", []).map(lambda record: record.state)


def records(game: Game[S]) -> "SearchStrategy[Record[S]]":
    """Make a Hypothesis strategy of games from the start, finished or not.

    Chance seldom leads to a forced pass, so some games start with a line that does.

    Args:
        game: The rules.

    Returns:
        The strategy. It shrinks as `states` does.

    Raises:
        ImportError: Hypothesis is not installed.

    Examples:
        >>> from hypothesis import find
        >>> from pencilgames import Pigpen
        >>> from pencilgames.testing import records
        >>> find(records(Pigpen()), lambda record: "--" in record.moves).moves[-1]
        '--'
    """
    return _records(game, "records", _lines_to_passes(game))


def _records(
    game: Game[S], feature: str, openings: list[tuple[str, ...]]
) -> "SearchStrategy[Record[S]]":
    try:
        from hypothesis import strategies as st
    except ImportError as error:
        raise missing_extra(f"testing.{feature}", "hypothesis") from error

    rng = random.Random(0)
    typical = max(len(list(random_game(game, rng))) for _ in range(5))

    @st.composite
    def played(draw: st.DrawFn) -> Record[S]:
        record = Record(game)
        if openings and draw(st.integers(0, 4)) == 4:
            record = Record(game, draw(st.sampled_from(openings)))
        # Past the typical length a game goes on by coin toss, so none is out of reach.
        plies = draw(st.integers(0, typical))
        while moves := game.legal_moves(record.state):
            is_enough = len(record.moves) >= plies
            if is_enough and (plies < typical or not draw(st.booleans())):
                break
            # A pass that is always legal comes last, so the last move gets more turns.
            at = draw(st.integers(0, len(moves) - 1 + len(moves) // 10))
            record = record.apply_move(moves[min(at, len(moves) - 1)])
        return record

    return played()


def _lines_to_passes(game: Game[S]) -> list[tuple[str, ...]]:
    """Find sequences of moves that end in a forced pass.

    The protocol doesn't say which move is a pass, so any move that is only seen when it
    is the only legal move is taken for one.
    """
    forced = []
    offered = set[str]()
    for number, (moves, state) in enumerate(many_positions(game, random.Random(0))):
        legal = game.legal_moves(state)
        if len(legal) == 1:
            forced.append((*moves, legal[0]))
        elif number < _ENOUGH_TO_SEE_USUAL_MOVES:
            offered.update(legal)
    return sorted({line for line in forced if line[-1] not in offered})
