"""Finding solved positions in which the choice of move matters."""

from collections.abc import Iterator
from random import Random

from pencilgames._core.abilities import SolvedLine
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import Budget, Search, SearchLimitError
from pencilgames.solver._answers import new_search, winner_from

_FROM_ONE_GAME = 2
# A small game runs out of positions, which shows as this many games with none new.
_MOST_BARREN_GAMES = 100
_LONGEST_GAME = 2000


def find_solved_lines(
    game: Game[S], count: int, seed: object, max_nodes: int
) -> list[SolvedLine]:
    """Take the earliest positions that the budget can solve, from random games."""
    rng, barren = Random(f"{seed} exam"), 0
    seen: set[S] = set()
    lines: list[SolvedLine] = []
    while len(lines) < count and barren < _MOST_BARREN_GAMES:
        moves, states = _random_game(game, rng)
        found = _solved_from_the_end(game, moves, states, seen, max_nodes)
        fresh = list(found)[-_FROM_ONE_GAME:]
        seen.update(states[len(line.moves)] for line in fresh)
        lines += fresh
        barren = 0 if fresh else barren + 1
    return lines[:count]


def _random_game(game: Game[S], rng: Random) -> tuple[list[str], list[S]]:
    moves, states = [], [game.initial_state()]
    for _ in range(_LONGEST_GAME):
        if not (legal := game.legal_moves(states[-1])):
            break
        moves.append(rng.choice(legal))
        states.append(game.apply_move(states[-1], moves[-1]))
    return moves, states


def _solved_from_the_end(
    game: Game[S], moves: list[str], states: list[S], seen: set[S], max_nodes: int
) -> Iterator[SolvedLine]:
    search = new_search(game, Budget(max_nodes))
    for ply in reversed(range(len(moves))):
        try:
            if states[ply] not in seen and (
                found := _answer(game, states[ply], search)
            ):
                yield SolvedLine(tuple(moves[:ply]), *found)
        except SearchLimitError:
            return


def _answer(
    game: Game[S], state: S, search: Search[S]
) -> tuple[Player | None, tuple[str, ...]] | None:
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
    return winner, tuple(right)
