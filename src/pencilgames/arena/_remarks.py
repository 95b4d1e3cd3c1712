"""Sentences that a tournament's result and a comparison both add to their figures."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from pencilgames._core.protocol import O
from pencilgames._text.display import printable
from pencilgames.arena._statistics.evidence import Evidence
from pencilgames.records import Record

MORE_OPENINGS = (
    "For more openings, give a longer list as openings= (--openings), or in its place "
    "more random moves as opening_plies= (--opening-plies)."
)
# A few openings repeat by chance in most runs. A loss this small is not worth a remark.
_NEGLIGIBLE_LOSS = 0.1


def count_repeats(matches: Collection[Evidence]) -> list[str]:
    """Sentences that say what the games count for, if repeated openings lower that."""
    games = round(sum(each.unweighted_tally().games for each in matches))
    worth = sum(each.tally().games for each in matches)
    if games - worth <= _NEGLIGIBLE_LOSS * games:
        return []
    sentences = []
    replays = sum(each.replays for each in matches)
    if replays:
        sentences.append(f"{replays} of the games replay others move for move.")
    sentences.append(
        f"The repeats of an opening are alike, so the {games} games count as about "
        f"{round(worth)}."
    )
    return sentences


def count_forfeits(records: Sequence[Record[Any]]) -> list[str]:
    """A sentence that says who forfeited how many games, if anyone did."""
    counts: Counter[str] = Counter()
    for record in records:
        if record.forfeited:
            x, o = record.players
            forfeiter = o if record.forfeited.player is O else x
            counts[forfeiter] += 1
    if not counts:
        return []
    parts = [f"{printable(name)} forfeited {count}" for name, count in counts.items()]
    return [f"{' and '.join(parts)} of the {len(records)} games."]
