"""Turns a plan into the tables from which the C library deals."""

from collections import Counter

from ..core import native
from ..model.plan import Step
from ..model.table import FACE_UP
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from .given import Given


def layouts_of(blueprint: Blueprint, given: Given) -> list[native.Layout]:
    """One for each seat that may get the first card."""
    plan = blueprint.plan
    undealt = len(blueprint.deck) - sum(step.cards for step in plan.steps)
    steps = [step for step in (*plan.steps, Step(plan.rest, undealt)) if step.cards]
    rotations = len(plan.seats) if plan.rotate else 1
    return [_layout(blueprint, steps, given, rotation) for rotation in range(rotations)]


def _layout(blueprint: Blueprint, steps: list[Step], given: Given, rotation: int) -> native.Layout:
    table = blueprint.table
    index = {name: at for at, name in enumerate(table.places)}
    index |= {seat: (at + rotation) % len(table.seats) for at, seat in enumerate(table.seats)}
    pack = [step for step in steps for _ in range(step.cards)]
    positions: list[list[int]] = [[] for _ in table.places]
    for position, step in enumerate(pack):
        positions[index[step.to]].append(position)
    unnamed: Counter[int] = Counter()
    for (place, _), count in given.any_of.items():
        unnamed[place] += count

    all_ranked = all(len(order) == len(pack) for order in blueprint.orders)
    blank: list[int] = []
    slots, ends, room, ordered, trump = {}, [], [], [], (-1, -1)
    for place, own in enumerate(positions):
        fixed = given.cards.get(place, [])
        if (wanted := len(fixed) + unnamed[place]) > len(own):
            name = table.places[place]
            raise InputError(f"{name} is given {wanted} cards, but is dealt only {len(own)}")
        for nth, position in enumerate(own):
            if nth >= len(fixed):
                slots[position] = len(blank)
            if pack[position].sets_trump:
                trump = max(trump, (position, len(blank)))
            blank.append(
                (fixed[nth] if nth < len(fixed) else 0) | FACE_UP * bool(pack[position].face_up)
            )
        ends.append(len(blank))
        room.append(len(own) - len(fixed))
        sorts = blueprint.sorted_places[place] and all_ranked and not blueprint.moves_cards
        alike = len({(pack[at].face_up, pack[at].sets_trump and at) for at in own}) == 1
        ordered.append(len(own) > 1 and not (sorts and alike))
    free_slots = [slots[position] for position in sorted(slots)]
    return native.Layout([*blank, *ends, 0], free_slots, room, ordered, trump[1])


def free_cards(blueprint: Blueprint, given: Given) -> list[int]:
    taken = {card for cards in given.cards.values() for card in cards}
    return [card for card in range(len(blueprint.deck)) if card not in taken]
