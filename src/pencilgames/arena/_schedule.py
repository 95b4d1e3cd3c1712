"""Which games a run plays, and which of them have been played already."""

import itertools
import random
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from pencilgames._core.checks import check_count, check_is_bot
from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.arena._fixtures import Fixture
from pencilgames.arena._match import SEED_BITS
from pencilgames.arena._statistics.evidence import is_same_game
from pencilgames.records import Record
from pencilgames.records._format import Extras, Round
from pencilgames.records._record import round_of, with_extras


@attrs.frozen
class Schedule:
    """A run's games, round by round, so that any first part of it is even."""

    setup: Record[Any]
    pairs: Sequence[tuple[str, str]]
    games: int
    opening_plies: int
    openings: Sequence[tuple[str, ...]] | None
    seed: int

    def __attrs_post_init__(self) -> None:
        if self.setup.outcome:
            raise ArgumentError("start is a finished game, so there is nothing to play")
        check_count("games", self.games)
        check_count("opening_plies", self.opening_plies, least=0)

    def __iter__(self) -> Iterator[Fixture]:
        rng, numbers = random.Random(f"{self.seed} schedule"), itertools.count()
        for played in range(0, self.games, 2):
            if self.openings:
                opening = self.openings[played // 2 % len(self.openings)]
            else:
                opening = _random_opening(
                    self.setup.game, self.setup.start, self.opening_plies, rng
                )
            for pair in self.pairs:
                for players in (pair, pair[::-1])[: self.games - played]:
                    seed, round = rng.getrandbits(SEED_BITS), (self.seed, played // 2)
                    yield Fixture(next(numbers), players, seed, opening, round)

    def find(
        self, records: Sequence[Record[Any]]
    ) -> dict[int, tuple[Fixture, Record[Any]]]:
        """Match earlier records to their games, or say why one doesn't belong."""
        pairs = set(map(frozenset, self.pairs))
        for record in records:
            if not is_same_game(record, self.setup):
                raise _cannot_resume(
                    "another game, or of other options or another start"
                )
            if frozenset(record.players) not in pairs:
                x, o = map(quote, record.players)
                raise _cannot_resume(f"another field: {x} doesn't play {o} in this one")
            if (round := round_of(record)) and round[0] != self.seed:
                raise _cannot_resume(f"the seed {round[0]}, not {self.seed}")
        left = {record.seed: record for record in records if record.outcome}
        found = {}
        for fixture in self if left else ():
            if earlier := left.pop(fixture.seed, None):
                if earlier.players != fixture.players:
                    raise _cannot_resume(
                        "another field, order of bots or set of openings"
                    )
                if earlier.moves[: len(fixture.opening)] != fixture.opening:
                    raise _cannot_resume("other openings")
                extras = Extras(earlier.tags, earlier.seconds, Round(*fixture.round))
                found[fixture.number] = fixture, with_extras(earlier, extras)
                if not left:
                    break
        if left:
            raise _cannot_resume(
                "another seed, field or set of openings, or a longer run"
            )
        return found


def _cannot_resume(cause: str) -> ArgumentError:
    return ArgumentError(f"can't resume: the records are of {cause}")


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


def check_field(bots: Mapping[str, Bot[Any]]) -> None:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise ArgumentError("bots must be a dict of two or more bots, by name")
    for name, bot in bots.items():
        if not isinstance(name, str):
            raise ArgumentError(f"a bot's name must be a string, not {quote(name)}")
        check_is_bot(name, bot)


def check_on_game(on_game: object) -> None:
    if on_game is not None and not callable(on_game):
        raise ArgumentError(f"on_game must be callable, not {quote(on_game)}")


def checked_openings(
    setup: Record[Any], openings: Iterable[Iterable[str]] | None
) -> list[tuple[str, ...]] | None:
    if openings is None:
        return None
    if isinstance(openings, str) or not isinstance(openings, Iterable):
        raise ArgumentError(
            f"openings must be a list of lists of moves, not {quote(openings)}"
        )
    checked = []
    for number, moves in enumerate(openings, 1):
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ArgumentError(
                f"opening {number} must be a list of moves, not {quote(moves)}"
            )
        try:
            record = Record(setup.game, moves, start=setup.start)
        except IllegalMoveError as error:
            raise ArgumentError(f"opening {number}: {error}") from None
        if record.outcome:
            raise ArgumentError(f"opening {number} is a finished game")
        checked.append(record.moves)
    if not checked:
        raise ArgumentError("openings must have at least one opening")
    return checked


def warn_of_too_few_openings(games: Iterable[tuple[Fixture, Record[Any]]]) -> None:
    """Warn if two bots met in the same openings again and again, and never varied."""
    matches: defaultdict[frozenset[str], list[Any]] = defaultdict(list)
    for fixture, record in games:
        if not record.forfeited:
            start = fixture.players, fixture.opening
            matches[frozenset(fixture.players)].append((start, record.moves))
    for names, played in matches.items():
        different = len(set(played))
        never_varied = different == len({start for start, _ in played})
        if never_varied and different <= min(0.75 * len(played), len(played) - 2):
            a, b = map(quote, sorted(names))
            warnings.warn(
                f"{a} and {b} never vary, so their {len(played)} games are only "
                f"{different} different ones: give them more openings, or longer ones",
                stacklevel=3,
            )
            return
