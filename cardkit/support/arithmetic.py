"""Counting that several packages need."""

from collections.abc import Iterable
from math import comb, sqrt

_Z_95 = 1.959963984540054


def ways_to_choose(cards: int, counts: Iterable[int]) -> int:
    """Count the ways to deal hands of the sizes in `counts`, leaving any other cards over."""
    ways = 1
    for count in counts:
        ways *= comb(cards, count)
        cards -= count
    return ways


def confidence_interval(
    share: float, count: int, variance: float | None = None
) -> tuple[float, float]:
    """Return the 95% interval, by Wilson's method, of a share that comes from `count` tries.

    Give the `variance` of one try if a try may count for a part, as a split pot does.
    """
    spread = share * (1 - share) if variance is None else max(variance, 0)
    middle = (share * count + _Z_95**2 / 2) / (count + _Z_95**2)
    margin = _Z_95 * sqrt(spread * count + _Z_95**2 / 4) / (count + _Z_95**2)
    return max(min(middle - margin, share), 0.0), min(max(middle + margin, share), 1.0)
