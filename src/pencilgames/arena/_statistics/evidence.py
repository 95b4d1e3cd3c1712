"""Sorting records into evidence: each game once, and with its partner if it has one."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import X
from pencilgames.arena._statistics.elo import Tally
from pencilgames.records import Record
from pencilgames.records._record import round_of

_LONGEST_OPENING = 12


class Result(NamedTuple):
    """A finished game, with X's half points."""

    record: Record[Any]
    halves: int

    def halves_of(self, name: str) -> int:
        return self.halves if self.record.players[0] == name else 2 - self.halves


# The two games of one opening, or one game alone.
Unit: TypeAlias = tuple[Result, ...]


def is_same_game(one: Record[Any], other: Record[Any]) -> bool:
    """Whether two records are of the same rules and the same start."""
    if one.game is not other.game and one.game != other.game:
        # A user's game may not define equality.
        first, second = Abilities(one.game), Abilities(other.game)
        if (first.name, first.options) != (second.name, second.options):
            return False
    return bool(one.start == other.start)


def distinct_results(records: Iterable[Record[Any]]) -> tuple[list[Result], int]:
    """Return each finished game once, and the number of repeats."""
    seen: defaultdict[object, list[Record[Any]]] = defaultdict(list)
    results, repeats = [], 0
    for record in records:
        if not (outcome := record.outcome):
            continue
        if record.seed is not None:
            alike = seen[record.players, record.seed, record.moves]
            if any(is_same_game(record, other) for other in alike):
                repeats += 1
                continue
            alike.append(record)
        results.append(Result(record, outcome.value(X) + 1))
    return results, repeats


def units_by_match(results: Iterable[Result]) -> dict[tuple[str, str], list[Unit]]:
    """Group the games by their two bots, in alphabetical order, and pair them."""
    matches = defaultdict(list)
    for result in results:
        x, o = result.record.players
        matches[(x, o) if x < o else (o, x)].append(result)
    return {names: list(_paired(games, names[0])) for names, games in matches.items()}


def _paired(games: Sequence[Result], first: str) -> Iterator[Unit]:
    plies = _opening_length(
        [each for each in games if not round_of(each.record)], first
    )
    seats: defaultdict[object, tuple[list[Result], list[Result]]]
    seats = defaultdict(lambda: ([], []))
    for each in games:
        record = each.record
        opening = round_of(record) or (record.start, record.moves[:plies])
        seats[opening][record.players[0] != first].append(each)
    for as_x, as_o in seats.values():
        for pair in itertools.zip_longest(as_x, as_o):
            yield tuple(filter(None, pair))


def _opening_length(games: Sequence[Result], first: str) -> int:
    """Work out how long the openings were, for records that don't name their round.

    Games that merely happen to start alike must not be paired for it. They tend to end
    alike too, which would make the interval too narrow.
    """
    as_x = [each.record.moves for each in games if each.record.players[0] == first]
    as_o = [each.record.moves for each in games if each.record.players[0] != first]
    most, length = min(len(as_x), len(as_o)), 0
    for plies in range(1, _LONGEST_OPENING + 1) if most else ():
        x, o = ([moves[:plies] for moves in seat] for seat in (as_x, as_o))
        shared = Counter(x) & Counter(o)
        in_order = sum(a == b for a, b in zip(x, o)) >= 0.9 * most
        varied = shared.total() >= 0.75 * most and len(shared) >= max(4, most / 5)
        # Beyond a real opening, the share of games that have a twin falls.
        if in_order or (varied and (not length or shared.total() >= 0.97 * most)):
            length = plies
    return length


def tally_of(name: str, units: Iterable[Unit]) -> Tally:
    counts = {2: [0] * 5, 1: [0] * 3}
    for unit in units:
        if unit[0].record.players[0] == unit[0].record.players[1]:
            # A bot that plays itself has both sides of the game.
            counts[2][2] += 1
        else:
            counts[len(unit)][sum(each.halves_of(name) for each in unit)] += 1
    return Tally(tuple(counts[2]), tuple(counts[1]))
