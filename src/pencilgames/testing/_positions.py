"""Counting and generating the positions of a game."""

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pencilgames._core.checks import check_count
from pencilgames._core.errors import missing_extra
from pencilgames._core.protocol import Game, S

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

MAX_PLIES = 2000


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


def random_game(
    game: Game[S], rng: random.Random
) -> Iterator[tuple[tuple[str, ...], S]]:
    """Yield each state of a random game, with the moves that reach it."""
    state = game.initial_state()
    moves: tuple[str, ...] = ()
    yield moves, state
    while len(moves) < MAX_PLIES and (legal := game.legal_moves(state)):
        moves += (rng.choice(legal),)
        state = game.apply_move(state, moves[-1])
        yield moves, state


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
    try:
        from hypothesis import strategies as st
    except ImportError as error:
        raise missing_extra("testing.states", "hypothesis") from error

    rng = random.Random(0)
    typical = max(len(list(random_game(game, rng))) for _ in range(5))

    @st.composite
    def reachable(draw: st.DrawFn) -> S:
        state = game.initial_state()
        # Past the typical length a game goes on by coin toss, so none is out of reach.
        plies = draw(st.integers(0, typical))
        played = 0
        while moves := game.legal_moves(state):
            if played >= plies and (plies < typical or not draw(st.booleans())):
                break
            state = game.apply_move(state, moves[draw(st.integers(0, len(moves) - 1))])
            played += 1
        return state

    return reachable()
