"""Holding a bot to the words that it knows, or to some of the legal moves."""

from collections.abc import Callable, Iterable, Sequence, Set
from types import SimpleNamespace
from typing import TypeAlias, cast

from pencilgames._core.abilities import RULES
from pencilgames._core.checks import check_type
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, S
from pencilgames._core.search import KnownMoves

Vocabulary: TypeAlias = str | Iterable[str] | None


def frozen_vocabulary(words: Vocabulary) -> Vocabulary:
    """Return a vocabulary in a form that can't change, so that a bot can be hashed.

    A name or a hashable set is kept, and any other collection is copied to a tuple.
    """
    if words is None or isinstance(words, str):
        return words
    check_type("vocabulary", words, Iterable, "a name or words")
    if isinstance(words, Set) and type(words).__hash__ is not None:
        return words
    return tuple(words)


def limit_to_known(
    game: Game[S], state: S, words: Vocabulary
) -> tuple[Game[S], KnownMoves | None]:
    """Return a view of the game that holds the mover to a vocabulary, and its moves.

    Where none of the words fits, the mover has every legal move. With no vocabulary,
    the result is the game itself and `None`.
    """
    if words is None:
        return game, None
    known_moves = getattr(game, "known_moves", None)
    if not known_moves:
        raise ArgumentError(f"{type(game).__name__} has no words for a vocabulary")
    player = game.current_player(state)
    known = frozenset(known_moves(words))

    def legal_moves(later: S) -> Sequence[str]:
        moves = game.legal_moves(later)
        if game.current_player(later) != player:
            return moves
        # Pigpen's moves are a bit set, which `among` filters without listing the words.
        among = getattr(moves, "among", None)
        fitting = among(known) if among else [move for move in moves if move in known]
        return fitting or moves

    return _offering(game, legal_moves), KnownMoves(player, known)


def limit_first_move(game: Game[S], state: S, allowed: Sequence[str]) -> Game[S]:
    """Return a view of the game in which `state` has only the `allowed` moves."""
    if len(allowed) == len(game.legal_moves(state)):
        return game

    def legal_moves(later: S) -> Sequence[str]:
        return allowed if later == state else game.legal_moves(later)

    return _offering(game, legal_moves)


def _offering(game: Game[S], legal_moves: Callable[[S], Sequence[str]]) -> Game[S]:
    """Return a view of the game that has this `legal_moves` in place of its own.

    The view has no `symmetries`, since a move's mirror image may not be on offer.
    """
    names = (*RULES, "known_moves", "evaluate")
    methods = {name: getattr(game, name, None) for name in names}
    methods["legal_moves"] = legal_moves
    return cast(Game[S], SimpleNamespace(**methods))
