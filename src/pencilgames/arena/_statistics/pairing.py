"""From records to matches: which games count, and which two of them form a pair.

The two games of one opening are not independent, so they count together as a pair.
"""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.abilities import options_of, saved_name
from pencilgames._core.protocol import X
from pencilgames.arena._statistics.evidence import Evidence, PairResult
from pencilgames.records import Record
from pencilgames.records._record import origin_of

# The half points that one game gives a bot.
LOSS = 0
DRAW = 1
WIN = 2

# The rest are for guessing how long the openings were, where the records don't say. A
# game's twin is a game that starts with the same moves, but with the seats swapped.
_LONGEST_OPENING = 12
# If this share of the games have a twin at the same index, that is not chance.
_TWINS_IN_ORDER = 0.9
# In any other order, this share must have a twin, and the openings must be varied.
_TWINS_IN_ANY_ORDER = 0.75
_FEWEST_VARIED_OPENINGS = 4
_MOST_PAIRS_PER_VARIED_OPENING = 5
# Beyond a real opening the share of games with a twin falls. So once a length has been
# found, a longer one needs this share.
_TWINS_FOR_A_LONGER_OPENING = 0.97


class GameResult(NamedTuple):
    """A finished game, and the half points that it gave X."""

    record: Record[Any]
    x_half_points: int


def game_result(record: Record[Any]) -> GameResult:
    """Score a finished game."""
    outcome = record.outcome
    assert outcome is not None
    # An outcome's value is -1 for a loss, 0 for a draw and 1 for a win.
    return GameResult(record, DRAW + outcome.value(X))


# The two games of one opening, or a game whose partner is missing.
Pair: TypeAlias = tuple[GameResult, ...]


def rules_by_id(records: Iterable[Record[Any]]) -> dict[int, tuple[str, str]]:
    """Map the `id` of each record's game to that game's name and its options as JSON.

    The key is the `id` because a user's game need not be hashable.
    """
    games = {id(record.game): record.game for record in records}
    rules = {}
    for key, game in games.items():
        name = saved_name(game)
        options = json.dumps(options_of(game), sort_keys=True, default=repr)
        rules[key] = (name, options)
    return rules


def is_same_game(one: Record[Any], other: Record[Any]) -> bool:
    """Whether two records are of the same rules and the same start."""
    is_equal = one.game is other.game or one.game == other.game
    # A user's game may not define equality.
    is_alike = is_equal or len(set(rules_by_id([one, other]).values())) == 1
    return is_alike and bool(one.start == other.start)


def distinct_results(records: Sequence[Record[Any]]) -> tuple[list[GameResult], int]:
    """Return the finished games without duplicates, and the number of duplicates.

    A duplicate has the same rules, start, players, seed and moves as an earlier game.
    """
    seen: defaultdict[object, list[Record[Any]]] = defaultdict(list)
    # A tournament's games each have their own seed, so most need no comparing.
    seeds = Counter(record.seed for record in records)
    results = []
    repeats = 0
    for record in records:
        if not record.outcome:
            continue
        if seeds[record.seed] > 1 and record.seed is not None:
            alike = seen[record.players, record.seed, record.moves]
            if any(is_same_game(record, other) for other in alike):
                repeats += 1
                continue
            alike.append(record)
        results.append(game_result(record))
    return results, repeats


def pairs_by_match(results: Iterable[GameResult]) -> dict[tuple[str, str], list[Pair]]:
    """Group the games by their two bots, in alphabetical order, and pair them."""
    matches = defaultdict(list)
    for result in results:
        x, o = result.record.players
        names = (x, o) if x < o else (o, x)
        matches[names].append(result)
    return {names: list(_paired(games, names[0])) for names, games in matches.items()}


def _paired(games: Sequence[GameResult], name: str) -> Iterator[Pair]:
    """Pair each game in which the named bot was X with one in which it was O.

    The two have the same round, or else the same opening. A game that has no such
    partner is yielded alone.
    """
    without_a_round = [game for game in games if not origin_of(game.record).round]
    guessed_plies = _guess_opening_plies(without_a_round, name)
    by_opening: defaultdict[object, list[GameResult]] = defaultdict(list)
    for game in games:
        record = game.record
        origin = origin_of(record)
        if origin.round:
            by_opening[origin.round].append(game)
        else:
            plies = origin.opening_plies or guessed_plies
            by_opening[record.start, record.moves[:plies]].append(game)
    for same_opening in by_opening.values():
        as_x, as_o = _split_by_seat(same_opening, name)
        for pair in itertools.zip_longest(as_x, as_o):
            yield tuple(filter(None, pair))


def _split_by_seat(
    games: Iterable[GameResult], name: str
) -> tuple[list[GameResult], list[GameResult]]:
    """Return the games in which the named bot was X, and then the others."""
    as_x = []
    as_o = []
    for game in games:
        x, _ = game.record.players
        if x == name:
            as_x.append(game)
        else:
            as_o.append(game)
    return as_x, as_o


def _guess_opening_plies(games: Sequence[GameResult], name: str) -> int:
    """Guess how many plies the openings of a bot's match had, or 0 if none shows.

    Games that merely happen to start alike must not be paired for it. They tend to end
    alike too, which would make the interval too narrow.
    """
    as_x, as_o = _split_by_seat(games, name)
    most_pairs = min(len(as_x), len(as_o))
    if not most_pairs:
        return 0
    enough_openings = max(
        _FEWEST_VARIED_OPENINGS, most_pairs / _MOST_PAIRS_PER_VARIED_OPENING
    )
    guess = 0
    for plies in range(1, _LONGEST_OPENING + 1):
        starts_as_x = [game.record.moves[:plies] for game in as_x]
        starts_as_o = [game.record.moves[:plies] for game in as_o]
        twins_in_order = sum(x == o for x, o in zip(starts_as_x, starts_as_o))
        are_in_order = twins_in_order >= _TWINS_IN_ORDER * most_pairs

        twins = Counter(starts_as_x) & Counter(starts_as_o)
        share_needed = _TWINS_FOR_A_LONGER_OPENING if guess else _TWINS_IN_ANY_ORDER
        have_twins = twins.total() >= share_needed * most_pairs
        are_varied = len(twins) >= enough_openings
        if are_in_order or (have_twins and are_varied):
            guess = plies
    return guess


def evidence_of(name: str, pairs: Sequence[Pair]) -> Evidence:
    """Group the pairs of one match by their openings, from the named bot's side."""
    rules = rules_by_id(each.record for pair in pairs for each in pair)
    evidence = Evidence()
    for pair in pairs:
        record = pair[0].record
        if record.seed is None:
            # The arena did not play this game, so its opening counts as unique.
            opening = object()
        else:
            opening_moves = record.moves[: _opening_plies(pair)]
            opening = rules[id(record.game)], record.start, opening_moves
        evidence.add(opening, pair_result(name, pair))
    return evidence


def pair_result(name: str, pair: Pair) -> PairResult:
    """Sum up a pair of games from the side of the named bot."""
    x, o = pair[0].record.players
    if x == o:
        # A bot that plays itself has both sides, so one game is a whole, even pair.
        moves = {x: pair[0].record.moves}
        return PairResult(games=2, half_points=WIN + LOSS, moves=moves)
    half_points = 0
    moves = {}
    for record, x_half_points in pair:
        x, _ = record.players
        half_points += x_half_points if x == name else WIN - x_half_points
        moves[x] = record.moves
    return PairResult(len(pair), half_points, moves)


def _opening_plies(pair: Pair) -> int:
    """How many plies a pair's opening has.

    If the record doesn't say, the opening is the moves that both games start with.
    """
    first = pair[0].record
    stated = origin_of(first).opening_plies
    if stated is not None:
        return stated
    if len(pair) == 1:
        return 0
    shared = 0
    for move, partners_move in zip(first.moves, pair[1].record.moves):
        if move != partners_move:
            break
        shared += 1
    return shared
