"""Turns a plan into the tables from which the C library deals."""

from collections import Counter
from collections.abc import Sequence

from ..core.dealer import Route, Setup
from ..model.plan import Step, steps_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from .given import Given


def setup_of(blueprint: Blueprint, given: Given, as_dealt: bool) -> Setup:
    plan, taken = blueprint.plan, {card for cards in given.cards.values() for card in cards}
    pack = [step for step in steps_of(plan, blueprint.deck) for _ in range(step.cards)]
    rotations = len(plan.seats) if plan.rotate and not as_dealt else 1
    return Setup(
        blueprint.codec,
        [card for card in range(len(blueprint.deck)) if card not in taken],
        [_route(blueprint, pack, given, rotation) for rotation in range(rotations)],
        blueprint.sorted_places,
        # Hooks see the order of dealing, and their result is sorted afterwards.
        [[] if as_dealt or blueprint.moves_cards else order for order in blueprint.orders],
        blueprint.order_of,
    )


def _route(blueprint: Blueprint, pack: Sequence[Step], given: Given, rotation: int) -> Route:
    """`pack` has the step that deals each card, from the top."""
    table = blueprint.table
    index = {name: at for at, name in enumerate(table.places)}
    index |= {seat: (at + rotation) % len(table.seats) for at, seat in enumerate(table.seats)}
    positions: list[list[int]] = [[] for _ in table.places]
    for position, step in enumerate(pack):
        positions[index[step.to]].append(position)
    unnamed: Counter[int] = Counter()
    for (place, _), count in given.any_of.items():
        unnamed[place] += count

    all_ranked = all(len(order) == len(pack) for order in blueprint.orders)
    slot_of = {
        position: slot for slot, position in enumerate(it for own in positions for it in own)
    }
    blank, free, room, ordered = [], [], [], []
    for place, own in enumerate(positions):
        fixed = given.cards.get(place, [])
        if (wanted := len(fixed) + unnamed[place]) > len(own):
            name = table.places[place]
            raise InputError(f"{name} is given {wanted} cards, but is dealt only {len(own)}")
        cards = fixed + [0] * (len(own) - len(fixed))
        blank.append([(card, pack[at].face_up) for card, at in zip(cards, own, strict=True)])
        free += own[len(fixed) :]
        room.append(len(own) - len(fixed))
        sorts = blueprint.sorted_places[place] and all_ranked and not blueprint.moves_cards
        alike = len({(pack[at].face_up, pack[at].sets_trump and at) for at in own}) == 1
        ordered.append(len(own) > 1 and not (sorts and alike))
    upcards = [slot_of[position] for position, step in enumerate(pack) if step.sets_trump]
    slots = [slot_of[position] for position in sorted(free)]
    return Route(
        blueprint.codec.encode(blank), slots, room, ordered, upcards[-1] if upcards else -1
    )
