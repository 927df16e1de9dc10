"""Counting that several packages need."""

from collections.abc import Iterable
from math import comb


def ways_to_choose(cards: int, counts: Iterable[int]) -> int:
    """The ways to give out so many cards to each of some places, with the rest left over."""
    ways = 1
    for count in counts:
        ways *= comb(cards, count)
        cards -= count
    return ways
