"""Expressions as a graph of shared nodes, each knowing the bounds of its value.

Equal expressions are one object, and every constructor simplifies. Together these keep reused
definitions small, and let the counting code compare what remains of a condition by identity.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from operator import and_, or_, xor
from typing import Any
from weakref import WeakValueDictionary

SMALLEST, LARGEST = -(2**31), 2**31 - 1
#: Values up to this size cannot overflow when a sum of them is regrouped.
_REGROUPABLE = 2**28
#: The C library adds a place's weights in 16 bits.
_TOTAL_LIMIT = 2**15 - 1


class Node:
    """A whole number that depends on the deal. Only `intern` makes one."""

    __slots__ = ("__weakref__", "args", "data", "high", "low", "op", "risky")
    op: str
    args: tuple["Node", ...]
    data: Any
    low: int
    high: int
    #: Whether evaluating it could overflow or divide by zero.
    risky: bool


_interned: "WeakValueDictionary[Hashable, Node]" = WeakValueDictionary()


def intern(
    op: str, args: tuple[Node, ...], data: Hashable, low: int, high: int, risky: bool = False
) -> Node:
    """Return the one node that has these fields, or a constant if the bounds leave one value."""
    if low < SMALLEST or high > LARGEST:
        low, high, risky = SMALLEST, LARGEST, True
    for arg in args:
        risky = risky or arg.risky
    if low == high and not risky:
        op, args, data = "constant", (), None
    key = (op, args, data, low, high)
    if (node := _interned.get(key)) is None:
        node = Node()
        node.op, node.args, node.data, node.low, node.high = key
        node.risky = risky
        node = _interned.setdefault(key, node)
    return node


def constant_node(value: int) -> Node:
    if not isinstance(value, int) or not SMALLEST <= value <= LARGEST:
        raise ValueError(f"{value!r} is not a whole number that fits in 32 bits")
    return intern("constant", (), None, int(value), int(value))


FALSE, TRUE = constant_node(0), constant_node(1)
#: Values that bit sets cannot give. They need a whole record, and the first needs Python too.
SUPPLIED = ("python", "top", "upcards")


def opaque(node: Node) -> Node:
    """Return a node for the same value that shows nothing but its bounds."""
    return intern("opaque", (), node, node.low, node.high)


def is_constant(node: Node) -> bool:
    return node.op == "constant"


def _hoist_constant(op: str, a: Node, b: Node) -> Node | None:
    """Regroup a sum or a maximum so that its constants merge outermost, or else return None."""
    if any(node.risky or max(-node.low, node.high) > _REGROUPABLE for node in (a, b)):
        return None
    combine = BUILDERS[op]
    if is_constant(a) and not is_constant(b):
        return combine(b, a)
    for outer, other in ((a, b), (b, a)):
        if outer.op == op and is_constant(outer.args[1]):
            inner, number = outer.args
            if max(-inner.low, inner.high) > _REGROUPABLE:
                return None
            if is_constant(other):
                return combine(inner, combine(number, other))
            return combine(combine(inner, other), number)
    return None


def add(a: Node, b: Node) -> Node:
    if a is FALSE or b is FALSE:
        return b if a is FALSE else a
    if (regrouped := _hoist_constant("add", a, b)) is not None:
        return regrouped
    return intern("add", (a, b), None, a.low + b.low, a.high + b.high)


def subtract(a: Node, b: Node) -> Node:
    if is_constant(b) and b.low != SMALLEST:
        return add(a, constant_node(-b.low))
    return intern("subtract", (a, b), None, a.low - b.high, a.high - b.low)


def multiply(a: Node, b: Node) -> Node:
    if a is TRUE or b is TRUE:
        return b if a is TRUE else a
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return intern("multiply", (a, b), None, min(corners), max(corners))


def quotient(x: int, y: int) -> int:
    """Divide as C does, rounding toward zero."""
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def divide(a: Node, b: Node) -> Node:
    by_zero = b.low <= 0 <= b.high
    divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high]
    corners = [quotient(x, y) for x in (a.low, a.high) for y in divisors]
    if by_zero:
        corners.append(0)
    return intern("divide", (a, b), None, min(corners), max(corners), by_zero)


def remainder(a: Node, b: Node) -> Node:
    if is_constant(a) and is_constant(b) and b.low:
        return constant_node(a.low - quotient(a.low, b.low) * b.low)
    most = max(-b.low, b.high, 1) - 1
    low, high = max(min(a.low, 0), -most), min(max(a.high, 0), most)
    return intern("remainder", (a, b), None, low, high, b.low <= 0 <= b.high)


BITWISE: Mapping[str, Callable[[int, int], int]] = {"bit_and": and_, "bit_or": or_, "bit_xor": xor}


def bitwise(op: str, a: Node, b: Node) -> Node:
    if is_constant(a) and is_constant(b):
        return constant_node(BITWISE[op](a.low, b.low))
    size = 1 << max(~a.low, ~b.low, a.high, b.high).bit_length()
    low, high = -size if min(a.low, b.low) < 0 else 0, size - 1
    if op == "bit_and" and (masks := [node.high for node in (a, b) if node.low >= 0]):
        low, high = 0, min(masks)
    return intern(op, (a, b), None, low, high)


def shift_right(a: Node, bits: int) -> Node:
    return intern("shift_right", (a,), bits, a.low >> bits, a.high >> bits) if bits else a


def maximum(a: Node, b: Node) -> Node:
    if not (a.risky or b.risky) and (a.low >= b.high or b.low >= a.high):
        return a if a.low >= b.high else b
    if (regrouped := _hoist_constant("maximum", a, b)) is not None:
        return regrouped
    return intern("maximum", (a, b), None, max(a.low, b.low), max(a.high, b.high))


def within(a: Node, low: int, high: int) -> Node:
    """Return a test of whether `low <= a <= high`."""
    if a.op == "add" and is_constant(a.args[1]) and not a.risky:
        a, offset = a.args[0], a.args[1].low
        low, high = low - offset, high - offset
    low, high = max(low, a.low), min(high, a.high)
    if low > high:  # This is never true, but a fault in `a` must still be reported.
        return intern("and", (intern("within", (a,), (0, 0), 0, 1), FALSE), None, 0, 0)
    if (a.low, a.high, low, high) == (0, 1, 1, 1):
        return a
    return intern("within", (a,), (low, high), int((low, high) == (a.low, a.high)), 1)


def less(a: Node, b: Node) -> Node:
    if is_constant(b):
        return within(a, SMALLEST, b.low - 1)
    if is_constant(a):
        return within(b, a.low + 1, LARGEST)
    return intern("less", (a, b), None, int(a.high < b.low), int(a.low < b.high))


def equal(a: Node, b: Node) -> Node:
    if is_constant(a) or is_constant(b):
        value, number = (b, a) if is_constant(a) else (a, b)
        return within(value, number.low, number.low)
    return intern("equal", (a, b), None, 0, int(a.low <= b.high and b.low <= a.high))


def truth(a: Node) -> Node:
    """Return a node that is 1 where `a` is not 0, and otherwise 0."""
    return within(a, 1, LARGEST) if a.low >= 0 else negation(within(a, 0, 0))


def negation(a: Node) -> Node:
    if a.op == "within" and not a.risky:
        (value,), (low, high) = a.args, a.data
        if low == value.low:
            return within(value, high + 1, LARGEST)
        if high == value.high:
            return within(value, SMALLEST, low - 1)
    return within(a, 0, 0)


def at_least(a: Node, b: Node) -> Node:
    return negation(less(a, b))


def both(a: Node, b: Node) -> Node:
    a, b = truth(a), truth(b)
    if a is FALSE or b is TRUE or a is b:
        return a
    if a is TRUE:
        return b
    if a.op == b.op == "within" and a.args == b.args:
        return within(a.args[0], max(a.data[0], b.data[0]), min(a.data[1], b.data[1]))
    return intern("and", (a, b), None, a.low & b.low, a.high & b.high)


def either(a: Node, b: Node) -> Node:
    a, b = truth(a), truth(b)
    if a is TRUE or b is FALSE or a is b:
        return a
    if a is FALSE:
        return b
    return intern("or", (a, b), None, a.low | b.low, a.high | b.high)


def choose(test: Node, a: Node, b: Node) -> Node:
    """Return a node for `test ? a : b`."""
    test = truth(test)
    if is_constant(test):
        return a if test is TRUE else b
    if a is b and not test.risky:
        return a
    return intern("choose", (test, a, b), None, min(a.low, b.low), max(a.high, b.high))


def lookup(index: Node, table: bytes) -> Node:
    """Return a node for `table[index]`, clamped to its ends. The table has 32-bit numbers."""
    first, last = (min(max(end, 0), len(table) // 4 - 1) for end in (index.low, index.high))
    return intern("lookup", (index,), table, *_extremes(table, first, last))


@lru_cache(maxsize=64)
def _extremes(table: bytes, first: int, last: int) -> tuple[int, int]:
    reached = memoryview(table).cast("i")[first : last + 1].tolist()
    return min(reached), max(reached)


def total(place: int, fewest: int, most: int, weights: tuple[int, ...]) -> Node:
    """Return the total weight of the cards in a place that holds `fewest` to `most` of them."""
    if sum(map(abs, weights)) > _TOTAL_LIMIT:
        upper = total(place, fewest, most, tuple(weight >> 2 for weight in weights))
        lower = total(place, fewest, most, tuple(weight & 3 for weight in weights))
        return add(multiply(upper, constant_node(4)), lower)
    return intern("total", (), (place, weights), *bounds(weights, fewest, most))


def top_total(place: int, count: int, fewest: int, weights: tuple[int, ...]) -> Node:
    """Return the weight of the first `count` cards of a place that holds at least `fewest`."""
    return intern("top", (), (place, weights, count), *bounds(weights, min(fewest, count), count))


def upcard_code(count: int) -> Node:
    """Return the number, below `count`, that says which trump and level the upcards set."""
    return intern("upcards", (), None, 0, count - 1)


def bounds(weights: Sequence[int], fewest: int, most: int) -> tuple[int, int]:
    """Return the least and the most that a hand of `fewest` to `most` cards can weigh."""
    rising, falling = sorted(weights), sorted(weights, reverse=True)
    low = sum(rising[:fewest]) + sum(weight for weight in rising[fewest:most] if weight < 0)
    high = sum(falling[:fewest]) + sum(weight for weight in falling[fewest:most] if weight > 0)
    return low, high


def random_below(bound: Node, use: int) -> Node:
    """Return a random number from 0 to `bound - 1`. Each `use` is a draw of its own."""
    return intern("random", (bound,), use, 0, max(bound.high - 1, 0), bound.low < 1)


BUILDERS: Mapping[str, Callable[..., Node]] = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
    "remainder": remainder,
    "maximum": maximum,
    "less": less,
    "equal": equal,
    "and": both,
    "or": either,
    "choose": choose,
    "lookup": lookup,
    "random": random_below,
    "shift_right": shift_right,
    **{op: partial(bitwise, op) for op in BITWISE},
}


def rebuild(node: Node, args: Iterable[Node]) -> Node:
    """Return the node's operation applied to other operands."""
    if node.op == "within":
        return within(next(iter(args)), *node.data)
    return BUILDERS[node.op](*args, *([] if node.data is None else [node.data]))
