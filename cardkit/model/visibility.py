"""Who sees which cards. Cards that are face up are seen by everyone."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

SeenBy = Literal["owner", "others", "all", "none"]


class Visibility(NamedTuple):
    #: For each seat and pile: who sees its cards, and the seat that owns it, if any does.
    rules: Mapping[str, tuple[SeenBy, str]]

    def places_seen(self, viewers: Collection[str]) -> frozenset[str]:
        """Return the places that any of some seats sees into, or a spectator if there are none."""
        return frozenset(place for place, rule in self.rules.items() if sees(*rule, viewers))


def sees(seen_by: SeenBy, owner: str, viewers: Collection[str]) -> bool:
    """Return whether any of `viewers` sees the cards of a place with this rule and owner."""
    if seen_by == "owner":
        return owner in viewers
    if seen_by == "others":
        return any(viewer != owner for viewer in viewers)
    return seen_by == "all"
