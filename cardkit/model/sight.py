"""Who sees which cards. Cards that are face up are seen by everyone."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

SeenBy = Literal["owner", "others", "all", "none"]


class Sight(NamedTuple):
    seats: Sequence[str]
    #: Who sees the cards in a seat's hand.
    hands: SeenBy

    def places_seen(self, viewers: Collection[str]) -> frozenset[str]:
        """What some seats see between them. With no seats, what a spectator sees."""
        return frozenset(seat for seat in self.seats if _sees(self.hands, seat, viewers))


def _sees(seen_by: SeenBy, owner: str, viewers: Collection[str]) -> bool:
    if seen_by == "owner":
        return owner in viewers
    if seen_by == "others":
        return any(viewer != owner for viewer in viewers)
    return seen_by == "all"
