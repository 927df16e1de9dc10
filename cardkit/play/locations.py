"""Where each card lies during a play, and which way up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy

from ..model.card_lists import card_list, codes_named
from ..model.cards import Card, Deck, copies_by_code
from ..model.earlier import PlacedCard
from ..support.errors import InputError, abridge


class CardLocations:
    """Cards are indices in the deck, and a place lists its top card first."""

    def __init__(
        self, deck: Deck, places: Mapping[str, Sequence[PlacedCard]], bare_ranks: bool
    ) -> None:
        self.deck, self.codes = deck, [card.code for card in deck]
        self._copies = {code: tuple(it) for code, it in copies_by_code(deck).items()}
        self._bare_ranks = bare_ranks
        self.places = {name: [card for card, _ in cards] for name, cards in places.items()}
        self.face_up = {card for cards in places.values() for card, is_up in cards if is_up}
        self._homes = {card: name for name, cards in self.places.items() for card in cards}

    def copy(self) -> "CardLocations":
        twin = copy(self)
        places = {name: cards.copy() for name, cards in self.places.items()}
        vars(twin).update(places=places, face_up=self.face_up.copy(), _homes=self._homes.copy())
        return twin

    def lift(self, place: str, positions: Sequence[int]) -> None:
        cards = self.places[place]
        if isinstance(positions, range):
            del cards[positions.start : positions.stop]
        elif len(positions) == 1:
            del cards[positions[0]]
        else:
            for at in sorted(positions, reverse=True):
                del cards[at]

    def lay(self, place: str, at: int, cards: Sequence[int]) -> None:
        self.places[place][at:at] = cards
        for card in cards:
            self._homes[card] = place

    def set_face(self, cards: Sequence[int], face_up: bool) -> tuple[int, ...]:
        """Returns those that were face up before."""
        was_up = () if self.face_up.isdisjoint(cards) else (*self.face_up.intersection(cards),)
        if face_up:
            self.face_up.update(cards)
        elif was_up:
            self.face_up.difference_update(was_up)
        return was_up

    def restore_face(self, cards: Sequence[int], was_up: Iterable[int]) -> None:
        self.face_up.difference_update(cards)
        self.face_up.update(was_up)

    def find(
        self, cards: Card | str | Iterable[Card | str], place: str | None, face_up: bool = True
    ) -> tuple[str, tuple[int, ...]]:
        """The place that holds these cards, and the cards.

        Of several copies, those come first that lie as `face_up` says, and then the topmost.
        Which copy was named plays no part, since a saved play knows cards only by their codes.
        """
        code = cards.code if isinstance(cards, Card) else cards
        copies = self._copies.get(code, ()) if isinstance(code, str) else ()
        if len(copies) == 1 and place in (None, home := self._homes[copies[0]]):
            return home, copies
        codes = self._codes_of(cards, place)
        wanted = Counter(codes)
        place = place or self._only_holder(wanted)
        held = {code: self._held(code, count, place, face_up) for code, count in wanted.items()}
        return place, tuple(held[code].pop() for code in codes)

    def _codes_of(self, cards: Card | str | Iterable[Card | str], place: str | None) -> list[str]:
        if isinstance(cards, str) and cards not in self._copies:
            cards = card_list(self.deck, cards, self._bare_ranks)
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            cards = [cards]
        codes: list[str] = []
        for word in map(str, cards):
            is_code = word in self._copies
            meant = [word] if is_code else codes_named(self.deck, word, self._bare_ranks)
            codes.append(self._any_of(meant, place, codes) if meant[1:] else meant[0])
        if not codes:
            raise InputError("name at least one card")
        return codes

    def _any_of(self, codes: Sequence[str], place: str | None, taken: Sequence[str]) -> str:
        if place is None:
            raise InputError("ranks alone could be in any hand; say which with source=")
        held = Counter(self.codes[card] for card in self.places[place])
        code = max(codes, key=lambda it: held[it] - taken.count(it))
        if held[code] <= taken.count(code):
            raise InputError(f"{place} holds too few cards of the rank {self.deck.card(code).rank}")
        return code

    def _only_holder(self, wanted: Mapping[str, int]) -> str:
        home: Callable[[int], str] = self._homes.__getitem__
        holders = list(self.places)
        for code, count in wanted.items():
            homes = Counter(map(home, self._copies[code]))
            holders = [place for place in holders if homes[place] >= count]
        if len(holders) == 1:
            return holders[0]
        named = abridge(list(Counter(wanted).elements()), 6)
        if holders:
            raise InputError(
                f"{abridge(holders, 6, ', ')} each hold {named}; say which with source="
            )
        raise InputError(f"no one seat or pile holds {named}; a move takes its cards from one")

    def _held(self, code: str, count: int, place: str, face_up: bool) -> list[int]:
        """Its copies in a place, with the one to take first at the end."""
        held = [card for card in self._copies[code] if self._homes[card] == place]
        if len(held) < count:
            raise InputError(f"{place} holds {f'only {len(held)} of' if held else 'no'} {code}")
        position = self.places[place].index
        return sorted(held, key=lambda it: ((it in self.face_up) == face_up, -position(it)))
