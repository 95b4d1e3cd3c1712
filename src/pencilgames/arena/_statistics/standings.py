"""From records to each bot's standing.

The two games of one opening are not independent, so they count together as a pair.
"""

import functools
import itertools
import json
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from pencilgames._core.abilities import options_of, saved_name
from pencilgames._core.protocol import X
from pencilgames.arena._statistics.elo import Tally, elo_with_interval
from pencilgames.records import Record
from pencilgames.records._record import origin_of

_LONGEST_OPENING = 12


class GameResult(NamedTuple):
    """A finished game, with X's half points."""

    record: Record[Any]
    halves: int


# The two games of one opening, or a game whose partner is missing.
Pair: TypeAlias = tuple[GameResult, ...]


def halves_of(name: str, pair: Pair) -> int:
    return sum([n if record.players[0] == name else 2 - n for record, n in pair])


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


def without_replays(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """The games of one match that are evidence.

    If the two bots played the same moves whenever an opening and its seats came round,
    each such game counts once. A record with no seed always counts.
    """
    rules = rules_by_id(each.record for pair in pairs for each in pair)
    played: dict[object, tuple[str, ...]] = {}
    kept = []
    for pair in pairs:
        new = []
        for each in pair:
            record = each.record
            if record.seed is not None:
                opening = record.moves[: _opening_plies(record, pair)]
                start = rules[id(record.game)], record.start, record.players, opening
                if start in played:
                    if played[start] != record.moves:
                        return pairs
                    continue
                played[start] = record.moves
            new.append(each)
        kept += [tuple(new)] if new else []
    return kept


def _opening_plies(record: Record[Any], pair: Pair) -> int:
    """For a record that doesn't say, the opening is what it shares with its partner."""
    if (plies := origin_of(record).opening_plies) is not None:
        return plies
    if len(pair) == 1:
        return 0
    are_alike = map(operator.eq, pair[0].record.moves, pair[1].record.moves)
    return sum(itertools.takewhile(bool, are_alike))


def tally_of(name: str, pairs: Iterable[Pair]) -> Tally:
    counts = {2: [0] * 5, 1: [0] * 3}
    for pair in pairs:
        x, o = pair[0].record.players
        if x == o:
            counts[2][2] += 1  # A bot that plays itself has both sides of the game.
        else:
            counts[len(pair)][halves_of(name, pair)] += 1
    return Tally(tuple(counts[2]), tuple(counts[1]))


@attrs.frozen(kw_only=True)
class Standing:
    """One bot's results. A score is a share of the points, with a draw as half.

    Each argument is also an attribute.

    Args:
        name: The bot's name.
        wins: Games won, by forfeit too.
        draws: Games drawn.
        losses: Games lost, by forfeit too.
        forfeits: How many of the losses were forfeits.
        score: The score in all its games, from 0 to 1.
        score_as_x: The score in X's seat, or `None` if it never sat there.
        score_as_o: The score in O's seat, or `None` if it never sat there.
        elo: How much stronger it played than the opponents that it met. Games
            that only replay others count once here, and in the interval.
        elo_interval: The two ends of the 95% interval for `elo`.
        seconds_per_move: The bot's average time for a move, if the records have times.
            It takes no part in equality.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import tournament
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> bots = {"search": AlphaBetaBot(depth=2), "random": RandomBot()}
        >>> result = tournament(OXLayers(), bots, games=10, seed=1)
        >>> standing = result.standing("search")
        >>> standing.wins, standing.games
        (10, 10)
    """

    name: str
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_as_x: float | None
    score_as_o: float | None
    elo: float
    elo_interval: tuple[float, float]
    seconds_per_move: float | None = attrs.field(default=None, eq=False)

    @property
    def games(self) -> int:
        """How many games the bot played."""
        return self.wins + self.draws + self.losses


def standing_of(name: str, pairs: Sequence[Pair], evidence: Sequence[Pair]) -> Standing:
    """Count all of the pairs, but take the Elo only from those that are evidence."""
    # For each seat, how many games gave the bot each number of half points.
    as_x, as_o = [0] * 3, [0] * 3
    times: list[float] = []
    forfeits = 0
    for record, halves in itertools.chain.from_iterable(pairs):
        (x, o), forfeit, seconds = record.players, record.forfeited, record.seconds
        if x == name:
            as_x[halves] += 1
            times += seconds[0] if seconds else ()
        if o == name:
            as_o[2 - halves] += 1
            times += seconds[1] if seconds else ()
        if forfeit:
            forfeits += (x if forfeit.player is X else o) == name
    both = [a + b for a, b in zip(as_x, as_o)]
    elo, low, high = elo_with_interval(tally_of(name, evidence))
    return Standing(
        name=name,
        wins=both[2],
        draws=both[1],
        losses=both[0],
        forfeits=forfeits,
        score=_score(both),
        score_as_x=_score(as_x) if any(as_x) else None,
        score_as_o=_score(as_o) if any(as_o) else None,
        elo=elo,
        elo_interval=(low, high),
        seconds_per_move=sum(times) / len(times) if times else None,
    )


def _score(games: Sequence[int]) -> float:
    return (games[2] + games[1] / 2) / sum(games)
