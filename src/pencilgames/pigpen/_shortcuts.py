"""What a `GridEvaluation` can tell an alpha-beta search before a word is played.

`_word_lanes` gives every word's "gain", which is how much it would raise the evaluation
for its player. But a word that ends the game is worth a win, a loss or a draw, whatever
the evaluation says. So a gain is trusted only for a "safe" word, which is one that
doesn't lap, and after which another word is sure to fit.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from pencilgames._core.protocol import O, Player, X
from pencilgames._core.search import KnownMoves
from pencilgames._grids.tables import FULL
from pencilgames.pigpen._board import MARKS, PASS, RETIRED
from pencilgames.pigpen._grid_evaluation import GridEvaluation, worths_of
from pencilgames.pigpen._rules import State, board_and_route, spell
from pencilgames.pigpen._word_lanes import BIAS, LANE_BITS, MOST_WORTH, UNITS, ones_in
from pencilgames.pigpen._word_sets import Moves, WordIndex, flags, known_bits, members

# No evaluation of nine grids reaches this many points.
_BEYOND_ANY_SUM = 9 * MOST_WORTH + 1
_REPLIES_TO_TRY = 4
# A safe word needs two grids for its letters, and must leave another one unmarked.
_FEWEST_GRIDS = 3


class PigpenShortcuts:
    """Sorts and prunes words for an alpha-beta search, mostly without playing them.

    It meets the protocol `Shortcuts`, which says what each public method does.
    """

    def __init__(
        self, evaluation: GridEvaluation, index: WordIndex, known: KnownMoves | None
    ) -> None:
        worths = worths_of(evaluation)
        self.evaluate = evaluation
        self._index = index
        self._units_of = worths.__getitem__
        self._lanes = worths.lanes_for(index)
        self._first_letters = _first_letters(index)
        # For each player and start grid, the reply that last refuted a move.
        self._last_replies: dict[tuple[Player, int], int] = {}
        # For each player, the top bit of the lane of each word that they know.
        self._playable = dict.fromkeys(Player, self._lanes.top_bits)
        if known:
            words = known_bits(known.moves, index.moves)
            self._playable[known.player] = BIAS * ones_in(words)

    def in_order(self, state: State, legal: Sequence[str]) -> list[str]:
        # Of equal words the longer goes first, as it leaves fewer replies to search.
        by_length = sorted(legal, key=len, reverse=True)
        scores = self.evaluate.of_moves(state)
        return sorted(by_length, key=scores.__getitem__, reverse=True)

    def last_moves(self, state: State, legal: Sequence[str]) -> Iterator[str]:
        if not isinstance(legal, Moves):
            yield from legal
            return
        all_moves = self._index.moves
        board, route = board_and_route(state)
        grids = [board[index] for index in route]
        safe = 0
        for last in range(1, len(grids) - 1):
            safe |= self._words_that_leave_a_reply(grids, last)
        safe &= legal.bits
        if safe:
            # Of the safe words, only the one with the highest gain can be the best.
            lanes = self._lanes.gains(grids, state.turn)
            gains = list(compress(self._lanes.unpacked(lanes), flags(safe)))
            best = gains.index(max(gains))
            yield Moves(all_moves, safe)[best]
        # The other moves lap, or pass, or may end the game, so they have to be played.
        for number in members(legal.bits ^ safe):
            yield all_moves[number]

    def refutation(self, state: State, move: str, alpha: float) -> float | None:
        if move == PASS or alpha <= -_BEYOND_ANY_SUM:
            return None
        # Play the move as `apply_move` does, but without the cost of making a state.
        board_before, route_before = board_and_route(state)
        placed, board, queue = spell(board_before, route_before, state.turn, move)
        route = queue[placed:]
        if len(route) < _FEWEST_GRIDS:
            return None
        last_marked = queue[placed - 1]
        if board[last_marked] not in RETIRED:
            route.insert(0, route.pop())
        grids = [board[index] for index in route]

        # Work out how many units a reply must gain to hold the mover to `alpha`.
        opponent = O if state.turn is X else X
        x_lead = sum(map(self._units_of, board))
        their_lead = x_lead if opponent is X else -x_lead
        needed = math.ceil(-min(alpha, _BEYOND_ANY_SUM) * UNITS) - their_lead

        # The reply that worked last time nearly always works again.
        key = (opponent, route[0])
        last_reply = self._last_replies.get(key)
        if last_reply is not None:
            gain = self._gain_if_safe(grids, opponent, last_reply)
            if gain is not None and gain >= needed:
                return -(their_lead + gain) / UNITS
        for reply in self._replies_that_gain(needed, grids, opponent):
            gain = self._gain_if_safe(grids, opponent, reply)
            if gain is not None:
                self._last_replies[key] = reply
                return -(their_lead + gain) / UNITS
        return None

    def _replies_that_gain(
        self, needed: int, grids: list[int], player: Player
    ) -> Iterator[int]:
        """Yield the numbers of a few words that gain a player `needed` units or more.

        `grids` has the mini-grids along the route.
        """
        surplus = self._lanes.gains(grids, player) - needed * self._lanes.ones
        # A lane's top bit is still set if its surplus is not negative.
        enough = surplus & self._playable[player]
        for _ in range(min(enough.bit_count(), _REPLIES_TO_TRY)):
            highest_lane = enough.bit_length() // LANE_BITS - 1
            yield highest_lane
            enough ^= BIAS << (LANE_BITS * highest_lane)

    def _gain_if_safe(self, grids: list[int], player: Player, word: int) -> int | None:
        """Return the units that a player gains by playing the word with this number.

        Return `None` if the word doesn't fit in `grids`, laps, or may end the game.
        """
        letters = self._lanes.moves[word]
        marks = MARKS[player]
        units_of = self._units_of  # A local name is faster in the loop.
        gain_for_x = 0
        for grid, letter in zip(grids, letters):
            if grid & marks[letter]:
                return None
            gain_for_x += units_of(grid | marks[letter]) - units_of(grid)
        if len(letters) >= len(grids):
            return None
        safe = self._words_that_leave_a_reply(grids, len(letters) - 1)
        if not safe >> word & 1:
            return None
        return gain_for_x if player is X else -gain_for_x

    def _words_that_leave_a_reply(self, grids: list[int], last: int) -> int:
        """Return the bit set of the words that end in `grids[last]` and leave a reply.

        Only replies of up to three letters are looked for, so a word that is left out
        may still have one. Whether the word itself fits is not checked.
        """
        # After the route come the grids that the word has marked, which count as full.
        padded = [*grids, FULL, FULL, FULL]
        here, second, third, fourth = padded[last : last + 4]
        index = self._index
        # The word's last letter blocks one first letter, so the replies need two.
        starts_here = self._first_letters(second & FULL, third & FULL) & ~here
        if starts_here.bit_count() < 2:
            return 0
        words = index.longer_than[last] ^ index.longer_than[last + 1]
        # If the last letter retires its grid, the reply has to start in the next one.
        starts_in_second = self._first_letters(third & FULL, fourth & FULL) & ~second
        if starts_in_second:
            return words
        return words & index.fitting[last][_retiring_cells(here)]


@functools.lru_cache(maxsize=2)
def _first_letters(index: WordIndex) -> Callable[[int, int], int]:
    """Build a cached function that finds the letters which can start a short word.

    That function takes the taken cells of the second and third grids on a route. It
    returns the bit set of the first letters of the short words that fit in both.
    """
    first, second, third = index.fitting[:3]
    # The words that start with a letter are those that fit if only its cell is free.
    starting_with = [first[FULL - (1 << cell)] & index.short_words for cell in range(9)]

    @functools.lru_cache(maxsize=2**15)
    def letters(second_taken: int, third_taken: int) -> int:
        words = second[second_taken] & third[third_taken]
        return sum([1 << cell for cell in range(9) if words & starting_with[cell]])

    return letters


@functools.cache
def _retiring_cells(grid: int) -> int:
    """Return the bit set of the cells where either player would win or fill a grid."""
    cells = 0
    for player in Player:
        for mark in MARKS[player].values():
            if not grid & mark and (grid | mark) in RETIRED:
                cells |= mark & FULL
    return cells
