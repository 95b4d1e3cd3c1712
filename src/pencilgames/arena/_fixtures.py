"""The games of a tournament, and how one of them is played wherever it runs."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.protocol import Bot, O, S, X
from pencilgames.arena._match import Match, seat_generator
from pencilgames.arena._seats import OnError, local_seat
from pencilgames.bots._loading import copier
from pencilgames.records import Record


class Fixture(NamedTuple):
    """One game to be played."""

    number: int
    players: tuple[str, str]
    seed: int
    opening: tuple[str, ...]
    # The run's seed, and the number of the round.
    round: tuple[int, int]

    def match(self, setup: Record[S]) -> Match[S]:
        return Match(setup, self.opening, self.players, self.seed)


# A game that has ended, with what X and O printed in it.
Played: TypeAlias = tuple[Fixture, Match[Any], tuple[str, str]]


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
        match = fixture.match(setup)
        match.run(seats)
        yield fixture, match, ("", "")
