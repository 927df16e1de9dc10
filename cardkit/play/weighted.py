"""The layouts of a view whose belief makes some likelier than others.

The hidden slots are put into groups, and the belief is divided by those. Within one of its cases,
each lot is then a small position of its own, in which all layouts are equally likely.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import accumulate, islice
from math import lcm, prod
from typing import Any, NamedTuple

from ..core.library import Addresses
from ..core.renderer import write_owners
from ..core.stream import Stream, fair_shuffle
from ..model.plan import MAX_PLACES
from ..model.randomness import Random
from ..model.record import Records
from ..model.table import table_data
from ..support.arithmetic import ways_to_choose
from .belief import Belief, Case, Lot, cards_of
from .fillings import TooManyError
from .position import Position
from .position_reader import PositionReader
from .ways import count_ways, too_many_limits

#: A chance divides the groups once more, and may take so many times the usual number of cases.
_LEEWAY = 20


class Group(NamedTuple):
    """Hidden slots of one part that allow the same cards."""

    part: int
    allowed: int
    #: The place of each slot, and its position there.
    slots: list[tuple[int, int]]

    def orders(self) -> int:
        """Return in how many ways its cards can be shared among its places."""
        return ways_to_choose(len(self.slots), Counter(place for place, _ in self.slots).values())


def groups_of(
    position: Position, belief: Belief, kind_of: Callable[[int, int], Hashable] = lambda *_: None
) -> list[Group]:
    """Group the hidden slots. `kind_of` may tell more of them apart, by place and position."""
    possible = [belief.cards_in(part) for part in range(len(belief.sizes))]
    groups: dict[Hashable, Group] = {}
    hidden = position.hidden
    for place, slots in enumerate(position.slots):
        for depth, slot in enumerate(slots):
            if (part := slot - hidden) >= 0:
                allowed = position.allowed[place] & possible[part]
                key = (part, allowed, kind_of(place, depth))
                groups.setdefault(key, Group(part, allowed, [])).slots.append((place, depth))
    return list(groups.values())


def divided_by(belief: Belief, groups: Sequence[Group], leeway: int = 1) -> Belief:
    """Return the belief whose parts are these groups."""
    if len(groups) > MAX_PLACES:
        raise TooManyError
    return belief.divided([(group.part, len(group.slots)) for group in groups], leeway)


def all_ways(case: Case) -> int:
    """Return how many layouts a case has, if nothing is known to be lacking."""
    return prod(ways_to_choose(lot.cards.bit_count(), lot.counts) for lot in case)


class WeightedLayouts:
    """Raises `TooManyError` if the belief and the lacks together need too many cases."""

    def __init__(self, reader: PositionReader, position: Position, belief: Belief) -> None:
        self._reader, self._position, self._belief = reader, position, belief
        self._count_lot = lru_cache(maxsize=None)(lambda *lot: count_ways(_position_of(*lot))[1])
        self._pairing = lru_cache(maxsize=16)(lambda *lot: count_ways(_position_of(*lot))[0])
        self._groups = groups_of(position, belief)
        divided = divided_by(belief, self._groups)
        ways = {case: self._ways(case, self._groups) for case in divided.cases}
        self.count = sum(ways.values()) * prod(group.orders() for group in self._groups)
        self._cases = {
            case: Fraction(weight * ways[case], all_ways(case))
            for case, weight in divided.cases.items()
            if ways[case]
        }
        #: The chance that the lacks are as they are said to be.
        self._fit = sum(self._cases.values(), Fraction(0)) / sum(divided.cases.values())

    def chance_of_none(self, copies: Sequence[int], place: int) -> Fraction:
        """Return the chance that a place holds none of some unknown cards."""
        position = self._position.without(place, sum(1 << card for card in copies))
        groups, lacked = groups_of(position, self._belief), 0
        for group in groups:
            lacked |= self._belief.cards_in(group.part) & ~group.allowed
        # Other cards may go anywhere, now that their lots are joined.
        groups = [group._replace(allowed=group.allowed | ~lacked) for group in groups]
        try:
            cases = divided_by(self._belief.about(lacked), groups, _LEEWAY).cases
        except TooManyError:
            raise too_many_limits() from None
        weights = (
            Fraction(weight * self._ways(case, groups), all_ways(case))
            for case, weight in cases.items()
        )
        return sum(weights, Fraction(0)) / sum(cases.values()) / self._fit

    def write_owners(self, key: bytes, numbers: Sequence[int], out: Any) -> None:
        """Write the place of each card to a buffer, a row for each world."""
        write_owners(self.records(key, Addresses(numbers)), out)

    def records(self, key: bytes, addresses: Addresses) -> Records:
        """Draw one world for each address, and return their records."""
        codec, table = self._reader.blueprint.codec, self._reader.blueprint.table
        ranks = {card: rank for rank, card in enumerate(self._reader.order)}
        known = [[max(slot, ~slot) for slot in slots] for slots in self._position.slots]
        sorted_places = [table.places.index(name) for name in table_data(table).sorted_names]
        records = []
        for number, attempt in addresses:
            places = [cards.copy() for cards in known]
            for group, cards in zip(self._groups, self._draw(key, number, attempt), strict=True):
                for (place, depth), card in zip(group.slots, cards, strict=True):
                    places[place][depth] = card
            for place in sorted_places:
                places[place].sort(key=ranks.__getitem__)
            records.append(codec.encode_face_down(places, 0))
        return codec.gather(records)

    def _ways(self, case: Case, groups: Sequence[Group]) -> int:
        """Return how many layouts of a case give each group only cards that it allows."""
        return prod(
            self._count_lot(lot, allowed)
            if (allowed := _limits_on(lot, groups))
            else ways_to_choose(lot.cards.bit_count(), lot.counts)
            for lot in case
        )

    @cached_property
    def _lottery(self) -> tuple[list[Case], list[int]]:
        """The cases, and the running sum of their weights as whole numbers."""
        scale = lcm(*(weight.denominator for weight in self._cases.values()))
        return list(self._cases), list(
            accumulate(int(weight * scale) for weight in self._cases.values())
        )

    def _draw(self, key: bytes, number: int, attempt: int) -> list[list[int]]:
        """Return the cards of each group in one world, in a random order."""
        stream, (cases, ends) = Stream(key, number, attempt, "worlds"), self._lottery
        held: list[list[int]] = [[] for _ in self._groups]
        for row, lot in enumerate(cases[bisect(ends, Random(stream).below(ends[-1]))]):
            cards = _listed(lot.cards)
            if allowed := _limits_on(lot, self._groups):
                own_key, owners = sha256(key + b"%d" % row).digest(), bytearray(cards[-1] + 1)
                self._pairing(lot, allowed).draw(
                    own_key, Addresses([number], [attempt]), bytes(owners), owners
                )
                for card in cards:
                    held[owners[card]].append(card)
            else:
                shuffled = iter(fair_shuffle(stream, cards))
                for group, count in zip(held, lot.counts, strict=True):
                    group += islice(shuffled, count)
        return [fair_shuffle(stream, cards) for cards in held]


@lru_cache(maxsize=256)
def _listed(cards: int) -> tuple[int, ...]:
    return tuple(cards_of(cards))


def _limits_on(lot: Lot, groups: Sequence[Group]) -> tuple[int, ...]:
    """Return which cards of a lot each group allows, or nothing if every group allows them all."""
    allowed = tuple(
        lot.cards & group.allowed if count else lot.cards
        for group, count in zip(groups, lot.counts, strict=True)
    )
    return allowed if set(allowed) - {lot.cards} else ()


def _position_of(lot: Lot, allowed: Sequence[int]) -> Position:
    return Position([()] * len(allowed), (), _listed(lot.cards), lot.counts, allowed)
