"""The probabilities of where the hidden cards lie, as one seat should judge them.

Hidden slots that the seat cannot tell apart form a *part*, and hidden cards that it cannot tell
apart form a *lot*. A *case* says how many cards of each lot lie in each part, and within a case
every layout is as likely as every other. A belief gives each case a weight.

Say p2 holds one hidden card, and two more are the stock. That is one lot of three cards, in one
part. Now the seen card X is shuffled into the stock, which becomes a second part:

                  p2   stock
    hidden lot     1     2
    X              0     1

When p2 draws, a slot of the second part moves to p2's hand, and the belief stays as it is. If p2
then gives up a card unseen, that slot is mixed with p2's own. This makes two cases: X is in the
new part with a weight of 1, and it is in the stock with a weight of 2.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from math import gcd, lcm, prod
from typing import NamedTuple

from .fillings import TooManyError, fillings

#: The most counts that all the cases may hold together. A belief that has already forgotten
#: something gets fewer, since nothing can make it exact again and long plays must stay quick.
_MOST_COUNTS, _MOST_COUNTS_ONCE_INEXACT = 120_000, 2_000
_fillings = lru_cache(maxsize=256)(fillings)


class Lot(NamedTuple):
    """Some cards that are alike, and how many of them lie in each part."""

    #: A bit for each card, by its index in the deck.
    cards: int
    counts: tuple[int, ...]


#: Every case of a belief lists the same lots in the same order.
Case = tuple[Lot, ...]


class Belief(NamedTuple):
    """Weighted cases. It is never changed, and each operation adds its new parts at the end."""

    cases: Mapping[Case, int]
    #: The number of slots in each part.
    sizes: tuple[int, ...]
    #: False once it has forgotten something. It still allows every layout that is possible.
    exact: bool = True

    @classmethod
    def of_lots(cls, lots: Sequence[int], exact: bool = True) -> "Belief":
        """Return the belief in which each of these sets of cards fills a part of its own."""
        sizes = tuple(cards.bit_count() for cards in lots)
        case = tuple(
            Lot(cards, (0,) * part + (sizes[part],) + (0,) * (len(lots) - part - 1))
            for part, cards in enumerate(lots)
        )
        return cls({case: 1}, sizes, exact)

    def cards_in(self, part: int) -> int:
        """Return a bit for each card that may lie in a part."""
        cards = 0
        for case in self.cases:
            for lot in case:
                cards |= lot.cards if lot.counts[part] else 0
        return cards

    def divided(self, pieces: Sequence[tuple[int, int]], leeway: int = 1) -> "Belief":
        """Return the belief whose parts are these pieces, each given as an old part and a size.

        The pieces must use up the old parts. This raises `TooManyError` if it needs more than
        `leeway` times the usual limit of cases.
        """
        pieces_of: dict[int, list[int]] = {}
        for index, (part, _) in enumerate(pieces):
            pieces_of.setdefault(part, []).append(index)
        rooms = {part: tuple(pieces[index][1] for index in own) for part, own in pieces_of.items()}
        sources = [
            (list(rooms).index(part), pieces_of[part].index(index))
            for index, (part, _) in enumerate(pieces)
        ]
        limit, cases = leeway * self._most_cases(len(pieces)), dict[Case, int]()
        for case, weight in self.cases.items():
            choices = [
                _fillings(tuple(lot.counts[part] for lot in case), rooms[part], limit)
                for part in rooms
            ]
            if len(cases) + prod(map(len, choices)) > limit:
                raise TooManyError
            for chosen in product(*choices):
                lots = (
                    Lot(lot.cards, tuple([chosen[part][0][row][piece] for part, piece in sources]))
                    for row, lot in enumerate(case)
                )
                cases[tuple(lots)] = weight * prod(ways for _, ways in chosen)
        return Belief(cases, tuple(size for _, size in pieces), self.exact)

    def mixed(self, known: int, parts: Sequence[int]) -> "Belief":
        """Shuffle some known cards, and one slot of each listed part, into a new part."""
        old, size = len(self.sizes), known.bit_count()
        added = (Lot(known, (0,) * old + (size,)),) if known else ()
        cases = Counter[Case]()
        for case, weight in self._cut_out(Counter(parts).items()).cases.items():
            lots = (Lot(cards, (*counts[:old], sum(counts[old:]))) for cards, counts in case)
            cases[(*lots, *added)] += weight
        return Belief(cases, (*self._sizes_without(parts), size + len(parts)), self.exact)

    def picked(self, parts: Sequence[int], count: int) -> "Belief":
        """Give each of a row of slots a new part, and move `count` random ones to the front.

        `parts` has the part of each slot. The slots that are not picked keep their order.
        """
        if len(parts) > self._most_cases(len(parts)):
            raise TooManyError
        belief = self._cut_out((part, 1) for part in parts)
        width = len(belief.sizes)
        for front in range(len(self.sizes), len(self.sizes) + count):
            if len(belief.cases) * (width - front) > self._most_cases(width):
                raise TooManyError
            cases = Counter[Case]()
            for (case, weight), pick in product(belief.cases.items(), range(front, width)):
                order = [*range(front), pick, *range(front, pick), *range(pick + 1, width)]
                lots = (Lot(cards, tuple(map(counts.__getitem__, order))) for cards, counts in case)
                cases[tuple(lots)] += weight
            belief = belief._replace(cases=cases)
        return belief

    def revealed(self, part: int, copies: int) -> tuple["Belief", int]:
        """Learn that a slot of a part holds one of some copies. Return that copy's index too."""
        sources = [
            (case, row)
            for case in self.cases
            for row, lot in enumerate(case)
            if lot.counts[part] and lot.cards & copies
        ]
        card = lowest_card(sources[0][0][sources[0][1]].cards & copies)
        sizes = self._sizes_without([part])
        if len(sources) == 1:
            case, row = sources[0]
            return Belief({_without(case, row, part, card): 1}, sizes, self.exact), card
        if len(sources) > self._most_cases(len(sizes)):
            raise TooManyError
        scale = lcm(*(case[row].cards.bit_count() for case, row in sources))
        cases = Counter[Case]()
        for case, row in sources:
            cards, counts = case[row]
            likelihood = counts[part] * (cards & copies).bit_count() * scale // cards.bit_count()
            others = sum(lot.cards for lot in case) & copies & ~(1 << card)
            after = _without(case, row, part, lowest_card(cards & copies))
            cases[_relabelled(after, copies, others)] += self.cases[case] * likelihood
        return Belief(cases, sizes, self.exact), card

    def forgetting(self) -> "Belief":
        """Return a belief of one case, in which all the lots that are tangled are one lot."""
        first = next(iter(self.cases))
        plain = [
            lot
            for row, lot in enumerate(first)
            if all(case[row] == lot for case in self.cases) and self._has_parts_to_itself(lot)
        ]
        tangled = [lot for lot in first if lot not in plain]
        return Belief({(*plain, _joined(tangled)): 1}, self.sizes, False) if tangled else self

    def about(self, cards: int) -> "Belief":
        """Return what it says of some cards alone, by joining the lots that have none of them."""
        rows = range(len(next(iter(self.cases))))
        kept = [row for row in rows if any(case[row].cards & cards for case in self.cases)]
        if len(others := [row for row in rows if row not in kept]) < 2:
            return self
        columns = [[part] for part in range(len(self.sizes))]
        return self._joining([*([row] for row in kept), others], columns)

    def is_plain(self) -> bool:
        """Return whether it has just one lot, in one part."""
        return len(self.sizes) == len(next(iter(self.cases))) == 1

    def is_even(self) -> bool:
        """Return whether it has one case, in which no two lots share a part."""
        case = next(iter(self.cases))
        return len(self.cases) == 1 and all(map(self._has_parts_to_itself, case))

    def _has_parts_to_itself(self, lot: Lot) -> bool:
        return all(count in (0, size) for count, size in zip(lot.counts, self.sizes, strict=True))

    def tidied(self) -> tuple["Belief", list[int]]:
        """Join the lots and the parts that are alike, and drop empty ones. This forgets nothing.

        Also return the new number of each part.
        """
        belief, numbers = self, list(range(len(self.sizes)))
        while True:
            cases = list(belief.cases)
            rows = _alike([[lot.counts for lot in case] for case in cases])
            columns = _alike(
                [list(zip(*(lot.counts for lot in case), strict=True)) for case in cases]
            )
            if len(rows) == len(cases[0]) and len(columns) == len(belief.sizes):
                break
            belief = belief._joining(rows, columns)
            new = {part: number for number, parts in enumerate(columns) for part in parts}
            numbers = [new.get(part, -1) for part in numbers]
        if (common := gcd(*belief.cases.values())) > 1:
            cases_reduced = {case: weight // common for case, weight in belief.cases.items()}
            belief = belief._replace(cases=cases_reduced)
        return belief, numbers

    def _joining(self, rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> "Belief":
        """Return the belief with each group of lots (`rows`) and of parts (`columns`) merged."""

        def summed(counts: Sequence[int]) -> tuple[int, ...]:
            return tuple([sum(map(counts.__getitem__, parts)) for parts in columns])

        cases = Counter[Case]()
        for case, weight in self.cases.items():
            lots = (_joined([case[row] for row in alike]) for alike in rows)
            cases[tuple(Lot(cards, summed(counts)) for cards, counts in lots)] += weight
        return Belief(cases, summed(self.sizes), self.exact)

    def _cut_out(self, pieces: Iterable[tuple[int, int]]) -> "Belief":
        """Make each piece a new part, and leave the old parts with the slots that remain."""
        left, listed = list(self.sizes), list(pieces)
        for part, size in listed:
            left[part] -= size
        return self.divided([*enumerate(left), *listed])

    def _sizes_without(self, parts: Iterable[int]) -> tuple[int, ...]:
        sizes = list(self.sizes)
        for part in parts:
            sizes[part] -= 1
        return tuple(sizes)

    def _most_cases(self, parts: int) -> int:
        counts = _MOST_COUNTS if self.exact else _MOST_COUNTS_ONCE_INEXACT
        most = counts // max(parts * len(next(iter(self.cases))), 1)
        return max(most, 1)


def lowest_card(cards: int) -> int:
    """Return the lowest index in a set of cards, which has a bit for each."""
    return (cards & -cards).bit_length() - 1


def cards_of(cards: int) -> Iterator[int]:
    """Yield the indices in a set of cards, from the lowest."""
    while cards:
        yield lowest_card(cards)
        cards &= cards - 1


def _without(case: Case, row: int, part: int, card: int) -> Case:
    cards, counts = case[row]
    lot = Lot(cards & ~(1 << card), (*counts[:part], counts[part] - 1, *counts[part + 1 :]))
    return (*case[:row], lot, *case[row + 1 :])


def _relabelled(case: Case, copies: int, hidden: int) -> Case:
    """Hand out the `hidden` copies in order, so that cases which differ only in that are equal."""
    labels = (1 << card for card in cards_of(hidden))
    return tuple(
        Lot(cards & ~copies | sum(islice(labels, (cards & copies).bit_count())), counts)
        for cards, counts in case
    )


def _joined(lots: Sequence[Lot]) -> Lot:
    if len(lots) == 1:
        return lots[0]
    columns = zip(*(lot.counts for lot in lots), strict=True)
    return Lot(sum(lot.cards for lot in lots), tuple(map(sum, columns)))


def _alike(matrices: Sequence[Sequence[Sequence[int]]]) -> list[list[int]]:
    """Group the rows that, in each matrix, have their only count in the same column.

    Any other row is a group by itself. Rows that are empty in every matrix are left out.
    """
    groups: dict[object, list[int]] = {}
    for index, rows in enumerate(zip(*matrices, strict=True)):
        if any(map(any, rows)):
            is_whole = all(max(row) == sum(row) for row in rows)
            key = (
                tuple([any(row) and row.index(max(row)) + 1 for row in rows]) if is_whole else index
            )
            groups.setdefault(key, []).append(index)
    return list(groups.values())
