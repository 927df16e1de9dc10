"""Finds as much of a condition as can be counted: a weaker one that every match meets."""

from collections.abc import Collection, Iterator

from ..conditions.graph import conjuncts, nodes_of, operands_first, substitute
from ..conditions.nodes import TRUE, Node, both, opaque
from .by_block import BlockCount
from .problem import Budget, Problem, TooLargeError, place_of, weight_of

_STEPS_FOR_EACH_COUNT = 5_000_000


def countable_part(
    problem: Problem, condition: Node, required: Node, steps: int
) -> BlockCount | None:
    """Count the deals that meet `required` and as much of `condition` as `steps` allow.

    Return None if `required` alone is too large to count.
    """
    condition, required = problem.over_free_cards(condition), problem.over_free_cards(required)
    with Budget(_STEPS_FOR_EACH_COUNT) as budget:
        least = _try_count(problem, required, budget)
    if least is None or condition is TRUE:
        return least
    with Budget(steps) as budget:
        return _narrow(problem, condition, required, least, budget)


def _try_count(problem: Problem, condition: Node, budget: Budget) -> BlockCount | None:
    """Count the deals that meet a condition, or return None if that is too large a count."""
    try:
        return BlockCount(problem, condition, budget, relaxed=True)
    except TooLargeError:
        return None


def _narrow(
    problem: Problem, condition: Node, kept: Node, best: BlockCount, overall: Budget
) -> BlockCount:
    """Return the count of `kept` with all of `condition`, or else with its most useful parts.

    `best` is the count of `kept` alone. A part is added only if it at least halves the deals.
    """
    each = min(_STEPS_FOR_EACH_COUNT, overall.left // 2)

    def count(part: Node) -> BlockCount | None:
        return _try_count(problem, part, Budget(each, overall))

    if whole := count(both(kept, _relax_to(condition, set(nodes_of("total", [condition]))))):
        return whole
    counted = []
    for part in dict.fromkeys(_candidates(problem, condition)):
        if alone := count(part):
            if not alone.matching:
                return alone
            counted.append((alone, part))
    for alone, part in sorted(counted, key=lambda pair: pair[0].probability):
        if alone.probability * 2 > 1:
            break
        together = alone if kept is TRUE else count(both(kept, part))
        if together and together.probability * 2 <= best.probability:
            best, kept = together, both(kept, part)
    return best


def _candidates(problem: Problem, condition: Node) -> Iterator[Node]:
    """Yield weaker forms of a condition that may be small enough to count."""
    totals = nodes_of("total", [condition])
    places = list(dict.fromkeys(map(place_of, totals)))[:8]
    by_place = [[total for total in totals if place_of(total) == place] for place in places]
    points: set[Node] = set()
    for own in by_place:
        # The lengths of the suits, and the finest of the values that run across them.
        lengths = [total for total in own if _is_suit_length(problem, total)]
        others = [total for total in own if len(_suits(problem, total)) > 1]
        finest = sorted(others, key=lambda total: -total.high)[:1]
        points.update(finest)
        yield _relax_to(condition, {*lengths, *finest})
    yield _relax_to(condition, points)
    for part in conjuncts(condition)[:32]:
        inside = nodes_of("total", [part])
        if len(inside) <= 4 and len(set(map(place_of, inside))) > 1:
            yield _relax_to(part, set(inside))
    for own in by_place:
        yield _relax_to(condition, set(own))


def _suits(problem: Problem, total: Node) -> set[str]:
    return {problem.deck[card].suit for card in problem.cards if weight_of(total, card)}


def _is_suit_length(problem: Problem, total: Node) -> bool:
    suits = _suits(problem, total)
    return len(suits) == 1 and all(
        weight_of(total, card) == (problem.deck[card].suit in suits) for card in problem.cards
    )


def _relax_to(condition: Node, totals: Collection[Node]) -> Node:
    """Reduce to its bounds each node of a condition that does not depend on these totals."""
    order, visible = operands_first([condition]), set(totals)
    for node in order:
        if node.op != "random" and not visible.isdisjoint(node.args):
            visible.add(node)
    return substitute(order, {node: opaque(node) for node in order if node not in visible})
