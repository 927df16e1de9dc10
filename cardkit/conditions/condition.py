"""Compiled conditions and measures, with their errors."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.batch import Batch
from ..model.deal import Deal
from ..support.errors import InputError, quote
from .expr import FALSE, TRUE, Expr
from .graph import all_of, fault_of, without_python
from .program import Compiled

if TYPE_CHECKING:
    from .expand import Formula

_FAULTS = {
    "divide": "division by zero",
    "remainder": "division by zero",
    "random": "rnd() needs a number above 0",
}
_OVERFLOW = "overflow: numbers must stay within ±2,147,483,647"


class Measures:
    """Expressions to work out for each deal. A division by zero or an overflow is an error."""

    def __init__(self, exprs: Sequence[Expr], formulas: Sequence[Formula]) -> None:
        self.exprs, self._formulas = exprs, formulas
        self._sites: list[Expr] = []
        self.fault = FALSE
        for expr in exprs:
            self.fault = self.fault.choose(self.fault, fault_of(expr, self._sites))
        self.compiled = Compiled([*exprs, *([] if self.fault is FALSE else [self.fault])])

    def evaluate(self, batch: Batch) -> list[array[int]]:
        return self.checked(self.compiled.evaluate(batch), batch.numbers)

    def checked(self, rows: list[array[int]], numbers: Sequence[int]) -> list[array[int]]:
        if self.fault is not FALSE and any(faults := rows.pop()):
            row = next(row for row, site in enumerate(faults) if site)
            raise self._error(self._sites[faults[row] - 1], numbers[row])
        return rows

    def _error(self, site: Expr, number: int) -> InputError:
        fault = _FAULTS.get(site._op, _OVERFLOW)
        if site._op == "divide" and not site._args[1]._low <= 0 <= site._args[1]._high:
            fault = _OVERFLOW
        spans = (it._scope.sites[site] for it in self._formulas if site in it._scope.sites)
        message, span = f"{fault}, in deal {number}", next(spans, None)
        return span.error(message) if span else InputError(message)


class Condition:
    """Formulas that must all hold, and perhaps a Python function as well."""

    def __init__(
        self,
        formulas: Sequence[Formula] = (),
        function: Callable[[Deal], object] | None = None,
        also: Expr = TRUE,
    ) -> None:
        self.formulas, self.function = formulas, function
        self.expr = all_of([*(formula._expr for formula in formulas), also])
        self._whole = Measures([self.expr], formulas)
        # A deal on which the condition fails gets through, so that the full test reports it.
        self.screen = without_python(self._whole.fault | self.expr)
        #: Whether passing the screen, which C can test alone, settles the matter.
        self.screen_decides = function is None and not (self.expr._risky or self.calls_python)

    @property
    def calls_python(self) -> bool:
        return self.function is not None or bool(self._whole.compiled.inputs)

    @property
    def always(self) -> bool:
        return self.expr is TRUE and self.function is None

    @cached_property
    def tests(self) -> list[Compiled]:
        return [] if self.screen is TRUE else [Compiled([self.screen])]

    def matching(self, batch: Batch) -> list[int]:
        """The rows of the batch that match."""
        rows = list(range(len(batch)))
        for test in self.tests:
            rows = _passing(rows, test.evaluate(batch._take(rows))[0])
        if not self.screen_decides:
            rows = _passing(rows, self._whole.evaluate(batch._take(rows))[0])
        if self.function is not None:
            rows = _passing(rows, [self.function(deal) for deal in batch._take(rows)])
        return rows

    def weakest_clause(self, sample: Batch) -> str:
        """Which clause a sample of deals meets least often, as the end of a sentence."""
        clauses = {expr: text for it in self.formulas for expr, text in it._clauses().items()}
        if not clauses:
            return ""
        rows = Compiled([without_python(expr) for expr in clauses]).evaluate(sample)
        matches, text = min(
            zip(map(sum, rows), clauses.values(), strict=True), key=lambda it: it[0]
        )
        if matches == len(sample):
            return ""
        return f"; the clause that matched least is {quote(text)} ({matches:,} of {len(sample):,})"


def _passing(rows: list[int], passes: Sequence[object]) -> list[int]:
    return [row for row, passed in zip(rows, passes, strict=True) if passed]
