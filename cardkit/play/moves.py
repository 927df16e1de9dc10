"""The moves that have been made. Each can take itself back, and say what a witness saw of it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .locations import CardLocations
from .shared_list import SharedList
from .state import PlayState
from .witness import Witness


@dataclass(slots=True, eq=False)
class Move(SharedList[Any, "Move"]):
    """One move. Its cards are indices in the deck."""

    before: PlayState

    def undo(self, locations: CardLocations) -> None:
        """Put the cards back as they were before the move."""

    def entry(self, witness: Witness) -> dict[str, Any]:
        """Return the move as the log of a witness has it."""
        raise NotImplementedError

    def logged(self, witness: Witness) -> dict[str, Any]:
        """Return the entry, with the name of the step if `deal_next` made the move."""
        entry = self.entry(witness)
        if self.before.step:
            entry["step"] = self.before.step
        return entry


@dataclass(slots=True, eq=False)
class Carried(Move):
    """A draw, or a move of named cards."""

    source: str
    to: str
    cards: tuple[int, ...]
    #: Where each lay in the source. A range is a draw.
    positions: Sequence[int]
    #: See `Witness.whereabouts`. It is empty where the source had no face-up card to go by.
    run_starts: Sequence[int]
    landed_at: int
    was_up: tuple[int, ...]
    face_up: bool
    under: bool
    bottom: bool
    #: Whether the caller chose among copies by position, which a saved play must then keep.
    is_placed: bool = False

    def undo(self, locations: CardLocations) -> None:
        locations.lift(self.to, range(self.landed_at, self.landed_at + len(self.cards)))
        for position, card in sorted(zip(self.positions, self.cards, strict=True)):
            locations.lay(self.source, position, (card,))
        locations.restore_face(self.cards, self.was_up)

    def entry(self, witness: Witness) -> dict[str, Any]:
        before, source, cards = self.before, self.source, self.cards
        is_seen = (
            self.face_up or witness.sees_into(before, self.to) or witness.sees_into(before, source)
        )
        seen = cards if is_seen else self.was_up
        kind = "draw" if type(self.positions) is range else "move"
        codes = witness.codes(cards, seen)
        entry: dict[str, Any] = {"move": kind, "cards": codes, "source": source, "to": self.to}
        if self.face_up:
            entry["face_up"] = True
        if self.under:
            entry["under"] = True
        if self.bottom:
            entry["bottom"] = True
        if self.is_placed and witness.seats is None:
            entry["at"] = list(self.positions)
        entry |= witness.whereabouts(
            before, source, cards, seen, self.was_up, self.positions, self.run_starts
        )
        return entry


@dataclass(slots=True, eq=False)
class _Looked(Move):
    """A move that leaves its cards where they are."""

    source: str
    cards: tuple[int, ...]
    positions: tuple[int, ...]
    is_placed: bool
    was_up: tuple[int, ...]

    def _entry(self, witness: Witness, kind: str, is_shown: bool, **more: Any) -> dict[str, Any]:
        """Return the log entry of this move as `witness` sees it, with the fields in `more`."""
        before, source, cards = self.before, self.source, self.cards
        seen = cards if is_shown or witness.sees_into(before, source) else self.was_up
        entry = {"move": kind, "cards": witness.codes(cards, seen), "source": source, **more}
        if self.is_placed and witness.seats is None:
            entry["at"] = list(self.positions)
        return entry | witness.whereabouts(before, source, cards, seen, self.was_up, self.positions)


@dataclass(slots=True, eq=False)
class TurnedOver(_Looked):
    face_up: bool

    def undo(self, locations: CardLocations) -> None:
        locations.restore_face(self.cards, self.was_up)

    def entry(self, witness: Witness) -> dict[str, Any]:
        return self._entry(witness, "turn", self.face_up, face_up=self.face_up)


@dataclass(slots=True, eq=False)
class Showed(_Looked):
    to: str

    def entry(self, witness: Witness) -> dict[str, Any]:
        return self._entry(witness, "show", self.to in (witness.seats or ()), to=self.to)


@dataclass(slots=True, eq=False)
class Shuffled(Move):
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

    def entry(self, witness: Witness) -> dict[str, Any]:
        seen = self.cards if witness.sees_into(self.before, self.into) else ()
        entry: dict[str, Any] = {"move": "shuffle", "cards": witness.codes(self.cards, seen)}
        entry |= {"piles": list(self.piles), "into": self.into, "keep": self.keep}
        return entry | (
            self._taken_from_sorted(witness) if self.keep and witness.seats is not None else {}
        )

    def _taken_from_sorted(self, witness: Witness) -> dict[str, Any]:
        """Return which cards left each sorted place, where `keep` does not say."""
        taken, faces = {}, dict[str, list[str]]()
        for place in filter(witness.setup.sorted_places.__contains__, self.piles):
            # Sorted, since a log must not show in which order a hand got its cards.
            cards = sorted(self.taken[place], key=witness.setup.codes.__getitem__)
            was_up = list(set(cards).intersection(self.was_up))
            seen = cards if witness.sees_into(self.before, place) else was_up
            taken[place] = witness.codes(cards, seen)
            faces |= witness.faces(place, was_up)
        return {key: value for key, value in (("taken", taken), ("was_up", faces)) if value}


@dataclass(slots=True, eq=False)
class PileAdded(Move):
    name: str
    seen_by: str
    #: False for a stock or a discard pile, which every play has room for.
    is_new: bool

    def undo(self, locations: CardLocations) -> None:
        """Remove the pile from `locations`, if this move created it."""
        if self.is_new:
            del locations.places[self.name]

    def entry(self, witness: Witness) -> dict[str, Any]:
        return {"move": "add_pile", "name": self.name, "seen_by": self.seen_by}


@dataclass(slots=True, eq=False)
class FactSet(Move):
    name: str
    value: Any

    def entry(self, witness: Witness) -> dict[str, Any]:
        return {"move": "set_fact", "name": self.name, "value": deepcopy(self.value)}
