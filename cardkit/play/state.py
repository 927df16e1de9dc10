"""All of a play's state but its cards. It is replaced and never changed, so undo keeps the old."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..model.visibility import Visibility, sees

#: By place and then by seat: the codes of the face-down cards that the seat knows are there.
Shown = Mapping[tuple[str, str], Counter[str]]


class PlayState(NamedTuple):
    piles: tuple[str, ...]
    visibility: Visibility
    facts: Mapping[str, Any]
    public: frozenset[str]
    shown: Shown
    shuffles: int

    def sees(self, seat: str, place: str) -> bool:
        return place in self.visibility.rules and sees(*self.visibility.rules[place], [seat])

    def after_showing(self, place: str, seat: str, codes: Iterable[str]) -> "PlayState":
        """A card that is shown twice may be the same copy, for all that the seat knows."""
        known = self.shown.get((place, seat), Counter()) | Counter(codes)
        return self._replace(shown={**self.shown, (place, seat): known})

    def after_watching(
        self,
        hand: str,
        seats: Iterable[str],
        source: str,
        codes: Sequence[str],
        open: Sequence[str],
    ) -> "PlayState":
        """Some cards have gone face down into a hand. Those in `open` were face up before."""
        shown = dict(self.shown)
        for seat in seats:
            if not self.sees(seat, hand) and (seen := codes if self.sees(seat, source) else open):
                shown[hand, seat] = shown.get((hand, seat), Counter()) + Counter(seen)
        return self._replace(shown=shown)

    def after_losing(
        self, place: str, codes: Iterable[str], to: str, in_the_open: bool
    ) -> "PlayState":
        """Some face-down cards have left a place, or been turned up.

        A seat that did not see which can no longer be sure of any card that it was shown there.
        """
        shown, lost = dict(self.shown), Counter(codes)
        for where, seat in self.shown:
            if where == place and lost:
                known = shown.pop((place, seat)) - lost
                if known and (in_the_open or self.sees(seat, to)):
                    shown[place, seat] = known
        return self._replace(shown=shown)

    def after_shuffling(self, places: Iterable[str]) -> "PlayState":
        shown = {key: known for key, known in self.shown.items() if key[0] not in places}
        return self._replace(shown=shown, shuffles=self.shuffles + 1)
