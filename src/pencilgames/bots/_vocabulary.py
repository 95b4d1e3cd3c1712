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
    """Keep a name or a hashable set, and copy any other collection of words."""
    if words is None or isinstance(words, str):
        return words
    check_type("vocabulary", words, Iterable, "a name or words")
    if isinstance(words, Set) and type(words).__hash__ is not None:
        return words
    return tuple(words)


def limit_to_known(
    game: Game[S], state: S, words: Vocabulary
) -> tuple[Game[S], KnownMoves | None]:
    """Return the game in which the mover has only these words, and the moves known."""
    if words is None:
        return game, None
    if not (known_moves := getattr(game, "known_moves", None)):
        raise ArgumentError(f"{type(game).__name__} has no words for a vocabulary")
    player, known = game.current_player(state), frozenset(known_moves(words))

    def legal_moves(later: S) -> Sequence[str]:
        moves = game.legal_moves(later)
        if game.current_player(later) != player:
            return moves
        # Pigpen's moves are a set of bits, so no word need be looked up.
        among = getattr(moves, "among", None)
        return (among(known) if among else [m for m in moves if m in known]) or moves

    return _offering(game, legal_moves), KnownMoves(player, known)


def limit_first_move(game: Game[S], state: S, allowed: Sequence[str]) -> Game[S]:
    """Return the game with only these moves in this one position."""
    if len(allowed) == len(game.legal_moves(state)):
        return game

    def legal_moves(later: S) -> Sequence[str]:
        return allowed if later == state else game.legal_moves(later)

    return _offering(game, legal_moves)


def _offering(game: Game[S], legal_moves: Callable[[S], Sequence[str]]) -> Game[S]:
    """The game with fewer moves. It has no symmetries, as an image may lack a move."""
    names = *RULES, "known_moves", "evaluate"
    kept = {name: getattr(game, name, None) for name in names}
    return cast(Game[S], SimpleNamespace(**kept | {"legal_moves": legal_moves}))
