"""Expressions to work out for each deal. A division by zero or an overflow is an error."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ..model.batch import BatchData
from ..support.errors import InputError
from ..support.translation import translate
from .graph import fault_of, renumber_rnd, rnd_uses
from .nodes import FALSE, Node, choose
from .program import Compiled

if TYPE_CHECKING:
    from .formula import FormulaData
    from .tokens import Span

_FAULTS = {
    "divide": "division by zero",
    "remainder": "division by zero",
    "random": "rnd() needs a number above 0",
}
_OVERFLOW = "overflow: numbers must stay within ±2,147,483,647"


class Measures:
    def __init__(self, nodes: Sequence[Node], spans: Mapping[Node, Span]) -> None:
        """Compile the nodes. `spans` says where the operations that may fail were written."""
        self.nodes, self._spans = nodes, spans
        self._sites: list[Node] = []
        self.fault = FALSE
        for node in nodes:
            self.fault = choose(self.fault, self.fault, fault_of(node, self._sites))
        self.compiled = Compiled(nodes if self.fault is FALSE else [*nodes, self.fault])

    def evaluate(self, batch: BatchData) -> list[array[int]]:
        """Return a row for each expression, with its value in each deal of the batch."""
        return self.checked(self.compiled.evaluate(batch), batch.numbers)

    def checked(self, rows: list[array[int]], numbers: Sequence[int]) -> list[array[int]]:
        """Remove any row of faults from `rows` and return the rest, or raise the first fault.

        `numbers` are the deals' numbers, for the message.
        """
        if self.fault is not FALSE and any(faults := rows.pop()):
            row = next(row for row, site in enumerate(faults) if site)
            raise self._error(self._sites[faults[row] - 1], numbers[row])
        return rows

    def _error(self, site: Node, number: int) -> InputError:
        fault = _FAULTS.get(site.op, _OVERFLOW)
        if site.op == "divide" and not site.args[1].low <= 0 <= site.args[1].high:
            fault = _OVERFLOW
        message, span = translate("{}, in deal {}", translate(fault), number), self._spans.get(site)
        return span.error(message) if span else InputError(message)


NO_MEASURES = Measures([], {})


def spans_of(formulas: Iterable[FormulaData]) -> dict[Node, Span]:
    """Return where each operation that may fail was written."""
    scopes = dict.fromkeys(formula.scope for formula in formulas)
    return {site: span for scope in reversed(scopes) for site, span in scope.sites.items()}


def measures_of(formulas: Sequence[FormulaData], used: frozenset[int]) -> Measures:
    """Compile formulas so that no rnd() repeats another's draw, or one that is `used` already.

    Each scope numbers its uses from 0, so formulas that were parsed apart can clash.
    """
    nodes = [formula.node for formula in formulas]
    spans = spans_of(formulas)
    for at, node in enumerate(nodes):
        if (own := rnd_uses([node])) & used:
            moved = renumber_rnd(node, max(used) + 1 - min(own))
            spans |= {moved[site]: span for site, span in spans.items() if site in moved}
            nodes[at] = moved[node]
        used |= rnd_uses([nodes[at]])
    return Measures(nodes, spans)
