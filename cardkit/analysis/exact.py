"""Finds exact chances among the deals of a request, by the cheapest way that can count them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from ..conditions.graph import nodes_of, operands_first
from ..conditions.nodes import SMALLEST, TRUE, Node, both, choose, constant_node, negation, within
from ..counting.by_class import chances_by_class
from ..counting.cases import CaseSpace
from ..counting.exact import BUDGET
from ..counting.parts import Parts, SlotOrigin
from ..counting.problem import Budget, TooLargeError
from ..counting.reduced import reduced_problem
from ..dealing.request import DealSpec
from ..dealing.routes import PlannedSlot, layouts_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from ..support.translation import translate
from .enumeration import MAX_CASES, count_cases, steps_to_enumerate

#: A measure with more values than this is not worth counting value by value.
_MOST_VALUES = 100


class Chances(NamedTuple):
    """The chance of a condition, and for each measure a table of the chances of its values."""

    chance: Fraction
    tables: Sequence[dict[int, Fraction]] = ()


def exact_chances(
    spec: DealSpec, assumed: Node, condition: Node, measures: Sequence[Node], jobs: int
) -> Chances | None:
    """Return the exact chances of a condition and its measures, or None if they cannot be counted.

    The chances are among the deals that have the given cards, meet what is assumed and are not
    thrown in. The tables are among those that meet the condition too.
    """
    blueprint = spec.blueprint
    kept = both(spec.holdings, negation(spec.redeal.node) if spec.redeal else TRUE)
    nodes = [both(kept, assumed), condition, *measures]
    reads_upcards = bool(nodes_of("upcards", nodes))
    layouts = {
        _slot_origins(blueprint, layout, reads_upcards)
        for layout in layouts_of(blueprint, spec.given)
    }
    needs_deals = any(node.op in ("random", "python") for node in operands_first(nodes))
    if blueprint.moves_cards or len(layouts) > 1 or needs_deals:
        return None
    parts = Parts(blueprint.deck, layouts.pop(), nodes)
    among = both(parts.apart, parts.nodes[0])
    part = _chances_among_all(parts, both(among, parts.nodes[1]), parts.nodes[2:], jobs)
    whole = (
        part if part is None or condition is TRUE else _chances_among_all(parts, among, [], jobs)
    )
    if part is None or whole is None:
        return None
    if not whole.chance:
        if assumed is TRUE:
            return None  # a search will say what is wrong with the given cards
        raise InputError(translate("no deal meets what is assumed"))
    tables = [
        {value: chance / part.chance for value, chance in sorted(table.items())}
        for table in part.tables
    ]
    return Chances(part.chance / whole.chance, tables)


def _chances_among_all(
    parts: Parts, condition: Node, measures: Sequence[Node], jobs: int
) -> Chances | None:
    """Return the chances among all deals, or None if no way of counting can afford them.

    Each way gives the same answer. The cheapest are tried first, each within its budget.
    """
    ways: list[tuple[int, Callable[[], Chances | None]]] = [
        (steps, partial(way, parts, condition, measures, steps))
        for steps, way in (
            (BUDGET // 100, _by_value),
            (BUDGET // 10, _by_class),
            (BUDGET, _by_value),
        )
    ]
    unknown = reduced_problem(parts.problem, parts.with_upcard_totals([condition, *measures]))
    space = CaseSpace(unknown.simplify(), has_rest=True)
    if space.is_impossible:
        return Chances(Fraction(0), [{} for _ in measures])
    if space.count <= MAX_CASES and space.can_be_walked and space.fits_bins:
        ways.append((steps_to_enumerate(space), partial(_by_case, space, jobs)))
    for _, way in sorted(ways, key=itemgetter(0)):
        if chances := way():
            return chances
    return None


def _by_value(
    parts: Parts, condition: Node, measures: Sequence[Node], steps: int
) -> Chances | None:
    """Count each value of each measure as its own condition. Return None if that is too hard."""
    if any(measure.high - measure.low >= _MOST_VALUES for measure in measures):
        return None
    steps //= 1 + sum(measure.high - measure.low + 1 for measure in measures)
    tables = []
    for measure in measures:
        tables.append(table := dict[int, Fraction]())
        for value in range(measure.low, measure.high + 1):
            chance = parts.chance(both(condition, within(measure, value, value)), steps)
            if chance is None:
                return None
            if chance:
                table[value] = chance
    chance = sum(tables[0].values(), Fraction(0)) if tables else parts.chance(condition, steps)
    return None if chance is None else Chances(chance, tables)


def _by_class(
    parts: Parts, condition: Node, measures: Sequence[Node], steps: int
) -> Chances | None:
    """Count a measure's values at once, by classes of cards. Return None if that cannot be done."""
    if any(node.risky or node.low == SMALLEST for node in (condition, *measures)):
        return None
    tables = []
    with suppress(TooLargeError), Budget(steps) as budget:
        for measure in measures or [TRUE]:
            # Deals that fail the condition get a value below the measure's range, which is dropped.
            node = choose(condition, measure, miss := constant_node(measure.low - 1))
            unknown = reduced_problem(parts.problem, parts.with_upcard_totals([node])).simplify()
            tables.append(chances_by_class(unknown, budget))
            tables[-1].pop(miss.low, None)
        return Chances(sum(tables[0].values(), Fraction(0)), tables[: len(measures)])
    return None


def _by_case(space: CaseSpace, jobs: int) -> Chances | None:
    """Count by going through every case. Return None if an expression fails in one of them."""
    if (counted := space.tables(count_cases(space, jobs))) is None:
        return None
    share = partial(Fraction, denominator=space.all_ways)
    matched, counts = counted
    tables = [{value: share(count) for value, count in table.items()} for table in counts]
    return Chances(share(matched), tables)


def _slot_origins(
    blueprint: Blueprint, layout: list[list[PlannedSlot]], reads_upcards: bool
) -> tuple[tuple[SlotOrigin, ...], ...]:
    """Return where each slot of a layout gets its card from, and what it adds as an upcard."""
    adds: dict[int, tuple[int, ...]] = {}
    for name in blueprint.upcards.choices if reads_upcards else ():
        last = max(
            slot.position
            for slots in layout
            for slot in slots
            if getattr(slot.step, f"sets_{name}")
        )
        before = adds.get(last, [0] * len(blueprint.deck))
        adds[last] = tuple(map(sum, zip(before, blueprint.upcards.adds(name), strict=True)))
    return tuple(
        tuple(SlotOrigin(slot.step.deck, slot.given, adds.get(slot.position, ())) for slot in slots)
        for slots in layout
    )
