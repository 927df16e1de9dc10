"""Turns a plan into the tables from which the C library deals."""

from collections import Counter
from typing import NamedTuple

from ..core.dealer import DealerSetup, Route
from ..model.plan import Step, steps_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from ..support.translation import translate
from .given import Given


class PlannedSlot(NamedTuple):
    """One slot of a seat or pile, and how it is filled."""

    step: Step
    #: How many cards the steps deal before this one.
    position: int
    given: int | None = None


def setup_of(blueprint: Blueprint, given: Given, as_dealt: bool) -> DealerSetup:
    """Return the C dealer's tables. With `as_dealt`, it neither sorts nor changes first seat."""
    deck, taken = blueprint.deck, {card for cards in given.cards.values() for card in cards}
    free = [card for card in deck if card.index not in taken]
    # Hooks and `until` need the order of dealing, so such deals are sorted afterwards.
    sorts_later = blueprint.moves_cards or blueprint.keeps_order
    layouts = layouts_of(blueprint, given)[: 1 if as_dealt else None]
    return DealerSetup(
        blueprint.codec,
        [[card.index for card in free if card.deck == name] for name in deck.decks],
        [_route(blueprint, layout, sorts_later) for layout in layouts],
        blueprint.sorted_places,
        [[] if as_dealt or sorts_later else order for order in blueprint.orders],
        [*blueprint.upcards.adds("trump"), *blueprint.upcards.adds("level")],
    )


def layouts_of(blueprint: Blueprint, given: Given) -> list[list[list[PlannedSlot]]]:
    """Return the slots of each seat and pile, for each seat that the deal may start from."""
    plan, table = blueprint.plan, blueprint.table
    pack = [step for step in steps_of(plan, blueprint.deck) for _ in range(step.cards)]
    layouts = []
    for rotation in range(len(plan.seats) if plan.rotate else 1):
        index = {name: at for at, name in enumerate(table.places)}
        index |= {seat: (at + rotation) % len(table.seats) for at, seat in enumerate(table.seats)}
        layout: list[list[PlannedSlot]] = [[] for _ in table.places]
        for position, step in enumerate(pack):
            layout[index[step.to]].append(PlannedSlot(step, position))
        _place_given(blueprint, layout, given)
        layouts.append(layout)
    return layouts


def _place_given(blueprint: Blueprint, layout: list[list[PlannedSlot]], given: Given) -> None:
    """Put each given card in the first free slot of its place that is dealt from its deck."""
    unnamed: Counter[int] = Counter()
    for (place, _), count in given.any_of.items():
        unnamed[place] += count
    for place in {*given.cards, *unnamed}:
        slots = layout[place]
        name = blueprint.table.places[place]
        cards = given.cards.get(place, [])
        if (wanted := len(cards) + unnamed[place]) > len(slots):
            raise InputError(
                translate("{} is given {} cards, but is dealt only {}", name, wanted, len(slots))
            )
        free: dict[str, list[int]] = {}
        for at, slot in reversed(list(enumerate(slots))):
            free.setdefault(slot.step.deck, []).append(at)
        for card in (blueprint.deck[index] for index in cards):
            if not free.get(card.deck):
                raise InputError(
                    translate(
                        "{} is not dealt enough cards from {} to be given {}", name, card.deck, card
                    )
                )
            at = free[card.deck].pop()
            slots[at] = slots[at]._replace(given=card.index)


def _route(blueprint: Blueprint, layout: list[list[PlannedSlot]], sorts_later: bool) -> Route:
    """Return the table that leads from each position of the shuffled packs to a slot."""
    slots = [slot for own in layout for slot in own]
    decks = {name: at for at, name in enumerate(blueprint.deck.decks)}
    in_deal_order = sorted(range(len(slots)), key=lambda at: slots[at].position)
    from_top = sorted(in_deal_order, key=lambda at: decks[slots[at].step.deck])
    sorts = all(len(order) == len(slots) for order in blueprint.orders) and not sorts_later
    ordered = []
    for own, is_sorted in zip(layout, blueprint.sorted_places, strict=True):
        # The order within a place matters unless it is sorted later and its slots are all alike.
        kinds = {(step.face_up, (step.sets_trump or step.sets_level) and at) for step, at, _ in own}
        ordered.append(len(own) > 1 and not (sorts and is_sorted and len(kinds) == 1))
    return Route(
        blueprint.codec.encode(
            [(slot.given or 0, slot.step.face_up) for slot in own] for own in layout
        ),
        [at for at in from_top if slots[at].given is None],
        [sum(slot.given is None for slot in own) for own in layout],
        ordered,
        [
            next((at for at in reversed(in_deal_order) if getattr(slots[at].step, sets)), -1)
            for sets in ("sets_trump", "sets_level")
        ],
    )
