"""The positions of an exam: those that a game ships, or else ones that are found."""

import contextlib
from random import Random
from typing import Generic

import attrs

from pencilgames._core.checks import check_count, check_given, check_is_game, check_seed
from pencilgames._core.clock import Budget, SearchLimitError, under_the_users_clock
from pencilgames._core.errors import ArgumentError
from pencilgames._core.knowledge import SolvedLine, knowledge_of
from pencilgames._core.playouts import random_game
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import Search
from pencilgames.records import Record
from pencilgames.solver._searches import new_search, winner_from

_USUAL_COUNT = 200
_NODES_FOR_A_GAME = 10_000
_POSITIONS_FROM_ONE_GAME = 2
# A small game runs out of positions, which shows as this many games with none new.
_MOST_BARREN_GAMES = 100


@attrs.frozen(kw_only=True)
class SolvedPosition(Generic[S]):
    """A position of the exam, with its answer. Each argument is also an attribute.

    Args:
        moves: The moves that reach the position from the start.
        state: The position.
        winner: Who wins from it with best play, or `None` for a draw.
        right_moves: Every move that keeps that result.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import solved_positions
        >>> game = TicTacToe()
        >>> position = solved_positions(game)[0]
        >>> set(position.right_moves) < set(game.legal_moves(position.state))
        True
    """

    moves: tuple[str, ...]
    state: S
    winner: Player | None
    right_moves: tuple[str, ...]


def solved_positions(
    game: Game[S], *, count: int | None = None, seed: int = 0
) -> tuple[SolvedPosition[S], ...]:
    """List the positions that `exam` shows, to tune or to test a bot in your own way.

    Args:
        game: The game.
        count: As for `exam`.
        seed: Fixes any positions that have to be found.

    Returns:
        The positions, each with its winner and its right moves. None is lost for the
            player to move, since no move would then be wrong.

    Raises:
        ArgumentError: No position was found in which the choice matters.
        SearchLimitError: A `bots.clock` ran out while they were being found.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.analysis import solved_positions
        >>> len(solved_positions(Pigpen()))
        250
    """
    check_is_game(game)
    check_seed(seed)
    check_given(check_count, count=count)
    lines = knowledge_of(game).solved_lines()[:count]
    fewest_wanted = count or 1
    if len(lines) < fewest_wanted:
        with under_the_users_clock() as time:
            lines = _find_solved_lines(game, count or _USUAL_COUNT, seed, time)
    if not lines:
        raise ArgumentError("no position was found in which the choice of move matters")
    return tuple(
        SolvedPosition(
            moves=line.moves,
            state=Record(game, line.moves).state,
            winner=line.winner,
            right_moves=line.right_moves,
        )
        for line in lines
    )


def _find_solved_lines(
    game: Game[S], count: int, seed: object, time: Budget
) -> list[SolvedLine]:
    """Find up to `count` positions for an exam, by playing random games.

    Each game is solved backwards from its end until the nodes run out, and gives the
    earliest of its positions in which the choice of move matters.
    """
    rng = Random(f"{seed} exam")
    barren_games = 0
    seen: set[S] = set()
    lines: list[SolvedLine] = []
    while len(lines) < count and barren_games < _MOST_BARREN_GAMES:
        unfinished = list(random_game(game, rng))[:-1]
        search = new_search(game, time.with_nodes(_NODES_FOR_A_GAME))
        found = []
        with contextlib.suppress(SearchLimitError):
            for moves, state in reversed(unfinished):
                if state in seen:
                    continue
                if line := solved_line(game, moves, state, search):
                    found.append((state, line))
        for state, line in found[-_POSITIONS_FROM_ONE_GAME:]:
            seen.add(state)
            lines.append(line)
        barren_games = 0 if found else barren_games + 1
    return lines[:count]


def solved_line(
    game: Game[S], moves: tuple[str, ...], state: S, search: Search[S]
) -> SolvedLine | None:
    """Solve the `state` that `moves` reach, or return `None` if it is no exam question.

    A position is no question if the mover is lost, or if most of its moves are right.
    """
    legal = game.legal_moves(state)
    winner, _ = search.decide(state)
    if winner not in (None, game.current_player(state)):
        return None
    right = []
    for move in legal:
        if winner_from(game, game.apply_move(state, move), search) == winner:
            right.append(move)
            if 2 * len(right) > len(legal):
                return None
    return SolvedLine(moves, winner, tuple(right))
