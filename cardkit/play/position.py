"""What a player knows of where the cards are."""

from collections.abc import Sequence
from typing import NamedTuple

from .belief import Belief, cards_of
from .reasoner import Reasoner


class Position(NamedTuple):
    """Cards are indices in the deck, and the lists have an entry for each seat and pile."""

    known: Sequence[Sequence[int]]
    gone: Sequence[int]
    #: The cards whose place is not known, in the deck's order.
    unknown: Sequence[int]
    #: How many of those each place holds.
    rooms: Sequence[int]
    #: A bit for each of those that it may hold.
    allowed: Sequence[int]
    #: The slots of each place, as a `Reasoner` numbers them. Only a view gives these and a belief.
    #: Without them, every layout is as likely as any other, and a known card may be in any slot.
    slots: Sequence[Sequence[int]] = ()
    belief: Belief | None = None

    @property
    def hidden(self) -> int:
        """The lowest slot number that stands for a hidden card. Lower ones are known cards."""
        return sum(map(len, self.known)) + len(self.gone) + len(self.unknown)

    def sizes(self) -> list[int]:
        return [len(cards) + room for cards, room in zip(self.known, self.rooms, strict=True)]

    def without(self, place: int, cards: int) -> "Position":
        """Return the same position, once a place is known to lack some more cards."""
        allowed = list(self.allowed)
        allowed[place] &= ~cards
        return self._replace(allowed=allowed)

    def classes(self) -> dict[int, list[int]]:
        """Return the unknown cards, by a bit for each place that has room and may hold them."""
        places = [(place, self.allowed[place]) for place, room in enumerate(self.rooms) if room]
        classes: dict[int, list[int]] = {}
        for card in self.unknown:
            key = sum((allowed >> card & 1) << place for place, allowed in places)
            classes.setdefault(key, []).append(card)
        return classes

    def groups(self) -> dict[int, list[int]]:
        """Return the place of each unknown slot, grouped by the cards that those places allow."""
        groups: dict[int, list[int]] = {}
        for place, room in enumerate(self.rooms):
            if room:
                groups.setdefault(self.allowed[place], []).extend([place] * room)
        return groups

    def is_even(self) -> bool:
        """Return whether every layout that fits `rooms` and `allowed` is equally likely."""
        if self.belief is None or not self.belief.is_even():
            return self.belief is None
        hidden = self.hidden
        parts = ({slot for slot in slots if slot >= hidden} for slots in self.slots)
        return len(self.belief.sizes) < 2 or max(map(len, parts)) < 2


def position_of(reasoner: Reasoner, places: Sequence[str]) -> Position:
    """Return the position that a reasoner has come to, for a table with these places."""
    belief, hidden = reasoner.belief, reasoner.hidden
    possible = [belief.cards_in(part) for part in range(len(belief.sizes))]
    slots = [reasoner.places[name] for name in places]
    known = [[slot if slot >= 0 else ~slot for slot in held if slot < hidden] for held in slots]
    rooms = [len(held) - len(cards) for held, cards in zip(slots, known, strict=True)]
    allowed = [0] * len(places)
    for place, held in enumerate(slots):
        for slot in set(held):
            allowed[place] |= possible[slot - hidden] if slot >= hidden else 0
    unknown = list(cards_of(sum(lot.cards for lot in next(iter(belief.cases)))))
    return Position(known, (), unknown, rooms, allowed, slots, belief)
