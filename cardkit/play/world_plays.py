"""Turns worlds into plays that a search can go on with."""

from collections.abc import Iterable

from ..model.deal import Deal, deal_data
from ..model.randomness import play_key
from ..model.record import Records
from ..model.table import is_place, table_data, with_piles
from ..rulefiles.blueprint import Blueprint
from .facts import HandOrder
from .memory import knowledge_of
from .opening import Opening, Start
from .play import Play
from .position import Position
from .setup import setup_of
from .state import PlayState, copied_facts
from .steps import progress_of


def plays_of(
    blueprint: Blueprint,
    position: Position,
    view: Deal | None,
    pieces: Iterable[Records],
    key: bytes,
) -> list[Play]:
    """Return a play for each drawn world. The k-th has the shuffles of deal k under the key."""
    start = _start_without_view(blueprint, position) if view is None else _start_at(view, position)
    order = HandOrder(start.setup, None if start.is_midway else start.state, blueprint)
    worlds = (cards for records in pieces for cards in records.card_lists())
    return [
        Play(Opening(start, cards), play_key(key, number), order, blueprint)
        for number, cards in enumerate(worlds, 1)
    ]


def _start_at(view: Deal, position: Position) -> Start:
    """Return the `Start` from which plays of a view's worlds go on."""
    table, sizes = view.table, position.sizes()
    facts, public = copied_facts(view.facts), deal_data(view)[1]
    if knowledge := knowledge_of(view):
        state = PlayState(knowledge[0].visibility, facts, public, knowledge[0].stages_dealt)
    else:
        progress = progress_of(table, view.number, dict(zip(table.places, sizes, strict=True)))
        state = PlayState(table_data(table).visibility, facts, public, progress.stages_dealt)
    face_up = {~slot for slots in position.slots for slot in slots if slot < 0}
    start = Start(setup_of(table), sizes, face_up, state, view.number, view.shuffle)
    if knowledge:
        _, viewers, memory = knowledge
        start.memories, start.is_midway = {viewers: memory}, memory.log.length > 0
    return start


def _start_without_view(blueprint: Blueprint, position: Position) -> Start:
    """Return a start that has the cards which are gone face up, in a pile of their own."""
    table, sizes, name = blueprint.table, position.sizes(), "gone"
    progress = progress_of(table, 1, dict(zip(table.places, sizes, strict=True)))
    if position.gone:
        while is_place(table, name):
            name += "_"
        table, sizes = with_piles(table, [name]), [*sizes, len(position.gone)]
    facts = dict(blueprint.plan.facts)
    state = PlayState(table_data(table).visibility, facts, frozenset(facts), progress.stages_dealt)
    return Start(setup_of(table), sizes, set(position.gone), state)
