"""Pigpen's rules again, on classes of mini-grids, in the form that a search needs."""

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import getitem, itemgetter
from typing import Any, TypeAlias

from pencilgames._core.protocol import X
from pencilgames._core.search import KnownMoves
from pencilgames._grids.tables import FULL, HAS_LINE, LINES
from pencilgames.pigpen import _board
from pencilgames.pigpen._rules import Rules, State, board_and_route
from pencilgames.pigpen._search import classes
from pencilgames.pigpen._search.classes import AFTER, FIRST_ACTIVE, FLIPPED, TAKEN
from pencilgames.pigpen._search.values import (
    MOST_BITS,
    Gains,
    Values,
    chance_of_a_winner,
    vectors_for,
    weight_of_future,
)
from pencilgames.pigpen._word_sets import known_bits, members

# A position from the side of the player to move. It is a plain tuple, for speed:
# - the classes of the active grids, in the order that the next word visits them
# - the bit of each of those grids on the main grid
# - the set of grids that the mover has won, and the opponent's
# - the mover's lead from the bonus for the first line, or 0 if nobody has made it
# - the passes in a row
# - whether the mover is X
Node: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], int, int, int, int, bool]
# A move's estimated score for the mover, its number, the node after it, and the set of
# words that may fit there.
Option: TypeAlias = tuple[float, int, Node, int]

_Split: TypeAlias = tuple[list[int], list[int]]

# With up to this many words, it is quicker to play each than to score them all at once.
_FEW_WORDS = 7
# Words that lap must be played to be scored, so only this many are tried first. No
# bundled lexicon has so many.
_MOST_LAPPING = 400
_BIT_LINES = [tuple(1 << cell for cell in line) for line in LINES]
_SCORE = itemgetter(0)


class Tree:
    """The positions of one game, its moves by number, and a guess at their worth."""

    def __init__(
        self, rules: Rules, values: Values, known: KnownMoves | None = None
    ) -> None:
        self._values, self._vectors = values, vectors_for(rules.lexicon)
        index, self._cells = self._vectors.index, self._vectors.cells
        self.moves, self._pass = index.moves, len(index.moves) - 1
        self._fitting, self._longer_than = index.fitting, index.longer_than
        self._may_lap, self._passing_is_free = rules.lapping, rules.passing == "free"
        self._bonus = _board.FIRST_LINE_BONUS if rules.scoring == "advanced" else 0
        self._points = _board.points_table(rules.scoring)
        # The words of a player who has a vocabulary, by whether that player is X.
        self._known: dict[bool, int] = {}
        if known:
            self._known[known.player is X] = known_bits(known.moves, self.moves)

    def node_of(self, state: State) -> Node:
        board, route = board_and_route(state)
        turn, first_line = state.turn, state.first_line
        side = 1 if turn is X else -1
        grids = (classes.class_of(*_board.marks_in(board[at])[::side]) for at in route)
        bits = tuple(1 << at for at in route)
        mine, theirs = _board.claims(board)[::side]
        bonus = self._bonus * ((first_line is turn) - (first_line is turn.opponent))
        return tuple(grids), bits, mine, theirs, bonus, state.passes, turn is X

    def lead(self, node: Node) -> int:
        """The mover's lead in points, if the game ended here."""
        return self._points[node[2]] - self._points[node[3]] + node[4]

    def bounds(self, node: Node) -> tuple[int, int]:
        """The least and the greatest lead that the mover could finish with."""
        grids, route, mine, theirs, bonus, _, _ = node
        points = self._points
        most = mine + sum(compress(route, map(classes.CAN_WIN.__getitem__, grids)))
        worst = theirs + sum(compress(route, map(classes.CAN_LOSE.__getitem__, grids)))
        low, high = points[mine] - points[worst], points[most] - points[theirs]
        if bonus or not self._bonus:
            return low + bonus, high + bonus
        return low - self._bonus * HAS_LINE[worst], high + self._bonus * HAS_LINE[most]

    def words(self, node: Node) -> int:
        """The set of words that may fit. One that laps may yet turn out not to."""
        grids = node[0]
        if not grids or node[5] == 2:
            return 0
        words = -1
        for fitting, grid in zip(self._fitting, grids):
            words &= fitting[TAKEN[grid]]
        count = len(grids)
        if not self._may_lap:
            return words & ~self._longer_than[count]
        if count < 6 and words & self._longer_than[count]:
            taken_everywhere = FULL
            for grid in grids:
                taken_everywhere &= TAKEN[grid]
            for fitting in self._fitting[count:]:
                words &= fitting[taken_everywhere]
        return words

    def options(self, node: Node, words: int, count: int) -> Iterator[Option]:
        """Yield every legal move: the best `count` in order, and then the others."""
        first, later = self._split(node, words, count, self._values.gains)
        best = [option for word in first if (option := self._option(node, word))]
        if passing := self.pass_option(node, bool(best)):
            best.append(passing)
        best.sort(key=_SCORE, reverse=True)
        yield from best
        yield from filter(None, (self._option(node, word) for word in later))

    def words_to_try(self, node: Node, words: int, count: int) -> _Split:
        """Split the words into about `count` that a proof tries first, and the rest."""
        return self._split(node, words, count, self._values.gains_for_proof)

    def _split(self, node: Node, words: int, count: int, gains: Gains) -> _Split:
        if node[6] in self._known:
            known = words & self._known[node[6]]
            if self._passing_is_free or self._has_word(node, known):
                words = known
        lapping = words & self._longer_than[len(node[0])]
        put_off: list[int] = []
        if lapping.bit_count() > _MOST_LAPPING:
            put_off = members(lapping)
            # The first words must show whether the mover has any.
            fits = (at for at, word in enumerate(put_off) if self.after(node, word))
            del put_off[: next(fits, len(put_off))]
            longest, put_off = put_off[:_MOST_LAPPING], put_off[_MOST_LAPPING:]
        elif (words ^ lapping).bit_count() <= max(_FEW_WORDS, count):
            return members(words), []
        else:
            longest = members(lapping)
        ranked = members(words ^ lapping)
        ranked.sort(key=self._scores(node, gains).__getitem__, reverse=True)
        return ranked[:count] + longest, ranked[count:] + put_off

    def pass_option(self, node: Node, has_word: bool) -> Option | None:
        """The pass, if it is legal."""
        grids, route, mine, theirs, bonus, passes, is_x = node
        if passes == 2 or (has_word and not self._passing_is_free):
            return None
        flipped = tuple([FLIPPED[grid] for grid in grids])
        passes += self._passing_is_free
        after = flipped, route, theirs, mine, -bonus, passes, not is_x
        if not has_word:  # The game is over if no word fits for either player.
            words = self.words(node)
            if not (self._has_word(after, words) or self._has_word(node, words)):
                return None
        return self._scored(self._pass, after)

    def _option(self, node: Node, word: int) -> Option | None:
        after = self.after(node, word)
        return after and self._scored(word, after)

    def _scored(self, move: int, after: Node) -> Option:
        words = self.words(after)
        return -self.evaluate(after, words), move, after, words

    def _has_word(self, node: Node, words: int) -> bool:
        if words & ~self._longer_than[len(node[0])]:
            return True
        return any(self.after(node, word) for word in members(words))

    def play(self, node: Node, move: int) -> Node:
        """The node after any legal move."""
        if move == self._pass:
            option = self.pass_option(node, False)
            assert option is not None
            return option[2]
        after = self.after(node, move)
        assert after is not None
        return after

    def after(self, node: Node, word: int) -> Node | None:
        """The node after a word whose first lap fits, or `None` if the rest doesn't."""
        grids, route, mine, theirs, bonus, _, is_x = node
        cells = self._cells[word]
        last = len(cells) - 1
        if last < len(grids):
            marked: list[Any] = [*map(getitem, map(AFTER.__getitem__, grids), cells)]
            if min(marked) >= FIRST_ACTIVE:
                # This is the usual case: the word neither laps nor retires a grid.
                moved = (marked.pop(), *grids[last + 1 :], *marked)
                flipped = tuple(map(FLIPPED.__getitem__, moved))
                route = route[last:] + route[:last]
                return flipped, route, theirs, mine, -bonus, 0, not is_x

        queue, bits, is_active = list(grids), list(route), False
        for at, cell in enumerate(cells):
            if at == len(queue) or (grid := AFTER[queue[at]][cell]) is None:
                return None
            if is_active := grid >= FIRST_ACTIVE:
                queue.append(grid)
                bits.append(bits[at])
            elif grid == classes.WON:
                mine |= bits[at]
        del queue[: last + 1], bits[: last + 1]
        if is_active:
            queue.insert(0, queue.pop())
            bits.insert(0, bits.pop())
        if not bonus and HAS_LINE[mine]:
            bonus = self._bonus
        flipped = tuple(map(FLIPPED.__getitem__, queue))
        return flipped, tuple(bits), theirs, mine, -bonus, 0, not is_x

    def evaluate(self, node: Node, words: int) -> float:
        """Guess the mover's final lead in points."""
        grids, _, mine, theirs, bonus, _, _ = node
        lead = self._points[mine] - self._points[theirs] + bonus
        if not words:
            return lead
        values, count = self._values, words.bit_count()
        future: float = sum(map(getitem, values.by_distance, grids))
        if self._bonus:
            future += self._future_lines(node)
        turn = values.by_words[min(count.bit_length(), MOST_BITS)]
        return lead + turn + future * weight_of_future(count)

    def _chances(self, node: Node) -> tuple[dict[int, float], dict[int, float]]:
        """Each player's chance of holding each space of the main grid, by its bit."""
        grids, route, mine, theirs = node[:4]
        ours, others = _HELD[mine].copy(), _HELD[theirs].copy()
        for grid, bit, row in zip(grids, route, self._values.by_distance):
            either, edge = chance_of_a_winner(grid), row[grid]
            edge = either if edge > either else -either if edge < -either else edge
            ours[bit], others[bit] = (either + edge) / 2, (either - edge) / 2
        return ours, others

    def _future_lines(self, node: Node) -> float:
        ours, others = self._chances(node)
        lines = 0.0
        for a, b, c in _BIT_LINES:
            lines += ours[a] * ours[b] * ours[c] - others[a] * others[b] * others[c]
        held = self._points[node[2]] - node[2].bit_count()
        held -= self._points[node[3]] - node[3].bit_count()
        return lines * (_board.LINE_POINTS + (0 if node[4] else self._bonus)) - held

    def _scores(self, node: Node, gains: Gains) -> Sequence[int]:
        """A rough score for every word that doesn't lap, by its number."""
        if not self._bonus:
            return self._vectors.scores(node[0], gains, None)
        # A grid counts for more the likelier it is to complete a line of the main grid.
        ours, others = self._chances(node)
        weights = []
        for partners in map(_PARTNERS.__getitem__, node[1]):
            lines = [ours[a] * ours[b] + others[a] * others[b] for a, b in partners]
            weights.append(int(4 + 7 * sum(lines)))
        return self._vectors.scores(node[0], gains, weights)


_HELD = [{1 << at: float(held >> at & 1) for at in range(9)} for held in range(512)]
_PARTNERS = {
    bit: [sorted({*line} - {bit}) for line in _BIT_LINES if bit in line]
    for bit in _HELD[0]
}
