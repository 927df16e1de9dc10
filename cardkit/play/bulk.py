"""Counts and draws the layouts of a very large deck with few lacks, class by class.

A `Pairing` has an entry for each number of cards that every group may have left. This lists only
how many cards of each class each group of places gets, which is far fewer for a dozen packs.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, islice
from math import comb, prod
from typing import Any

from ..core.library import Addresses
from ..core.stream import Stream, fair_shuffle
from ..model.randomness import Random
from ..support.arithmetic import ways_to_choose
from .fillings import fillings
from .position import Position

_MOST_FILLINGS = 100_000


class BulkPairing:
    """Stands in for a `Pairing`. It raises `TooManyError` if the lacks are too varied."""

    def __init__(self, position: Position) -> None:
        #: The place of each slot, for each group of places that allow the same cards.
        self._groups = list(position.groups().values())
        # The class that may go to most places comes last, where it just takes what room is left.
        classes = sorted(position.classes().items(), key=lambda item: item[0].bit_count())
        self._classes = [cards for _, cards in classes]
        allowed = [
            sum((places >> slots[0] & 1) << group for group, slots in enumerate(self._groups))
            for places, _ in classes
        ]
        sizes, rooms = list(map(len, self._classes)), list(map(len, self._groups))
        self._fillings = fillings(sizes, rooms, _MOST_FILLINGS, allowed)
        self._ends = list(accumulate((ways for _, ways in self._fillings), initial=0))
        within_groups = (
            ways_to_choose(len(slots), Counter(slots).values()) for slots in self._groups
        )
        self.ways = self._ends[-1] * prod(within_groups)

    def draw(self, key: bytes, addresses: Addresses, known: bytes | bytearray, out: Any) -> None:
        """Write a row of owners for each address to a buffer."""
        rows = memoryview(out).cast("B")
        for row, (number, attempt) in enumerate(addresses):
            stream, owners = Stream(key, number, attempt, "worlds"), bytearray(known)
            filling, _ = self._fillings[
                bisect(self._ends, Random(stream).below(self._ends[-1])) - 1
            ]
            slots = [iter(fair_shuffle(stream, group)) for group in self._groups]
            for cards, counts in zip(self._classes, filling, strict=True):
                shuffled = iter(fair_shuffle(stream, cards))
                for places, count in zip(slots, counts, strict=True):
                    for card in islice(shuffled, count):
                        owners[card] = next(places)
            rows[row * len(owners) : (row + 1) * len(owners)] = owners

    def chance_of_none(self, copies: Sequence[int], place: int) -> Fraction:
        """Return the chance that a place gets none of some cards, which it must allow."""
        group = next(group for group, slots in enumerate(self._groups) if place in slots)
        size, room = len(self._groups[group]), self._groups[group].count(place)
        wanted = {
            row: len(set(cards).intersection(copies)) for row, cards in enumerate(self._classes)
        }
        rows = [row for row, count in wanted.items() if count]
        ways_by_counts = Counter[tuple[int, ...]]()
        for filling, ways in self._fillings:
            ways_by_counts[tuple([filling[row][group] for row in rows])] += ways
        chance = Fraction(0)
        for counts, ways in ways_by_counts.items():
            # The chance of each number of the copies in the group, built up class by class.
            chances = {0: Fraction(ways, self._ends[-1])}
            for row, count in zip(rows, counts, strict=True):
                chances = _after_drawing(chances, len(self._classes[row]), wanted[row], count)
            for held, share in chances.items():
                chance += share * Fraction(comb(size - held, room), comb(size, room))
        return chance


def _after_drawing(
    chances: dict[int, Fraction], cards: int, wanted: int, drawn: int
) -> dict[int, Fraction]:
    """Return the chance of each number of wanted cards, after drawing from one more class."""
    after: dict[int, Fraction] = {}
    for more in range(max(wanted + drawn - cards, 0), min(wanted, drawn) + 1):
        share = Fraction(
            comb(drawn, more) * comb(cards - drawn, wanted - more), comb(cards, wanted)
        )
        for held, chance in chances.items():
            after[held + more] = after.get(held + more, 0) + chance * share
    return after
