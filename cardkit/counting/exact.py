"""The exact probability of a condition, where the budget allows."""

from contextlib import suppress
from fractions import Fraction

from ..conditions.graph import needs_whole_deals
from ..conditions.nodes import Node, is_constant
from .by_block import BlockCount
from .by_seat import probability_by_seat
from .problem import Budget, Problem, TooLargeError

BUDGET = 150_000_000


def exact_probability(problem: Problem, condition: Node, steps: int = BUDGET) -> Fraction | None:
    """Return the probability of a condition, or None if it cannot be counted in so many steps."""
    if needs_whole_deals([condition]):
        return None
    if is_constant(condition := problem.over_free_cards(condition)):
        return Fraction(condition.low)
    with Budget(steps) as budget:
        with suppress(TooLargeError):
            return probability_by_seat(problem, condition, budget)
        with suppress(TooLargeError):
            return BlockCount(problem, condition, budget, relaxed=False).probability
    return None


def is_impossible(problem: Problem, condition: Node, steps: int = BUDGET // 50) -> bool:
    """Return whether a quick count by seat proves that no deal meets a condition.

    This catches conditions over many seats, which the count for drawing cannot take whole.
    """
    if is_constant(condition := problem.over_free_cards(condition)):
        return not condition.low
    try:
        with Budget(steps) as budget:
            return not probability_by_seat(problem, condition, budget)
    except TooLargeError:
        return False
