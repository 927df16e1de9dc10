"""A play's cards as a deal, and the worlds of a view."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from ..model.deal import Deal
from ..model.plan import steps_of
from ..model.record import Record
from ..model.table import Table, table_data, with_piles
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.errors import InputError
from .locations import CardLocations
from .state import PlayState

if TYPE_CHECKING:
    from ..dealing.request import Where


class Now(Deal):
    """It knows who sees the piles that were added, and who was shown what."""

    __slots__ = ("_decks_are_mixed", "_state")

    def __init__(
        self, table: Table, record: Record, dealt: Deal, state: PlayState, decks_are_mixed: bool
    ) -> None:
        facts = deepcopy(dict(state.facts))
        super().__init__(table, record, dealt.number, None, dealt.shuffle, facts, state.public)
        self._state, self._decks_are_mixed = state, decks_are_mixed

    def _known_to(self, viewers: Sequence[str]) -> tuple[frozenset[str], Mapping[str, list[str]]]:
        known: dict[str, Counter[str]] = {}
        for viewer in viewers:
            for place in self.table.places:
                if codes := self._state.shown.get((place, viewer)):
                    known[place] = known.get(place, Counter()) | codes
        shown = {place: list(codes.elements()) for place, codes in known.items()}
        return self._state.visibility.places_seen(viewers), shown

    def _as_view(self, record: Record, facts: dict[str, Any], viewers: Sequence[str]) -> Deal:
        shown = {key: codes for key, codes in self._state.shown.items() if key[1] in viewers}
        state = self._state._replace(facts=facts, shown=shown)
        return Now(self.table, record, self, state, self._decks_are_mixed)

    def until(self, step: str) -> Deal:
        raise InputError("a play has gone past the steps of its deal; use until before play")


def now_of(dealt: Deal, locations: CardLocations, state: PlayState, order: Sequence[int]) -> Now:
    """`order` is that of a sorted hand."""
    in_use = [name for name, cards in locations.places.items() if cards]
    table = with_piles(dealt.table, list(dict.fromkeys([*state.piles, *in_use])))
    data, codes = table_data(table), locations.codes
    # Copies rank alike, so that a hand looks the same whichever of them it holds.
    ranks = {codes[card]: at for at, card in reversed(list(enumerate(order)))}
    places = []
    for name, is_sorted in zip(table.places, data.sorted_places, strict=True):
        cards = locations.places[name]
        if is_sorted:
            cards = sorted(cards, key=lambda card: ranks.get(codes[card], len(order)))
        places.append([(card, card in locations.face_up) for card in cards])
    record = data.codec.encode(places, data.upcards.number(state.facts))
    return Now(table, record, dealt, state, _decks_are_mixed(table, locations))


def _decks_are_mixed(table: Table, locations: CardLocations) -> bool:
    """Whether a card lies in a place that was dealt only from other decks."""
    if len(table.deck.decks) < 2:
        return False
    dealt_from: dict[str, set[str]] = {}
    for step in steps_of(table_data(table).plan, table.deck):
        dealt_from.setdefault(step.to, set()).add(step.deck)
    return any(
        table.deck[card].deck not in decks
        for place, decks in dealt_from.items()
        for card in locations.places[place]
    )


def worlds_of(
    blueprint: Blueprint | None, view: Deal, lacks: Mapping[str, Any], where: "Where | None"
) -> Any:
    from .position import PositionReader
    from .worlds import Worlds

    blueprint = require_blueprint(blueprint).with_piles(view.table.piles)
    are_mixed = isinstance(view, Now) and view._decks_are_mixed  # noqa: SLF001
    reader = PositionReader(blueprint, are_mixed, view.facts)
    return Worlds(reader, reader.read({**view.hands, **view.piles}, (), {}, lacks), where)
