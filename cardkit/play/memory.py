"""What a seat remembers of a play, and the view that shows it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..model.deal import Deal, View, deal_data, redacted
from ..model.record import Record
from ..model.table import Table, table_data, viewers_of
from ..support.errors import InputError
from ..support.translation import translate
from .belief import Belief
from .first_view import FirstView, first_view_of
from .onlooker import LogEntry, Onlooker
from .reasoner import Reasoner
from .setup import Setup, setup_of
from .shared_list import SharedList
from .state import PlayState, copied_facts

#: The seats behind a view, in sorted order. A spectator has none.
Viewers = tuple[str, ...]
#: A belief with more cases than this is kept only for the latest position.
_FEW_CASES = 8


@dataclass(slots=True, eq=False)
class Logged(SharedList[FirstView, "Logged"]):
    """One entry of a seat's log."""

    entry: LogEntry


@dataclass(slots=True)
class Memory:
    """A seat's first view and log, and the cards that it has followed through them."""

    log: SharedList[FirstView, Logged]
    onlooker: Onlooker

    @classmethod
    def of(cls, first: FirstView) -> "Memory":
        return cls(SharedList(first), first.onlooker())

    def after(self, entries: Iterable[LogEntry]) -> "Memory":
        log, onlooker = self.log, self.onlooker.copy()
        for entry in entries:
            onlooker.follow(entry)
            log = log.plus(Logged(entry))
        return Memory(log, onlooker)

    def reasoner(self) -> Reasoner:
        """Go through the log with probabilities. That costs more, so it waits for a question."""
        onlooker = self.onlooker
        if self.log.first.hides_all_alike() and not onlooker.has_lost_track:
            return Reasoner(onlooker.setup, onlooker.places, Belief.of_lots([onlooker.unseen]))

        def advance(reasoner: Reasoner, items: list[Logged], _: None) -> Reasoner:
            reasoner = reasoner.copy()
            for item in items:
                reasoner.follow(item.entry)
            return reasoner

        def is_bulky(reasoner: Reasoner) -> bool:
            return len(reasoner.belief.cases) > _FEW_CASES

        return self.log.reduced(None, lambda first, _: first.reasoner(), advance, is_bulky)


class PlayView(View):
    """A view in the middle of a play. It holds nothing that its seats have not seen."""

    __slots__ = ("_memory", "_state", "_viewers")

    def __init__(
        self,
        table: Table,
        record: Record,
        number: int,
        shuffle: str | None,
        state: PlayState,
        viewers: Viewers,
        memory: Memory,
    ) -> None:
        facts = copied_facts(state.facts)
        View.__init__(self, table, record, number, None, shuffle, facts, state.public)
        self._state, self._viewers, self._memory = state, viewers, memory

    def view(self, seat: str) -> View:
        viewers = viewers_named(self._memory.onlooker.setup, self.table, seat)
        if set(viewers) >= set(self._viewers):
            return self
        fewer = redacted(self, self._state.visibility.places_seen(viewers))
        first = first_view_of(setup_of(self.table), fewer)
        memory = Memory.of(first._replace(has_decks_apart=False, is_all_seen=False))
        heading = (self.number, self.shuffle, self._state.without_secrets(), viewers)
        return PlayView(self.table, deal_data(fewer)[0], *heading, memory)

    def until(self, step: str) -> Self:
        raise past_the_steps()

    def _with_facts(self, number: int, facts: dict[str, Any], public: frozenset[str]) -> Self:
        state = self._state._replace(facts=facts, public=public)
        return type(self)(
            self.table, self._record, number, None, state, self._viewers, self._memory
        )


def knowledge_of(view: Deal) -> tuple[PlayState, Viewers, Memory] | None:
    """Return what lies behind a view of a play, or None for any other deal."""
    if not isinstance(view, PlayView):
        return None
    return view._state, view._viewers, view._memory  # noqa: SLF001


def viewers_named(setup: Setup, table: Table, seat: str) -> Viewers:
    """Return the seats of a view such as `north+south`, in sorted order. `public` has none."""
    if type(seat) is str and seat in setup.seats:
        return (seat,)
    return tuple(sorted(set(viewers_of(table, seat))))


def record_of(
    table: Table,
    places: Mapping[str, Sequence[int]],
    ranks: Sequence[int],
    facts: Mapping[str, Any],
) -> Record:
    """Return the record of some slots, with each sorted place in the order that `ranks` gives."""
    data, slots = table_data(table), []
    for name in table.places:
        is_sorted = name in data.sorted_names
        slots.append(sorted(places[name], key=ranks.__getitem__) if is_sorted else places[name])
    return data.codec.encode_signed(slots, data.upcards.number(facts) if facts else 0)


def past_the_steps() -> InputError:
    return InputError(
        translate("a play has gone past the steps of its deal; use until before play")
    )
