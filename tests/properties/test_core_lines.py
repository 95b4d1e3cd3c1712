import itertools
import math

from hypothesis import given
from hypothesis import strategies as st

from pencilgames.lines import winning_lines


@given(st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_lines_are_the_evenly_spaced_triples(shape):
    points = list(itertools.product(*map(range, shape)))
    expected = tuple(
        cells
        for cells in itertools.combinations(range(math.prod(shape)), 3)
        if all(b - a == c - b for a, b, c in zip(*(points[cell] for cell in cells)))
    )
    assert winning_lines(shape, 3) == expected
