"""Openings that favour neither seat."""

import contextlib
from collections.abc import Iterator, Sequence
from random import Random

from pencilgames._core.abilities import Abilities, Opening
from pencilgames._core.checks import check_count, check_is_game, check_seed
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import Budget, SearchLimitError, guess_to_depth
from pencilgames.solver import decide, solve

_USUAL_COUNT = 100
_TRIES_FOR_EACH = 160
_MAX_NODES = 60_000
_LENGTHS = (2, 3, 4, 4, 4, 4)
# Each move is the longest of this many. At Pigpen, short words leave a position that
# is too large to prove.
_MOVES_TO_PICK_FROM = 12
_NEARLY_LEVEL = 0.35
# If so many decided openings have no draw among them, the game is taken to have none.
_ENOUGH_TO_TELL = 150
_MOST_FAILURES_AT_FIRST = 20
_WINS_TO_CHOOSE_FROM = 8


def level_openings(
    game: Game[S], *, count: int | None = None, seed: int = 0
) -> tuple[tuple[str, ...], ...]:
    """List openings of two to four plies that favour neither seat.

    A level opening is one that is proved to be a draw. O-X Layers has no draws, so
    there, and in any game like it, half of the openings are won by each player, and
    they are those in which the win takes longest. The library has them for each
    built-in game and each of Pigpen's four variants. For other games and options they
    are found first, which can take a minute.

    Args:
        game: The game.
        count: The most to return. The default is all that are shipped, or else 100.
        seed: Fixes any openings that have to be found.

    Returns:
        The moves of each opening. No two lead to the same position.

    Raises:
        ArgumentError: No level opening was found, as when the game is too large to
            solve from four plies in.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.analysis import level_openings
        >>> from pencilgames.records import Record
        >>> from pencilgames.solver import decide
        >>> opening = level_openings(Pigpen())[0]
        >>> print(decide(Pigpen(), Record(Pigpen(), opening).state).winner)
        None
    """
    check_is_game(game)
    check_seed(seed)
    if count is not None:
        check_count("count", count)
    if shipped := Abilities(game).knowledge.level_openings():
        return tuple(shipped[:count])
    found = find_openings(game, count or _USUAL_COUNT, seed)
    if not found:
        raise ArgumentError("no level opening was found for this game")
    return tuple(found)


def find_openings(game: Game[S], count: int, seed: int) -> list[Opening]:
    make_search = Abilities(game).knowledge.make_search
    guide = make_search(Budget(), None) if make_search else None
    # At Pigpen, the shorter openings take too long to prove.
    lengths = _LENGTHS[-1:] if guide else _LENGTHS
    draws, wins, failures = [], [], 0
    for moves, state in _random_openings(
        game, seed, lengths, _TRIES_FOR_EACH * max(count, 10)
    ):
        if guide and abs(guess_to_depth(guide, state, 2).score) > _NEARLY_LEVEL:
            continue
        try:
            if decide(game, state, max_nodes=_MAX_NODES).winner is None:
                draws.append(moves)
            else:
                wins.append((moves, state))
        except SearchLimitError:
            failures += 1
            if failures >= _MOST_FAILURES_AT_FIRST and not (draws or wins):
                break
        has_no_draws = not draws and len(wins) >= max(
            _ENOUGH_TO_TELL, _WINS_TO_CHOOSE_FROM * count
        )
        if len(draws) >= count or has_no_draws:
            break
    return draws or _slowest_wins(game, wins, count)


def _random_openings(
    game: Game[S], seed: int, lengths: Sequence[int], tries: int
) -> Iterator[tuple[Opening, S]]:
    rng, seen = Random(f"{seed} openings"), set()
    for _ in range(tries):
        moves: Opening = ()
        state, length = game.initial_state(), rng.choice(lengths)
        while len(moves) < length and (legal := game.legal_moves(state)):
            moves += (max(rng.choices(legal, k=_MOVES_TO_PICK_FROM), key=len),)
            state = game.apply_move(state, moves[-1])
        if state not in seen and not game.outcome(state):
            seen.add(state)
            yield moves, state


def _slowest_wins(
    game: Game[S], wins: list[tuple[Opening, S]], count: int
) -> list[Opening]:
    by_winner: dict[Player | None, list[tuple[int, Opening]]] = {
        each: [] for each in Player
    }
    for moves, state in wins:
        with contextlib.suppress(SearchLimitError):
            solution = solve(game, state, max_nodes=20 * _MAX_NODES)
            by_winner[solution.winner].append((-solution.plies, moves))
    pairs = zip(*map(sorted, by_winner.values()))
    return [moves for pair in pairs for _, moves in pair][:count]
