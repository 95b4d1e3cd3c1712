"""A set of games, and all that can be said about the bots that played them."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import S
from pencilgames._text.display import printable
from pencilgames._text.page import escaped, page
from pencilgames.arena import _pages, _tables
from pencilgames.arena._remarks import MORE_OPENINGS, count_forfeits, count_repeats
from pencilgames.arena._statistics.elo import Tally, games_to_confirm
from pencilgames.arena._statistics.evidence import Evidence
from pencilgames.arena._statistics.pairing import (
    Pair,
    distinct_results,
    evidence_of,
    pairs_by_match,
    rules_by_id,
)
from pencilgames.arena._statistics.ratings import Rating, fit_ratings
from pencilgames.arena._statistics.standings import Standing, standing_of
from pencilgames.records import Record
from pencilgames.records._record import origin_of

# A lead of fewer Elo would take so many games to show that nobody would wait for it.
_SMALLEST_LEAD = 10
_RATING_AND_ELO = (
    "A bot's Rating is its place on one scale that is fitted to all the games, so two "
    "ratings can be subtracted. Its Elo is how much stronger it played than the "
    "opponents that it met, whoever they were."
)
_WHAT_IS_A_SCORE = "Each number is a bot's score in % against one opponent."


@attrs.frozen(init=False, repr=False, match_args=False)
class TournamentResult(Generic[S]):
    """Games and their standings. It prints as a table, and as HTML in a notebook.

    Args:
        records: Any records, such as those of a saved tournament. Unfinished games
            count for nothing. A repeat, with the same game, players, moves and seed,
            counts once and gives a warning.
        seed: The tournament's seed.

    Attributes:
        records: Every game. From `tournament`, they are in the order of its schedule.
        standings: One for each bot, with the best score first.
        seed: The seed that plays the tournament again, or `None`.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.arena import TournamentResult
        >>> from pencilgames.records import Record
        >>> won = Record(TicTacToe(), list("14253"), players=("Ann", "Bo"))
        >>> [each.name for each in TournamentResult([won]).standings]
        ['Ann', 'Bo']
    """

    records: tuple[Record[S], ...]
    standings: tuple[Standing, ...]
    seed: int | None
    _matches: dict[tuple[str, str], list[Pair]] = attrs.field(eq=False)
    # Each match's evidence is from the side of the first of its two names.
    _evidence: dict[tuple[str, str], Evidence] = attrs.field(eq=False)
    # A cache, which is empty until `ratings` is first read.
    _ratings: dict[str, Rating] = attrs.field(eq=False)

    def __init__(
        self, records: Iterable[Record[S]], *, seed: int | None = None
    ) -> None:
        records = tuple(records)
        results, repeats = distinct_results(records)
        if repeats:
            what = "repeat others, seed and all, and count once"
            warnings.warn(f"{repeats} of the games {what}", stacklevel=2)
        matches = pairs_by_match(results)
        evidence = {}
        for (first, second), pairs in matches.items():
            evidence[first, second] = evidence_of(first, pairs)
        self.__attrs_init__(
            records=records,
            standings=tuple(_standings(matches, evidence)),
            seed=seed,
            matches=matches,
            evidence=evidence,
            ratings={},
        )

    @property
    def ratings(self) -> Mapping[str, Rating]:
        """Each bot's rating on one scale, by name, with the highest first."""
        if not self._ratings:
            tallies = {names: each.tally() for names, each in self._evidence.items()}
            self._ratings.update(fit_ratings(tallies))
        return dict(self._ratings)

    def standing(self, name: str, *, against: str | None = None) -> Standing:
        """Look up one bot's results.

        Args:
            name: The bot's name.
            against: Count only its games against the bot of this name.

        Returns:
            The bot's standing.

        Raises:
            ArgumentError: The bot played no such game.
        """
        for standing in self.standings:
            if standing.name == name and against is None:
                return standing
        for names, pairs in self._matches.items():
            if set(names) == {name, against}:
                tally = _seen_by(name, names, self._evidence[names].tally())
                return standing_of(name, pairs, tally)
        opponent = "" if against is None else f" against {quote(against)}"
        known = ", ".join(quote(standing.name) for standing in self.standings)
        message = f"{quote(name)} played no game{opponent}: the bots are {known}"
        raise ArgumentError(message)

    def to_text(self) -> str:
        """Write the whole report for a terminal.

        Returns:
            The standings, the ratings and the cross-table.
        """
        ratings = _tables.ratings_table(self.ratings)
        cross = _tables.cross_table(self.standings, self._scores())
        return "\n\n".join([str(self), ratings.as_text(), cross.as_text()])

    def to_csv(self) -> str:
        """Write the results for a spreadsheet.

        Returns:
            CSV with a row for each bot: its standing, its rating and its score against
                each other bot. A name that would be taken for a formula has `'` put
                before it.
        """
        return _tables.as_csv(self.standings, self.ratings, self._scores())

    def to_html(self) -> str:
        """Write the whole report as a page that loads nothing from outside.

        Returns:
            An HTML document, with a plot of the ratings and their intervals.
        """
        ratings = _tables.ratings_table(self.ratings)
        cross = _tables.cross_table(self.standings, self._scores())
        return page(
            "Tournament results",
            _pages.STYLE,
            f"<p>{escaped(self._event())}</p><p>{_RATING_AND_ELO}</p>",
            _pages.section("Ratings", ratings, _pages.plot(self.ratings)),
            _pages.section("Standings", self._standings_table()),
            _pages.section("Cross-table", cross._replace(notes=[_WHAT_IS_A_SCORE])),
        )

    def _event(self) -> str:
        """A sentence that names the game, the number of games and the seed."""
        # Each game is in the standings of two bots.
        count = sum(standing.games for standing in self.standings) // 2
        text = "1 game" if count == 1 else f"{count:,} games"
        rules = self._rules()
        names = " and ".join(sorted({name for name, _ in rules}))
        if len(rules) > 1:
            names += f", under {len(rules)} different sets of rules or options"
        if names:
            text += f" of {names}"
        return f"{text}, with {self._seeds_in_words()}."

    def _seeds_in_words(self) -> str:
        """Name the seeds of the runs that played the games, as in "seeds 1 and 2"."""
        if self.seed is not None:
            return f"seed {self.seed}"
        rounds = (origin_of(record).round for record in self.records)
        seeds = sorted({round.run_seed for round in rounds if round})
        if not seeds:
            return "no recorded seed"
        noun = "seed" if len(seeds) == 1 else "seeds"
        return f"{noun} {' and '.join(map(str, seeds))}"

    def _standings_table(self) -> _tables.Table:
        """The table of standings, with any warnings and verdict as its notes."""
        repeats = count_repeats(self._evidence.values())
        verdict = self._verdict(are_repeats_alike=bool(repeats))
        notes = self._notes_on_mixed_rules() + repeats + verdict
        return _tables.standings_table(self.standings, notes)

    def _notes_on_mixed_rules(self) -> list[str]:
        """Sentences that warn if the records are of different games or options."""
        names = sorted(printable(name) for name, _ in self._rules())
        sets_of_options = Counter(names)
        mixed = []
        if len(sets_of_options) > 1:
            mixed.append(f"different games: {', '.join(sets_of_options)}")
        for name, count in sets_of_options.items():
            if count > 1:
                mixed.append(f"{count} different sets of options of {name}")
        return [f"These standings mix {each}." for each in mixed]

    def _rules(self) -> set[tuple[str, str]]:
        """Each different (game's name, options as JSON) among the games that count."""
        records: list[Record[S]] = []
        for pairs in self._matches.values():
            for pair in pairs:
                records += [result.record for result in pair]
        return set(rules_by_id(records).values())

    def __str__(self) -> str:
        return self._standings_table().as_text()

    def __repr__(self) -> str:
        bots = len(self.standings)
        return f"<TournamentResult of {len(self.records)} games between {bots} bots>"

    def _repr_html_(self) -> str:
        return _pages.as_html(self._standings_table())

    def _scores(self) -> _tables.Scores:
        """Each bot's score against each opponent, with every game counted in full."""
        scores = {}
        for (first, second), evidence in self._evidence.items():
            tally = evidence.unweighted_tally()
            score = tally.points / tally.games
            scores[first, second] = score
            scores[second, first] = 1 - score
        return scores

    def _verdict(self, are_repeats_alike: bool) -> list[str]:
        """Sentences on which bot is stronger, if there are exactly two bots."""
        if len(self.standings) != 2:
            return []
        leader = self.standings[0]
        first, second = (printable(standing.name) for standing in self.standings)
        low, high = leader.elo_interval
        if low > 0:
            size = f"{leader.elo:.0f} Elo (95%: {low:.0f} to {high:.0f})"
            verdict = f"{first} is stronger than {second}, by {size}."
            return [" ".join([verdict, *count_forfeits(self.records)])]
        unclear = f"These games don't show whether {first} or {second} is stronger."
        if are_repeats_alike:
            return [MORE_OPENINGS, unclear]
        tally = Tally.total(
            [
                _seen_by(leader.name, names, evidence.tally())
                for names, evidence in self._evidence.items()
                if leader.name in names
            ]
        )
        lead = max(leader.elo, _SMALLEST_LEAD)
        total = games_to_confirm(tally, lead)
        more = max(2, total - leader.games)
        more = _to_two_significant_figures(more)
        lead_text = f"A lead of {lead:.0f} Elo"
        return [f"{lead_text} would take about {more:,} more games to show.", unclear]


def _to_two_significant_figures(number: int) -> int:
    digits = math.floor(math.log10(number)) + 1
    return round(number, 2 - digits)


def _standings(
    matches: Mapping[tuple[str, str], list[Pair]],
    evidence: Mapping[tuple[str, str], Evidence],
) -> list[Standing]:
    """Each bot's standing over all of its matches, with the best score first."""
    pairs: defaultdict[str, list[Pair]] = defaultdict(list)
    tallies: defaultdict[str, list[Tally]] = defaultdict(list)
    for names, match in matches.items():
        tally = evidence[names].tally()
        for name in set(names):
            pairs[name] += match
            tallies[name].append(_seen_by(name, names, tally))
    standings = [
        standing_of(name, pairs[name], Tally.total(tallies[name])) for name in pairs
    ]
    return sorted(standings, key=lambda each: (-each.score, each.name))


def _seen_by(name: str, match: tuple[str, str], tally: Tally) -> Tally:
    """Turn a match's tally, which is from its first bot's side, to this bot's side."""
    return tally if name == match[0] else tally.for_the_opponent()
