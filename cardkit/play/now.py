"""A play's cards as a deal, and the worlds of a view."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from ..model.deal import Deal, insides_of
from ..model.earlier import Placed
from ..model.plan import steps_of
from ..model.record import Record
from ..model.table import Table, setting_of, viewers_of, with_piles
from ..rulefiles.loaded import require_loaded
from ..support.errors import InputError
from .spread import Spread
from .standing import Standing

if TYPE_CHECKING:
    from ..dealing.request import Where


class Now(Deal):
    """It knows who sees the piles that were added, and who was shown what."""

    __slots__ = ("_decks_are_mixed", "_standing")

    def __init__(
        self, table: Table, record: Record, dealt: Deal, standing: Standing, decks_are_mixed: bool
    ) -> None:
        facts = deepcopy(dict(standing.facts))
        super().__init__(table, record, dealt.number, None, dealt.shuffle, facts, standing.public)
        self._standing, self._decks_are_mixed = standing, decks_are_mixed

    def view(self, seat: str) -> Deal:
        table, standing, codec = self.table, self._standing, setting_of(self.table).codec
        viewers = viewers_of(table, seat)
        shown = {key: codes for key, codes in standing.shown.items() if key[1] in viewers}
        whole = insides_of(self)[0]
        places = codec.indices(codec.redact(whole, standing.sight.places_seen(viewers)))
        for name, visible, cards in zip(table.places, places, codec.indices(whole), strict=True):
            known = Counter[str]()
            for viewer in viewers:
                known |= shown.get((name, viewer), Counter())
            _uncover(table, visible, cards, known)
        facts = {name: value for name, value in self.facts.items() if name in standing.public}
        seen = standing._replace(facts=facts, shown=shown)
        return Now(table, codec.encode(places), self, seen, self._decks_are_mixed)

    def until(self, step: str) -> Deal:
        raise InputError("a play has gone past the steps of its deal; use until before play")


def _uncover(table: Table, visible: list[Placed], cards: list[Placed], known: Counter[str]) -> None:
    """Shown cards follow the face-up ones in the order of showing, not of where they lie."""
    hidden = (len(table.deck), False)
    if known and hidden in visible:
        copies: dict[str, list[Placed]] = {code: [] for code in known}
        for card, is_up in cards:
            if not is_up and card < len(table.deck) and table.deck[card].code in known:
                copies[table.deck[card].code].append((card, False))
        start = visible.index(hidden)
        visible[start : start + known.total()] = [copies[it].pop() for it in known.elements()]


def now_of(dealt: Deal, spread: Spread, standing: Standing, order: Sequence[int]) -> Now:
    """`order` is that of a sorted hand."""
    in_use = [name for name, cards in spread.places.items() if cards]
    table = with_piles(dealt.table, list(dict.fromkeys([*standing.piles, *in_use])))
    setting, codes = setting_of(table), spread.codes
    # Copies rank alike, so that a hand looks the same whichever of them it holds.
    ranks = {codes[card]: at for at, card in reversed(list(enumerate(order)))}
    places = []
    for name, is_sorted in zip(table.places, setting.sorted_places, strict=True):
        cards = spread.places[name]
        if is_sorted:
            cards = sorted(cards, key=lambda card: ranks.get(codes[card], len(order)))
        places.append([(card, card in spread.face_up) for card in cards])
    record = setting.codec.encode(places, setting.turned.number(standing.facts))
    return Now(table, record, dealt, standing, _decks_are_mixed(table, spread))


def _decks_are_mixed(table: Table, spread: Spread) -> bool:
    """Whether a card lies in a place that was dealt only from other decks."""
    if len(table.deck.decks) < 2:
        return False
    dealt_from: dict[str, set[str]] = {}
    for step in steps_of(setting_of(table).plan, table.deck):
        dealt_from.setdefault(step.to, set()).add(step.deck)
    return any(
        table.deck[card].deck not in decks
        for place, decks in dealt_from.items()
        for card in spread.places[place]
    )


def worlds_of(view: Deal, lacks: Mapping[str, Any], where: "Where | None") -> Any:
    from .position import PositionReader
    from .worlds import Worlds

    blueprint = require_loaded(view.table).twin(view.table.piles)
    are_mixed = isinstance(view, Now) and view._decks_are_mixed  # noqa: SLF001
    reader = PositionReader(blueprint, are_mixed, view.facts)
    return Worlds(reader, reader.read({**view.hands, **view.piles}, (), {}, lacks), where)
