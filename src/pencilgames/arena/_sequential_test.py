"""The test that decides, after each pair of games, whether `compare` can stop."""

from collections.abc import Hashable, Sequence
from typing import Any

from pencilgames._core.checks import check_that
from pencilgames._core.protocol import Opening
from pencilgames.arena._comparison import Comparison, Reason, Verdict, evidence_in
from pencilgames.arena._statistics.elo import (
    elo_with_interval,
    log_likelihood_ratio,
    stopping_bounds,
)
from pencilgames.arena._statistics.evidence import Evidence, PairResult
from pencilgames.arena._statistics.pairing import game_result, pair_result
from pencilgames.records import Record

_LARGEST_ELO = 1000
# With fewer repeats than this, they may look alike by chance.
_REPEATS_TO_BE_SURE = 10
# The openings are used up once they have given this share of the evidence that endless
# repeats of them would give.
_USED_UP = 0.95


class SequentialTest:
    """A sequential probability ratio test between two differences in Elo.

    Attributes:
        bounds: The low and high values of `ratio` at which the test has a verdict.
        ratio: The log of how much better the higher difference explains the games.
        records: The games that have been counted, in the order of the schedule.
        is_out_of_openings: Whether `compare` gave up for want of new openings.
    """

    def __init__(self, elo: tuple[float, float], alpha: float, beta: float) -> None:
        self._elo = _checked_elo(elo)
        for name, rate in (("alpha", alpha), ("beta", beta)):
            is_right = isinstance(rate, float) and 0 < rate < 0.5
            check_that(name, rate, is_right, "between 0 and 0.5")
        self.bounds = stopping_bounds(alpha, beta)
        self.ratio = 0.0
        self.records: list[Record[Any]] = []
        self.is_out_of_openings = False
        self._evidence = Evidence()

    def add(self, record: Record[Any], opening: Opening) -> None:
        """Count the next game. The new bot is X in the first game of each pair."""
        self.records.append(record)
        if len(self.records) % 2 == 0:
            first, second = map(game_result, self.records[-2:])
            new, _ = first.record.players
            self.add_pair(opening, pair_result(new, (first, second)))

    def add_pair(self, opening: Hashable, result: PairResult) -> None:
        """Count a pair of games, from the new bot's side, and update `ratio`."""
        self._evidence.add(opening, result)
        self.ratio = log_likelihood_ratio(self._evidence.tally().pairs, self._elo)

    def verdict(self) -> Verdict:
        return self._verdict_at(self.ratio)

    def _verdict_at(self, ratio: float) -> Verdict:
        """The verdict that a log likelihood ratio gives."""
        low, high = self.bounds
        if ratio >= high:
            return "stronger"
        if ratio <= low:
            return "not-stronger"
        return "undecided"

    def needs_new_openings(self) -> bool:
        """Whether repeating the openings that have been played can't give a verdict."""
        evidence = self._evidence
        if evidence.repeats < _REPEATS_TO_BE_SURE:
            return False
        # However often it is repeated, an opening is worth under 1 / correlation pairs.
        worth = evidence.tally().pairs_and_singles
        share_used = worth * evidence.correlation() / evidence.openings
        if share_used < _USED_UP:
            return False
        ratio_after_endless_repeats = self.ratio / share_used
        return self._verdict_at(ratio_after_endless_repeats) == "undecided"

    def result(self, records: Sequence[Record[Any]], seed: int) -> Comparison[Any]:
        """Report the verdict so far, with the Elo and the forfeits of these games."""
        verdict = self.verdict()
        reason: Reason | None = None
        if verdict != "not-stronger" and _are_mostly_forfeits(records):
            verdict = "undecided"
            reason = "forfeits"
        elif verdict == "undecided":
            reason = "too-few-openings" if self.is_out_of_openings else "too-few-games"
        elo, low, high = elo_with_interval(evidence_in(records).tally())
        return Comparison(
            verdict=verdict,
            elo=elo,
            elo_interval=(low, high),
            records=tuple(records),
            seed=seed,
            tested=self._elo,
            reason=reason,
        )


def _checked_elo(elo: tuple[float, float]) -> tuple[float, float]:
    """Check the `elo` argument of `compare`, and return it as a tuple."""
    match elo:
        case (int() | float() as low, int() | float() as high) if low < high:
            is_right = low >= -_LARGEST_ELO and high <= _LARGEST_ELO
        case _:
            is_right = False
    what = f"two rising numbers within {_LARGEST_ELO} of zero, such as (0, 50)"
    check_that("elo", elo, is_right, what)
    return low, high


def _are_mostly_forfeits(records: Sequence[Record[Any]]) -> bool:
    forfeits = sum(1 for record in records if record.forfeited)
    return forfeits > len(records) / 2
