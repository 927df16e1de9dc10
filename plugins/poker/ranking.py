"""What beats what, worked out once into tables.

A rank is a number from 0 for the two to 12 for the ace. A mask has a bit for each of some ranks,
and a key has a digit in base 5 that says how many there are of each.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement

RANKS, ACE = "23456789TJQKA", 12
MOST_CARDS = 7
#: A key is looked up in two halves, since it is too large for one table.
LOW_RANKS = 7
_CLASSES = (
    *("high_card", "pair", "two_pair", "three_of_a_kind", "straight"),
    *("flush", "full_house", "four_of_a_kind", "straight_flush"),
)
_BY_GROUPS = {
    (4,): "four_of_a_kind",
    (3, 2): "full_house",
    (3,): "three_of_a_kind",
    (2, 2): "two_pair",
    (2,): "pair",
    (): "high_card",
}
_DIGITS = [5**rank for rank in range(len(RANKS))]


def classes(flush_beats_full_house: bool) -> tuple[str, ...]:
    """Return the names of the classes of hand, from the weakest."""
    swapped = {"flush": "full_house", "full_house": "flush"} if flush_beats_full_house else {}
    return tuple(swapped.get(name, name) for name in _CLASSES)


def class_by_counts(counts: Iterable[int]) -> str:
    """Return the class of a hand that has so many of each rank, ignoring straights and flushes."""
    return _BY_GROUPS[tuple(sorted((count for count in counts if count > 1), reverse=True))]


def key_of(ranks: Sequence[int]) -> int:
    """Encode how many there are of each rank as one number, with a base-5 digit a rank."""
    return sum(map(_DIGITS.__getitem__, ranks))


def mask_of(ranks: Sequence[int]) -> int:
    return sum(1 << rank for rank in ranks)


class Ranking:
    """The tables of strengths for one pack and one order of classes.

    Strengths count up from 0, which is no cards. A missing card is the lowest of kickers.
    """

    def __init__(self, lowest: int, flush_beats_full_house: bool) -> None:
        self._classes, self.ranks = classes(flush_beats_full_house), range(ACE, lowest - 1, -1)
        ace_low = [ACE, *range(lowest, ACE + 1)]
        #: The masks of the straights, from the weakest.
        self.straights = [mask_of(ace_low[index : index + 5]) for index in range(len(ace_low) - 4)]
        plain = {
            key_of(ranks): self._sort_key(ranks, False)
            for size in range(6)
            for ranks in self._rank_lists(size)
        }
        suited = {
            mask_of(ranks): self._sort_key(ranks, True) for ranks in combinations(self.ranks, 5)
        }
        orders = sorted({*plain.values(), *suited.values()})
        strength = {order: index for index, order in enumerate(orders)}
        self.class_of = array("i", map(self._class_in, orders))
        #: The strengths of up to five cards by their key, and of five of one suit by their mask.
        self.plain = {key: strength[order] for key, order in plain.items()}
        self._suited = {mask: strength[order] for mask, order in suited.items()}

    def _rank_lists(self, size: int) -> Iterator[tuple[int, ...]]:
        """Yield every list of ranks that `size` cards (at most five) can have, in falling order."""
        every = combinations_with_replacement(self.ranks, size)
        return (ranks for ranks in every if size < 5 or ranks[0] != ranks[4])

    def _sort_key(self, ranks: Sequence[int], suited: bool) -> tuple[int, ...]:
        """Return a hand's class and then its tie-breakers, from its ranks in falling order."""
        counts = Counter(ranks)
        if len(counts) == 5 and (mask := mask_of(ranks)) in self.straights:
            name = "straight_flush" if suited else "straight"
            return self._classes.index(name), self.straights.index(mask)
        name = "flush" if suited else class_by_counts(counts.values())
        return self._classes.index(name), *sorted(counts, key=counts.__getitem__, reverse=True)

    def _class_in(self, sort_key: Sequence[int]) -> int:
        return sort_key[0]

    @cached_property
    def flushes(self) -> "array[int]":
        """For each mask of one suit, its best five cards; 0 if it has fewer."""
        table = array("i", [0]) * (1 << len(RANKS))
        for mask in range(len(table)):
            if mask.bit_count() > 5:
                table[mask] = max(table[mask & ~(1 << rank)] for rank in self.ranks)
            else:
                table[mask] = self._suited.get(mask, 0)
        return table

    @cached_property
    def by_halves(self) -> tuple["array[int]", "array[int]", "array[int]"]:
        """Three tables that give the strength of up to seven cards, ignoring flushes.

        For the two halves of a key, the strength is `strengths[offsets[low] + columns[high]]`.
        """
        lows, highs = _sizes_by_key(LOW_RANKS), _sizes_by_key(len(RANKS) - LOW_RANKS)
        offsets, columns = (array("i", [0]) * (max(keys) + 1) for keys in (lows, highs))
        for index, key in enumerate(highs):
            columns[key] = index
        # The keys are in order of size, so those that fit beside some low cards come first.
        sizes, size = Counter(highs.values()), 0
        fitting = [
            sum(sizes[high] for high in range(MOST_CARDS + 1 - low))
            for low in range(MOST_CARDS + 1)
        ]
        for key, cards in lows.items():
            offsets[key], size = size, size + fitting[cards]
        strengths = array("i", [0]) * size
        for key, strength in self._best_fives().items():
            high, low = divmod(key, _DIGITS[LOW_RANKS])
            strengths[offsets[low] + columns[high]] = strength
        return offsets, columns, strengths

    def _best_fives(self) -> dict[int, int]:
        """Map the key of every hand of up to seven cards to the strength of its best five."""
        best, digits = dict(self.plain), [_DIGITS[rank] for rank in self.ranks]
        hands = {key: best[key] for key in map(key_of, self._rank_lists(5))}
        for _ in range(5, MOST_CARDS):
            # Weakest first, so that the last strength stored for a larger hand is its best.
            rising = sorted(hands, key=hands.__getitem__)
            hands = {
                key + digit: hands[key]
                for key in rising
                for digit in digits
                if key // digit % 5 < 4
            }
            best |= hands
        return best


def _sizes_by_key(ranks: int) -> dict[int, int]:
    """Map each key of up to seven cards of the lowest `ranks` ranks to its size, smallest first."""
    keys = {0: 0}
    for digit in _DIGITS[:ranks]:
        keys = {
            key + count * digit: size + count
            for key, size in keys.items()
            for count in range(min(4, MOST_CARDS - size) + 1)
        }
    return dict(sorted(keys.items(), key=lambda item: item[1]))


ranking = cache(Ranking)
