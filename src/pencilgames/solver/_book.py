"""Looking a position up in the book of proved wins that a game ships."""

from pencilgames._core.knowledge import Book, knowledge_of
from pencilgames._core.protocol import Game, S, X

# Games of one variant have equal states, so they share the moves of its book.
_books_by_position: dict[str | None, dict[object, str]] = {}


def book_move(game: Game[S], state: S) -> str | None:
    """A move that is proved to win, if the game ships one for this position."""
    knowledge = knowledge_of(game)
    if game.current_player(state) is not X or not (book := knowledge.book()):
        return None
    if knowledge.variant not in _books_by_position:
        _books_by_position[knowledge.variant] = _by_position(game, book)
    return _books_by_position[knowledge.variant].get(state)


def _by_position(game: Game[S], book: Book) -> dict[object, str]:
    moves: dict[object, str] = {}
    pending = [(game.initial_state(), book)]
    while pending:
        state, (move, replies) = pending.pop()
        moves[state] = move
        after = game.apply_move(state, move) if replies else state
        pending += [(game.apply_move(after, each), replies[each]) for each in replies]
    return moves
