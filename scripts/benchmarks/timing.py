"""Timing two things in turns, so that a busy machine slows both alike."""

import statistics
import time


def rate(work):
    """Units a second. `work` returns how many units it did."""
    start = time.perf_counter()
    units = work()
    return units / (time.perf_counter() - start)


def seconds(work):
    return 1 / rate(once(work))


def side_by_side(ours, theirs, rounds):
    """The median of each rate, and the median and quartiles of their ratio."""
    pairs = []
    for number in range(rounds):
        if number % 2:
            pairs.append((rate(ours), rate(theirs)))
        else:
            pairs.append((rate(theirs), rate(ours))[::-1])
    low, middle, high = statistics.quantiles(
        [a / b for a, b in pairs], method="inclusive"
    )
    return *map(
        statistics.median, zip(*pairs)
    ), f"{middle:.3g}x ({low:.3g} to {high:.3g})"


def rates_row(name, unit, ours, theirs, rounds):
    our_rate, their_rate, ratio = side_by_side(ours, theirs, rounds)
    return (
        name,
        f"{our_rate:,.0f} {unit}/s",
        f"{their_rate:,.0f}",
        ratio,
    )


def times_row(name, first, second, rounds):
    """How many times as long `first` takes as `second`."""
    fast, slow, ratio = side_by_side(once(second), once(first), rounds)
    return name, f"{1 / slow:.3g} s", f"{1 / fast:.3g} s", ratio


def once(work):
    def counted():
        work()
        return 1

    return counted
