"""Follows a seat's log from slot to slot, as someone who watches the table does.

A slot is a number: a card's index in the deck, `~index` if the card is face up, or `hidden` and
above if the onlooker does not know the card.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ..support.errors import InputError
from ..support.translation import translate
from .belief import lowest_card
from .setup import Setup

LogEntry = Mapping[str, Any]


class Onlooker:
    """Knows the cards that it has seen and has been able to follow. This is what a view shows."""

    __slots__ = ("has_lost_track", "hidden", "places", "setup", "unseen")

    def __init__(self, setup: Setup, places: dict[str, tuple[int, ...]], unseen: int) -> None:
        self.setup, self.places, self.hidden = setup, places, len(setup.cards)
        #: A bit for each card that is in no known slot.
        self.unseen = unseen
        #: Whether a card that it knew has been mixed with others.
        self.has_lost_track = False

    def copy(self) -> "Onlooker":
        twin = Onlooker(self.setup, self.places.copy(), self.unseen)
        twin.has_lost_track = self.has_lost_track
        return twin

    def follow(self, entry: LogEntry) -> None:
        """Take in one move of the log."""
        match entry["move"]:
            case "draw" | "move":
                self._follow_carry(entry)
            case "turn" | "show":
                self._follow_look(entry)
            case "shuffle":
                self._follow_shuffle(entry)
            case "add_pile":
                self.places[entry["name"]] = ()

    def _follow_carry(self, entry: LogEntry) -> None:
        source, to, codes, setup = entry["source"], entry["to"], entry["cards"], self.setup
        if entry["move"] == "draw" and source not in setup.sorted_places:
            taken = self._draw(source, codes, entry.get("bottom", False))
        else:
            taken = self._choose(source, codes, entry, to not in setup.sorted_places)
        if (face_up := entry.get("face_up", False)) or (taken and min(taken) < 0):
            taken = _turned(taken, face_up)
        laid, held = tuple(taken), self.places[to]
        self.places[to] = held + laid if to in setup.seats or entry.get("under") else laid + held

    def _follow_look(self, entry: LogEntry) -> None:
        slots = list(self.places[source := entry["source"]])
        found = self._locate(source, slots, entry["cards"], entry)
        if entry["move"] == "turn":
            for position in found:
                (slots[position],) = _turned([slots[position]], entry["face_up"])
        self.places[source] = tuple(slots)

    def _follow_shuffle(self, entry: LogEntry) -> None:
        into, codes, pack = entry["into"], entry["cards"], list[int]()
        for place, kept in ({into: 0} | dict.fromkeys(entry["piles"], entry["keep"])).items():
            if kept and place in self.setup.sorted_places:
                # Hidden cards that go straight back into a sorted hand might as well have stayed.
                taken = [code for code in entry["taken"][place] if code or place != into]
                pack += self._choose(place, taken, entry, False)
            else:
                pack += self.places[place][kept:]
                self.places[place] = self.places[place][:kept]
        pack = _turned(pack, False)
        if any(codes):
            pack = [pack[position] for position in self._locate(into, pack, codes, {})]
        elif into not in self.setup.sorted_places:
            pack = self._mix(pack)
        self.places[into] += tuple(pack)

    def _draw(self, place: str, codes: Sequence[str | None], from_bottom: bool) -> list[int]:
        """Remove and return the slots at one end of a pile or an unsorted hand."""
        slots = self.places[place]
        require_fit(len(codes) <= len(slots))
        start = len(slots) - len(codes) if from_bottom else 0
        taken = list(slots[start : start + len(codes)])
        self.places[place] = slots[:start] + slots[start + len(codes) :]
        if None not in codes:
            for position, code in enumerate(codes):
                self._see(place, taken, position, str(code))
        return taken

    def _choose(
        self, place: str, codes: Sequence[str | None], entry: LogEntry, keeps_order: bool
    ) -> list[int]:
        """Remove and return the slots of cards that a player chose. An unseen one is random.

        `keeps_order` says whether it will matter in which order they were taken.
        """
        slots = list(self.places[place])
        found = self._locate(place, slots, codes, entry)
        if len(found) == len(codes) == 1:  # by far the most common move
            taken, self.places[place] = [slots.pop(found[0])], tuple(slots)
            return taken
        is_in_order = len(found) == len(codes)
        if not is_in_order:
            starts = Counter(entry.get("at", [None] * len(codes))[len(found) :])
            is_in_order = not found and len(starts) == 1
            for start, count in starts.items():
                found += self._choose_unseen(place, slots, start, count, keeps_order)
        taken = [slots[position] for position in found]
        for position in sorted(found, reverse=True):
            del slots[position]
        self.places[place] = tuple(slots)
        # A log lists the unseen cards last, and so does not say in which order a mixture came.
        return self._mix(_turned(taken, False)) if keeps_order and not is_in_order else taken

    def _choose_unseen(
        self, place: str, slots: list[int], start: int | None, count: int, keeps_order: bool
    ) -> list[int]:
        """Rearrange the face-down slots as an unseen choice does, and return the chosen positions.

        If `start` is given, the choice is from the run of face-down cards that starts there.
        """
        face_down = [position for position, slot in enumerate(slots) if slot >= 0]
        if start is not None:
            later = face_down[face_down.index(start) :]
            face_down = [
                position for depth, position in enumerate(later) if position == start + depth
            ]
        require_fit(count <= len(face_down))
        candidates = [slots[position] for position in face_down]
        if count < len(face_down) - 1 and place not in self.setup.sorted_places:
            candidates = self._pick(candidates, count)
        elif count < len(face_down) or keeps_order:
            candidates = self._mix(candidates)
        for position, slot in zip(face_down, candidates, strict=True):
            slots[position] = slot
        return face_down[:count]

    def _locate(
        self, place: str, slots: list[int], codes: Sequence[str | None], entry: LogEntry
    ) -> list[int]:
        """Return the position of each card that an entry names, and write it into the slots."""
        was_up = list(entry["was_up"].get(place, ())) if "was_up" in entry else []
        found: list[int] = []
        for code, position in zip_longest(codes, entry.get("at", ())):
            if code is None:
                break
            if position is not None:
                require_fit(position >= 0)
                self._see(place, slots, position, code)
            elif (position := self._known_position(slots, code, was_up, found)) is None:
                hidden = [position for position, slot in enumerate(slots) if slot >= self.hidden]
                position = self._reveal(place, slots, hidden, code)
            found.append(position)
        return found

    def _known_position(
        self, slots: list[int], code: str, was_up: list[str], but_for: Sequence[int]
    ) -> int | None:
        """Return where a copy of a card is known to lie, or None if no position is known.

        `was_up` lists the codes of face-up copies, and loses the entry that this call uses.
        Positions in `but_for` are skipped. Neither applies to a card that has only one copy.
        """
        copies = self.setup.copies[code]
        if len(copies) == 1:
            for slot in (copies[0], ~copies[0]):
                if slot in slots:
                    return slots.index(slot)
            return None
        if is_up := code in was_up:
            was_up.remove(code)
        wanted = {~card if is_up else card for card in copies}.intersection(slots)
        return min(set(map(slots.index, wanted)).difference(but_for), default=None)

    def _see(self, place: str, slots: list[int], position: int, code: str) -> None:
        if (slot := slots[position]) >= self.hidden:
            self._reveal(place, slots, [position], code)
        else:
            require_fit(self.setup.codes[max(slot, ~slot)] == code)

    def _reveal(self, place: str, slots: list[int], positions: Sequence[int], code: str) -> int:
        """Put a card at the one of some hidden positions where it was seen, and return that."""
        copies = self.unseen & self.setup.copy_sets[code]
        require_fit(bool(copies and positions))
        # The choice of a copy goes only by what has been seen, so its index gives nothing away.
        card = lowest_card(copies & self.setup.dealt_to.get(place, 0) or copies)
        slots[positions[0]] = card
        self.unseen &= ~(1 << card)
        return positions[0]

    def _mix(self, slots: list[int]) -> list[int]:
        """Return what some face-down slots hold once they have been shuffled."""
        if len(slots) < 2:
            return slots
        if lost := sum(1 << slot for slot in slots if slot < self.hidden):
            self.unseen, self.has_lost_track = self.unseen | lost, True
        return [self.hidden] * len(slots)

    def _pick(self, slots: list[int], count: int) -> list[int]:
        """Return what some face-down slots hold once `count` random ones have gone to the front."""
        return self._mix(slots)


def _turned(slots: Sequence[int], face_up: bool) -> list[int]:
    return [~slot if (slot < 0) != face_up else slot for slot in slots]


def require_fit(fits: bool) -> None:
    if not fits:
        raise InputError(translate("it does not fit the first view and the moves before it"))
