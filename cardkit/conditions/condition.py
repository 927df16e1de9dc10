"""The condition that a deal must meet, and the test of a batch against it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import compress
from typing import TYPE_CHECKING

from ..model.batch import BatchData
from ..model.deal import Deal
from .graph import rnd_uses, screen_of
from .measures import Measures, spans_of
from .nodes import FALSE, TRUE, Node, both, either
from .program import Compiled

if TYPE_CHECKING:
    from .formula import FormulaData


class Condition:
    """Formulas that must all hold, and perhaps a Python function as well."""

    def __init__(
        self,
        formulas: Sequence[FormulaData] = (),
        function: Callable[[Deal], object] | None = None,
        also: Node = TRUE,
        join: Callable[[Node, Node], Node] = both,
    ) -> None:
        """Combine the formulas and the node `also` with `join`, which is `both` or `either`."""
        self.formulas, self.function = formulas, function
        self.node = reduce(
            join, [*(formula.test for formula in formulas), also], TRUE if join is both else FALSE
        )
        self.rnd_uses = rnd_uses([self.node])
        self._whole = Measures([self.node], spans_of(formulas))
        # A deal on which the condition fails gets through, so that the full test reports it.
        self.screen = screen_of(either(self._whole.fault, self.node))
        #: Whether every deal that passes the screen, which C can test alone, is a match.
        self.screen_decides = not (self.node.risky or function or self._whole.compiled.inputs)

    @classmethod
    def any_of(cls, formulas: Sequence[FormulaData]) -> Condition:
        return cls(formulas, None, FALSE, either)

    @property
    def calls_python(self) -> bool:
        return self.function is not None or self._whole.compiled.calls_python

    @property
    def always(self) -> bool:
        """Return whether the condition is trivially true, so that no deal needs testing."""
        return self.node is TRUE and self.function is None

    @cached_property
    def tests(self) -> list[Compiled]:
        """The compiled screen, or nothing if every deal passes it."""
        return [] if self.screen is TRUE else [Compiled([self.screen])]

    def clauses(self) -> dict[Node, str]:
        """Return the screen of each part that is joined by `and`, with that part's text."""
        return {
            screen_of(node): text
            for formula in self.formulas
            for node, text in formula.clauses().items()
        }

    def matching(self, batch: BatchData) -> list[int]:
        """Return the indices of the batch's deals that meet the condition."""
        rows = list(range(len(batch)))
        for test in self.tests:
            rows = _keep(rows, test.evaluate(batch.take(rows))[0])
        if not self.screen_decides:
            rows = _keep(rows, self._whole.evaluate(batch.take(rows))[0])
        if self.function is not None:
            rows = _keep(rows, map(self.function, batch.take(rows).candidates()))
        return rows


def _keep(rows: list[int], passes: Iterable[object]) -> list[int]:
    return list(compress(rows, passes))
