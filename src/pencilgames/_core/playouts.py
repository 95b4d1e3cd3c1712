"""Playing a game on from a position, by chance or by any other choice of moves."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from pencilgames._core.protocol import Game, S

# The moves that were played, and the state that they lead to.
Position: TypeAlias = tuple[tuple[str, ...], S]
# A random game that lasts longer than this is taken never to end.
LONGEST_RANDOM_GAME = 2000


def play_out(
    game: Game[S], state: S, choose: Callable[[Sequence[str]], str], plies: int
) -> Iterator[Position[S]]:
    """Play on from a state with the moves that `choose` picks, for up to `plies`.

    It yields the first state and each later one, with the moves that lead to it.
    """
    moves: tuple[str, ...] = ()
    yield moves, state
    while len(moves) < plies:
        legal = game.legal_moves(state)
        if not legal:
            return
        move = choose(legal)
        moves += (move,)
        state = game.apply_move(state, move)
        yield moves, state


def random_game(game: Game[S], rng: Random) -> Iterator[Position[S]]:
    return play_out(game, game.initial_state(), rng.choice, LONGEST_RANDOM_GAME)
