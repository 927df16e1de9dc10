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
    """It includes all of `required`, and is None if that alone is too much.

    `steps` is the budget for whatever more it includes.
    """
    condition, required = problem.over_free_cards(condition), problem.over_free_cards(required)
    with Budget(_STEPS_FOR_EACH_COUNT) as budget:
        least = _count(problem, required, budget)
    if least is None or condition is TRUE:
        return least
    with Budget(steps) as budget:
        return _narrowed(problem, condition, required, least, budget)


def _count(problem: Problem, condition: Node, budget: Budget) -> BlockCount | None:
    try:
        return BlockCount(problem, condition, budget, relaxed=True)
    except TooLargeError:
        return None


def _narrowed(
    problem: Problem, condition: Node, kept: Node, best: BlockCount, overall: Budget
) -> BlockCount:
    each = min(_STEPS_FOR_EACH_COUNT, overall.left // 2)

    def count(part: Node) -> BlockCount | None:
        return _count(problem, part, Budget(each, overall))

    if whole := count(both(kept, _seeing(condition, set(nodes_of("total", [condition]))))):
        return whole
    counted = []
    for part in dict.fromkeys(_candidates(problem, condition)):
        if alone := count(part):
            if not alone.matching:
                return alone
            counted.append((alone, part))
    for alone, part in sorted(counted, key=lambda it: it[0].probability):
        if alone.probability * 2 > 1:
            break
        together = alone if kept is TRUE else count(both(kept, part))
        if together and together.probability * 2 <= best.probability:
            best, kept = together, both(kept, part)
    return best


def _candidates(problem: Problem, condition: Node) -> Iterator[Node]:
    totals = nodes_of("total", [condition])
    places = list(dict.fromkeys(map(place_of, totals)))[:8]
    by_place = [[it for it in totals if place_of(it) == place] for place in places]
    points: set[Node] = set()
    for own in by_place:
        # The lengths of the suits, and the finest of the values that run across them.
        lengths = [it for it in own if _is_suit_length(problem, it)]
        others = [it for it in own if len(_suits(problem, it)) > 1]
        finest = sorted(others, key=lambda it: -it.high)[:1]
        points.update(finest)
        yield _seeing(condition, {*lengths, *finest})
    yield _seeing(condition, points)
    for part in conjuncts(condition)[:32]:
        inside = nodes_of("total", [part])
        if len(inside) <= 4 and len(set(map(place_of, inside))) > 1:
            yield _seeing(part, set(inside))
    for own in by_place:
        yield _seeing(condition, set(own))


def _suits(problem: Problem, total: Node) -> set[str]:
    return {problem.deck[card].suit for card in problem.cards if weight_of(total, card)}


def _is_suit_length(problem: Problem, total: Node) -> bool:
    suits = _suits(problem, total)
    return len(suits) == 1 and all(
        weight_of(total, card) == (problem.deck[card].suit in suits) for card in problem.cards
    )


def _seeing(condition: Node, totals: Collection[Node]) -> Node:
    """Whatever does not depend on these totals is reduced to its bounds."""
    order, visible = operands_first([condition]), set(totals)
    for node in order:
        if node.op != "random" and not visible.isdisjoint(node.args):
            visible.add(node)
    return substitute(order, {node: opaque(node) for node in order if node not in visible})
