"""Pigpen's rules again, on classes of mini-grids, in the form that a search needs.

Here a move is a number, which is its index in `Tree.moves`, and a set of words is a
bit set of those numbers. `_board` explains a route and a lap, and `classes` a class.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import getitem, itemgetter
from typing import Any, Final, TypeAlias

from pencilgames._core.protocol import X
from pencilgames._core.search import KnownMoves
from pencilgames._grids.tables import FULL, HAS_LINE, LINES
from pencilgames.pigpen import _board
from pencilgames.pigpen._rules import Rules, State, board_and_route
from pencilgames.pigpen._search import classes
from pencilgames.pigpen._search.classes import (
    AFTER,
    CAN_LOSE,
    CAN_WIN,
    FIRST_ACTIVE,
    FLIPPED,
    TAKEN,
)
from pencilgames.pigpen._search.values import (
    MOST_BITS,
    Gains,
    Values,
    chance_of_a_winner,
    vectors_for,
    weight_of_future,
)
from pencilgames.pigpen._word_sets import known_bits, members

# A search builds millions of nodes and options, so they are plain tuples, which are
# several times as fast to build as named ones. The constants name their fields.

# A node is a position from the side of the player to move, who is called the mover.
Node: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], int, int, int, int, bool]
GRIDS: Final = 0  # The active grids' classes, in the order that a word visits them.
_ROUTE: Final = 1  # The bit of each of those grids on the main grid.
_MINE: Final = 2  # The bit set of the grids that the mover has won.
_THEIRS: Final = 3  # The bit set of the grids that the opponent has won.
_BONUS: Final = 4  # The mover's lead from the first line's bonus, if it is won.
_PASSES: Final = 5  # The number of passes in a row.
_IS_X: Final = 6  # Whether the mover is X.

# An option is a move that has been played and given a first score.
Option: TypeAlias = tuple[float, int, Node, int]
SCORE: Final = 0  # An estimate of the final lead of the player who makes the move.
MOVE: Final = 1  # The move's number.
NEXT_NODE: Final = 2  # The node after the move.
REPLIES: Final = 3  # The bit set of the words that may fit at that node.

# The numbers of the words to try first, and of those to try later.
_Split: TypeAlias = tuple[list[int], list[int]]

# With up to this many words, it is quicker to play each than to score them all at once.
_FEW_WORDS = 7
# With up to this many active grids, many words lap, and it pays to rule some out early.
_FEW_GRIDS = 5
# Words that lap must be played to be scored, so only this many are tried first. No
# bundled lexicon has so many.
_MOST_LAPPING = 400
# Under Advanced scoring, these give the weight of a grid's gains when words are sorted.
_WEIGHT_OF_GRID = 4
_WEIGHT_OF_LINE = 7

# The main grid's nine spaces as bits, and its lines as three of those bits each.
_SPACES = [1 << index for index in range(9)]
_BIT_LINES = [tuple(_SPACES[index] for index in line) for line in LINES]
# For each space, the other two spaces of each line through it.
_PARTNERS = {
    space: [sorted(set(line) - {space}) for line in _BIT_LINES if space in line]
    for space in _SPACES
}
# For each bit set of won grids, the chance of holding each space: 1 if won, or else 0.
_HELD = [
    {space: 1.0 if won & space else 0.0 for space in _SPACES} for won in range(512)
]
_SCORE_OF = itemgetter(SCORE)


class Tree:
    """The game tree under one set of rules: it lists, plays and scores moves.

    Wherever a method takes a node and `words`, those are the result of `words(node)`,
    which the caller has at hand already.

    Attributes:
        moves: The text of each move, by its number. The pass comes last.
    """

    def __init__(
        self, rules: Rules, values: Values, known: KnownMoves | None = None
    ) -> None:
        self._values = values
        self._vectors = vectors_for(rules.lexicon)
        self._cells = self._vectors.cells
        index = self._vectors.index
        self.moves = index.moves
        self._pass = len(index.moves) - 1
        self._fitting = index.fitting
        self._longer_than = index.longer_than
        self._may_lap = rules.lapping
        self._passing_is_free = rules.passing == "free"
        self._bonus = _board.FIRST_LINE_BONUS if rules.scoring == "advanced" else 0
        self._points = _board.points_table(rules.scoring)
        # The words of a player who has a vocabulary. The key is whether they are X.
        self._known: dict[bool, int] = {}
        if known:
            self._known[known.player is X] = known_bits(known.moves, self.moves)

    def node_of(self, state: State) -> Node:
        """Convert a state to a node."""
        board, route = board_and_route(state)
        is_x = state.turn is X
        grids = []
        for index in route:
            x, o = _board.marks_in(board[index])
            grids.append(classes.class_of(x, o) if is_x else classes.class_of(o, x))
        spaces = tuple(_SPACES[index] for index in route)
        x, o = _board.claims(board)
        mine, theirs = (x, o) if is_x else (o, x)
        bonus = 0
        if state.first_line:
            bonus = self._bonus if state.first_line is state.turn else -self._bonus
        return tuple(grids), spaces, mine, theirs, bonus, state.passes, is_x

    def lead(self, node: Node) -> int:
        """Return the mover's lead in points, if the game ended here."""
        return self._points[node[_MINE]] - self._points[node[_THEIRS]] + node[_BONUS]

    def bounds(self, node: Node) -> tuple[int, int]:
        """Return the least and the greatest lead that the mover could finish with."""
        grids, route, mine, theirs, bonus, _, _ = node
        points = self._points
        # At best, a player wins every grid in which they still have an open line.
        my_best = mine + sum(compress(route, map(CAN_WIN.__getitem__, grids)))
        their_best = theirs + sum(compress(route, map(CAN_LOSE.__getitem__, grids)))
        low = points[mine] - points[their_best] + bonus
        high = points[my_best] - points[theirs] + bonus
        if self._bonus and not bonus:  # The first line's bonus is still to be won.
            if HAS_LINE[their_best]:
                low -= self._bonus
            if HAS_LINE[my_best]:
                high += self._bonus
        return low, high

    def words(self, node: Node) -> int:
        """Return the bit set of the words that may fit at a node.

        A word that laps is in the set if its first lap fits. Only `after` can tell
        whether the rest of it does.
        """
        grids = node[GRIDS]
        if not grids or node[_PASSES] == 2:
            return 0
        words = -1  # Every bit is set.
        for fitting, grid in zip(self._fitting, grids):
            words &= fitting[TAKEN[grid]]
        lap_length = len(grids)
        if not self._may_lap:
            return words & ~self._longer_than[lap_length]
        if lap_length <= _FEW_GRIDS and words & self._longer_than[lap_length]:
            # No later lap can use a letter that is taken in every grid.
            taken_everywhere = FULL
            for grid in grids:
                taken_everywhere &= TAKEN[grid]
            for fitting in self._fitting[lap_length:]:
                words &= fitting[taken_everywhere]
        return words

    def options(self, node: Node, words: int, count: int) -> Iterator[Option]:
        """Yield every legal move: about the best `count` in order, then the others."""
        first, later = self._split(node, words, count, self._values.gains)
        best = []
        for word in first:
            if after := self.after(node, word):
                best.append(self._option(word, after))
        if passing := self.pass_option(node, has_word=bool(best)):
            best.append(passing)
        best.sort(key=_SCORE_OF, reverse=True)
        yield from best
        for word in later:
            if after := self.after(node, word):
                yield self._option(word, after)

    def words_to_try(self, node: Node, words: int, count: int) -> _Split:
        """Split the words into about `count` that a proof tries first, and the rest."""
        return self._split(node, words, count, self._values.gains_for_proof)

    def _split(self, node: Node, words: int, count: int, gains: Gains) -> _Split:
        """Split the mover's words into a list to try first and a list to try later.

        The first has the `count` words that `gains` scores highest, and the words that
        lap, which it can't score. If any word fits, one in the first list does.
        """
        if node[_IS_X] in self._known:
            known = words & self._known[node[_IS_X]]
            # A player who knows no word, and may not pass, has to play some other word.
            if self._passing_is_free or self._has_word(node, known):
                words = known
        lapping = words & self._longer_than[len(node[GRIDS])]
        within_lap = words ^ lapping
        if lapping.bit_count() > _MOST_LAPPING:
            # The first list must show whether the mover has a word at all.
            candidates = self._from_first_that_fits(node, members(lapping))
            lapping_first = candidates[:_MOST_LAPPING]
            lapping_later = candidates[_MOST_LAPPING:]
        elif within_lap.bit_count() <= max(_FEW_WORDS, count):
            return members(words), []
        else:
            lapping_first = members(lapping)
            lapping_later = []
        ranked = members(within_lap)
        ranked.sort(key=self._scores(node, gains).__getitem__, reverse=True)
        return ranked[:count] + lapping_first, ranked[count:] + lapping_later

    def _from_first_that_fits(self, node: Node, words: list[int]) -> list[int]:
        """Drop words from the front of a list until one fits at the node."""
        for position, word in enumerate(words):
            if self.after(node, word):
                return words[position:]
        return []

    def pass_option(self, node: Node, has_word: bool) -> Option | None:
        """Return the option of passing, or `None` if the mover may not pass.

        `has_word` says whether the caller has found a word that the mover can play.
        """
        grids, route, mine, theirs, bonus, passes, is_x = node
        if passes == 2 or (has_word and not self._passing_is_free):
            return None
        flipped = tuple([FLIPPED[grid] for grid in grids])
        if self._passing_is_free:
            passes += 1
        after = (flipped, route, theirs, mine, -bonus, passes, not is_x)
        if not has_word:  # The game is over if no word fits for either player.
            words = self.words(node)
            if not (self._has_word(after, words) or self._has_word(node, words)):
                return None
        return self._option(self._pass, after)

    def _option(self, move: int, after: Node) -> Option:
        """Build the option for a move, by scoring the node that the move leads to."""
        replies = self.words(after)
        return -self.evaluate(after, replies), move, after, replies

    def _has_word(self, node: Node, words: int) -> bool:
        """Return whether any of these words, whose first laps fit, can be played."""
        if words & ~self._longer_than[len(node[GRIDS])]:
            return True
        return any(self.after(node, word) for word in members(words))

    def play(self, node: Node, move: int) -> Node:
        """Return the node after a legal move, which may be the pass."""
        if move == self._pass:
            option = self.pass_option(node, has_word=False)
            assert option is not None
            return option[NEXT_NODE]
        after = self.after(node, move)
        assert after is not None
        return after

    def after(self, node: Node, word: int) -> Node | None:
        """Play a word whose first lap fits, and return the node that it leads to.

        Return `None` if the rest of the word doesn't fit.
        """
        grids, route, mine, theirs, bonus, _, is_x = node
        cells = self._cells[word]
        last = len(cells) - 1
        if last < len(grids):
            # This is AFTER[grid][cell] for each letter. `map` is faster than a loop.
            marked: list[Any] = [*map(getitem, map(AFTER.__getitem__, grids), cells)]
            if min(marked) >= FIRST_ACTIVE:
                # This is the usual case: the word neither laps nor retires a grid. So
                # the route only rotates, to start at the grid where the word ended.
                last_grid = marked.pop()
                rotated = (last_grid, *grids[last + 1 :], *marked)
                flipped = tuple(map(FLIPPED.__getitem__, rotated))
                route = route[last:] + route[:last]
                return flipped, route, theirs, mine, -bonus, 0, not is_x

        # As in `_rules.spell`, a grid that stays active joins the back of a queue.
        queue = list(grids)
        spaces = list(route)
        is_active = False
        for position, cell in enumerate(cells):
            if position == len(queue):
                return None
            grid = AFTER[queue[position]][cell]
            if grid is None:
                return None
            is_active = grid >= FIRST_ACTIVE
            if is_active:
                queue.append(grid)
                spaces.append(spaces[position])
            elif grid == classes.WON:
                mine |= spaces[position]
        del queue[: last + 1]
        del spaces[: last + 1]
        if is_active:  # The next word starts in the grid where this one ended.
            queue.insert(0, queue.pop())
            spaces.insert(0, spaces.pop())
        if not bonus and HAS_LINE[mine]:
            bonus = self._bonus
        flipped = tuple(map(FLIPPED.__getitem__, queue))
        return flipped, tuple(spaces), theirs, mine, -bonus, 0, not is_x

    def evaluate(self, node: Node, words: int) -> float:
        """Guess the mover's final lead in points."""
        grids, _, mine, theirs, bonus, _, _ = node
        # This is `self.lead(node)`, inlined because it runs for every option.
        lead = self._points[mine] - self._points[theirs] + bonus
        if not words:
            return lead
        values = self._values
        word_count = words.bit_count()
        future: float = sum(map(getitem, values.by_distance, grids))
        if self._bonus:
            future += self._future_lines(node)
        worth_of_turn = values.by_words[min(word_count.bit_length(), MOST_BITS)]
        return lead + worth_of_turn + future * weight_of_future(word_count)

    def _chances(self, node: Node) -> tuple[dict[int, float], dict[int, float]]:
        """Guess the mover's chance of holding each space, and then the opponent's.

        A space is a mini-grid's place on the main grid, and its key is its bit.
        """
        grids, route, mine, theirs, _, _, _ = node
        my_chances = _HELD[mine].copy()
        their_chances = _HELD[theirs].copy()
        for grid, space, worths in zip(grids, route, self._values.by_distance):
            # The two chances add up to `either`, and differ by the grid's worth. That
            # is clamped, so that neither is negative. `min` and `max` would be slower.
            either = chance_of_a_winner(grid)
            edge = worths[grid]
            if edge > either:
                edge = either
            elif edge < -either:
                edge = -either
            my_chances[space] = (either + edge) / 2
            their_chances[space] = (either - edge) / 2
        return my_chances, their_chances

    def _future_lines(self, node: Node) -> float:
        """Guess how much the main grid's lines will yet add to the mover's lead."""
        _, _, mine, theirs, bonus, _, _ = node
        ours, others = self._chances(node)
        lines = 0.0
        for a, b, c in _BIT_LINES:
            lines += ours[a] * ours[b] * ours[c] - others[a] * others[b] * others[c]
        points_per_line = _board.LINE_POINTS
        if not bonus:
            points_per_line += self._bonus
        # That sum includes the lines that are complete, whose points the lead has too.
        already_scored = self._points[mine] - mine.bit_count()
        already_scored -= self._points[theirs] - theirs.bit_count()
        return lines * points_per_line - already_scored

    def _scores(self, node: Node, gains: Gains) -> Sequence[int]:
        """Return a rough score for every word that doesn't lap, by its number."""
        if not self._bonus:
            return self._vectors.scores(node[GRIDS], gains, None)
        # A grid counts for more the likelier it is to complete a line of the main grid.
        ours, others = self._chances(node)
        weights = []
        for space in node[_ROUTE]:
            partners = _PARTNERS[space]
            lines = [ours[a] * ours[b] + others[a] * others[b] for a, b in partners]
            weights.append(int(_WEIGHT_OF_GRID + _WEIGHT_OF_LINE * sum(lines)))
        return self._vectors.scores(node[GRIDS], gains, weights)
