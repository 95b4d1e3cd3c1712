"""The result of `compare`, and how it is put into words."""

from collections.abc import Sequence
from typing import Any, Generic, Literal

import attrs

from pencilgames._core.protocol import S
from pencilgames._text.display import printable
from pencilgames.arena._remarks import MORE_OPENINGS, count_forfeits, count_repeats
from pencilgames.arena._statistics.evidence import Evidence
from pencilgames.arena._statistics.pairing import (
    distinct_results,
    evidence_of,
    pairs_by_match,
)
from pencilgames.records import Record

Verdict = Literal["stronger", "not-stronger", "undecided"]
Reason = Literal["too-few-games", "too-few-openings", "forfeits"]


@attrs.frozen(kw_only=True)
class Comparison(Generic[S]):
    """The answer to whether one bot is stronger than another. It prints in words.

    Each argument is also an attribute.

    Args:
        verdict: `"stronger"`, `"not-stronger"`, or `"undecided"`.
        elo: How much stronger the new bot played than the old one.
        elo_interval: The two ends of the 95% interval for `elo`. A test stops when the
            games look clear, so trust its verdict more than the size of the difference.
        records: The games that the verdict rests on, in the order of the schedule.
        seed: The seed that plays them again.
        tested: The two Elo differences to tell apart: the `elo` argument of `compare`.
        reason: Why the verdict is `"undecided"`, or `None` if it is not. It is
            `"too-few-games"` if the games ran out, `"too-few-openings"` if more repeats
            of the same openings could not settle it, and `"forfeits"` if over half of
            the games were forfeits.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import compare
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> result = compare(OXLayers(), RandomBot(), AlphaBetaBot(depth=2), seed=1)
        >>> result.verdict, result.elo < 0
        ('not-stronger', True)
    """

    verdict: Verdict
    elo: float
    elo_interval: tuple[float, float]
    records: tuple[Record[S], ...] = attrs.field(repr=False)
    seed: int
    tested: tuple[float, float] = (0, 50)
    reason: Reason | None = None

    def __str__(self) -> str:
        new, old = self.records[0].players if self.records else ("new", "old")
        low, high = self.elo_interval
        size = f"{self.elo:+.0f} Elo (95%: {low:+.0f} to {high:+.0f})"
        answer = printable(self._answer(new, old))
        sentences = [f"{answer}: {size} in {len(self.records)} games."]
        sentences += count_repeats([evidence_in(self.records)])
        sentences += count_forfeits(self.records)
        sentences += self._why_undecided()
        return " ".join(sentences)

    def _why_undecided(self) -> list[str]:
        """Sentences that explain an undecided verdict, or none for another verdict."""
        low, high = self.tested
        match self.reason:
            case "too-few-games":
                return [
                    f"The test needs more games to tell {low:g} from {high:g} Elo, "
                    "and games= (--games) sets the most that it plays."
                ]
            case "too-few-openings":
                return ["More repeats can't settle it.", MORE_OPENINGS]
            case "forfeits":
                return ["That is over half, so the games don't measure strength."]
        return []

    def _answer(self, new: str, old: str) -> str:
        """Put the verdict into words, with the two bots' names."""
        low, high = self.tested
        if self.verdict == "not-stronger" and high <= 0:
            return f"{new} is {_more_than(-high)}weaker than {old}"
        if self.verdict == "not-stronger":
            margin = f"{high:g} Elo" if low else "the margin asked for"
            return f"{new} is not stronger than {old} by {margin}"
        if low < 0:
            claim = f"{new} is no {_more_than(-low)}weaker than {old}"
        else:
            claim = f"{new} is {_more_than(low)}stronger than {old}"
        is_sure = self.verdict == "stronger"
        return claim if is_sure else f"It is undecided whether {claim}"


def _more_than(elo: float) -> str:
    """The words "more than N Elo ", or nothing for a margin of 0."""
    return f"more than {elo:g} Elo " if elo else ""


def evidence_in(records: Sequence[Record[Any]]) -> Evidence:
    """Weigh a comparison's games as the standings would, from the new bot's side."""
    if not records:
        return Evidence()
    results, _repeats = distinct_results(records)
    pairs = [pair for match in pairs_by_match(results).values() for pair in match]
    new, _old = records[0].players  # The new bot is X in the first game.
    return evidence_of(new, pairs)
