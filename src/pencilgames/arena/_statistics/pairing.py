"""From records to matches: which games count, and which two of them form a pair.

The two games of one opening are not independent, so they count together as a pair.
"""

import functools
import itertools
import json
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.abilities import options_of, saved_name
from pencilgames._core.protocol import X
from pencilgames.arena._statistics.evidence import Evidence, PairResult
from pencilgames.records import Record
from pencilgames.records._record import origin_of

_LONGEST_OPENING = 12


class GameResult(NamedTuple):
    """A finished game, with X's half points."""

    record: Record[Any]
    halves: int


# The two games of one opening, or a game whose partner is missing.
Pair: TypeAlias = tuple[GameResult, ...]


def rules_by_id(records: Iterable[Record[Any]]) -> dict[int, tuple[str, str]]:
    """Each game's name and options, by its `id`. A user's game need not be hashable."""
    games = {id(record.game): record.game for record in records}
    as_text = functools.partial(json.dumps, sort_keys=True, default=repr)
    return {key: (saved_name(g), as_text(options_of(g))) for key, g in games.items()}


def is_same_game(one: Record[Any], other: Record[Any]) -> bool:
    """Whether two records are of the same rules and the same start."""
    is_equal = one.game is other.game or one.game == other.game
    # A user's game may not define equality.
    is_alike = is_equal or len(set(rules_by_id([one, other]).values())) == 1
    return is_alike and bool(one.start == other.start)


def distinct_results(records: Sequence[Record[Any]]) -> tuple[list[GameResult], int]:
    """Return each finished game once, and the number of repeats."""
    seen: defaultdict[object, list[Record[Any]]] = defaultdict(list)
    # A tournament's games each have their own seed, so most need no comparing.
    seeds = Counter(record.seed for record in records)
    results, repeats = [], 0
    for record in records:
        if not (outcome := record.outcome):
            continue
        if seeds[record.seed] > 1 and record.seed is not None:
            alike = seen[record.players, record.seed, record.moves]
            if any(is_same_game(record, other) for other in alike):
                repeats += 1
                continue
            alike.append(record)
        results.append(GameResult(record, outcome.value(X) + 1))
    return results, repeats


def pairs_by_match(results: Iterable[GameResult]) -> dict[tuple[str, str], list[Pair]]:
    """Group the games by their two bots, in alphabetical order, and pair them."""
    matches = defaultdict(list)
    for result in results:
        x, o = result.record.players
        matches[(x, o) if x < o else (o, x)].append(result)
    return {names: list(_paired(games, names[0])) for names, games in matches.items()}


def _paired(games: Sequence[GameResult], first: str) -> Iterator[Pair]:
    loose = [each for each in games if not origin_of(each.record).round]
    plies = _opening_length(loose, first)
    seats: defaultdict[object, tuple[list[GameResult], list[GameResult]]]
    seats = defaultdict(lambda: ([], []))
    for each in games:
        record = each.record
        round, stated, _ = origin_of(record)
        opening = round or (record.start, record.moves[: stated or plies])
        seats[opening][record.players[0] != first].append(each)
    for as_x, as_o in seats.values():
        for pair in itertools.zip_longest(as_x, as_o):
            yield tuple(filter(None, pair))


def _opening_length(games: Sequence[GameResult], first: str) -> int:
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


def evidence_of(name: str, pairs: Sequence[Pair]) -> Evidence:
    """Group the pairs of one match by their openings, from the named bot's side."""
    rules = rules_by_id(each.record for pair in pairs for each in pair)
    evidence = Evidence()
    for pair in pairs:
        record = pair[0].record
        if record.seed is None:
            # No bots of the arena's played it, so it is taken to repeat nothing.
            opening = object()
        else:
            opening_moves = record.moves[: _opening_plies(record, pair)]
            opening = rules[id(record.game)], record.start, opening_moves
        evidence.add(opening, pair_result(name, pair))
    return evidence


def pair_result(name: str, pair: Pair) -> PairResult:
    x, o = pair[0].record.players
    if x == o:
        # A bot that plays itself has both sides, so one game is a whole, even pair.
        return PairResult(2, 2, {x: pair[0].record.moves})
    half_points = 0
    moves = {}
    for record, halves in pair:
        x = record.players[0]
        half_points += halves if x == name else 2 - halves
        moves[x] = record.moves
    return PairResult(len(pair), half_points, moves)


def _opening_plies(record: Record[Any], pair: Pair) -> int:
    """For a record that doesn't say, the opening is what it shares with its partner."""
    if (plies := origin_of(record).opening_plies) is not None:
        return plies
    if len(pair) == 1:
        return 0
    are_alike = map(operator.eq, pair[0].record.moves, pair[1].record.moves)
    return sum(itertools.takewhile(bool, are_alike))
