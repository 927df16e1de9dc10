"""Exact chances among the deals that a request stands for, by whichever way is within reach."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ..conditions.graph import nodes_of, operands_first
from ..conditions.nodes import SMALLEST, TRUE, Node, both, choose, constant_node, negation, within
from ..counting.by_class import chances_by_class
from ..counting.cases import CaseSpace
from ..counting.exact import BUDGET
from ..counting.parts import Parts, SlotOrigin
from ..counting.problem import Budget, TooLargeError
from ..counting.unknown import reduced_problem
from ..dealing.request import DealSpec
from ..dealing.routes import PlannedSlot, layouts_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from .enumeration import MAX_CASES, enumerated, steps_to_enumerate

#: A measure with more values than this is not worth counting value by value.
_MOST_VALUES = 100


class Chances(NamedTuple):
    """Of a condition, and of each value of some measures along with it."""

    chance: Fraction
    tables: Sequence[dict[int, Fraction]] = ()


def exact_chances(
    spec: DealSpec, assumed: Node, condition: Node, measures: Sequence[Node], jobs: int
) -> Chances | None:
    """Among the deals that meet what is assumed and given, and are not thrown in.

    The tables are among those that meet the condition too. None if it is too much to count.
    """
    blueprint = spec.blueprint
    kept = both(spec.holdings, negation(spec.redeal.node) if spec.redeal else TRUE)
    nodes = [both(kept, assumed), condition, *measures]
    reads_upcards = bool(nodes_of("upcards", nodes))
    layouts = {_filled(blueprint, it, reads_upcards) for it in layouts_of(blueprint, spec.given)}
    needs_deals = any(it.op in ("random", "python") for it in operands_first(nodes))
    if blueprint.moves_cards or len(layouts) > 1 or needs_deals:
        return None
    parts = Parts(blueprint.deck, layouts.pop(), nodes)
    among = both(parts.apart, parts.nodes[0])
    part = _of_all_deals(parts, both(among, parts.nodes[1]), parts.nodes[2:], jobs)
    whole = part if part is None or condition is TRUE else _of_all_deals(parts, among, [], jobs)
    if part is None or whole is None:
        return None
    if not whole.chance:
        if assumed is TRUE:
            return None  # a search will say what is wrong with the given cards
        raise InputError("no deal meets what is assumed")
    tables = [{k: it / part.chance for k, it in sorted(table.items())} for table in part.tables]
    return Chances(part.chance / whole.chance, tables)


def _of_all_deals(
    parts: Parts, condition: Node, measures: Sequence[Node], jobs: int
) -> Chances | None:
    """Each way gives the same answer. The cheapest are tried first, each within its budget."""
    ways: list[tuple[int, Callable[[], Chances | None]]] = [
        (steps, partial(way, parts, condition, measures, steps))
        for steps, way in (
            (BUDGET // 100, _by_value),
            (BUDGET // 10, _by_class),
            (BUDGET, _by_value),
        )
    ]
    unknown = reduced_problem(parts.problem, parts.with_upcard_totals([condition, *measures]))
    choices = CaseSpace(unknown.simplest(), has_rest=True)
    if choices.is_impossible:
        return Chances(Fraction(0), [{} for _ in measures])
    if choices.count <= MAX_CASES and choices.can_be_walked and choices.has_room:
        ways.append((steps_to_enumerate(choices), partial(_by_case, choices, jobs)))
    return next(filter(None, (way() for _, way in sorted(ways, key=lambda it: it[0]))), None)


def _by_value(
    parts: Parts, condition: Node, measures: Sequence[Node], steps: int
) -> Chances | None:
    if any(it.high - it.low >= _MOST_VALUES for it in measures):
        return None
    steps //= 1 + sum(it.high - it.low + 1 for it in measures)
    tables = []
    for measure in measures:
        tables.append(table := dict[int, Fraction]())
        for value in range(measure.low, measure.high + 1):
            if (
                chance := parts.chance(both(condition, within(measure, value, value)), steps)
            ) is None:
                return None
            table |= {value: chance} if chance else {}
    chance = sum(tables[0].values(), Fraction(0)) if tables else parts.chance(condition, steps)
    return None if chance is None else Chances(chance, tables)


def _by_class(
    parts: Parts, condition: Node, measures: Sequence[Node], steps: int
) -> Chances | None:
    if any(it.risky or it.low == SMALLEST for it in (condition, *measures)):
        return None
    tables = []
    with suppress(TooLargeError), Budget(steps) as budget:
        for measure in measures or [TRUE]:
            node = choose(condition, measure, miss := constant_node(measure.low - 1))
            unknown = reduced_problem(parts.problem, parts.with_upcard_totals([node])).simplest()
            tables.append(chances_by_class(unknown, budget))
            tables[-1].pop(miss.low, None)
        return Chances(sum(tables[0].values(), Fraction(0)), tables[: len(measures)])
    return None


def _by_case(choices: CaseSpace, jobs: int) -> Chances | None:
    if (counted := choices.tables(enumerated(choices, jobs))) is None:
        return None
    share = partial(Fraction, denominator=choices.all_ways)
    return Chances(share(counted[0]), [{k: share(n) for k, n in it.items()} for it in counted[1]])


def _filled(
    blueprint: Blueprint, layout: list[list[PlannedSlot]], reads_upcards: bool
) -> tuple[tuple[SlotOrigin, ...], ...]:
    adds: dict[int, tuple[int, ...]] = {}
    for name in blueprint.upcards.choices if reads_upcards else ():
        last = max(it.position for own in layout for it in own if getattr(it.step, f"sets_{name}"))
        before = adds.get(last, [0] * len(blueprint.deck))
        adds[last] = tuple(map(sum, zip(before, blueprint.upcards.adds(name), strict=True)))
    return tuple(
        tuple(SlotOrigin(it.step.deck, it.given, adds.get(it.position, ())) for it in own)
        for own in layout
    )
