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
        """Make this game's record from the referee that has played it."""
        record = referee.record(
            times, players=self.players, seed=self.seed, origin=self.origin
        )
        return FinishedGame(self, record, outputs)


class FinishedGame(NamedTuple):
    """A scheduled game with its record, and what X and O printed if that is kept."""

    scheduled: ScheduledGame
    record: Record[Any]
    outputs: Sequence[str] = ("", "")


class Schedule:
    """The games of a run, in order. Iterate over it to get them.

    They go round by round, so that a run which stops early is still fair. In one round,
    each pair of bots plays the same opening from both seats.
    """

    def __init__(self, run: Run, pairs: Sequence[tuple[str, str]]) -> None:
        self._setup = run.setup
        self._pairs = pairs
        self._options = run.options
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

    def _games_up_to(self, games_per_pair: int) -> Iterator[ScheduledGame]:
        """Yield the schedule's games until each pair of bots has had so many."""
        run_seed = self._options.seed
        rng = random.Random(f"{run_seed} schedule")
        numbers = itertools.count()
        for played in range(0, games_per_pair, 2):
            round = Round(run_seed, played // 2)
            opening = self._opening(round.number, rng)
            for first, second in self._pairs:
                seatings = [(first, second)]
                # With an odd number of games, the last round has no return games.
                if played + 1 < games_per_pair:
                    seatings.append((second, first))
                for players in seatings:
                    seed = rng.getrandbits(SEED_BITS)
                    origin = Origin(round, len(opening), self._digests_of(players))
                    yield ScheduledGame(next(numbers), players, seed, opening, origin)

    def _digests_of(self, players: tuple[str, str]) -> tuple[str, str]:
        """The hashes that identify X's bot and O's, as a record stores them."""
        x, o = players
        return str(self._digests[x]), str(self._digests[o])

    def _opening(self, round_number: int, rng: random.Random) -> Opening:
        """Choose a round's opening: the next of the given ones, or random moves."""
        if self._openings:
            return self._openings[round_number % len(self._openings)]
        plies = self._options.opening_plies
        if plies is None:
            plies = _USUAL_OPENING_PLIES
        game = self._setup.game
        line = play_out(game, self._setup.start, rng.choice, plies)
        # An opening must leave the bots something to play.
        unfinished = [moves for moves, state in line if not game.outcome(state)]
        return unfinished[-1]

    def already_played(self, records: Sequence[Record[Any]]) -> dict[int, FinishedGame]:
        """Match an earlier run's records to this schedule's games, by game number.

        Raise `ArgumentError` if a record is not of this run.
        """
        if not records:
            return {}
        self._check_same_run(records)
        self._check_same_bots(records)
        # Of two records of one game, the first is the one that counts.
        unmatched = {record.seed: record for record in reversed(records)}
        found = {}
        for scheduled in self:
            if earlier := unmatched.pop(scheduled.seed, None):
                found[scheduled.number] = _resumed(scheduled, earlier)
                if not unmatched:
                    return found
        raise _cannot_resume("another seed, field or set of openings, or a longer run")

    def _check_same_run(self, records: Sequence[Record[Any]]) -> None:
        """Raise if a record has other rules, players or run seed than this run."""
        pairs = set(map(frozenset, self._pairs))
        seed = self._options.seed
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
        """Raise if a record's hash of a bot shows that the bot has changed since."""
        checked = set()
        for record in records:
            saved_digests = origin_of(record).digests or ()
            for name, saved in zip(record.players, saved_digests):
                if (name, saved) in checked:
                    continue
                checked.add((name, saved))
                if change := difference(saved, self._bots[name], self._digests[name]):
                    raise _cannot_resume(
                        f"another bot called {quote(name)}, which differs in {change}: "
                        "use a new --out, or delete that bot's games"
                    )


def _resumed(scheduled: ScheduledGame, earlier: Record[Any]) -> FinishedGame:
    """Take an earlier record as a scheduled game's result, or raise if they differ."""
    if earlier.players != scheduled.players:
        raise _cannot_resume("another field, order of bots or set of openings")
    saved = origin_of(earlier)
    plies = saved.opening_plies
    if plies is None:
        plies = len(scheduled.opening)
    if earlier.moves[:plies] != scheduled.opening:
        raise _cannot_resume("other openings")
    origin = scheduled.origin._replace(digests=saved.digests)
    return FinishedGame(scheduled, changed(earlier, origin=origin))


def _cannot_resume(cause: str) -> ArgumentError:
    return ArgumentError(f"can't resume: the records are of {cause}")


def records_to_resume(resume: Iterable[Record[S]] | None) -> list[Record[S]]:
    """Check the `resume` argument, and return the finished games in it."""
    if resume is None:
        return []
    if isinstance(resume, Iterable):
        records = list(resume)
        if all(isinstance(each, Record) for each in records):
            # An unfinished game is no result of a run, whoever saved it.
            return [record for record in records if record.outcome]
    raise ArgumentError("resume must be records, such as those from read_records")


def choose_seed(given: int | None, earlier: Sequence[Record[Any]]) -> int:
    """The seed that was given, or else that of the run to resume, or else a new one."""
    if given is not None:
        return given
    for record in earlier:
        if round := origin_of(record).round:
            return round.run_seed
    if earlier:
        cause = "the records don't name their run's seed, so give it"
        raise ArgumentError(f"can't resume: {cause}")
    return new_seed()


def _checked_openings(
    setup: Record[Any], openings: Iterable[Iterable[str]] | None
) -> list[Opening] | None:
    """Check the `openings` argument, and return it with each move as it is recorded."""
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
