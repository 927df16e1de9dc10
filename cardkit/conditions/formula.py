"""A parsed expression: `Formula` for plugins, and `FormulaData` behind it for the engine."""

from collections.abc import Sequence
from functools import cached_property

from .doubts import warn_if_not_a_test
from .expand import Instruction, Scope, Value
from .nodes import Node
from .tokens import Span


class FormulaData:
    """An expression's postfix code, with the scope that gives it its meaning."""

    def __init__(self, scope: Scope, code: Sequence[Instruction], span: Span) -> None:
        self.scope, self.code, self.span = scope, code, span

    @cached_property
    def _value(self) -> Value:
        """The expression. It is built late, since a script may still change its functions."""
        return self.scope.expand(self.code)

    @property
    def node(self) -> Node:
        return self._value.node

    @cached_property
    def test(self) -> Node:
        """The node, with a warning if it is a doubtful condition. A lone 0 or 1 gets none."""
        if self.span.text not in ("0", "1"):
            warn_if_not_a_test(self.node, self.span, self.value_names, self.scope.is_script)
        return self.node

    @property
    def value_names(self) -> Sequence[str]:
        return self._value.names

    def clauses(self) -> dict[Node, str]:
        """Return each part that is joined by `and`, with its text as the user wrote it."""
        found: dict[Node, str] = {}
        seen: set[int] = set()
        stack = [self._value]
        while stack:
            value = stack.pop()
            if not value.clauses:
                found.setdefault(value.node, value.span.text)
            elif id(value.clauses) not in seen:
                seen.add(id(value.clauses))
                stack += reversed(value.clauses)
        return found


class Formula:
    """An expression that a `Parser` has read. Pass it wherever an expression's text may go."""

    def __init__(self, parsed: FormulaData) -> None:
        self._parsed = parsed

    def __str__(self) -> str:
        return self._parsed.span.text


def formula_data(formula: Formula) -> FormulaData:
    return formula._parsed  # noqa: SLF001
