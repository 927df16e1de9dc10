"""Rising sequences, and Bayer and Diaconis' exact distance of riffles from a fair shuffle."""

from fractions import Fraction
from functools import cache
from math import comb, factorial


@cache
def _eulerian(size: int) -> list[int]:
    """Return how many orders of a pack have 1, 2, ... rising sequences."""
    row = [1]
    for cards in range(2, size + 1):
        pairs = enumerate(zip([*row, 0], [0, *row], strict=True), 1)
        row = [runs * same + (cards - runs + 1) * fewer for runs, (same, fewer) in pairs]
    return row


def eulerian_shares(size: int) -> list[float]:
    """Return the chances that a fairly shuffled pack has 1, 2, ... rising sequences."""
    orders = factorial(size)
    return [count / orders for count in _eulerian(size)]


def riffle_distance(size: int, riffles: int) -> float:
    """Return the total variation distance from a fair shuffle after so many riffles."""
    packets, orders = 2**riffles, factorial(size)
    outcomes = packets**size
    gap = sum(
        count * abs(comb(packets + size - runs, size) * orders - outcomes)
        for runs, count in enumerate(_eulerian(size), 1)
    )
    return float(Fraction(gap, 2 * orders * outcomes))
