import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pencilgames import ArgumentError
from pencilgames.lines import winning_lines


@pytest.mark.parametrize(
    ("shape", "length", "exclude", "count"),
    [
        ((3, 3), 3, (), 8),
        ((3, 3, 3), 3, (), 49),
        ((3, 3, 3), 3, (13,), 36),
        ((4, 4, 4), 4, (), 76),
        ((6, 7), 4, (), 69),
        ((2, 2), 3, (), 0),
        ((2, 3), 1, (), 6),
    ],
)
def test_counts(shape, length, exclude, count):
    assert len(winning_lines(shape, length, exclude=exclude)) == count


@given(st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_lines_are_the_evenly_spaced_triples(shape):
    points = list(itertools.product(*map(range, shape)))
    expected = tuple(
        cells
        for cells in itertools.combinations(range(math.prod(shape)), 3)
        if all(b - a == c - b for a, b, c in zip(*(points[cell] for cell in cells)))
    )
    assert winning_lines(shape, 3) == expected


@pytest.mark.parametrize(
    ("shape", "length", "exclude"),
    [((), 3, ()), (3, 3, ()), ((3, 0), 3, ()), ((3, 3), 0, ()), ((3, 3), 3, (9,))],
)
def test_bad_arguments(shape, length, exclude):
    with pytest.raises(ArgumentError):
        winning_lines(shape, length, exclude=exclude)
