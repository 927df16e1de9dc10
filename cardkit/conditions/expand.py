"""Runs postfix code to build expressions, expanding each use of a definition only once."""

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from ..model.cards import Card
from ..model.table import Table
from ..plugging.registry import Entry, blaming
from ..support.errors import InputError, PluginError, quote
from .expr import Expr, divide, lift, random_below, remainder
from .functions import CORE, Function, Hand
from .tokens import Span

#: Steps beyond the text's own length. Only parameters and rnd() can make a text grow.
MAX_GROWTH = 200_000
_OPERATORS: Mapping[str, tuple[int, Callable[..., Expr]]] = {
    "not": (1, operator.invert),
    "negate": (1, lambda value: 0 - value),
    "*": (2, operator.mul),
    "/": (2, divide),
    "%": (2, remainder),
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "<": (2, operator.lt),
    "<=": (2, operator.le),
    ">": (2, operator.gt),
    ">=": (2, operator.ge),
    "==": (2, Expr.equals),
    "!=": (2, lambda a, b: ~a.equals(b)),
    "and": (2, operator.and_),
    "or": (2, operator.or_),
    "in": (3, lambda value, low, high: (value >= low) & (value <= high)),
    "?": (3, Expr.choose),
}
Words = tuple[tuple[str, Span], ...]


class Instruction(NamedTuple):
    kind: str
    payload: Any
    span: Span
    position: int


@dataclass(frozen=True, eq=False)
class Definition:
    parameters: tuple[str, ...]
    code: Sequence[Instruction]


@dataclass(eq=False)
class _Value:
    expr: Expr
    span: Span
    #: The two sides, if this is an `and`.
    clauses: "tuple[_Value, ...]" = ()


class Scope:
    """The functions and definitions that a text can use."""

    def __init__(
        self, table: Table, sizes: Sequence[tuple[int, int]], added: Mapping[str, Entry]
    ) -> None:
        self.table, self._sizes = table, sizes
        self._random_uses = count()
        self._draws = 0
        self.functions = CORE | {"rnd": Function(("number",), self._random)}
        self._owners = {name: entry.plugin for name, entry in added.items()}
        for name, entry in added.items():
            if not isinstance(entry.value, Function):
                raise PluginError(f"plugin {entry.plugin!r}: {name} is not a cardkit.Function")
            self.functions[name] = entry.value
        self.definitions: dict[str, Definition] = {}
        #: The first place at which each risky operation was written.
        self.sites: dict[Expr, Span] = {}
        self._known: dict[Hashable, _Value] = {}

    def _random(self, bound: Expr) -> Expr:
        self._draws += 1
        return random_below(bound, next(self._random_uses))

    def expand(self, code: Sequence[Instruction]) -> _Value:
        budget = MAX_GROWTH + len(code) + sum(len(it.code) for it in self.definitions.values())
        stack: list[Any] = []
        frames: list[tuple[Iterator[Instruction], Sequence[Any], Any]] = [(iter(code), (), None)]
        while frames:
            instructions, arguments, caller = frames[-1]
            if (step := next(instructions, None)) is None:
                frames.pop()
                if caller:
                    key, span, draws = caller
                    if draws == self._draws:  # a definition with rnd() draws anew at each use
                        self._known[key] = stack[-1]
                    stack.append(_named(stack.pop(), span))
                continue
            if (budget := budget - 1 - _size(step, arguments)) < 0:
                raise code[-1].span.error("this grows too large once its definitions are expanded")
            if step.kind != "use":
                stack.append(self._run(step, stack, arguments))
                continue
            given = _pop(stack, len(step.payload.parameters))
            key = (step.payload, *map(_identity, given))
            if key in self._known:
                stack.append(_named(self._known[key], step.span))
            else:
                frames.append((iter(step.payload.code), given, (key, step.span, self._draws)))
        result: _Value = stack.pop()
        return result

    def _run(self, step: Instruction, stack: list[Any], arguments: Sequence[Any]) -> Any:
        if step.kind == "number":
            return _Value(lift(step.payload), step.span)
        if step.kind == "parameter":
            return arguments[step.payload]
        if step.kind == "words":
            return tuple(
                word
                for item in step.payload
                for word in (arguments[item[0]] if isinstance(item[0], int) else [item])
            )
        if step.kind == "call":
            expr, given = self._call(step, _pop(stack, step.payload[1])), []
        else:
            arity, build = _OPERATORS[step.payload]
            given = _pop(stack, arity)
            if step.payload == "in" and given[1].expr._low > given[2].expr._high:
                raise step.span.source.error(
                    "this range is empty; write it from low to high", step.position
                )
            expr = build(*(value.expr for value in given))
        if expr._risky:
            self.sites.setdefault(expr, step.span._replace(start=step.position))
        return _Value(expr, step.span, tuple(given) if step.payload == "and" else ())

    def _call(self, step: Instruction, given: Sequence[Any]) -> Expr:
        name = step.payload[0]
        function, plugin = self.functions[name], self._owners.get(name, "")
        key = (name, *map(_identity, given))
        if key not in self._known or name == "rnd":
            values = [
                self._argument(kind.rstrip("?"), value)
                for kind, value in zip(function.parameters, given, strict=False)
            ]
            try:
                with blaming(plugin, f"{name}()"):
                    self._known[key] = _Value(lift(function.build(*values)), step.span)
            except InputError as error:
                raise step.span.error(error.message) from error.__cause__
        return self._known[key].expr

    def _argument(self, kind: str, given: Any) -> Any:
        if kind == "number":
            return given.expr
        if kind == "seat":
            return self._hand(given)
        if kind == "cards":
            return self._cards(given)
        if kind == "word" and len(given) > 1:
            raise given[1][1].error(f"expected one word here, not also {quote(given[1][0])}")
        return " ".join(word.strip("\"'") for word, _ in given)

    def _hand(self, words: Words) -> Hand:
        for number, (word, span) in enumerate(words):
            if (word == "+") != (number % 2 == 1) or (word == "+" and number == len(words) - 1):
                raise span.error(f"expected a seat, or seats joined with +, not {quote(word)}")
        names = tuple(dict.fromkeys(_read(self.table.place, *word) for word in words[::2]))
        places = [self.table.places.index(name) for name in names]
        return Hand(self.table.deck, names, tuple((at, *self._sizes[at]) for at in places))

    def _cards(self, words: Words) -> frozenset[Card]:
        return frozenset[Card]().union(
            *(
                _read(self.table.deck.select, part, span)
                for word, span in words
                for part in word.strip("\"'").replace(",", " ").split()
            )
        )


def _read(convert: Callable[[str], Any], word: str, span: Span) -> Any:
    try:
        return convert(word.strip("\"'"))
    except InputError as error:
        raise span.error(error.message) from None


def _pop(stack: list[Any], size: int) -> list[Any]:
    return [stack.pop() for _ in range(size)][::-1]


def _identity(argument: _Value | Words) -> Hashable:
    return argument.expr if isinstance(argument, _Value) else tuple(word for word, _ in argument)


def _size(step: Instruction, arguments: Sequence[Any]) -> int:
    """The words that parameters add to a list; each definition could double them."""
    listed = step.payload if step.kind == "words" else ()
    return sum(len(arguments[word]) - 1 for word, _ in listed if isinstance(word, int))


def _named(value: _Value, span: Span) -> _Value:
    return _Value(value.expr, span, value.clauses)


@dataclass(frozen=True, eq=False)
class Formula:
    """A parsed expression. It goes wherever the text of one may go."""

    _scope: Scope = field(repr=False)
    _code: Sequence[Instruction] = field(repr=False)
    _span: Span = field(repr=False)

    def __str__(self) -> str:
        return self._span.text

    @cached_property
    def _value(self) -> _Value:
        return self._scope.expand(self._code)

    @property
    def _expr(self) -> Expr:
        return self._value.expr

    def _clauses(self) -> dict[Expr, str]:
        """The parts joined by `and`, as the user wrote them."""
        found: dict[Expr, str] = {}
        seen: set[int] = set()
        stack = [self._value]
        while stack:
            value = stack.pop()
            if not value.clauses:
                found.setdefault(value.expr, value.span.text)
            elif id(value.clauses) not in seen:
                seen.add(id(value.clauses))
                stack += reversed(value.clauses)
        return found
