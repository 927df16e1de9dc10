"""Works out an expression in Python, for many cases at once. Nothing in it may be able to fail."""

import operator
from collections.abc import Callable, Mapping, Sequence

from ..conditions.nodes import BITWISE, Node, quotient

Column = Sequence[int]
_OPERATIONS: Mapping[str, Callable[..., int]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": quotient,
    "remainder": lambda a, b: a - quotient(a, b) * b,
    "less": operator.lt,
    "equal": operator.eq,
    "and": operator.and_,
    "or": operator.or_,
    **BITWISE,
}


def evaluate_columns(order: Sequence[Node], columns: dict[Node, Column], count: int) -> None:
    """Add to `columns` the `count` values of each node. The totals must be there already."""
    for node in order:
        if node not in columns:
            operands = [columns.get(arg) or [arg.low] * count for arg in node.args]
            columns[node] = _column(node, operands) if operands else [node.low] * count


def _column(node: Node, operands: Sequence[Column]) -> Column:
    """Return a node's value in each row, from the columns of its operands."""
    match node.op:
        case "choose":
            return [yes if test else no for test, yes, no in zip(*operands, strict=True)]
        case "maximum":
            return [a if a > b else b for a, b in zip(*operands, strict=True)]
        case "within":
            low, high = node.data
            return [low <= value <= high for value in operands[0]]
        case "shift_right":
            return [value >> node.data for value in operands[0]]
        case "lookup":
            table = memoryview(node.data).cast("i")
            return [table[min(max(index, 0), len(table) - 1)] for index in operands[0]]
    return list(map(_OPERATIONS[node.op], *operands))
