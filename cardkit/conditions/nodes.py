"""Expressions as a graph of shared nodes, each knowing the bounds of its value.

Equal expressions are one object, and every constructor simplifies. Together these keep reused
definitions small, and let the counting code compare what remains of a condition by identity.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from ..model.batch import Batch
from ..plugging.registry import running_plugin

SMALLEST, LARGEST = -(2**31), 2**31 - 1
_REGROUPABLE = 2**28


class Expr:
    """A whole number that depends on the deal. Combine with + - * < <= > >= & | ~."""

    __slots__ = ("__weakref__", "_args", "_data", "_high", "_low", "_op", "_risky")
    _op: str
    _args: tuple["Expr", ...]
    _data: Any
    _low: int
    _high: int
    #: Whether evaluating it could overflow or divide by zero.
    _risky: bool

    def __add__(self, other: "Expr | int") -> "Expr":
        return add(self, lift(other))

    __radd__ = __add__

    def __sub__(self, other: "Expr | int") -> "Expr":
        return subtract(self, lift(other))

    def __rsub__(self, other: int) -> "Expr":
        return subtract(lift(other), self)

    def __mul__(self, other: "Expr | int") -> "Expr":
        return multiply(self, lift(other))

    __rmul__ = __mul__

    def __lt__(self, other: "Expr | int") -> "Expr":
        return less(self, lift(other))

    def __gt__(self, other: "Expr | int") -> "Expr":
        return less(lift(other), self)

    def __le__(self, other: "Expr | int") -> "Expr":
        return ~(self > other)

    def __ge__(self, other: "Expr | int") -> "Expr":
        return ~(self < other)

    def __and__(self, other: "Expr | int") -> "Expr":
        return both(self, lift(other))

    def __or__(self, other: "Expr | int") -> "Expr":
        return either(self, lift(other))

    def __invert__(self) -> "Expr":
        if self._op == "within" and not self._risky:
            (value,), (low, high) = self._args, self._data
            if low == value._low:
                return within(value, high + 1, LARGEST)
            if high == value._high:
                return within(value, SMALLEST, low - 1)
        return within(self, 0, 0)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth value yet; use & | ~ and .choose()")

    def equals(self, other: "Expr | int") -> "Expr":
        return equal(self, lift(other))

    def maximum(self, other: "Expr | int") -> "Expr":
        return maximum(self, lift(other))

    def choose(self, if_true: "Expr | int", if_false: "Expr | int") -> "Expr":
        return choose(self, lift(if_true), lift(if_false))

    def lookup(self, table: Sequence[int]) -> "Expr":
        """`table[self]`. An index outside the table takes the nearest end."""
        if not len(table):
            raise ValueError("a table needs at least one entry")
        return lookup(self, array("i", table).tobytes())

    @staticmethod
    def python(function: Callable[[Batch], Sequence[int]], low: int, high: int) -> "Expr":
        """A value that Python works out, only for deals that pass the rest of a condition."""
        if not SMALLEST <= low <= high <= LARGEST:
            raise ValueError("the bounds must be in order, and fit in 32 bits")
        return node("python", (), (function, running_plugin.get()), low, high)


_interned: "WeakValueDictionary[Hashable, Expr]" = WeakValueDictionary()


def node(
    op: str, args: tuple[Expr, ...], data: Hashable, low: int, high: int, risky: bool = False
) -> Expr:
    if low < SMALLEST or high > LARGEST:
        low, high, risky = SMALLEST, LARGEST, True
    for arg in args:
        risky = risky or arg._risky
    if low == high and not risky:
        op, args, data = "constant", (), None
    key = (op, args, data, low, high)
    if (expr := _interned.get(key)) is None:
        expr = Expr()
        expr._op, expr._args, expr._data, expr._low, expr._high = key
        expr._risky = risky
        expr = _interned.setdefault(key, expr)
    return expr


def lift(value: Expr | int) -> Expr:
    if isinstance(value, Expr):
        return value
    if not isinstance(value, int) or not SMALLEST <= value <= LARGEST:
        raise ValueError(f"{value!r} is not a whole number that fits in 32 bits")
    return node("constant", (), None, int(value), int(value))


FALSE, TRUE = lift(0), lift(1)


def opaque(expr: Expr) -> Expr:
    """The same value, with only its bounds left to see."""
    return node("opaque", (), expr, expr._low, expr._high)


def is_constant(expr: Expr) -> bool:
    return expr._op == "constant"


def _float_constant(op: str, a: Expr, b: Expr) -> Expr | None:
    """Keep a sum's or a maximum's constant outermost, where it meets the next one."""
    if any(it._risky or max(-it._low, it._high) > _REGROUPABLE for it in (a, b)):
        return None
    combine = BUILDERS[op]
    if is_constant(a) and not is_constant(b):
        return combine(b, a)
    for outer, other in ((a, b), (b, a)):
        if outer._op == op and is_constant(outer._args[1]):
            inner, number = outer._args
            if max(-inner._low, inner._high) > _REGROUPABLE:
                return None
            if is_constant(other):
                return combine(inner, combine(number, other))
            return combine(combine(inner, other), number)
    return None


def add(a: Expr, b: Expr) -> Expr:
    if a is FALSE or b is FALSE:
        return b if a is FALSE else a
    if (regrouped := _float_constant("add", a, b)) is not None:
        return regrouped
    return node("add", (a, b), None, a._low + b._low, a._high + b._high)


def subtract(a: Expr, b: Expr) -> Expr:
    if is_constant(b) and b._low != SMALLEST:
        return add(a, lift(-b._low))
    return node("subtract", (a, b), None, a._low - b._high, a._high - b._low)


def multiply(a: Expr, b: Expr) -> Expr:
    if a is TRUE or b is TRUE:
        return b if a is TRUE else a
    corners = [x * y for x in (a._low, a._high) for y in (b._low, b._high)]
    return node("multiply", (a, b), None, min(corners), max(corners))


def _quotient(x: int, y: int) -> int:
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def divide(a: Expr, b: Expr) -> Expr:
    by_zero = b._low <= 0 <= b._high
    divisors = [y for y in (b._low, b._high, -1, 1) if y and b._low <= y <= b._high]
    corners = [_quotient(x, y) for x in (a._low, a._high) for y in divisors] + [0] * by_zero
    return node("divide", (a, b), None, min(corners), max(corners), by_zero)


def remainder(a: Expr, b: Expr) -> Expr:
    if is_constant(a) and is_constant(b) and b._low:
        return lift(a._low - _quotient(a._low, b._low) * b._low)
    most = max(-b._low, b._high, 1) - 1
    low, high = max(min(a._low, 0), -most), min(max(a._high, 0), most)
    return node("remainder", (a, b), None, low, high, b._low <= 0 <= b._high)


def maximum(a: Expr, b: Expr) -> Expr:
    if not (a._risky or b._risky) and (a._low >= b._high or b._low >= a._high):
        return a if a._low >= b._high else b
    if (regrouped := _float_constant("maximum", a, b)) is not None:
        return regrouped
    return node("maximum", (a, b), None, max(a._low, b._low), max(a._high, b._high))


def within(a: Expr, low: int, high: int) -> Expr:
    if a._op == "add" and is_constant(a._args[1]) and not a._risky:
        a, offset = a._args[0], a._args[1]._low
        low, high = low - offset, high - offset
    low, high = max(low, a._low), min(high, a._high)
    if low > high:
        return node("and", (node("within", (a,), (0, 0), 0, 1), FALSE), None, 0, 0)
    if (a._low, a._high, low, high) == (0, 1, 1, 1):
        return a
    return node("within", (a,), (low, high), int((low, high) == (a._low, a._high)), 1)


def less(a: Expr, b: Expr) -> Expr:
    if is_constant(b):
        return within(a, SMALLEST, b._low - 1)
    if is_constant(a):
        return within(b, a._low + 1, LARGEST)
    return node("less", (a, b), None, int(a._high < b._low), int(a._low < b._high))


def equal(a: Expr, b: Expr) -> Expr:
    if is_constant(a) or is_constant(b):
        value, number = (b, a) if is_constant(a) else (a, b)
        return within(value, number._low, number._low)
    return node("equal", (a, b), None, 0, int(a._low <= b._high and b._low <= a._high))


def truth(a: Expr) -> Expr:
    """0 or 1."""
    return within(a, 1, LARGEST) if a._low >= 0 else ~within(a, 0, 0)


def both(a: Expr, b: Expr) -> Expr:
    a, b = truth(a), truth(b)
    if a is FALSE or b is TRUE or a is b:
        return a
    if a is TRUE:
        return b
    if a._op == b._op == "within" and a._args == b._args:
        return within(a._args[0], max(a._data[0], b._data[0]), min(a._data[1], b._data[1]))
    return node("and", (a, b), None, a._low & b._low, a._high & b._high)


def either(a: Expr, b: Expr) -> Expr:
    a, b = truth(a), truth(b)
    if a is TRUE or b is FALSE or a is b:
        return a
    if a is FALSE:
        return b
    return node("or", (a, b), None, a._low | b._low, a._high | b._high)


def choose(test: Expr, a: Expr, b: Expr) -> Expr:
    test = truth(test)
    if is_constant(test):
        return a if test is TRUE else b
    if a is b and not test._risky:
        return a
    return node("choose", (test, a, b), None, min(a._low, b._low), max(a._high, b._high))


def lookup(index: Expr, table: bytes) -> Expr:
    values = memoryview(table).cast("i")
    first, last = (min(max(end, 0), len(values) - 1) for end in (index._low, index._high))
    reached = values[first : last + 1].tolist()
    return node("lookup", (index,), table, min(reached), max(reached))


def random_below(bound: Expr, use: int) -> Expr:
    """Each `use` draws anew."""
    return node("random", (bound,), use, 0, max(bound._high - 1, 0), bound._low < 1)


BUILDERS: Mapping[str, Callable[..., Expr]] = {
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
}


def rebuild(expr: Expr, args: Iterable[Expr]) -> Expr:
    """The same operation on other operands."""
    if expr._op == "within":
        return within(next(iter(args)), *expr._data)
    return BUILDERS[expr._op](*args, *([] if expr._data is None else [expr._data]))
