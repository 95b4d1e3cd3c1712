"""Rebuilding a game of Pigpen from what is known of each turn."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pencilgames._core.checks import check_choice, check_count, check_is_list
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._grids.notation import fold_case
from pencilgames._grids.tables import FULL
from pencilgames.pigpen._board import PASS
from pencilgames.pigpen._game import Pigpen
from pencilgames.pigpen._rules import State, board_and_route

Words = tuple[str, ...]
# The word lengths that no turn has taken yet, or `None` if any length will do.
_Lengths = tuple[int, ...] | None
_PATTERN = re.compile(r"[A-Z?]+")


def reconstruct(
    game: Pigpen,
    turns: Iterable[str | Iterable[str] | None],
    lengths: Iterable[int] | None = None,
    *,
    start: State | None = None,
    finished: bool = False,
) -> Iterator[tuple[str, ...]]:
    """Lazily yield every legal sequence of moves that fits the turns.

    They come in the order of `legal_moves`, and an impossible puzzle yields nothing.

    Args:
        game: The rules and the lexicon.
        turns: What is known of each turn: a word, a pattern in which `?` is any
            letter, a collection of those, or `None` for any word. A word that the
            lexicon lacks never fits. A pass is played only where a turn has `"--"`.
        lengths: One word length for each turn, in any order. A pass has length 0.
        start: The state to play from, if not the usual one.
        finished: Whether to keep only the games that are over after the last turn.

    Returns:
        An iterator of games, each a tuple of moves.

    Raises:
        ArgumentError: A turn can't be read, or `lengths` has the wrong size.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import reconstruct
        >>> list(reconstruct(Pigpen(), ["beige", ["B?G", "egg"]]))
        [('BEIGE', 'BAG'), ('BEIGE', 'BEG'), ('BEIGE', 'BIG')]
    """
    if not isinstance(game, Pigpen):
        raise ArgumentError(f"reconstruct needs a Pigpen game, not {quote(game)}")
    check_is_list("turns", turns, "turns")
    check_choice("finished", finished, (False, True))
    candidates = [
        _candidates(game, number, turn) for number, turn in enumerate(turns, 1)
    ]
    unused = None if lengths is None else read_lengths(lengths, len(candidates))
    state = game.initial_state() if start is None else start
    game.current_player(state)  # This refuses a state of another game.
    return _Search(game, candidates, finished).games(state, 0, unused)


def _candidates(game: Pigpen, number: int, turn: object) -> set[str]:
    """Return the moves that match what is known of a turn, whatever the position."""
    if turn is None:
        return set(game.lexicon)
    items = turn if isinstance(turn, Iterable) and not isinstance(turn, str) else [turn]
    moves: set[str] = set()
    for item in items:
        text = fold_case(item) if isinstance(item, str) else ""
        if text != PASS and not _PATTERN.fullmatch(text):
            kinds = f"a word, a pattern such as 'B?G', or {PASS!r}"
            raise ArgumentError(f"turn {number}: {quote(item)} is not {kinds}")
        if "?" in text:
            pattern = re.compile(text.replace("?", "."))
            moves.update(filter(pattern.fullmatch, game.lexicon))
        elif text == PASS or text in game.lexicon:
            moves.add(text)
    return moves


def read_lengths(lengths: Iterable[int], turns: int) -> tuple[int, ...]:
    """Check that there is one word length for each turn, and return them sorted."""
    check_is_list("lengths", lengths, "numbers")
    given = list(lengths.elements() if isinstance(lengths, Counter) else lengths)
    for length in given:
        check_count("each length", length, least=0)
    if len(given) != turns:
        counts = f"{turns}, not {len(given)}"
        raise ArgumentError(f"lengths must have one entry for each turn: {counts}")
    return tuple(sorted(given))


def length_of(move: str) -> int:
    """Return how many cells a move marks, which is 0 for the pass."""
    return 0 if move == PASS else len(move)


class _Search:
    """A depth-first search that leaves a branch as soon as it can't be finished."""

    def __init__(self, game: Pigpen, turns: Sequence[set[str]], finished: bool) -> None:
        self._game = game
        self._candidates = turns
        self._must_finish = finished
        # For each turn, the lengths of its candidates.
        self._sizes = [set(map(length_of, moves)) for moves in turns]
        self._choices = functools.lru_cache(maxsize=10_000)(self._find_choices)

    def games(self, state: State, turn: int, unused: _Lengths) -> Iterator[Words]:
        """Yield each legal way to play the turns from index `turn` on, from a state."""
        if turn == len(self._candidates):
            if not self._must_finish or not self._game.legal_moves(state):
                yield ()
            return
        choices = self._choices(turn, unused, _free_cells(state))
        if not choices:
            return
        for move in self._game.legal_moves(state):
            if move in self._candidates[turn] and length_of(move) in choices:
                after = self._game.apply_move(state, move)
                still_unused = choices[length_of(move)]
                for later in self.games(after, turn + 1, still_unused):
                    yield (move, *later)

    def _find_choices(
        self, turn: int, unused: _Lengths, room: int
    ) -> dict[int, _Lengths]:
        """Map each word length that a turn may take to the lengths that it leaves.

        A length is left out if the later turns could not then fit in `room` free cells.
        """
        choices = {}
        for size in self._sizes[turn]:
            if unused is None or size in unused:
                rest = None if unused is None else without(unused, size)
                if self._can_finish(turn + 1, rest, room - size):
                    choices[size] = rest
        return choices

    def _can_finish(self, turn: int, unused: _Lengths, room: int) -> bool:
        """Return whether the turns from `turn` on have lengths that fit in `room`."""
        later = self._sizes[turn:]
        if not all(later):
            return False
        if unused is None:
            return sum(map(min, later)) <= room
        return sum(unused) <= room and _can_assign_lengths(unused, later)


def _free_cells(state: State) -> int:
    """Count the free cells of the active grids."""
    board, route = board_and_route(state)
    return sum(9 - (board[index] & FULL).bit_count() for index in route)


def without(lengths: tuple[int, ...], size: int) -> tuple[int, ...]:
    """Return the lengths with one occurrence of `size` removed."""
    index = lengths.index(size)
    return lengths[:index] + lengths[index + 1 :]


def _can_assign_lengths(lengths: Sequence[int], turns: Sequence[set[int]]) -> bool:
    """Return whether each turn can get one of the lengths, from a set that it allows.

    No entry of `lengths` may be used twice, so this is a bipartite matching.
    """
    # For each index into `lengths`, the turn that has it so far.
    holders: dict[int, int] = {}

    def place(turn: int, tried: set[int]) -> bool:
        """Try to give a turn a length, and move other turns if that is needed."""
        for slot, length in enumerate(lengths):
            if length in turns[turn] and slot not in tried:
                tried.add(slot)
                if slot not in holders or place(holders[slot], tried):
                    holders[slot] = turn
                    return True
        return False

    return all(place(turn, set()) for turn in range(len(turns)))
