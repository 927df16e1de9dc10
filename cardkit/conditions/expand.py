"""Runs postfix code to build expressions, expanding each use of a definition only once."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..model.cards import Card
from ..model.table import Table
from ..plugging.blame import blaming
from ..plugging.registry import Entry
from ..support.errors import InputError, PluginError, quote
from . import nodes
from .expr import Expr, node_of
from .functions import CORE, Function, Hand
from .nodes import FALSE, Node, at_least, both, lift, negation
from .tokens import Span

#: Steps beyond the text's own length. Only parameters and rnd() can make a text grow.
MAX_GROWTH = 200_000
_OPERATORS: Mapping[str, tuple[int, Callable[..., Node]]] = {
    "not": (1, negation),
    "negate": (1, lambda value: nodes.subtract(FALSE, value)),
    "*": (2, nodes.multiply),
    "/": (2, nodes.divide),
    "%": (2, nodes.remainder),
    "+": (2, nodes.add),
    "-": (2, nodes.subtract),
    "<": (2, nodes.less),
    "<=": (2, lambda a, b: at_least(b, a)),
    ">": (2, lambda a, b: nodes.less(b, a)),
    ">=": (2, at_least),
    "==": (2, nodes.equal),
    "!=": (2, lambda a, b: negation(nodes.equal(a, b))),
    "and": (2, both),
    "or": (2, nodes.either),
    "in": (3, lambda value, low, high: both(at_least(value, low), at_least(high, value))),
    "?": (3, nodes.choose),
}
#: The scope itself builds this one, since it numbers the uses.
_RND = Function(("number",), lambda bound: bound)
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
class Value:
    node: Node
    span: Span
    #: The two sides, if this is an `and`.
    clauses: "tuple[Value, ...]" = ()


class Scope:
    """The functions and definitions that a text can use."""

    def __init__(
        self, table: Table, sizes: Sequence[tuple[int, int]], added: Mapping[str, Entry]
    ) -> None:
        self.table, self._sizes = table, sizes
        self._rnd_uses = 0
        self.functions = CORE | {"rnd": _RND}
        self._owners = {name: entry.plugin for name, entry in added.items()}
        for name, entry in added.items():
            if not isinstance(entry.value, Function):
                raise PluginError(f"plugin {entry.plugin!r}: {name} is not a cardkit.Function")
            self.functions[name] = entry.value
        self.definitions: dict[str, Definition] = {}
        #: The first place at which each risky operation was written.
        self.sites: dict[Node, Span] = {}
        self._known: dict[Hashable, Value] = {}

    def fork(self) -> "Scope":
        """A scope that goes on from here, and leaves this one as it is."""
        forked = copy(self)
        tables = {name: it.copy() for name, it in vars(self).items() if isinstance(it, dict)}
        vars(forked).update(tables)
        return forked

    def expand(self, code: Sequence[Instruction]) -> Value:
        budget = MAX_GROWTH + len(code) + sum(len(it.code) for it in self.definitions.values())
        stack: list[Any] = []
        frames: list[tuple[Iterator[Instruction], Sequence[Any], Any]] = [(iter(code), (), None)]
        while frames:
            instructions, arguments, caller = frames[-1]
            if (step := next(instructions, None)) is None:
                frames.pop()
                if caller:
                    key, span, uses = caller
                    if uses == self._rnd_uses:  # a definition with rnd() draws anew at each use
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
                frames.append((iter(step.payload.code), given, (key, step.span, self._rnd_uses)))
        result: Value = stack.pop()
        return result

    def _run(self, step: Instruction, stack: list[Any], arguments: Sequence[Any]) -> Any:
        if step.kind == "number":
            return Value(lift(step.payload), step.span)
        if step.kind == "parameter":
            return arguments[step.payload]
        if step.kind == "words":
            return tuple(
                word
                for item in step.payload
                for word in (arguments[item[0]] if isinstance(item[0], int) else [item])
            )
        if step.kind == "call":
            node, given = self._call(step, _pop(stack, step.payload[1])), []
        else:
            arity, build = _OPERATORS[step.payload]
            given = _pop(stack, arity)
            if step.payload == "in" and given[1].node.low > given[2].node.high:
                raise step.span.source.error(
                    "this range is empty; write it from low to high", step.position
                )
            node = build(*(value.node for value in given))
        if node.risky:
            self.sites.setdefault(node, step.span._replace(start=step.position))
        return Value(node, step.span, tuple(given) if step.payload == "and" else ())

    def _call(self, step: Instruction, given: Sequence[Any]) -> Node:
        name = step.payload[0]
        function, plugin = self.functions[name], self._owners.get(name, "")
        if function is _RND:
            self._rnd_uses += 1
            return nodes.random_below(given[0].node, self._rnd_uses - 1)
        key = (name, *map(_identity, given))
        if key not in self._known:
            values = [
                self._argument(kind.rstrip("?"), value)
                for kind, value in zip(function.parameters, given, strict=False)
            ]
            try:
                with blaming(plugin, f"{name}()"):
                    self._known[key] = Value(node_of(function.build(*values)), step.span)
            except InputError as error:
                raise step.span.error(error.message) from error.__cause__
        return self._known[key].node

    def _argument(self, kind: str, given: Any) -> Any:
        if kind == "number":
            return Expr(given.node)
        if kind == "seat":
            return self._hand(given)
        if kind == "cards":
            return self.cards(given)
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

    def cards(self, words: Words) -> frozenset[Card]:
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


def _identity(argument: Value | Words) -> Hashable:
    return argument.node if isinstance(argument, Value) else tuple(word for word, _ in argument)


def _size(step: Instruction, arguments: Sequence[Any]) -> int:
    """The words that parameters add to a list; each definition could double them."""
    listed = step.payload if step.kind == "words" else ()
    return sum(len(arguments[word]) - 1 for word, _ in listed if isinstance(word, int))


def _named(value: Value, span: Span) -> Value:
    return Value(value.node, span, value.clauses)
