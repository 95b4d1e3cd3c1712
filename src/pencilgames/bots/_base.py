"""What the built-in bots have in common."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, runtime_checkable

import attrs

from pencilgames._core.checks import check_count, check_is_callable, check_seconds
from pencilgames._core.clock import Budget
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, S
from pencilgames._core.search import KnownMoves
from pencilgames.bots._clock import thinking_budget
from pencilgames.bots._vocabulary import limit_to_known

# The check for each argument of a built-in bot, by the argument's name.
_CHECKS: dict[str, Callable[[str, object], None]] = {
    "seconds": check_seconds,
    "start_seconds": check_seconds,
    "depth": check_count,
    "simulations": check_count,
    "max_nodes": check_count,
    "evaluate": check_is_callable,
    "rollout": check_is_callable,
    "guide": check_is_callable,
}


class Preparable:
    """A bot with slow set-up, which is done for each game before its clock starts."""

    __slots__ = ()

    def _prepare(self, game: Any) -> None:
        raise NotImplementedError


def prepare(bot: object, game: object) -> None:
    """Do a bot's slow set-up for a game now, if the bot has any."""
    if isinstance(bot, Preparable):
        bot._prepare(game)


class BuiltInBot(Preparable):
    """The base class of the built-in bots, which checks and prints their arguments.

    It declares `__call__` so that a type checker sees that a dict of them holds bots.
    """

    __slots__ = ()

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        raise NotImplementedError

    def _prepare(self, game: Any) -> None:
        # The game caches its `known_moves`, which are slow to find for a long list.
        vocabulary = getattr(self, "vocabulary", None)
        if vocabulary is not None and hasattr(game, "known_moves"):
            game.known_moves(vocabulary)

    def __attrs_post_init__(self) -> None:
        for name, default in defaults_of(type(self)).items():
            if check := _CHECKS.get(name):
                value = getattr(self, name)
                if value is not default:
                    check(name, value)

    def __repr__(self) -> str:
        arguments = []
        for name, default in defaults_of(type(self)).items():
            value = getattr(self, name)
            if value != default:
                arguments.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(arguments)})"


def defaults_of(kind: Any) -> dict[str, object]:
    """Return the default of each field of a built-in bot's class, by its name."""
    return {field.name: field.default for field in attrs.fields(kind)}


@attrs.frozen
class SearchResult:
    """What a bot's search found. Each argument is also an attribute.

    Args:
        move: The move that the bot plays.
        score: How well the player to move stands. A proved win is `1e12` and a proved
            loss is `-1e12`. Otherwise it is in the units of the evaluation, or for
            `MCTSBot`, the average result from -1 to 1. A bot with a vocabulary has
            lost when none of the words that it knows can save it.
        line: The moves that the bot expects, starting with its own. They can be played.
        depth: How many plies it looked ahead.
        nodes: How many moves it tried, or for `MCTSBot`, how many simulations it ran.
        visits: For `MCTSBot`, how many simulations began with each move. A proof ends
            the search, so a winning move may have few. For other bots it is empty.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import AlphaBetaBot
        >>> game = TicTacToe()
        >>> state = game.parse_state("XO..X.... O")
        >>> found = AlphaBetaBot(depth=4).search(game, state, Random(1))
        >>> found.move, found.score, len(found.line)
        ('9', -1000000000000.0, 4)
    """

    move: str
    score: float
    line: tuple[str, ...]
    depth: int
    nodes: int
    visits: Mapping[str, int] = attrs.field(factory=dict, repr=False, hash=False)


@runtime_checkable
class SearchBot(Protocol):
    """The type of any bot that has `search`, and so can explain its move.

    Every built-in bot but `RandomBot` and `UGIBot` is one, and so is each `opponent`.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe, bots
        >>> game = TicTacToe()
        >>> hard: bots.SearchBot = bots.opponent("hard", game)
        >>> hard.search(game, game.parse_state("XX.OO.... X"), Random(1)).move
        '3'
    """

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Choose a move.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            A legal move.
        """

    def search(self, game: Game[S], state: S, rng: Random) -> SearchResult:
        """Choose a move, and say why.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            The move, with its score, the expected line and the size of the search.
        """


class Turn(NamedTuple, Generic[S]):
    """Everything that a bot's search is given to choose one move.

    Attributes:
        game: The full rules.
        limited: The rules with the bot held to its vocabulary, or else `game` itself.
        known: The bot's seat and the moves in its vocabulary, if it has one.
        state: The position.
        rng: The source of all the bot's random choices.
        budget: The time for this move.
    """

    game: Game[S]
    limited: Game[S]
    known: KnownMoves | None
    state: S
    rng: Random
    budget: Budget


class BuiltInSearchBot(BuiltInBot):
    """The base class of the built-in bots with `search`. Each defines `_search`."""

    __slots__ = ()

    def _search(self, turn: Turn[S]) -> SearchResult:
        raise NotImplementedError

    def _turn(self, game: Game[S], state: S, rng: Random) -> Turn[S]:
        """Start the move's budget, and gather what the search needs."""
        budget = thinking_budget(getattr(self, "seconds", None))
        check_unfinished(game, state)
        limited, known = limit_to_known(game, state, getattr(self, "vocabulary", None))
        return Turn(game, limited, known, state, rng, budget)

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Choose a move.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            A legal move.

        Raises:
            ArgumentError: The game is over, or can't use the bot's vocabulary.
        """
        turn = self._turn(game, state, rng)
        moves = turn.limited.legal_moves(state)
        return moves[0] if len(moves) == 1 else self._search(turn).move

    def search(self, game: Game[S], state: S, rng: Random) -> SearchResult:
        """Choose a move, and say why. The bot searches even if only one move is legal.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            The move, with its score, the expected line and the size of the search.

        Raises:
            ArgumentError: The game is over, or can't use the bot's vocabulary.
        """
        return self._search(self._turn(game, state, rng))


def check_unfinished(game: Game[S], state: S) -> None:
    if game.outcome(state):
        raise ArgumentError("the game is over, so there is no move to choose")
