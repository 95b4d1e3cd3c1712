"""The games of a tournament, and how one of them is played wherever it runs."""

import copy
import functools
import itertools
import pickle
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pencilgames._base.errors import ArgumentError
from pencilgames._base.protocol import Bot, Game, S
from pencilgames.arena._play import SEED_BITS
from pencilgames.arena._referee import Referee
from pencilgames.records import Forfeit, Record


class Fixture(NamedTuple):
    """One game to be played."""

    number: int
    players: tuple[str, str]
    seed: int
    opening: tuple[str, ...]


def schedule(
    game: Game[S],
    start: S,
    names: Sequence[str],
    games: int,
    opening_plies: int,
    seed: int,
) -> Iterator[Fixture]:
    """Yield a round robin round by round, so that any first part of it is even."""
    rng = random.Random(f"{seed} schedule")
    numbers = itertools.count()
    for played in range(0, games, 2):
        opening = _random_opening(game, start, opening_plies, rng)
        for pair in itertools.combinations(names, 2):
            for players in (pair, pair[::-1])[: games - played]:
                yield Fixture(
                    next(numbers), players, rng.getrandbits(SEED_BITS), opening
                )


def _random_opening(
    game: Game[S], state: S, plies: int, rng: random.Random
) -> tuple[str, ...]:
    """Random moves that stop short of ending the game."""
    moves: list[str] = []
    while len(moves) < plies and (legal := game.legal_moves(state)):
        move = rng.choice(legal)
        state = game.apply_move(state, move)
        if game.outcome(state):
            break
        moves.append(move)
    return tuple(moves)


def copier(name: str, bot: Bot[Any]) -> Callable[[], Bot[Any]]:
    """A function that gives fresh copies of a bot as it is now."""
    try:
        # Unpickling is several times as fast as a deep copy.
        make: Callable[[], Bot[Any]] = functools.partial(
            pickle.loads, pickle.dumps(bot)
        )
        make()
    except Exception:
        try:
            make = functools.partial(copy.deepcopy, copy.deepcopy(bot))
        except Exception as error:
            raise ArgumentError(
                f"the bot {name!r} can't be copied for each game ({error}): "
                "open files, locks and the like in its first move, not in __init__"
            ) from error
    return make


def unsendable(what: str, cause: object) -> ArgumentError:
    """The error for a bot or game that can't reach another process."""
    return ArgumentError(
        f"{what} can't be sent to a worker ({cause}): define it with def or class at "
        "the top level of an importable module, and keep lambdas, open files and "
        "locks out of it"
    )


def state_after(game: Game[S], state: S, moves: Sequence[str]) -> S:
    for move in moves:
        state = game.apply_move(state, move)
    return state


def play_fixture(
    referee: Referee[S],
    start: S,
    copiers: Mapping[str, Callable[[], Bot[Any]]],
    fixture: Fixture,
) -> Record[S]:
    game, (_, players, seed, opening) = referee.game, fixture
    state = state_after(game, start, opening)
    x, o, moves = copiers[players[0]](), copiers[players[1]](), list(opening)
    state, forfeit = referee.finish(state, moves, x, o, seed)
    return Record._trusting(game, tuple(moves), start, state, players, seed, forfeit)


class Report(NamedTuple):
    """A game as another process sends it back: without the rules and their lexicon."""

    moves: tuple[str, ...]
    forfeit: Forfeit | None

    def record(self, blank: Record[S], fixture: Fixture) -> Record[S]:
        """Fill in a record that has only its game and its start."""
        state = state_after(blank.game, blank.start, self.moves)
        _, players, seed, _ = fixture
        return Record._trusting(
            blank.game, self.moves, blank.start, state, players, seed, self.forfeit
        )
