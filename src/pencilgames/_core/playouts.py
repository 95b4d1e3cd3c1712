"""Playing a game on from a position, by chance or by any other choice of moves."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from pencilgames._core.protocol import Game, S

# A state, after the moves that reach it.
Position: TypeAlias = tuple[tuple[str, ...], S]
_MOST_PLIES = 2000


def play_out(
    game: Game[S], state: S, choose: Callable[[Sequence[str]], str], plies: int
) -> Iterator[Position[S]]:
    """Yield this position and each later one, for up to so many plies."""
    moves: tuple[str, ...] = ()
    yield moves, state
    while len(moves) < plies and (legal := game.legal_moves(state)):
        moves += (choose(legal),)
        yield moves, (state := game.apply_move(state, moves[-1]))


def random_game(game: Game[S], rng: Random) -> Iterator[Position[S]]:
    return play_out(game, game.initial_state(), rng.choice, _MOST_PLIES)
