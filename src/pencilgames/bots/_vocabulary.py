"""Holding a bot to the words that it knows."""

from collections.abc import Iterable, Sequence, Set
from typing import Generic, TypeAlias, cast

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Game, S

Vocabulary: TypeAlias = str | Iterable[str] | None


def frozen_vocabulary(words: Vocabulary) -> Vocabulary:
    """Keep a name or a hashable set, and copy any other collection of words."""
    if words is None or isinstance(words, str):
        return words
    if not isinstance(words, Iterable):
        raise ArgumentError(f"vocabulary must be a name or words, not {quote(words)}")
    if isinstance(words, Set) and type(words).__hash__ is not None:
        return words
    return tuple(words)


def limit_to_known(game: Game[S], state: S, vocabulary: Vocabulary) -> Game[S]:
    """Return the game with only the known moves for the player who is to move."""
    if vocabulary is None:
        return game
    return cast(Game[S], _LimitedGame(game, state, vocabulary))


class _LimitedGame(Generic[S]):
    """A game in which one player keeps to known moves for as long as any is legal."""

    def __init__(
        self, game: Game[S], state: S, vocabulary: str | Iterable[str]
    ) -> None:
        abilities = Abilities(game)
        if not abilities.known_moves:
            raise ArgumentError(f"{type(game).__name__} has no words for a vocabulary")
        self._game = game
        self._is_known = abilities.known_moves(vocabulary).__contains__
        self._player = game.current_player(state)
        self.initial_state = game.initial_state
        self.current_player = game.current_player
        self.apply_move = game.apply_move
        self.outcome = game.outcome
        # There are no symmetries, because a known move's image may be an unknown move.
        self.evaluate = abilities.evaluate

    def legal_moves(self, state: S, /) -> Sequence[str]:
        moves = self._game.legal_moves(state)
        if self._game.current_player(state) != self._player:
            return moves
        return tuple(filter(self._is_known, moves)) or moves
