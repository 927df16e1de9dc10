"""The moves that have been made. Each can take itself back, and say what a witness saw of it."""

from collections.abc import Container, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from .locations import CardLocations
from .state import PlayState

Entry = dict[str, Any]


class Witness(NamedTuple):
    codes: Sequence[str]
    #: None is the dealer, who sees everything.
    seats: Sequence[str] | None

    def saw(
        self, cards: Sequence[int], before: PlayState, places: Sequence[str], open: Container[int]
    ) -> list[str | None]:
        """As in a view, hidden cards come last, so that their positions say nothing."""
        if self.seats is None or not before.visibility.places_seen(self.seats).isdisjoint(places):
            return [self.codes[card] for card in cards]
        seen = [self.codes[card] for card in cards if card in open]
        return [*seen, *[None] * (len(cards) - len(seen))]


class Carried(NamedTuple):
    """A draw, or a move of named cards."""

    before: PlayState
    source: str
    to: str
    cards: tuple[int, ...]
    #: Where each lay in the source. A range is a draw.
    positions: Sequence[int]
    landed_at: int
    was_up: tuple[int, ...]
    face_up: bool
    under: bool
    bottom: bool

    def undo(self, locations: CardLocations) -> None:
        locations.lift(self.to, range(self.landed_at, self.landed_at + len(self.cards)))
        for at, card in sorted(zip(self.positions, self.cards, strict=True)):
            locations.lay(self.source, at, (card,))
        locations.restore_face(self.cards, self.was_up)

    def entry(self, witness: Witness) -> Entry:
        open = set(self.cards if self.face_up else self.was_up)
        flags = {"face_up": self.face_up, "under": self.under, "bottom": self.bottom}
        return {
            "move": "draw" if isinstance(self.positions, range) else "move",
            "cards": witness.saw(self.cards, self.before, (self.source, self.to), open),
            "source": self.source,
            "to": self.to,
        } | {name: True for name, is_set in flags.items() if is_set}


class TurnedOver(NamedTuple):
    before: PlayState
    source: str
    cards: tuple[int, ...]
    was_up: tuple[int, ...]
    face_up: bool

    def undo(self, locations: CardLocations) -> None:
        locations.restore_face(self.cards, self.was_up)

    def entry(self, witness: Witness) -> Entry:
        open = set(self.cards if self.face_up else self.was_up)
        cards = witness.saw(self.cards, self.before, [self.source], open)
        return {"move": "turn", "cards": cards, "source": self.source, "face_up": self.face_up}


class Showed(NamedTuple):
    before: PlayState
    source: str
    to: str
    cards: tuple[int, ...]
    was_up: tuple[int, ...]

    def undo(self, locations: CardLocations) -> None:
        """No card has moved."""

    def entry(self, witness: Witness) -> Entry:
        open = set(self.cards if self.to in (witness.seats or ()) else self.was_up)
        cards = witness.saw(self.cards, self.before, [self.source], open)
        return {"move": "show", "cards": cards, "source": self.source, "to": self.to}


class Shuffled(NamedTuple):
    before: PlayState
    piles: tuple[str, ...]
    into: str
    keep: int
    #: What was taken from the bottom of each place, in its old order.
    taken: Mapping[str, Sequence[int]]
    cards: Sequence[int]
    was_up: tuple[int, ...]

    def undo(self, locations: CardLocations) -> None:
        size = len(locations.places[self.into])
        locations.lift(self.into, range(size - len(self.cards), size))
        for place, cards in self.taken.items():
            locations.lay(place, len(locations.places[place]), cards)
        locations.restore_face(self.cards, self.was_up)

    def entry(self, witness: Witness) -> Entry:
        cards = witness.saw(self.cards, self.before, [self.into], ())
        asked = {"piles": list(self.piles), "into": self.into, "keep": self.keep}
        return {"move": "shuffle", "cards": cards, **asked}


class PileAdded(NamedTuple):
    before: PlayState
    name: str
    seen_by: str
    #: False for a stock or a discard pile, which every play has room for.
    is_new: bool

    def undo(self, locations: CardLocations) -> None:
        if self.is_new:
            del locations.places[self.name]

    def entry(self, witness: Witness) -> Entry:
        return {"move": "add_pile", "name": self.name, "seen_by": self.seen_by}


class FactSet(NamedTuple):
    before: PlayState
    name: str
    value: Any

    def undo(self, locations: CardLocations) -> None:
        """No card has moved."""

    def entry(self, witness: Witness) -> Entry:
        return {"move": "set_fact", "name": self.name, "value": deepcopy(self.value)}


Move = Carried | TurnedOver | Showed | Shuffled | PileAdded | FactSet
