"""A deal that plugins may still change."""

from collections.abc import Sequence

from .cards import Card
from .deal import join_record, split_record
from .table import FACE_UP, INDEX, Table


class Draft:
    """`cards` maps each seat and pile to a list in the order of dealing. Move cards among them."""

    def __init__(self, table: Table, number: int, record: Sequence[int]) -> None:
        self.number = number
        self.seats = table.seats
        self.cards: dict[str, list[Card]] = {
            name: [table._by_value[value] for value in values]
            for name, values in split_record(table, record).items()
        }
        self._table = table
        self._face_up = {value & INDEX for value in record[: len(table.deck)] if value & FACE_UP}
        self._redeal = False

    def move(self, card: Card, to: str, face_up: bool = False, at: int | None = None) -> None:
        """Put this very copy of a card at the end of a seat or pile, or at index `at` of it."""
        for cards in self.cards.values():
            cards[:] = [other for other in cards if other.index != card.index]
        self.cards[to].insert(len(self.cards[to]) if at is None else at, card)
        (self._face_up.add if face_up else self._face_up.discard)(card.index)

    def redeal(self) -> None:
        """Throw this deal in, and have the pack shuffled again."""
        self._redeal = True

    def _check(self) -> None:
        deck = self._table.deck
        if set(self.cards) != set(self._table.places):
            raise ValueError(
                "it added or removed a pile; declare piles in the plan, as Step(name, 0)"
            )
        held = [card for cards in self.cards.values() for card in cards]
        indices = sorted(getattr(card, "index", -1) for card in held)
        if indices == list(range(len(deck))) and all(card == deck[card.index] for card in held):
            return
        if lost := sorted(set(range(len(deck))) - set(indices)):
            raise ValueError(f"it lost {' '.join(deck[index].code for index in lost[:8])}")
        raise ValueError("it doubled a card, or added one that is not in the deck")

    def _record(
        self, order: dict[int, int], sorted_places: Sequence[bool], turned: int
    ) -> list[int]:
        places = []
        for name, is_sorted in zip(self._table.places, sorted_places, strict=True):
            indices = [card.index for card in self.cards[name]]
            if is_sorted:
                indices.sort(key=lambda index: order.get(index, len(order)))
            places.append([index | FACE_UP * (index in self._face_up) for index in indices])
        return join_record(places, turned)
