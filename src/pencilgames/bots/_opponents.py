"""Bots for people to play against: the levels, the hints, and a word to avoid."""

import contextlib
import math
from collections.abc import Set
from random import Random
from typing import Any, cast

import attrs

from pencilgames._core.checks import check_choice, check_is_game
from pencilgames._core.clock import Budget, OutOfTimeError, SearchLimitError
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._registry import GAMES
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import Preparable, check_unfinished, prepare
from pencilgames.bots._clock import thinking_budget
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._vocabulary import limit_first_move
from pencilgames.extras import Worded
from pencilgames.solver._book import book_move
from pencilgames.solver._searches import move_that_keeps, new_search

LEVELS: tuple[str, ...] = ("easy", "medium", "hard", "expert")
"""The levels that `opponent` takes, from the weakest to the strongest."""

# A hebe is a shrub, but the word is also a slur, so we never suggest or play it by
# choice. It stays in the standard lexicon, which never changes.
HEBE = "HEBE"

_SECONDS_FOR_A_HINT = 0.5
_SHARE_FOR_A_GUESS = 0.25


def moves_to_offer(game: Game[S], state: S) -> list[str]:
    """List the legal moves that are fit to show to a person.

    Args:
        game: The rules.
        state: The position.

    Returns:
        The legal moves, less HEBE unless it is the only one. That word of Pigpen's
            `standard` lexicon is a shrub, but also a slur.

    Examples:
        >>> from pencilgames import Pigpen, bots
        >>> game = Pigpen(lexicon=["bad", "hebe"])
        >>> bots.moves_to_offer(game, game.initial_state())
        ['BAD']
    """
    moves = list(game.legal_moves(state))
    return [move for move in moves if move != HEBE] or moves


@attrs.frozen(repr=False)
class HebeFilter(Preparable):
    """Wraps a built-in bot, and has it choose again if it has chosen HEBE."""

    bot: Bot[Any]

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        move = self.bot(game, state, rng)
        if move != HEBE:
            return move
        others = moves_to_offer(game, state)
        return self.bot(limit_first_move(game, state, others), state, rng)

    def _prepare(self, game: Any) -> None:
        prepare(self.bot, game)

    def __repr__(self) -> str:
        return repr(self.bot)


def opponent(level: str, game: Game[S]) -> Bot[S]:
    """Make a bot for a person to play against.

    At Pigpen it plays HEBE only if it must, and below `"expert"` it keeps to the
    `common` words where one fits.

    Args:
        level: One of `LEVELS`.
        game: The game that it will play.

    Returns:
        The bot.

    Raises:
        ArgumentError: The level is unknown, or `game` is not a game.

    Examples:
        >>> from pencilgames import TicTacToe, arena, bots
        >>> game = TicTacToe()
        >>> easy, expert = bots.opponent("easy", game), bots.opponent("expert", game)
        >>> print(arena.play(game, expert, easy, seed=1).outcome)
        X wins
    """
    check_choice("level", level, LEVELS)
    check_is_game(game)
    known = _common_words(game)
    nodes = 8000 if known else 30_000  # A node of Pigpen's may score every word.
    bots: dict[str, Bot[S]] = {
        "easy": MCTSBot(simulations=8, vocabulary=known),
        # Few simulations make it beatable and repeatable. The time only caps the wait.
        "medium": MCTSBot(simulations=400, seconds=1, vocabulary=known),
        "hard": AlphaBetaBot(seconds=0.5, vocabulary=known, max_nodes=nodes),
        "expert": ExpertBot(),
    }
    bot = HebeFilter(bots[level])
    prepare(bot, game)  # Or its first move could not be stopped while its tables load.
    return bot


def hint(game: Game[S], state: S) -> str:
    """Suggest a good move, within about half a second.

    Args:
        game: The rules.
        state: The position.

    Returns:
        One of `moves_to_offer`. It keeps the best result that can be proved in the
            time. At Pigpen it is a `common` word if one of those does.

    Raises:
        ArgumentError: The game is over.

    Examples:
        >>> from pencilgames import TicTacToe, bots
        >>> game = TicTacToe()
        >>> bots.hint(game, game.parse_state("XX.OO.... X"))
        '3'
    """
    check_unfinished(game, state)
    known, budget = _common_words(game), thinking_budget(_SECONDS_FOR_A_HINT)
    if known and (move := _proved_hint(game, state, budget)):
        return move
    bot = ExpertBot(seconds=max(1e-6, budget.seconds_left()), vocabulary=known)
    return HebeFilter(bot)(game, state, Random(0))


def _proved_hint(game: Game[S], state: S, budget: Budget) -> str | None:
    """A word that is proved to win, or else to draw, and a common one if possible."""
    mover, offered = game.current_player(state), moves_to_offer(game, state)
    common = cast(Worded, game).known_moves("common")
    proof = budget.with_nodes(math.inf)
    proof.deadline -= _SHARE_FOR_A_GUESS * budget.seconds_left()
    search, best = new_search(game, proof), None
    with contextlib.suppress(OutOfTimeError, SearchLimitError):
        move = book_move(game, state)
        winner, move = (mover, move) if move else search.decide(state)
        if winner == mover.opponent:
            return None
        proof.deadline = budget.deadline  # No time is needed for a guess now.
        best = move if move in offered else None
        for result in dict.fromkeys((winner, None)):
            if best not in common:
                usual = [word for word in offered if word in common]
                best = move_that_keeps(game, state, search, result, usual) or best
            # Only HEBE may keep the result, and then a draw is the next best.
            if best := best or move_that_keeps(game, state, search, result, offered):
                break
    return best


def needs_an_obscure_word(game: Game[S], state: S) -> bool:
    """Whether the player must move, and no common word fits."""
    if not (_common_words(game) and (legal := game.legal_moves(state))):
        return False
    return cast(Worded, game).known_moves("common").isdisjoint(legal)


def familiar_moves(game: Game[S]) -> Set[str]:
    """The moves that people know, if the game tells those from the rest."""
    vocabulary = _common_words(game)
    return cast(Worded, game).known_moves(vocabulary) if vocabulary else frozenset()


def _common_words(game: Game[S]) -> str | None:
    # Another game of words would not know the name of our lexicon.
    return "common" if isinstance(game, GAMES["pigpen"]) else None
