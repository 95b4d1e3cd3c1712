"""The games of a tournament, and how one of them is played wherever it runs."""

import copy
import itertools
import pickle
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Bot, Game, Player, S
from pencilgames.arena._match import SEED_BITS, Match, Seat, seat_generator
from pencilgames.arena._seats import OnError, local_seat
from pencilgames.records import Forfeit, Record


class Fixture(NamedTuple):
    """One game to be played."""

    number: int
    players: tuple[str, str]
    seed: int
    opening: tuple[str, ...]

    def match(self, setup: Record[S]) -> Match[S]:
        return Match(setup, self.opening, self.players, self.seed)

    def local_seats(
        self,
        copiers: Mapping[str, Callable[[], Bot[Any]]],
        on_error: OnError,
        move_seconds: float | None = None,
    ) -> dict[Player, Seat]:
        """Seat a fresh copy of each bot."""
        return {
            player: local_seat(
                copiers[name](),
                seat_generator(self.seed, player),
                on_error,
                move_seconds,
            )
            for player, name in zip(Player, self.players)
        }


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
                game_seed = rng.getrandbits(SEED_BITS)
                yield Fixture(next(numbers), players, game_seed, opening)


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
        make: Callable[[], Bot[Any]] = partial(pickle.loads, pickle.dumps(bot))
        make()
    except Exception:
        try:
            make = partial(copy.deepcopy, copy.deepcopy(bot))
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


class Report(NamedTuple):
    """A game as another process sends it back: without the rules and their lexicon."""

    moves: tuple[str, ...]
    forfeit: Forfeit | None

    def record(self, setup: Record[S], fixture: Fixture) -> Record[S]:
        """Fill in a record that has only its game and its start."""
        match = Match(setup, self.moves, fixture.players, fixture.seed)
        match.forfeit = self.forfeit
        return match.record()
