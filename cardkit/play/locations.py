"""Where each card lies during a play, and which way up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..model.card_lists import card_list, codes_named
from ..model.cards import Card
from ..support.errors import InputError, abridge, whole_number
from ..support.translation import translate
from .setup import Setup

Cards = Card | str | Iterable[Card | str]
Positions = int | Sequence[int] | None


class CardLocations:
    """The cards of each place, as indices in the deck and with the top card first."""

    __slots__ = ("_setup", "face_up", "places")

    def __init__(self, setup: Setup, places: dict[str, list[int]], face_up: set[int]) -> None:
        self._setup, self.places, self.face_up = setup, places, face_up

    def copy(self) -> "CardLocations":
        places = {name: cards.copy() for name, cards in self.places.items()}
        return CardLocations(self._setup, places, self.face_up.copy())

    def lift(self, place: str, positions: Sequence[int]) -> None:
        """Take the cards at some positions out of a place."""
        cards = self.places[place]
        if isinstance(positions, range):
            del cards[positions.start : positions.stop]
        elif len(positions) == 1:
            del cards[positions[0]]
        else:
            for position in sorted(positions, reverse=True):
                del cards[position]

    def lay(self, place: str, position: int, cards: Sequence[int]) -> None:
        """Put some cards into a place, with the first of them at this position."""
        self.places[place][position:position] = cards

    def set_face(self, cards: Sequence[int], face_up: bool) -> tuple[int, ...]:
        """Turn some cards face up or face down, and return those that were face up before."""
        was_up = () if self.face_up.isdisjoint(cards) else (*self.face_up.intersection(cards),)
        if face_up:
            self.face_up.update(cards)
        elif was_up:
            self.face_up.difference_update(was_up)
        return was_up

    def restore_face(self, cards: Sequence[int], was_up: Iterable[int]) -> None:
        """Take back `set_face`."""
        self.face_up.difference_update(cards)
        self.face_up.update(was_up)

    def run_starts(self, place: str, positions: Sequence[int]) -> tuple[int, ...]:
        """Return where the run of face-down cards starts that has each of these positions.

        A place with no face-up card is all one run, and then this returns nothing.
        """
        if self.face_up.isdisjoint(self.places[place]):
            return ()
        starts = [0]
        for position, card in enumerate(self.places[place], 1):
            starts.append(position if card in self.face_up else starts[-1])
        return tuple(starts[position] for position in positions)

    def find(
        self, cards: Cards, place: str | None, face_up: bool, at: Positions
    ) -> tuple[str, tuple[int, ...], tuple[int, ...]]:
        """Return the place that holds the named cards, their indices, and their positions there.

        Of several copies, `at` may say which. Otherwise those come first that lie as `face_up`
        says, and then the topmost. A card's `index` plays no part, since a view changes that.
        """
        code = cards.code if isinstance(cards, Card) else cards
        copies = self._setup.copies.get(code, ()) if isinstance(code, str) else ()
        if len(copies) == 1 and at is None:
            for name, held in ((place, self.places[place]),) if place else self.places.items():
                if copies[0] in held:
                    return name, copies, (held.index(copies[0]),)
        codes = self._codes_of(cards, place)
        wanted = Counter(codes)
        place = place or self._only_holder(wanted)
        if at is not None:
            positions = self._checked_positions(place, codes, at)
            return place, tuple(self.places[place][position] for position in positions), positions
        to_take = {
            code: self._copies_in(place, code, count, face_up) for code, count in wanted.items()
        }
        found = tuple(to_take[code].pop() for code in codes)
        return place, found, tuple(map(self.places[place].index, found))

    def _checked_positions(
        self, place: str, codes: Sequence[str], at: int | Sequence[int]
    ) -> tuple[int, ...]:
        """Return positions from 0, if these cards lie at them. Negative ones count from the end."""
        if place in self._setup.sorted_places:
            raise InputError(translate("{} is sorted, so its cards have no positions", place))
        held, given = self.places[place], at if isinstance(at, Sequence) else [at]
        positions = tuple(
            whole_number("at", position, -len(held), len(held) - 1) % len(held)
            for position in given
        )
        found = [self._setup.codes[held[position]] for position in dict.fromkeys(positions)]
        if found != codes or len(positions) > len(codes):
            message = "{} has {} at those positions, and not {}"
            raise InputError(translate(message, place, abridge(found, 6), abridge(codes, 6)))
        return positions

    def _codes_of(self, cards: Cards, place: str | None) -> list[str]:
        setup, deck = self._setup, self._setup.table.deck
        if isinstance(cards, str) and cards not in setup.copies:
            cards = card_list(deck, cards, setup.plan.bare_ranks)
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            cards = [cards]
        codes: list[str] = []
        for word in map(str, cards):
            meant = (
                [word] if word in setup.copies else codes_named(deck, word, setup.plan.bare_ranks)
            )
            codes.append(self._any_of(meant, place, codes) if meant[1:] else meant[0])
        if not codes:
            raise InputError(translate("name at least one card"))
        return codes

    def _any_of(self, codes: Sequence[str], place: str | None, taken: Sequence[str]) -> str:
        """Return one of the codes of a bare rank that the place holds and that is not yet taken."""
        if place is None:
            raise InputError(translate("ranks alone could be in any hand; say which with source="))
        held = Counter(self._setup.codes[card] for card in self.places[place])
        held.subtract(taken)
        if held[code := max(codes, key=held.__getitem__)] <= 0:
            rank = self._setup.table.deck.card(code).rank
            raise InputError(translate("{} holds too few cards of the rank {}", place, rank))
        return code

    def _only_holder(self, wanted: Mapping[str, int]) -> str:
        holders = list(self.places)
        for code, count in wanted.items():
            copies = set(self._setup.copies[code])
            holders = [
                name for name in holders if len(copies.intersection(self.places[name])) >= count
            ]
        if len(holders) == 1:
            return holders[0]
        named = abridge(list(Counter(wanted).elements()), 6)
        if holders:
            listed = abridge(holders, 6, ", ")
            raise InputError(translate("{} each hold {}; say which with source=", listed, named))
        raise InputError(
            translate("no one seat or pile holds {}; a move takes its cards from one", named)
        )

    def _copies_in(self, place: str, code: str, count: int, face_up: bool) -> list[int]:
        """Return a card's copies in a place, with the one to take first at the end."""
        held = set(self._setup.copies[code]).intersection(self.places[place])
        if not held:
            raise InputError(translate("{} holds no {}", place, code))
        if len(held) < count:
            raise InputError(translate("{} holds only {} of {}", place, len(held), code))
        position = self.places[place].index
        return sorted(held, key=lambda card: ((card in self.face_up) == face_up, -position(card)))
