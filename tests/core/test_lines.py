import pytest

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


@pytest.mark.parametrize(
    ("shape", "length", "exclude"),
    [((), 3, ()), (3, 3, ()), ((3, 0), 3, ()), ((3, 3), 0, ()), ((3, 3), 3, (9,))],
)
def test_bad_arguments(shape, length, exclude):
    with pytest.raises(ArgumentError):
        winning_lines(shape, length, exclude=exclude)
