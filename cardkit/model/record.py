"""The record, which is one deal in 16-bit numbers. No other Python knows what stands where in it.

A record is the cards place by place, then the end of each place, then the upcard code, which
says what the trump and the level are. A card is its index in the deck, plus a flag if it is face
up. csrc/cardkit.h says the same for C.
"""

from array import array
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import itemgetter
from typing import Any

from .cards import Card, Deck

_FACE_UP = 0x8000
_INDEX = _FACE_UP - 1

Record = Sequence[int]
#: A card, or None if it is hidden, and whether it is face up.
Slot = tuple[Card | None, bool]


class Codec:
    """Reads and writes the records of one game."""

    def __init__(
        self, deck: Deck, seats: tuple[str, ...], piles: tuple[str, ...], any_face_up: bool
    ) -> None:
        self.deck, self.seats, self.piles, self.any_face_up = deck, seats, piles, any_face_up
        self.names = seats + piles
        self.cards, self.places = len(deck), len(self.names)
        self.size = self.cards + self.places + 1
        # The index one past the deck stands for a hidden card.
        self._hidden = self.cards

    def __reduce__(self) -> tuple[Any, ...]:
        return Codec, (self.deck, self.seats, self.piles, self.any_face_up)

    @cached_property
    def _by_value(self) -> tuple[Any, ...]:
        """The card for each number that a record may hold, or None for a hidden card."""
        cards = (*self.deck, None)
        return cards + (None,) * (_FACE_UP - len(cards)) + cards if self.any_face_up else cards

    def encode(self, places: Iterable[Iterable[tuple[int, bool]]], upcard_code: int = 0) -> Record:
        """Make a record from each place's cards, as pairs of a deck index and a face-up flag."""
        values = [[index | _FACE_UP if up else index for index, up in cards] for cards in places]
        return self._join(values, upcard_code)

    def encode_face_down(self, places: Sequence[Sequence[int]], upcard_code: int) -> Record:
        return self._join(places, upcard_code)

    def encode_signed(self, places: Sequence[Sequence[int]], upcard_code: int) -> Record:
        """Make a whole deal's record from each place's indices. A face-up card is `~index`."""
        values: list[int] = []
        ends = []
        for slots in places:
            values += slots
            ends.append(len(values))
        # The ends are looked up too. That saves a copy, and leaves them as they are.
        return [*itemgetter(*values, *ends)(self._unsigned), upcard_code]

    def signed_slots(self, record: Record) -> list[tuple[int, ...]]:
        """Return what `encode_signed` takes. A hidden card has the index one past the deck."""
        return [
            tuple([value if value < _FACE_UP else ~(value & _INDEX) for value in values])
            for values in self._split(record)
        ]

    @cached_property
    def _unsigned(self) -> list[int]:
        """The number that a record has for each signed index, counting back for negative ones."""
        return [*range(self.cards + 1), *(card | _FACE_UP for card in reversed(range(self.cards)))]

    def blank(self, sizes: Sequence[int], out_of_play: Sequence[int]) -> Record:
        """Make a record of places with these sizes, followed by the cards that are out of play."""
        return [*[0] * sum(sizes), *out_of_play, *accumulate(sizes), 0]

    def slots(self, record: Record) -> dict[str, list[Slot]]:
        """Return each place's cards, as pairs of a card and a face-up flag."""
        return {
            name: [(self._by_value[value], value >= _FACE_UP) for value in values]
            for name, values in zip(self.names, self._split(record), strict=True)
        }

    def indices(self, record: Record) -> list[list[tuple[int, bool]]]:
        """Return the pairs that `encode` takes. A hidden card has the index one past the deck."""
        return [
            [(value & _INDEX, value >= _FACE_UP) for value in values]
            for values in self._split(record)
        ]

    def held(
        self, record: Record, names: tuple[str, ...], first: int
    ) -> dict[str, tuple[Card, ...]]:
        """Return the cards of consecutive places, starting from the place at index `first`."""
        # The ends are looked up as if they were cards. That saves a copy, and no slice reads them.
        cards, at = itemgetter(*record)(self._by_value), self.cards + first
        start, places = record[at - 1] if first else 0, {}
        for name in names:
            places[name] = cards[start : (start := record[at])]
            at += 1
        return places

    def is_whole(self, record: Record) -> bool:
        """Return whether every card of the deck is in some place, as in all but a part deal."""
        return record[-2] == self.cards

    def upcard_code(self, record: Record) -> int:
        return record[-1]

    def hidden(self, record: Record) -> frozenset[str]:
        """Return the places that have a hidden card."""
        if self._hidden not in record[: self.cards]:
            return frozenset()
        places = zip(self.names, self._split(record), strict=True)
        return frozenset(name for name, values in places if self._hidden in values)

    def redact(self, record: Record, seen: Container[str], sorted_names: Container[str]) -> Record:
        """Hide every card but those in the `seen` places and those that are face up.

        In a sorted place the visible cards come first, so that they say nothing of the hidden ones.
        """
        places = []
        for name, values in zip(self.names, self._split(record), strict=True):
            if name not in seen:
                values = [value if value >= _FACE_UP else self._hidden for value in values]
                if name in sorted_names:
                    values.sort(key=self._hidden.__eq__)
            places.append(values)
        return self._join(places, self.upcard_code(record))

    def with_first_copies(self, record: Record) -> Record:
        """Replace the copies of each card by its first ones, whose indices give nothing away."""
        if not self._copies:
            return record
        taken, values = Counter[int](), list(record)
        for slot in range(record[-2]):
            if copies := self._copies.get(values[slot] & _INDEX):
                values[slot] = values[slot] & _FACE_UP | copies[taken[copies[0]]]
                taken[copies[0]] += 1
        return values

    @cached_property
    def _copies(self) -> dict[int, list[int]]:
        """For each card that has copies in its own deck, the indices of them all."""
        alike: dict[tuple[str, str], list[int]] = {}
        for card in self.deck:
            alike.setdefault((card.code, card.deck), []).append(card.index)
        return {card: copies for copies in alike.values() if copies[1:] for card in copies}

    def rotate_hands(self, record: Record, by: int) -> Record:
        """Rotate the hands by so many seats."""
        places, seats = self._split(record), len(self.seats)
        cut = -by % seats
        return self._join(
            places[cut:seats] + places[:cut] + places[seats:], self.upcard_code(record)
        )

    def empty(self, count: int) -> "Records":
        """Return `count` zeroed records for the C library to fill."""
        return Records(self, array("H", [0]) * (count * self.size))

    def gather(self, records: Iterable[Record]) -> "Records":
        values = array("H")
        for record in records:
            values.extend(record)
        return Records(self, values)

    def checked(self, record: Record) -> Record:
        """Return a record, or raise if it is malformed, since the C library trusts its input."""
        ends = list(record[self.cards : -1])
        in_order = len(record) == self.size and ends == sorted(ends) and ends[-1] <= self.cards
        if not in_order or max(map(_INDEX.__and__, record)) > self._hidden:
            raise ValueError("this is not a deal of that game")
        return record

    def _split(self, record: Record) -> list[Sequence[int]]:
        ends = record[self.cards : -1]
        return [record[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def _join(self, places: Sequence[Sequence[int]], upcard_code: int) -> Record:
        """Join the places' values into a record. A part deal leaves its last slots unused."""
        ends = list(accumulate(map(len, places)))
        return [*chain.from_iterable(places), *[0] * (self.cards - ends[-1]), *ends, upcard_code]


class Records:
    """Many records in one buffer, as the C library takes them."""

    def __init__(self, codec: Codec, values: "array[int]") -> None:
        self.codec, self.values = codec, values

    def __len__(self) -> int:
        return len(self.values) // self.codec.size

    def __getitem__(self, row: int) -> Record:
        return self.values[row * self.codec.size : (row + 1) * self.codec.size]

    def __iter__(self) -> Iterator[Record]:
        size = self.codec.size
        return (self.values[at : at + size] for at in range(0, len(self.values), size))

    def take(self, rows: Iterable[int]) -> "Records":
        return self.codec.gather(map(self.__getitem__, rows))

    def columns(self, start: int, count: int) -> Iterator[tuple[Card, ...]]:
        """Yield each record's cards in the `count` slots from `start`."""
        size, deck = self.codec.size, self.codec.deck[:]
        slots = [self.values[slot::size].tolist() for slot in range(start, start + count)]
        return zip(*[[deck[index] for index in values] for values in slots], strict=True)

    def card_lists(self) -> list[list[int]]:
        """Return the cards of each record, all of which must be face down."""
        values, cards = self.values.tolist(), self.codec.cards
        return [values[start : start + cards] for start in range(0, len(values), self.codec.size)]

    def filling(self, template: Sequence[Sequence[int | None]]) -> "Records":
        """Return records like a template, whose `None`s take the cards of these ones in order."""
        size = self.codec.size
        blank = self.codec.encode_face_down(
            [[card or 0 for card in cards] for cards in template], 0
        )
        values = array("H", blank) * len(self)
        gaps = (slot for slot, card in enumerate(chain.from_iterable(template)) if card is None)
        for source, slot in enumerate(gaps):
            values[slot::size] = self.values[source::size]
        return Records(self.codec, values)

    def upcard_codes(self) -> Sequence[int]:
        return self.values[self.codec.size - 1 :: self.codec.size]

    def put(self, row: int, record: Record) -> None:
        self.values[row * self.codec.size : (row + 1) * self.codec.size] = array("H", record)

    def indices(self, np: Any) -> Any:
        """Return a NumPy array with a row for each record, of the deck index in each slot."""
        matrix = np.frombuffer(self.values, np.uint16).reshape(-1, self.codec.size)
        return matrix[:, : self.codec.cards] & _INDEX
