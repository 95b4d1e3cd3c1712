"""Refereeing one game."""

import random
import time
from typing import Generic, Protocol

import attrs

from pencilgames._base.notation import check_is_string
from pencilgames._base.protocol import Bot, Game, O, S, X
from pencilgames.arena import _blame
from pencilgames.records import Forfeit
from pencilgames.records._record import spelling


def seat_generators(seed: int | None) -> dict[str, random.Random]:
    """A generator for each seat. String seeds don't depend on Python's hash seed."""
    return {X: random.Random(f"{seed} X"), O: random.Random(f"{seed} O")}


class Observer(Protocol):
    """Follows a game from outside, to judge it if its process hangs or dies."""

    def thinking(self, since: float) -> None:
        """Note when a bot was asked, or with 0 that it has answered."""

    def played(self, move: str) -> None:
        """Note a move."""


@attrs.frozen
class Referee(Generic[S]):
    """Plays games out, and decides whose fault an error is.

    Attributes:
        forfeits: Whether a bot's fault loses the game, instead of being raised.
        interruptible: Whether a `KeyboardInterrupt` may be the user's.
    """

    game: Game[S]
    forfeits: bool = True
    interruptible: bool = True
    move_seconds: float | None = None
    observer: Observer | None = None

    def finish(
        self, state: S, moves: list[str], x: Bot[S], o: Bot[S], seed: int | None
    ) -> tuple[S, Forfeit | None]:
        """Play to the end, adding to `moves`. Return the last state and any forfeit."""
        game, observer, limit = self.game, self.observer, self.move_seconds
        rngs = seat_generators(seed)
        is_watched = observer is not None or limit is not None
        while game.outcome(state) is None:
            player = game.current_player(state)
            bot = x if player == X else o
            try:
                if is_watched:
                    move = self._timed(bot, state, rngs[player])
                else:
                    move = bot(game, state, rngs[player])
            except _TooSlowError:
                return state, _blame.timeout(player, limit)
            except BaseException as error:
                if not self.forfeits or (
                    self.interruptible and isinstance(error, KeyboardInterrupt)
                ):
                    raise
                return state, _blame.for_error(game, state, player, error)

            try:
                if type(move) is not str:
                    move = _plain_string(move)
                state = game.apply_move(state, move)
            except Exception as error:
                if not self.forfeits or _is_listed(game, state, move):
                    raise
                return state, _blame.for_illegal_move(player, error)
            moves.append(spelling(game, move))
            if observer:
                observer.played(moves[-1])
        return state, None

    def _timed(self, bot: Bot[S], state: S, rng: random.Random) -> str:
        asked = time.monotonic()
        if self.observer:
            self.observer.thinking(asked)
        try:
            return bot(self.game, state, rng)
        finally:
            if self.observer:
                self.observer.thinking(0)
            if self.move_seconds and time.monotonic() - asked > self.move_seconds:
                raise _TooSlowError


def _plain_string(move: object) -> str:
    """Refuse a non-move whatever the game, and keep a bot's str subclass out of it."""
    return str.__str__(check_is_string(move))


def _is_listed(game: Game[S], state: S, move: object) -> bool:
    """Whether the game offered this move, so that refusing it is the game's fault."""
    return type(move) is str and move in game.legal_moves(state)


class _TooSlowError(Exception):
    pass
