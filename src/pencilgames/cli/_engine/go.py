"""UGI's `go` command: reading its limits, and holding a bot to them."""

import itertools
from collections.abc import Sequence
from typing import Any

import attrs

from pencilgames._core.protocol import Bot, Player, X
from pencilgames._core.search import WIN
from pencilgames.bots import AlphaBetaBot, MCTSBot
from pencilgames.bots._base import BuiltInBot, BuiltInSearchBot, SearchResult
from pencilgames.bots._vocabulary import limit_first_move

# For each limit on the size of a search, the built-in bots' settings that enforce it.
_SETTINGS_FOR_LIMIT: dict[str, dict[type, str]] = {
    "depth": {AlphaBetaBot: "depth"},
    "nodes": {AlphaBetaBot: "max_nodes", MCTSBot: "simulations"},
}
_TIME_LIMITS = ("movetime", "p1time", "p2time", "p1inc", "p2inc")
_LIMITS = (*_TIME_LIMITS, *_SETTINGS_FOR_LIMIT)
# A longer number is cut short, because `int` and `float` refuse huge ones.
_MOST_DIGITS = 12
_MILLISECONDS_IN_A_SECOND = 1000
_MOVES_TO_PLAN_FOR = 10
# UCI gives a score in hundredths, and keeps its very largest for a proved result.
_PROVED_SCORE = 1_000_000


@attrs.frozen
class Go:
    """What one `go` command asks for.

    Attributes:
        limits: The number after each word such as `depth`. Times are in milliseconds.
        search_moves: The moves to choose among. If there are none, any move will do.
        is_infinite: Whether the answer must wait for `stop`.
    """

    limits: dict[str, int]
    search_moves: list[str]
    is_infinite: bool

    def seconds_for(self, player: Player) -> float | None:
        """Return how long the player may think, or `None` if no time was given."""
        if "movetime" in self.limits:
            return self.limits["movetime"] / _MILLISECONDS_IN_A_SECOND
        side = "p1" if player is X else "p2"
        time_left = self.limits.get(f"{side}time")
        if time_left is None:
            return None
        increment = self.limits.get(f"{side}inc", 0)
        share = time_left / _MOVES_TO_PLAN_FOR + increment
        return min(share, time_left / 2) / _MILLISECONDS_IN_A_SECOND

    def settings_for(self, bot: object, info: list[str]) -> dict[str, float]:
        """Return the bot's settings that enforce the limits on depth and nodes.

        A line is added to `info` for each such limit that the bot has no setting for.
        """
        settings: dict[str, float] = {}
        for word, setting_by_class in _SETTINGS_FOR_LIMIT.items():
            if word not in self.limits:
                continue
            if setting := setting_by_class.get(type(bot)):
                settings[setting] = self.limits[word]
            else:
                info.append(f"info string this bot can't keep to a limit on its {word}")
        return settings


def read_go(words: list[str]) -> Go:
    """Read the words after `go`, ignoring any that make no sense."""
    limits = {}
    for word, value in itertools.pairwise(words):
        if word in _LIMITS and value.removeprefix("-").isdecimal():
            limits[word] = max(1, int(value[:_MOST_DIGITS]))
    before, search_moves = split_at("searchmoves", words)
    return Go(limits, search_moves, is_infinite="infinite" in before)


def split_at(keyword: str, words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words before a keyword and those after it, if it is there."""
    if keyword not in words:
        return words, []
    index = words.index(keyword)
    return words[:index], words[index + 1 :]


def limited_bot(
    bot: Bot[Any], settings: dict[str, float], allowed: Sequence[str], info: list[str]
) -> Bot[Any]:
    """Return a built-in bot with these settings, which plays only an allowed move.

    When it searches, it adds a line about the search to `info`. A bot that is not
    built in is returned as it is.
    """
    if not isinstance(bot, BuiltInBot):
        return bot
    adjusted = attrs.evolve(bot, **settings) if settings else bot  # type: ignore[misc]

    def choose(game: Any, state: Any, rng: Any) -> str:
        game = limit_first_move(game, state, allowed)
        if not isinstance(adjusted, BuiltInSearchBot):
            return adjusted(game, state, rng)
        found = adjusted.search(game, state, rng)
        info.append(_info_line(found))
        return found.move

    return choose


def _info_line(found: SearchResult) -> str:
    """Return the `info` line that gives a search's depth, score, nodes and moves."""
    largest_unproved = _PROVED_SCORE - 1
    score = round(100 * found.score)
    score = max(-largest_unproved, min(largest_unproved, score))
    if found.score >= WIN:
        score = _PROVED_SCORE
    elif found.score <= -WIN:
        score = -_PROVED_SCORE
    line = " ".join(found.line)
    return f"info depth {found.depth} score cp {score} nodes {found.nodes} pv {line}"
