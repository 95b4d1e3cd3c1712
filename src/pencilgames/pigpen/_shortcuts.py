"""What a `GridEvaluation` can tell an alpha-beta search before a word is played.

A word that ends the game is worth a win, a loss or a draw, whatever the evaluation
says. So a lane is trusted only for a word after which another is sure to fit.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from pencilgames._core.protocol import O, Player, X
from pencilgames._core.search import KnownMoves
from pencilgames._grids.tables import FULL
from pencilgames.pigpen._board import MARKS, PASS, RETIRED
from pencilgames.pigpen._grid_evaluation import GridEvaluation, tables_of
from pencilgames.pigpen._rules import State, board_and_route, spell
from pencilgames.pigpen._word_lanes import MOST_WORTH, UNITS, ZERO, ones_in
from pencilgames.pigpen._word_sets import Moves, WordIndex, flags, known_bits, members

_BEYOND_ANY_SUM = 9 * MOST_WORTH + 1
_REPLIES_TO_TRY = 4


class PigpenShortcuts:
    """It meets the protocol `Shortcuts`, which says what each method does."""

    def __init__(
        self, evaluation: GridEvaluation, index: WordIndex, known: KnownMoves | None
    ) -> None:
        self.evaluate, self._index = evaluation, index
        self._units_of = tables_of(evaluation).__getitem__
        self._lanes = lanes = tables_of(evaluation).lanes_for(index)
        self._first_letters = _first_letters(index)
        # For each player and start grid, the reply that last refuted a move.
        self._last_replies: dict[tuple[Player, int], int] = {}
        self._playable = dict.fromkeys(Player, lanes.top_bits)
        if known:
            words = known_bits(known.moves, index.moves)
            self._playable[known.player] = ZERO * ones_in(words)

    def in_order(self, state: State, legal: Sequence[str]) -> list[str]:
        # Of equal words the longer goes first, as it leaves fewer replies to search.
        by_length = sorted(legal, key=len, reverse=True)
        scores = self.evaluate.of_moves(state)
        return sorted(by_length, key=scores.__getitem__, reverse=True)

    def last_moves(self, state: State, legal: Sequence[str]) -> Iterator[str]:
        if not isinstance(legal, Moves):
            yield from legal
            return
        (board, route), index = board_and_route(state), self._index
        grids, plain = [board[at] for at in route], 0
        for last in range(1, len(grids) - 1):
            plain |= self._words_that_leave_a_reply(grids, last)
        if plain := plain & legal.bits:
            gains = self._lanes.gains(grids, state.turn)
            scores = list(compress(self._lanes.unpacked(gains), flags(plain)))
            yield Moves(index.moves, plain)[scores.index(max(scores))]
        # These lap, or pass, or may end the game, so they have to be played.
        yield from map(index.moves.__getitem__, members(legal.bits ^ plain))

    def refutation(self, state: State, move: str, alpha: float) -> float | None:
        if move == PASS or alpha <= -_BEYOND_ANY_SUM:
            return None
        placed, board, queue = spell(*board_and_route(state), state.turn, move)
        route = queue[placed:]
        if len(route) < 3:
            return None
        if board[queue[placed - 1]] not in RETIRED:
            route.insert(0, route.pop())
        grids = [board[at] for at in route]
        opponent, sign = (O, -1) if state.turn is X else (X, 1)
        theirs = sign * sum(map(self._units_of, board))
        needed = math.ceil(-min(alpha, _BEYOND_ANY_SUM) * UNITS) - theirs
        # The reply that worked last time nearly always works again.
        reply = self._last_replies.get(key := (opponent, route[0]))
        gain = None if reply is None else self._gain(grids, opponent, reply)
        if gain is None or gain < needed:
            for reply in self._replies_that_gain(needed, grids, opponent):
                if (gain := self._gain(grids, opponent, reply)) is not None:
                    self._last_replies[key] = reply
                    break
            else:
                return None
        return -(theirs + gain) / UNITS

    def _replies_that_gain(
        self, needed: int, grids: list[int], player: Player
    ) -> Iterator[int]:
        """The lanes of a few words that gain at least so many units."""
        surplus = self._lanes.gains(grids, player) - needed * self._lanes.ones
        enough = surplus & self._playable[player]
        for _ in range(min(enough.bit_count(), _REPLIES_TO_TRY)):
            yield (lane := enough.bit_length() // 32 - 1)
            enough ^= ZERO << 32 * lane

    def _gain(self, grids: list[int], player: Player, lane: int) -> int | None:
        """What one word gains, if it fits without a lap and can't end the game."""
        word, marks, units_of = self._lanes.moves[lane], MARKS[player], self._units_of
        gain = 0
        for grid, letter in zip(grids, word):
            if grid & marks[letter]:
                return None
            gain += units_of(grid | marks[letter]) - units_of(grid)
        if len(word) >= len(grids):
            return None
        is_safe = self._words_that_leave_a_reply(grids, len(word) - 1) >> lane & 1
        return (gain if player is X else -gain) if is_safe else None

    def _words_that_leave_a_reply(self, grids: list[int], last: int) -> int:
        """Of the words that end at this place, those that can't end the game."""
        # After the route come the grids that the word has marked, which count as full.
        here, second, third, fourth, *_ = *grids[last : last + 4], FULL, FULL, FULL
        index, starts = self._index, self._first_letters
        # The word's last letter blocks one first letter, so the replies need two.
        if (starts(second & FULL, third & FULL) & ~here).bit_count() < 2:
            return 0
        words = index.longer_than[last] ^ index.longer_than[last + 1]
        # If that letter retires its grid, the reply starts in the next one.
        if starts(third & FULL, fourth & FULL) & ~second:
            return words
        return words & index.fitting[last][_retiring_cells(here)]


@functools.lru_cache(maxsize=2)
def _first_letters(index: WordIndex) -> Callable[[int, int], int]:
    """Which letters start a short word, given the taken cells of the next two grids."""
    first, second, third = index.fitting[:3]
    starting_with = [first[FULL - (1 << cell)] & index.short_words for cell in range(9)]

    @functools.lru_cache(maxsize=2**15)
    def letters(second_taken: int, third_taken: int) -> int:
        words = second[second_taken] & third[third_taken]
        return sum([1 << cell for cell in range(9) if words & starting_with[cell]])

    return letters


@functools.cache
def _retiring_cells(grid: int) -> int:
    """The cells where a mark of either player's would retire a mini-grid."""
    marks = [m for player in Player for m in MARKS[player].values() if not grid & m]
    return sum({mark & FULL for mark in marks if grid | mark in RETIRED})
