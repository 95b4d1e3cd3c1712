"""Holding a bot to the words that it knows, or to some of the legal moves."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import Generic, TypeAlias, cast

from pencilgames._core.checks import check_type
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, S
from pencilgames._core.search import KnownMoves
from pencilgames.extras import Worded

Vocabulary: TypeAlias = str | Iterable[str] | None


def frozen_vocabulary(words: Vocabulary) -> Vocabulary:
    """Keep a name or a hashable set, and copy any other collection of words."""
    if words is None or isinstance(words, str):
        return words
    check_type("vocabulary", words, Iterable, "a name or words")
    if isinstance(words, Set) and type(words).__hash__ is not None:
        return words
    return tuple(words)


def limit_to_known(game: Game[S], state: S, vocabulary: Vocabulary) -> Game[S]:
    """Return the game with only the known moves for the player who is to move."""
    if vocabulary is None:
        return game
    known_moves = getattr(game, "known_moves", None)
    if not known_moves:
        raise ArgumentError(f"{type(game).__name__} has no words for a vocabulary")
    known, player = frozenset(known_moves(vocabulary)), game.current_player(state)

    def legal_moves(later: S) -> Sequence[str]:
        moves = game.legal_moves(later)
        if game.current_player(later) != player:
            return moves
        # Pigpen's moves are a set of bits, so no word need be looked up.
        among = getattr(moves, "among", None)
        return (among(known) if among else [m for m in moves if m in known]) or moves

    return cast(Game[S], _LimitedGame(game, legal_moves))


def limit_first_move(game: Game[S], state: S, allowed: Sequence[str]) -> Game[S]:
    """Return the game with only these moves in this one position."""
    if len(allowed) == len(game.legal_moves(state)):
        return game

    def legal_moves(later: S) -> Sequence[str]:
        return allowed if later == state else game.legal_moves(later)

    return cast(Game[S], _LimitedGame(game, legal_moves))


class _LimitedGame(Generic[S]):
    """A game that offers fewer moves than its rules allow."""

    def __init__(
        self, game: Game[S], legal_moves: Callable[[S], Sequence[str]]
    ) -> None:
        self.legal_moves = legal_moves
        self.known_moves = getattr(game, "known_moves", None)
        self.initial_state = game.initial_state
        self.current_player = game.current_player
        self.apply_move = game.apply_move
        self.outcome = game.outcome
        # There are no symmetries, because the image of a move may not be offered.
        self.evaluate = getattr(game, "evaluate", None)


def known_moves_of(
    game: Game[S], state: S, vocabulary: Vocabulary
) -> KnownMoves | None:
    """The mover's vocabulary, in the form that a game's own search takes."""
    if vocabulary is None:
        return None
    return KnownMoves(
        game.current_player(state), cast(Worded, game).known_moves(vocabulary)
    )
