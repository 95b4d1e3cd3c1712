"""Finding solved positions in which the choice of move matters."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pencilgames._core.budget import Budget, SearchLimitError
from pencilgames._core.knowledge import Search
from pencilgames._core.protocol import Game, S
from pencilgames.solver._decide import new_search, winner_from

_FROM_ONE_GAME = 2
# A small game runs out of positions, which shows as this many games with none new.
_MOST_BARREN_GAMES = 100
_LONGEST_GAME = 2000


class Question(NamedTuple):
    """The moves that reach a position, its winner, and the moves that keep that."""

    moves: tuple[str, ...]
    winner: str | None
    right_moves: tuple[str, ...]


def find_questions(
    game: Game[S], count: int, seed: object, max_nodes: int
) -> list[Question]:
    """Take the earliest positions that the budget can solve, from random games."""
    rng, barren = Random(f"{seed} exam"), 0
    seen: set[S] = set()
    questions: list[Question] = []
    while len(questions) < count and barren < _MOST_BARREN_GAMES:
        moves, states = _random_game(game, rng)
        found = _questions_from_the_end(game, moves, states, seen, max_nodes)
        fresh = list(found)[-_FROM_ONE_GAME:]
        seen.update(states[len(question.moves)] for question in fresh)
        questions += fresh
        barren = 0 if fresh else barren + 1
    return questions[:count]


def _random_game(game: Game[S], rng: Random) -> tuple[list[str], list[S]]:
    moves, states = [], [game.initial_state()]
    for _ in itertools.repeat(None, _LONGEST_GAME):
        if not (legal := game.legal_moves(states[-1])):
            break
        moves.append(rng.choice(legal))
        states.append(game.apply_move(states[-1], moves[-1]))
    return moves, states


def _questions_from_the_end(
    game: Game[S], moves: list[str], states: list[S], seen: set[S], max_nodes: int
) -> Iterator[Question]:
    search = new_search(game, Budget(max_nodes))
    for ply in reversed(range(len(moves))):
        try:
            if states[ply] not in seen and (
                found := _answer(game, states[ply], search)
            ):
                yield Question(tuple(moves[:ply]), *found)
        except SearchLimitError:
            return


def _answer(
    game: Game[S], state: S, search: Search
) -> tuple[str | None, tuple[str, ...]] | None:
    """The winner and the moves that keep it, if at most half of the moves do."""
    legal, (winner, _) = game.legal_moves(state), search.decide(state)
    if winner not in (None, game.current_player(state)):
        return None
    right = []
    for move in legal:
        if winner_from(game, game.apply_move(state, move), search) == winner:
            right.append(move)
            if 2 * len(right) > len(legal):
                return None
    return winner and str(winner), tuple(right)
