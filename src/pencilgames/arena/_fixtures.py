"""The games of a tournament, and how one of them is played wherever it runs."""

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.protocol import Bot, Game, O, S, X
from pencilgames.arena._match import SEED_BITS, Match, seat_generator
from pencilgames.arena._seats import OnError, local_seat
from pencilgames.arena._sources import copier
from pencilgames.records import Record


class Fixture(NamedTuple):
    """One game to be played."""

    number: int
    players: tuple[str, str]
    seed: int
    opening: tuple[str, ...]

    def match(self, setup: Record[S]) -> Match[S]:
        return Match(setup, self.opening, self.players, self.seed)


# A game that has ended, with what X and O printed in it.
Played: TypeAlias = tuple[Fixture, Record[Any], tuple[str, str]]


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


def play_here(
    setup: Record[Any],
    bots: Mapping[str, Bot[Any]],
    fixtures: Iterable[Fixture],
    on_error: OnError,
    move_seconds: float | None = None,
) -> Iterator[Played]:
    """Play in this process, with fresh copies of the bots for each game."""
    makers = {name: copier(name, bot) for name, bot in bots.items()}
    for fixture in fixtures:
        seats = {}
        for player, name in zip((X, O), fixture.players):
            bot, rng = makers[name](), seat_generator(fixture.seed, player)
            seats[player] = local_seat(bot, setup.game, rng, on_error, move_seconds)
        yield fixture, fixture.match(setup).run(seats), ("", "")
