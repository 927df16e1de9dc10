"""Compiles expressions to the C library's register code, and runs it on batches."""

from array import array
from collections.abc import Sequence

from ..core.library import constant
from ..core.program import Program, Term, weigh_top
from ..model.batch import Batch, BatchData
from ..plugging.blame import blaming
from .graph import operands_first
from .nodes import SUPPLIED, Node


class Compiled:
    def __init__(self, outputs: Sequence[Node]) -> None:
        order = operands_first(outputs)
        #: Values that must be worked out from the records first.
        self.inputs = [node for node in order if node.op in SUPPLIED]
        self.calls_python = any(node.op == "python" for node in self.inputs)
        self._terms: list[Term] = []
        self._tables = bytearray()
        self._table_starts: dict[bytes, int] = {}

        last_use = {arg: step for step, node in enumerate(order) for arg in node.args}
        last_use |= dict.fromkeys(outputs, len(order))
        register: dict[Node, int] = {}
        spare: list[int] = []
        used, code = 0, []
        for step, node in enumerate(order):
            if not spare:
                spare, used = [used], used + 1
            register[node] = spare.pop()
            operands = [register[arg] for arg in node.args] + [0, 0, 0]
            op = constant("input" if node.op in SUPPLIED else node.op)
            code.append((op, register[node], *operands[:3], *self._immediates(node)))
            spare += sorted({register[arg] for arg in node.args if last_use[arg] == step})
        results = [register[node] for node in outputs]
        self.program = Program(code, self._terms, bytes(self._tables), results, used)
        #: The rough time to run it, in nanoseconds for each deal.
        self.cost = len(code) + len(self._terms) + 500 * sum(node.op == "random" for node in order)

    def _immediates(self, node: Node) -> tuple[int, int]:
        """Return the two constants of a node's instruction, and store any table that it needs."""
        match node.op:
            case "constant":
                return node.low, 0
            case "within":
                return node.data[0], node.data[1]
            case "random" | "shift_right":
                return node.data, 0
            case "python" | "top" | "upcards":
                return self.inputs.index(node), 0
            case "lookup":
                if node.data not in self._table_starts:
                    self._table_starts[node.data] = len(self._tables) // 4
                    self._tables += node.data
                return self._table_starts[node.data], len(node.data) // 4
            case "total":
                start = len(self._terms)
                self._terms += _terms(*node.data)
                return start, len(self._terms) - start
        return 0, 0

    def evaluate(self, batch: BatchData) -> list["array[int]"]:
        """Return a row for each output, with its value in each deal of the batch."""
        inputs = array("i")
        for node in self.inputs if len(batch) else ():
            inputs += _input_values(node, batch)
        return self.program.evaluate(batch, inputs)


def _input_values(node: Node, batch: BatchData) -> "array[int]":
    if node.op == "top":
        place, weights, count = node.data
        return weigh_top(batch.records, place, count, weights)
    if node.op == "upcards":
        return array("i", batch.records.upcard_codes())
    function, plugin = node.data
    with blaming(plugin, "one of its functions"):
        values = array("i", list(function(Batch(batch.with_facts(())))))
        if len(values) != len(batch) or min(values) < node.low or max(values) > node.high:
            raise ValueError(f"it must give each deal a number from {node.low} to {node.high}")
    return values


def _terms(place: int, weights: Sequence[int]) -> list[Term]:
    """Cover the cards that have a weight with runs of four that stay inside a 16-bit plane."""
    planes, terms, card = (len(weights) + 15) // 16, [], 0
    while card < len(weights):
        if not weights[card]:
            card += 1
            continue
        plane, shift = divmod(card, 16)
        run = weights[card : card + min(4, 16 - shift)]
        sums = [0]
        for weight in (*run, 0, 0, 0)[:4]:
            sums += [total + weight for total in sums]
        low, high = bytes(total & 255 for total in sums), bytes(total >> 8 & 255 for total in sums)
        terms.append((place * planes + plane, shift, sums, low, high))
        card += len(run)
    return terms
