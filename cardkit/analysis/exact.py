"""The exact chance of a condition among the deals that a request stands for."""

from fractions import Fraction

from ..conditions.graph import nodes_of
from ..conditions.nodes import TRUE, Node, both, negation
from ..counting.parts import Filled, chance_of
from ..dealing.request import Wanted
from ..dealing.routes import Spot, layouts_of
from ..rulefiles.blueprint import Blueprint


def exact_chance(wanted: Wanted, node: Node) -> Fraction | None:
    """Among the deals that have the given cards and are not thrown in. None if it is too much."""
    among = both(wanted.holdings, negation(wanted.redeal.node) if wanted.redeal else TRUE)
    whole = _of_all_deals(wanted, among)
    part = _of_all_deals(wanted, both(node, among)) if whole else None
    return part / whole if part is not None and whole else None


def _of_all_deals(wanted: Wanted, node: Node) -> Fraction | None:
    blueprint, reads_turned = wanted.blueprint, bool(nodes_of("turned", [node]))
    layouts = {_filled(blueprint, it, reads_turned) for it in layouts_of(blueprint, wanted.given)}
    if blueprint.moves_cards or len(layouts) > 1:
        return None
    return chance_of(blueprint.deck, layouts.pop(), node)


def _filled(
    blueprint: Blueprint, layout: list[list[Spot]], reads_turned: bool
) -> tuple[tuple[Filled, ...], ...]:
    adds: dict[int, tuple[int, ...]] = {}
    for name in blueprint.turned.choices if reads_turned else ():
        last = max(it.position for own in layout for it in own if getattr(it.step, f"sets_{name}"))
        before = adds.get(last, [0] * len(blueprint.deck))
        adds[last] = tuple(map(sum, zip(before, blueprint.turned.adds(name), strict=True)))
    return tuple(
        tuple(Filled(it.step.deck, it.given, adds.get(it.position, ())) for it in own)
        for own in layout
    )
