"""Expressions as plugins see them."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..model.batch import Batch
from ..plugging.blame import running_plugin
from . import nodes
from .nodes import LARGEST, SMALLEST, Node


@dataclass(frozen=True, repr=False)
class Expr:
    """A whole number that depends on the deal, from which a plugin builds its functions.

    The operators `+ - * // % << >> ^` and `< <= > >=` work as they do on an `int`, while `&`, `|`
    and `~` mean and, or and not. Each gives a new `Expr`, in which true is 1 and false is 0. Use
    `equals` in place of `==`, and `choose` in place of `if`.
    """

    _node: Node

    def __add__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.add, self, other)

    __radd__ = __add__

    def __sub__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.subtract, self, other)

    def __rsub__(self, other: int) -> "Expr":
        return _apply(nodes.subtract, other, self)

    def __mul__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.multiply, self, other)

    __rmul__ = __mul__

    def __floordiv__(self, other: "Expr | int") -> "Expr":
        return _apply(_floor_quotient, self, other)

    def __rfloordiv__(self, other: int) -> "Expr":
        return _apply(_floor_quotient, other, self)

    def __mod__(self, other: "Expr | int") -> "Expr":
        return _apply(_floor_remainder, self, other)

    def __rmod__(self, other: int) -> "Expr":
        return _apply(_floor_remainder, other, self)

    def __neg__(self) -> "Expr":
        return 0 - self

    def __lshift__(self, bits: "Expr | int") -> "Expr":
        return self * _power_of_two(bits)

    def __rlshift__(self, other: int) -> "Expr":
        return other * _power_of_two(self)

    def __rshift__(self, bits: "Expr | int") -> "Expr":
        if isinstance(bits, int) and bits >= 0:
            return Expr(nodes.shift_right(self._node, min(bits, 31)))
        return self // _power_of_two(bits)

    def __rrshift__(self, other: int) -> "Expr":
        return other // _power_of_two(self)

    def __xor__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.BUILDERS["bit_xor"], self, other)

    __rxor__ = __xor__

    def bit_and(self, other: "Expr | int") -> "Expr":
        """Return an expression for the bitwise and of the two values."""
        return _apply(nodes.BUILDERS["bit_and"], self, other)

    def bit_or(self, other: "Expr | int") -> "Expr":
        """Return an expression for the bitwise or of the two values."""
        return _apply(nodes.BUILDERS["bit_or"], self, other)

    def __lt__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.less, self, other)

    def __gt__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.less, other, self)

    def __le__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.at_least, other, self)

    def __ge__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.at_least, self, other)

    def __and__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.both, self, other)

    def __or__(self, other: "Expr | int") -> "Expr":
        return _apply(nodes.either, self, other)

    def __invert__(self) -> "Expr":
        return _apply(nodes.negation, self)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth value yet; use & | ~ and .choose()")

    def equals(self, other: "Expr | int") -> "Expr":
        """Return an expression that is 1 where the two values are equal, and otherwise 0."""
        return _apply(nodes.equal, self, other)

    def maximum(self, other: "Expr | int") -> "Expr":
        """Return an expression for the larger of the two values."""
        return _apply(nodes.maximum, self, other)

    def choose(self, if_true: "Expr | int", if_false: "Expr | int") -> "Expr":
        """Return an expression that is `if_true` where this is not 0, and otherwise `if_false`."""
        return _apply(nodes.choose, self, if_true, if_false)

    def lookup(self, table: Sequence[int]) -> "Expr":
        """Return an expression for `table[self]`. An index outside it takes the nearest end."""
        if not len(table):
            raise ValueError("a table needs at least one entry")
        return Expr(nodes.lookup(self._node, array("i", table).tobytes()))

    @staticmethod
    def python(function: Callable[[Batch], Sequence[int]], low: int, high: int) -> "Expr":
        """Return an expression whose value a Python function works out.

        `function` takes a `Batch`, and returns a whole number from `low` to `high` for each deal.
        In a condition, it is called only for the deals that pass the rest of the condition.
        """
        if not SMALLEST <= low <= high <= LARGEST:
            raise ValueError("the bounds must be in order, and fit in 32 bits")
        return Expr(nodes.intern("python", (), (function, running_plugin.get()), low, high))


def node_of(value: Expr | int) -> Node:
    return value._node if isinstance(value, Expr) else nodes.constant_node(value)  # noqa: SLF001


def _apply(build: Callable[..., Node], *operands: Expr | int) -> Expr:
    return Expr(build(*map(node_of, operands)))


def _power_of_two(bits: Expr | int) -> Expr:
    node = node_of(bits)
    if node.low < 0 or node.high > 30:
        raise ValueError("a shift must be by 0 to 30 bits")
    return Expr(node).lookup([1 << exponent for exponent in range(31)])


def _is_rounded_up(a: Node, b: Node) -> Node:
    """Return a test of whether C's `a / b`, rounded toward zero, is above Python's `a // b`."""
    if min(a.low, b.low) >= 0:
        return nodes.FALSE
    signs_differ = nodes.less(nodes.bitwise("bit_xor", a, b), nodes.FALSE)
    return nodes.both(signs_differ, nodes.remainder(a, b))


def _floor_quotient(a: Node, b: Node) -> Node:
    return nodes.subtract(nodes.divide(a, b), _is_rounded_up(a, b))


def _floor_remainder(a: Node, b: Node) -> Node:
    left = nodes.add(nodes.remainder(a, b), nodes.choose(_is_rounded_up(a, b), b, nodes.FALSE))
    # The maximum changes no value, but makes the bounds show that none is negative.
    return nodes.maximum(left, nodes.FALSE) if b.low > 0 else left
