"""Compiles expressions to the C library's register code, and runs it on batches."""

from array import array
from collections.abc import Sequence

from ..core import native
from ..model.batch import Batch
from ..plugging.registry import blaming
from .expr import Expr
from .graph import in_order


class Compiled:
    def __init__(self, outputs: Sequence[Expr]) -> None:
        order = in_order(outputs)
        #: Values that Python must supply.
        self.inputs = [expr for expr in order if expr._op == "python"]
        self._terms: list[tuple[int, int, bytes, bytes]] = []
        self._tables = bytearray()
        self._table_starts: dict[bytes, int] = {}

        last_use = {arg: step for step, expr in enumerate(order) for arg in expr._args}
        last_use |= dict.fromkeys(outputs, len(order))
        register: dict[Expr, int] = {}
        spare: list[int] = []
        used, code = 0, []
        for step, expr in enumerate(order):
            if not spare:
                spare, used = [used], used + 1
            register[expr] = spare.pop()
            operands = [register[arg] for arg in expr._args] + [0, 0, 0]
            op = native.constant("input" if expr._op == "python" else expr._op)
            code.append((op, register[expr], *operands[:3], *self._immediates(expr)))
            spare += sorted({register[arg] for arg in expr._args if last_use[arg] == step})
        results = [register[expr] for expr in outputs]
        self.program = native.Program(code, self._terms, bytes(self._tables), results, used)
        #: Roughly, in nanoseconds for each deal.
        self.cost = len(code) + len(self._terms) + 500 * sum(it._op == "random" for it in order)

    def _immediates(self, expr: Expr) -> tuple[int, int]:
        match expr._op:
            case "constant":
                return expr._low, 0
            case "within":
                return expr._data[0], expr._data[1]
            case "random":
                return expr._data, 0
            case "python":
                return self.inputs.index(expr), 0
            case "lookup":
                if expr._data not in self._table_starts:
                    self._table_starts[expr._data] = len(self._tables) // 4
                    self._tables += expr._data
                return self._table_starts[expr._data], len(expr._data) // 4
            case "total":
                start = len(self._terms)
                self._terms += _terms(*expr._data)
                return start, len(self._terms) - start
        return 0, 0

    def evaluate(self, batch: Batch) -> list["array[int]"]:
        inputs = array("i")
        for expr in self.inputs if len(batch) else ():
            inputs += _supplied(expr, batch)
        shape = len(batch.table.deck), len(batch.table.places)
        return self.program.evaluate(
            shape, batch._key, batch.numbers, batch._attempts, batch._records, inputs
        )


def _supplied(expr: Expr, batch: Batch) -> "array[int]":
    function, plugin = expr._data
    with blaming(plugin, "one of its functions"):
        values = array("i", list(function(batch._with_facts(()))))
        if len(values) != len(batch) or min(values) < expr._low or max(values) > expr._high:
            raise ValueError(f"it must give each deal a number from {expr._low} to {expr._high}")
    return values


def _terms(pile: int, weights: Sequence[int]) -> list[tuple[int, int, bytes, bytes]]:
    """Cover the cards that have a weight with runs of four that stay inside a 16-bit plane."""
    planes, terms, card = (len(weights) + 15) // 16, [], 0
    while card < len(weights):
        if not weights[card]:
            card += 1
            continue
        plane, shift = divmod(card, 16)
        run = weights[card : card + min(4, 16 - shift)]
        sums = [sum(w for bit, w in enumerate(run) if held >> bit & 1) for held in range(16)]
        low, high = bytes(it & 255 for it in sums), bytes(it >> 8 & 255 for it in sums)
        terms.append((pile * planes + plane, shift, low, high))
        card += len(run)
    return terms
