"""Which games a run plays, and which of them have been played already."""

import itertools
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pencilgames._core.checks import check_is_list
from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote
from pencilgames._core.playouts import play_out
from pencilgames._core.protocol import Opening, S
from pencilgames.arena._options import SEED_BITS, Run, new_seed
from pencilgames.arena._referee import Referee
from pencilgames.arena._statistics.pairing import is_same_game
from pencilgames.bots._digests import difference, digest_of
from pencilgames.records import Record
from pencilgames.records._format import Origin, Round
from pencilgames.records._record import changed, origin_of

_USUAL_OPENING_PLIES = 2


class ScheduledGame(NamedTuple):
    """One game of a run. Its number is its place in the schedule, counting from 0."""

    number: int
    players: tuple[str, str]
    seed: int
    opening: Opening
    origin: Origin

    def finished(
        self, referee: Referee[Any], times: bool, outputs: Sequence[str] = ("", "")
    ) -> "FinishedGame":
        _, players, seed, _, origin = self
        record = referee.record(times, players=players, seed=seed, origin=origin)
        return FinishedGame(self, record, outputs)


class FinishedGame(NamedTuple):
    """A scheduled game with its record, and what X and O printed if that is kept."""

    scheduled: ScheduledGame
    record: Record[Any]
    outputs: Sequence[str] = ("", "")


class Schedule:
    """A run's games, round by round, so that any first part of it is even.

    In one round, each pair of bots plays the same opening from both seats.
    """

    def __init__(self, run: Run, pairs: Sequence[tuple[str, str]]) -> None:
        self._setup, self._pairs, self._options = run.setup, pairs, run.options
        self._bots = run.bots
        game = run.setup.game
        self._digests = {name: digest_of(bot, game) for name, bot in run.bots.items()}
        self._openings = _checked_openings(run.setup, run.options.openings)
        if run.setup.outcome:
            raise ArgumentError("start is a finished game, so there is nothing to play")

    def __iter__(self) -> Iterator[ScheduledGame]:
        return self._games_up_to(self._options.games)

    def openings(self) -> Iterator[Opening]:
        """Yield each game's opening, as if the run had no limit on its games."""
        return (game.opening for game in self._games_up_to(sys.maxsize))

    def _games_up_to(self, games: int) -> Iterator[ScheduledGame]:
        run_seed = self._options.seed
        rng = random.Random(f"{run_seed} schedule")
        numbers = itertools.count()
        for played in range(0, games, 2):
            round = Round(run_seed, played // 2)
            opening = self._opening(round.number, rng)
            for pair in self._pairs:
                for players in (pair, pair[::-1])[: games - played]:
                    seed = rng.getrandbits(SEED_BITS)
                    origin = Origin(round, len(opening), self._digests_of(players))
                    yield ScheduledGame(next(numbers), players, seed, opening, origin)

    def _digests_of(self, players: tuple[str, str]) -> tuple[str, str]:
        x, o = players
        return str(self._digests[x]), str(self._digests[o])

    def _opening(self, round_number: int, rng: random.Random) -> Opening:
        if self._openings:
            return self._openings[round_number % len(self._openings)]
        plies = self._options.opening_plies
        plies = _USUAL_OPENING_PLIES if plies is None else plies
        game = self._setup.game
        line = play_out(game, self._setup.start, rng.choice, plies)
        # It stops short of ending the game.
        return [moves for moves, state in line if not game.outcome(state)][-1]

    def already_played(self, records: Sequence[Record[Any]]) -> dict[int, FinishedGame]:
        """Match earlier records to their games, or say why one doesn't belong."""
        self._check_belong(records)
        self._check_same_bots(records)
        # Of two records of one game, the first is the one that counts.
        left = {record.seed: record for record in reversed(records)}
        found = {}
        for scheduled in self if left else ():
            if earlier := left.pop(scheduled.seed, None):
                found[scheduled.number] = _resumed(scheduled, earlier)
                if not left:
                    break
        if left:
            cause = "another seed, field or set of openings, or a longer run"
            raise _cannot_resume(cause)
        return found

    def _check_belong(self, records: Sequence[Record[Any]]) -> None:
        pairs, seed = set(map(frozenset, self._pairs)), self._options.seed
        for record in records:
            if not is_same_game(record, self._setup):
                raise _cannot_resume("another game, other options or another start")
            if frozenset(record.players) not in pairs:
                x, o = map(quote, record.players)
                raise _cannot_resume(f"another field: {x} doesn't play {o} in this one")
            round = origin_of(record).round
            if round and round.run_seed != seed:
                raise _cannot_resume(f"the seed {round.run_seed}, not {seed}")

    def _check_same_bots(self, records: Sequence[Record[Any]]) -> None:
        # A dict checks each saved digest only once, and in the order of the records.
        saved_digests = dict.fromkeys(
            pair
            for record in records
            for pair in zip(record.players, origin_of(record).digests or ())
        )
        for name, saved in saved_digests:
            if change := difference(saved, self._bots[name], self._digests[name]):
                raise _cannot_resume(
                    f"another bot called {quote(name)}, which differs in {change}: "
                    "use a new --out, or delete that bot's games"
                )


def _resumed(scheduled: ScheduledGame, earlier: Record[Any]) -> FinishedGame:
    if earlier.players != scheduled.players:
        raise _cannot_resume("another field, order of bots or set of openings")
    _, plies, digests = origin_of(earlier)
    opening = earlier.moves[: len(scheduled.opening) if plies is None else plies]
    if opening != scheduled.opening:
        raise _cannot_resume("other openings")
    origin = scheduled.origin._replace(digests=digests)
    return FinishedGame(scheduled, changed(earlier, origin=origin))


def _cannot_resume(cause: str) -> ArgumentError:
    return ArgumentError(f"can't resume: the records are of {cause}")


def records_to_resume(resume: Iterable[Record[S]] | None) -> list[Record[S]]:
    listed = list(resume) if isinstance(resume, Iterable) else [resume]
    if resume is not None and not all(isinstance(each, Record) for each in listed):
        raise ArgumentError("resume must be records, such as those from read_records")
    # An unfinished game is no result of a run, whoever saved it.
    return [each for each in listed if each and each.outcome]


def choose_seed(given: int | None, earlier: Sequence[Record[Any]]) -> int:
    """The seed that was given, or else that of the run to resume, or else a new one."""
    if given is not None:
        return given
    for round in filter(None, (origin_of(each).round for each in earlier)):
        return round.run_seed
    if earlier:
        cause = "the records don't name their run's seed, so give it"
        raise ArgumentError(f"can't resume: {cause}")
    return new_seed()


def _checked_openings(
    setup: Record[Any], openings: Iterable[Iterable[str]] | None
) -> list[Opening] | None:
    if openings is None:
        return None
    check_is_list("openings", openings, "lists of moves")
    checked = []
    for number, moves in enumerate(openings, 1):
        check_is_list(f"opening {number}", moves, "moves")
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
