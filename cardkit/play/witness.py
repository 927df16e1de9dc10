"""Decides what the log of a seat says about the cards of a move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.visibility import sees
from .setup import Setup
from .state import PlayState


@dataclass(slots=True)
class Witness:
    """Some seats that watch a play together."""

    setup: Setup
    #: None is the dealer, who sees everything.
    seats: Sequence[str] | None

    def sees_into(self, state: PlayState, place: str) -> bool:
        """Return whether this witness may see the face-down cards of a place."""
        rule = state.visibility.rules.get(place)
        return self.seats is None or (rule is not None and sees(rule[0], rule[1], self.seats))

    def codes(self, cards: Sequence[int], seen: Collection[int]) -> list[str | None]:
        """Return the codes of the cards that were seen, and then a None for each of the others."""
        codes = self.setup.codes
        if seen is cards:
            return [codes[card] for card in cards]
        named = [codes[card] for card in cards if card in seen]
        return [*named, *[None] * (len(cards) - len(named))]

    def faces(self, place: str, was_up: Sequence[int]) -> dict[str, list[str]]:
        """Return which copies were face up in a sorted place, since their codes do not say."""
        setup = self.setup
        codes = sorted(setup.codes[card] for card in was_up)
        copies = [code for code in codes if setup.copies[code][1:]]
        return {place: copies} if copies and place in setup.sorted_places else {}

    def whereabouts(
        self,
        state: PlayState,
        place: str,
        cards: Sequence[int],
        seen: Collection[int],
        was_up: Sequence[int],
        positions: Sequence[int],
        run_starts: Sequence[int] = (),
    ) -> dict[str, Any]:
        """Return the keys that say where some cards lay, if a seat could not work that out.

        In a pile or an unsorted hand, the seat sees from which position a seen card came. Of an
        unseen card it sees only between which face-up cards it lay, which `run_starts` gives.
        """
        setup = self.setup
        if self.seats is None:
            return {}
        if place in setup.sorted_places:
            return {"was_up": faces} if was_up and (faces := self.faces(place, was_up)) else {}
        if isinstance(positions, range):  # a draw, which is from one end
            return {}
        is_open, is_told, seen_at, unseen_at = self.sees_into(state, place), False, [], []
        for index, card in enumerate(cards):
            if card in seen:
                seen_at.append(positions[index])
                is_told |= (
                    not (is_open or card in was_up) or len(setup.copies[setup.codes[card]]) > 1
                )
            elif run_starts:
                unseen_at.append(run_starts[index])
        if not (is_told or unseen_at):
            return {}
        told = seen_at + sorted(unseen_at)
        return {"at": [*told, *[None] * (len(cards) - len(told))]}
