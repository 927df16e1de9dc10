"""An onlooker who also works out the probabilities of the cards that it cannot see."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from .belief import Belief
from .fillings import TooManyError
from .onlooker import LogEntry, Onlooker, require_fit
from .setup import Setup

T = TypeVar("T")
#: How many different cards and parts a row may have, for a choice from it to be followed exactly.
_MOST_PICKED_FROM = 40


class Reasoner(Onlooker):
    """Numbers each hidden slot as `hidden` plus its part in the belief."""

    def __init__(self, setup: Setup, places: dict[str, tuple[int, ...]], belief: Belief) -> None:
        super().__init__(setup, places, 0)
        self.belief = belief

    def copy(self) -> "Reasoner":
        return Reasoner(self.setup, self.places.copy(), self.belief)

    def follow(self, entry: LogEntry) -> None:
        before = self.belief
        super().follow(entry)
        # Most of the time there is one lot in one part, and nothing to tidy.
        if self.belief is not before and not self.belief.is_plain():
            self.tidy()

    def look_at(self, place: str, visible: Sequence[int]) -> None:
        """Take in the slots that a first view has for a place, all of which were hidden so far."""
        slots, is_sorted = list(self.places[place]), place in self.setup.sorted_places
        for position, slot in enumerate(visible):
            if slot < self.hidden:
                hidden = [at for at, other in enumerate(slots) if other >= self.hidden]
                code = self.setup.codes[max(slot, ~slot)]
                found = self._reveal(place, slots, hidden if is_sorted else [position], code)
                slots[found] = ~slots[found] if slot < 0 else slots[found]
        self.places[place] = tuple(slots)
        self.tidy()

    def tidy(self) -> None:
        """Simplify the belief, and renumber the hidden slots to match."""
        self.belief, numbers = self.belief.tidied()
        new = {self.hidden + old: self.hidden + number for old, number in enumerate(numbers)}
        if any(old != number for old, number in new.items()):
            for name, slots in self.places.items():
                self.places[name] = tuple(map(new.get, slots, slots))

    def _reveal(self, place: str, slots: list[int], positions: Sequence[int], code: str) -> int:
        """Write a seen card into `slots` at one of `positions`, and return that position."""
        copies = self.setup.copy_sets[code]
        if len(self.belief.sizes) > 1:
            positions = self._into_one_part(slots, positions, copies)
        require_fit(
            bool(positions and self.belief.cards_in(slots[positions[0]] - self.hidden) & copies)
        )
        part = slots[positions[0]] - self.hidden
        self.belief, slots[positions[0]] = self._within_limits(Belief.revealed, part, copies)
        return positions[0]

    def _into_one_part(self, slots: list[int], positions: Sequence[int], copies: int) -> list[int]:
        """Return the positions that may hold a card, and mix them, since nobody saw which did."""
        parts = {slots[position] - self.hidden for position in positions}
        fitting = {part for part in parts if self.belief.cards_in(part) & copies}
        positions = [position for position in positions if slots[position] - self.hidden in fitting]
        if len(fitting) > 1:
            mixed = self._mix([slots[position] for position in positions])
            for position, slot in zip(positions, mixed, strict=True):
                slots[position] = slot
        return positions

    def _mix(self, slots: list[int]) -> list[int]:
        """Update the belief for an unseen shuffle of `slots`, and return the slots after it."""
        known = sum(1 << slot for slot in slots if slot < self.hidden)
        parts = [slot - self.hidden for slot in slots if slot >= self.hidden]
        if len(set(slots)) > 1:
            self.belief = self._within_limits(Belief.mixed, known, parts)
            slots = [self.hidden + len(self.belief.sizes) - 1] * len(slots)
        if not self.belief.exact and sum(slot >= self.hidden for slot in slots) == sum(
            self.belief.sizes
        ):
            self.belief = self.belief._replace(
                exact=True
            )  # whatever was forgotten is shuffled away
        return slots

    def _pick(self, slots: list[int], count: int) -> list[int]:
        """Update the belief for an unseen choice of `count` slots, and return the new slots."""
        if len(set(slots)) == 1:
            return slots
        belief, parts = self.belief, []
        try:
            if len(set(slots)) > _MOST_PICKED_FROM:
                raise TooManyError
            for slot in slots:
                if slot < self.hidden:
                    belief = belief.mixed(1 << slot, ())
                parts.append(slot - self.hidden if slot >= self.hidden else len(belief.sizes) - 1)
            self.belief = belief.picked(parts, count)
        except TooManyError:
            slots = self._mix(slots)
            self.belief = self.belief._replace(exact=False)
            return slots
        end = self.hidden + len(self.belief.sizes)
        return list(range(end - len(slots), end))

    def _within_limits(self, operation: Callable[..., T], *arguments: object) -> T:
        """Apply an operation to the belief, which first forgets something if it has to."""
        try:
            return operation(self.belief, *arguments)
        except TooManyError:
            return operation(self.belief.forgetting(), *arguments)
