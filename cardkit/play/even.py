"""The layouts of a position in which all are equally likely. C counts them and draws them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse
from typing import Any

from ..core.library import Addresses
from ..core.pairing import Seating
from ..model.record import Records
from .bulk import BulkPairing
from .position import Position
from .position_reader import PositionReader
from .ways import count_ways


class EvenLayouts:
    def __init__(self, reader: PositionReader, position: Position) -> None:
        self._reader, self._position, self._codec = reader, position, reader.blueprint.codec
        self._pairing, self.count = count_ways(position)
        #: The known cards of each place that stay in the slots where they were seen.
        self._fixed = {
            place: cards
            for place, cards in enumerate(position.known if position.slots else ())
            if cards and not reader.is_sorted[place]
        }

    def chance_of_none(self, copies: Sequence[int], place: int) -> Fraction:
        """Return the chance that a place holds none of some unknown cards."""
        if isinstance(self._pairing, BulkPairing):
            return self._pairing.chance_of_none(copies, place)
        without = self._position.without(place, sum(1 << card for card in copies))
        return Fraction(count_ways(without)[1], self.count)

    def write_owners(self, key: bytes, numbers: Sequence[int], out: Any) -> None:
        """Write the place of each card to a buffer, a row for each world."""
        self._pairing.draw(key, Addresses(numbers), self._known, out)

    def records(self, key: bytes, addresses: Addresses) -> Records:
        owners = bytearray(len(addresses) * len(self._known))
        self._pairing.draw(key, addresses, self._known, owners)
        records = self._seating.records(key, addresses, owners)
        return records.filling(self._template) if self._fixed else records

    @cached_property
    def _known(self) -> bytearray:
        """A row of owners, which is right for the cards that are not drawn."""
        row = bytearray([self._codec.places % 256]) * self._codec.cards
        for place, cards in enumerate(self._position.known):
            for card in cards:
                row[card] = place
        return row

    @cached_property
    def _template(self) -> list[list[int | None]]:
        """The fixed card of each slot of each place, or None where the seating fills the slot."""
        hidden = self._codec.cards
        return [
            [max(slot, ~slot) if place in self._fixed and slot < hidden else None for slot in slots]
            for place, slots in enumerate(self._position.slots)
        ]

    @cached_property
    def _seating(self) -> Seating:
        """Return a `Seating` that deals the cards which are neither gone nor fixed in a place."""
        aside, sizes = list(self._position.gone), self._position.sizes()
        for place, cards in self._fixed.items():
            aside += cards
            sizes[place] -= len(cards)
        order = list(filterfalse(set(aside).__contains__, self._reader.order))
        return Seating(self._codec, order, self._codec.blank(sizes, aside), self._reader.is_sorted)
