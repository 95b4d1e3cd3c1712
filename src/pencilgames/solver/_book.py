"""Looking a position up in the book of proved wins that a game ships."""

from pencilgames._core.knowledge import Book, knowledge_of
from pencilgames._core.protocol import Game, S, X

# A cache of each variant's book, as a move for each state. All games of one variant
# have equal states, so they share an entry.
_books_by_position: dict[str | None, dict[object, str]] = {}


def book_move(game: Game[S], state: S) -> str | None:
    """Return a move that is proved to win, if the game's book has this position."""
    knowledge = knowledge_of(game)
    if game.current_player(state) is not X:
        return None  # A book holds only X's wins.
    book = knowledge.book()
    if not book:
        return None
    if knowledge.variant not in _books_by_position:
        _books_by_position[knowledge.variant] = _by_position(game, book)
    return _books_by_position[knowledge.variant].get(state)


def _by_position(game: Game[S], book: Book) -> dict[object, str]:
    """Flatten a book, which is a tree of moves, to the winning move for each state."""
    moves: dict[object, str] = {}
    pending = [(game.initial_state(), book)]
    while pending:
        state, branch = pending.pop()
        move, replies = branch
        moves[state] = move
        if replies:
            after = game.apply_move(state, move)
            for reply, next_branch in replies.items():
                pending.append((game.apply_move(after, reply), next_branch))
    return moves
