"""A deal that plugins may still change: `Draft` for them, and `DraftData` for the engine."""

from collections.abc import Iterable, Mapping, Sequence

from .cards import Card, matching_copies
from .record import Codec, Record


class Draft:
    """A deal that plugins may still change. It is passed to `cardkit_after_deal`."""

    def __init__(self, deal: "DraftData", number: int, cards: dict[str, list[Card]]) -> None:
        #: The deal's number.
        self.number = number
        #: The names of the seats.
        self.seats = deal.codec.seats
        #: A list of cards for each seat and pile, in the order of dealing. You may move cards among
        #: the lists, but every card must end up in exactly one.
        self.cards = cards
        self._deal = deal

    def move(self, card: Card, to: str, face_up: bool = False, at: int | None = None) -> None:
        """Move this very copy of a card to the end of the seat or pile `to`, or to index `at`."""
        card = matching_copies(self._deal.codec.deck, card)[0]
        for cards in self.cards.values():
            cards[:] = [other for other in cards if other.index != card.index]
        self.cards[to].insert(len(self.cards[to]) if at is None else at, card)
        (self._deal.face_up.add if face_up else self._deal.face_up.discard)(card.index)

    def redeal(self) -> None:
        """Discard this deal, and have the deck shuffled and dealt again."""
        self._deal.thrown_in = True

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Return some of this deal's cards in the order that they would have in a hand."""
        ranks = self._deal.ranks
        return tuple(sorted(cards, key=lambda card: ranks.get(card.index, len(ranks))))


class DraftData:
    """The engine's side of a draft. `ranks` maps deck indices to positions in a sorted hand."""

    def __init__(self, codec: Codec, number: int, record: Record, ranks: Mapping[int, int]) -> None:
        self.codec, self.ranks, self._upcard_code = codec, ranks, codec.upcard_code(record)
        places = codec.slots(record)
        self.face_up = {
            card.index for slots in places.values() for card, up in slots if up and card
        }
        self.thrown_in = False
        cards = {name: [card for card, _ in slots if card] for name, slots in places.items()}
        self.draft = Draft(self, number, cards)

    def check(self) -> None:
        """Raise `ValueError` if a plugin has changed the piles, or lost or added a card."""
        deck = self.codec.deck
        if set(self.draft.cards) != set(self.codec.names):
            raise ValueError(
                "it added or removed a pile; declare piles in the plan, as Step(name, 0)"
            )
        held = [card for cards in self.draft.cards.values() for card in cards]
        indices = sorted(getattr(card, "index", -1) for card in held)
        if indices == list(range(len(deck))) and all(card == deck[card.index] for card in held):
            return
        if lost := sorted(set(range(len(deck))) - set(indices)):
            raise ValueError(f"it lost {' '.join(deck[index].code for index in lost[:8])}")
        raise ValueError("it doubled a card, or added one that is not in the deck")

    def record(self, sorted_places: Sequence[bool]) -> Record:
        places = []
        for name, is_sorted in zip(self.codec.names, sorted_places, strict=True):
            cards = self.draft.sort(self.draft.cards[name]) if is_sorted else self.draft.cards[name]
            places.append([(card.index, card.index in self.face_up) for card in cards])
        return self.codec.encode(places, self._upcard_code)
