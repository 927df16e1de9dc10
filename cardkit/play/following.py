"""Rebuilds a seat's view from what a server sent it: its first view and its log."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import chain
from typing import Any

from ..model.cards import Card
from ..model.deal import Deal, View
from ..model.plan import MAX_PLACES
from ..model.randomness import MAX_NUMBER
from ..model.record import Slot
from ..model.table import Table, table_data, with_piles
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, whole_number
from ..support.translation import translate
from ..support.words import is_name
from .facts import HandOrder, checked_fact
from .first_view import FirstView, first_view_by_codes
from .memory import Memory, PlayView, knowledge_of, record_of, viewers_named
from .onlooker import LogEntry, require_fit
from .opening import Opening
from .saved import MAX_MOVES, MOVES
from .setup import setup_of
from .state import PlayState
from .steps import progress_of, stages_of

#: What reading JSON of the wrong shape raises.
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, RecursionError)


def follow(blueprint: Blueprint, seat: str, first_view: object, log: object) -> View:
    """Return the view that a seat has after the moves of its log."""
    content: Any = first_view.to_dict() if isinstance(first_view, Deal) else first_view
    if not isinstance(log, list | tuple):
        raise InputError(translate("a log is the list that `play.log(seat)` gave"))
    if len(log) > MAX_MOVES:
        raise InputError(translate("a play has at most {:,} moves", MAX_MOVES))
    try:
        first = _read_first_view(blueprint.table, deepcopy(content))
    except (InputError, *_MALFORMED) as error:
        message = translate("this is not what `deal.view(seat).to_dict()` gives in this game")
        raise InputError(
            f"{message}: {error}" if isinstance(error, InputError) else message
        ) from None
    setup, table = first.setup, first.setup.table
    viewers, visibility = viewers_named(setup, table, seat), table_data(table).visibility
    for place in visibility.places_seen(viewers):
        if len(setup.cards) in first.places[place]:
            raise InputError(
                translate("this first view hides {}, so it is not that of {}", place, seat)
            )

    sizes = {name: len(slots) for name, slots in first.places.items()}
    stages_dealt = progress_of(table, first.number, sizes).stages_dealt
    state = dealt = PlayState(visibility, first.facts, frozenset(first.facts), stages_dealt)
    memory = Memory.of(first)
    for number, entry in enumerate(log, 1):
        try:
            state = _state_after(memory, state, entry := deepcopy(entry))
            memory = memory.after([entry])
            require_fit(sum(map(len, memory.onlooker.places.values())) == len(setup.cards))
            for place in state.visibility.places_seen(viewers):
                require_fit(len(setup.cards) not in memory.onlooker.places[place])
        except (InputError, *_MALFORMED) as error:
            cause = error if isinstance(error, InputError) else translate("it is not a move")
            raise InputError(
                translate("move {:,} of this log is wrong: {}", number, cause)
            ) from None
    places = memory.onlooker.places
    now, ranks = (
        setup.table_now(state.added_piles, places),
        HandOrder(setup, dealt, blueprint).ranks(state),
    )
    record = record_of(now, places, ranks, state.facts)
    return PlayView(now, record, first.number, content.get("shuffle"), state, viewers, memory)


def restore_memory(blueprint: Blueprint, opening: Opening, stored: Any) -> None:
    """Give a saved play of a world what its seat remembered from before that world."""
    try:
        view = follow(blueprint, str(stored["seat"]), stored["first_view"], stored["log"])
        knowledge = knowledge_of(view)
        assert knowledge, "follow gives the view of a play"
        _, viewers, memory = knowledge
        codes, dealt = memory.onlooker.setup.codes, opening.locations().places
        require_fit(dealt.keys() == memory.onlooker.places.keys())
        for name, slots in memory.onlooker.places.items():
            known = Counter(codes[max(slot, ~slot)] for slot in slots if slot < len(codes))
            held = Counter(codes[card] for card in dealt[name])
            require_fit(len(slots) == held.total() and known <= held)
    except (InputError, *_MALFORMED):
        cause = translate("what its seat remembers does not fit its cards")
        raise InputError(translate("this play is damaged: {}", cause)) from None
    opening.start.memories = {viewers: memory}


def _state_after(memory: Memory, state: PlayState, entry: LogEntry) -> PlayState:
    table, places = memory.onlooker.setup.table, memory.onlooker.places
    if entry["move"] not in MOVES:
        raise InputError(translate("it is not a move"))
    if "step" in entry:
        names = [stage.name for stage in stages_of(table, memory.log.first.number)]
        state = state._replace(stages_dealt=names.index(entry["step"]) + 1)
    if entry["move"] == "add_pile":
        require_fit(is_name(name := entry["name"]) and len(places) <= MAX_PLACES)
        require_fit(name not in (*table.places, *state.added_piles))
        return state.with_pile(table, name, entry["seen_by"])
    if entry["move"] == "set_fact":
        return state.with_fact(*checked_fact(table, state.facts, entry["name"], entry["value"]))
    return state


def _read_first_view(table: Table, content: Mapping[str, Any]) -> FirstView:
    listed = {**content["hands"], **content["piles"]}
    if len(listed) > MAX_PLACES or not all(map(is_name, listed)):
        raise ValueError
    if set((table := with_piles(table, list(listed))).places) != set(listed):
        raise InputError(translate("its seats and piles are not the game's"))
    setup, number = setup_of(table), whole_number("number", content["number"], 1, MAX_NUMBER)
    if len(codes := list(chain.from_iterable(listed.values()))) != len(setup.cards):
        raise InputError(
            translate("it has {} cards, and the deck has {}", len(codes), len(setup.cards))
        )
    faces = content.get("face_up", {})
    planned = progress_of(table, number, {name: len(cards) for name, cards in listed.items()}).slots
    slots = {
        name: _with_faces(
            [code and table.deck.card(code) for code in listed[name]],
            faces.get(name, ()),
            [step.face_up for step in (planned or {}).get(name, ())],
        )
        for name in table.places
    }
    return first_view_by_codes(setup, slots, number, dict(content.get("facts", {})))


def _with_faces(
    cards: Sequence[Card | None], face_up: Sequence[str], dealt_up: Sequence[bool]
) -> list[Slot]:
    """Turn up the listed cards. Of two copies, it is the one in a slot that is dealt face up."""
    left, slots = Counter(face_up), [(card, False) for card in cards]
    for position in sorted(range(len(cards)), key=lambda at: not any(dealt_up[at : at + 1])):
        if (card := cards[position]) and left[card.code]:
            left[card.code] -= 1
            slots[position] = (card, True)
    if +left:
        raise ValueError
    return slots
