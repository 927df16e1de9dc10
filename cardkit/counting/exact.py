"""The exact probability of a condition, where the budget allows."""

from fractions import Fraction

from ..conditions.graph import in_order
from ..conditions.nodes import Node, is_constant
from .by_block import BlockCount
from .by_seat import probability_by_seat
from .problem import Budget, Problem, TooLargeError

BUDGET = 150_000_000


def exact_probability(problem: Problem, condition: Node) -> Fraction | None:
    if any(node.op in ("random", "python") for node in in_order([condition])):
        return None
    condition, budget = problem.over_free_cards(condition), Budget(BUDGET)
    if is_constant(condition):
        return Fraction(condition.low)
    try:
        return probability_by_seat(problem, condition, budget)
    except TooLargeError:
        pass
    try:
        return BlockCount(problem, condition, budget, relaxed=False).probability
    except TooLargeError:
        return None


def is_impossible(problem: Problem, condition: Node) -> bool:
    """A quick count of the conditions over many seats that drawing cannot take whole."""
    if is_constant(condition := problem.over_free_cards(condition)):
        return not condition.low
    try:
        return not probability_by_seat(problem, condition, Budget(BUDGET // 50))
    except TooLargeError:
        return False
