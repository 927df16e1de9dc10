"""A play's cards as a deal."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

from ..model.deal import Deal, View
from .locations import CardLocations
from .memory import PlayView, past_the_steps, record_of, viewers_named
from .opening import History, memory_of, signed
from .state import PlayState, copied_facts


class Now(Deal):
    """The cards as they lie at one moment of a play, with the moves that led there.

    Its record is made only when it is read, since a view does not need it.
    """

    __slots__ = ("_face_up", "_history", "_places", "_ranks", "_state")

    def __init__(
        self, history: History, locations: CardLocations, state: PlayState, ranks: Sequence[int]
    ) -> None:
        start = history.first.start
        table = start.setup.table_now(state.added_piles, locations.places)
        facts = copied_facts(state.facts)
        Deal.__init__(self, table, (), start.number, None, start.shuffle, facts, state.public)
        del self._record
        self._history, self._state, self._ranks = history, state, ranks
        self._places = {name: cards[:] for name, cards in locations.places.items()}
        self._face_up = locations.face_up.copy()

    def __getattr__(self, name: str) -> Any:
        if name == "_record":
            slots = {place: signed(cards, self._face_up) for place, cards in self._places.items()}
            self._record = record_of(self._table, slots, self._ranks, self._state.facts)
        return object.__getattribute__(self, name)

    def view(self, seat: str) -> View:
        table, state = self._table, self._state.without_secrets()
        viewers = viewers_named(self._history.first.start.setup, table, seat)
        memory = memory_of(self._history, viewers)
        record = record_of(table, memory.onlooker.places, self._ranks, state.facts)
        return PlayView(table, record, self._number, self._shuffle, state, viewers, memory)

    def until(self, step: str) -> Self:
        raise past_the_steps()

    def _with_facts(self, number: int, facts: dict[str, Any], public: frozenset[str]) -> Self:
        now, state = copy(self), self._state._replace(facts=facts, public=public)
        Deal.__init__(now, self._table, self._record, number, None, None, facts, public)
        now._state = state  # noqa: SLF001
        return now
