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
    """A whole number that depends on the deal. Combine with + - * < <= > >= & | ~."""

    _node: Node

    def __add__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.add, self, other)

    __radd__ = __add__

    def __sub__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.subtract, self, other)

    def __rsub__(self, other: int) -> "Expr":
        return _built(nodes.subtract, other, self)

    def __mul__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.multiply, self, other)

    __rmul__ = __mul__

    def __lt__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.less, self, other)

    def __gt__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.less, other, self)

    def __le__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.at_least, other, self)

    def __ge__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.at_least, self, other)

    def __and__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.both, self, other)

    def __or__(self, other: "Expr | int") -> "Expr":
        return _built(nodes.either, self, other)

    def __invert__(self) -> "Expr":
        return _built(nodes.negation, self)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth value yet; use & | ~ and .choose()")

    def equals(self, other: "Expr | int") -> "Expr":
        return _built(nodes.equal, self, other)

    def maximum(self, other: "Expr | int") -> "Expr":
        return _built(nodes.maximum, self, other)

    def choose(self, if_true: "Expr | int", if_false: "Expr | int") -> "Expr":
        return _built(nodes.choose, self, if_true, if_false)

    def lookup(self, table: Sequence[int]) -> "Expr":
        """`table[self]`. An index outside the table takes the nearest end."""
        if not len(table):
            raise ValueError("a table needs at least one entry")
        return Expr(nodes.lookup(self._node, array("i", table).tobytes()))

    @staticmethod
    def python(function: Callable[[Batch], Sequence[int]], low: int, high: int) -> "Expr":
        """A value that Python works out, only for deals that pass the rest of a condition."""
        if not SMALLEST <= low <= high <= LARGEST:
            raise ValueError("the bounds must be in order, and fit in 32 bits")
        return Expr(nodes.intern("python", (), (function, running_plugin.get()), low, high))


def node_of(value: Expr | int) -> Node:
    return value._node if isinstance(value, Expr) else nodes.lift(value)  # noqa: SLF001


def _built(build: Callable[..., Node], *operands: Expr | int) -> Expr:
    return Expr(build(*map(node_of, operands)))
