"""What a deal must meet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.batch import Dealt
from ..model.deal import Deal
from .graph import all_of, rnd_uses, without_python
from .measures import Measures, spans_of
from .nodes import TRUE, Node, either
from .program import Compiled

if TYPE_CHECKING:
    from .formula import Parsed


class Condition:
    """Formulas that must all hold, and perhaps a Python function as well."""

    def __init__(
        self,
        formulas: Sequence[Parsed] = (),
        function: Callable[[Deal], object] | None = None,
        also: Node = TRUE,
    ) -> None:
        self.formulas, self.function = formulas, function
        self.node = all_of([*(formula.node for formula in formulas), also])
        self.rnd_uses = rnd_uses([self.node])
        self._whole = Measures([self.node], spans_of(formulas))
        # A deal on which the condition fails gets through, so that the full test reports it.
        self.screen = without_python(either(self._whole.fault, self.node))
        #: Whether passing the screen, which C can test alone, settles the matter.
        self.screen_decides = not (self.node.risky or self.calls_python)

    @property
    def calls_python(self) -> bool:
        return self.function is not None or bool(self._whole.compiled.inputs)

    @property
    def always(self) -> bool:
        return self.node is TRUE and self.function is None

    @cached_property
    def tests(self) -> list[Compiled]:
        return [] if self.screen is TRUE else [Compiled([self.screen])]

    def clauses(self) -> dict[Node, str]:
        """The parts joined by `and`, as far as C can test them, with the text of each."""
        return {
            without_python(node): text
            for it in self.formulas
            for node, text in it.clauses().items()
        }

    def matching(self, dealt: Dealt) -> list[int]:
        """The rows that match."""
        rows = list(range(len(dealt)))
        for test in self.tests:
            rows = _passing(rows, test.evaluate(dealt.take(rows))[0])
        if not self.screen_decides:
            rows = _passing(rows, self._whole.evaluate(dealt.take(rows))[0])
        if self.function is not None:
            rows = _passing(rows, map(self.function, dealt.take(rows).candidates()))
        return rows


def _passing(rows: list[int], passes: Iterable[object]) -> list[int]:
    return [row for row, passed in zip(rows, passes, strict=True) if passed]
