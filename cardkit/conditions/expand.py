"""Runs postfix code to build expressions, expanding each use of a definition only once."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from ..model.cards import MAX_CARDS, Card
from ..model.table import Table, is_place, table_data
from ..plugging.blame import blaming
from ..plugging.registry import Entry
from ..support.errors import InputError, PluginError, quote
from ..support.translation import translate
from . import nodes
from .arguments import Word, Words, cards_of, fact_words, hand_of, join_names
from .doubts import (
    warn_if_meant_as_a_range,
    warn_if_not_a_test,
    warn_if_on_another_scale,
    warn_of_doubtful_cards,
)
from .expr import Expr, node_of
from .functions import CORE, Function
from .nodes import FALSE, Node, at_least, both, constant_node, negation
from .tokens import Span

#: The most steps beyond the text's own length. Only parameters and rnd() can make a text grow.
MAX_GROWTH = 200_000
_TOO_LARGE = "this grows too large once its definitions are expanded"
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
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
#: The scope itself builds this one, since it numbers the uses.
_RND = Function(("number",), lambda bound: bound)


class Instruction(NamedTuple):
    """One step of postfix code. `Scope.expand` and `Scope._run` say what each kind does."""

    kind: str
    payload: Any
    span: Span
    position: int


@dataclass(frozen=True, eq=False)
class Definition:
    parameters: tuple[str, ...]
    code: Sequence[Instruction]
    #: Whether it stands for seats and piles, and not for a number.
    is_seat: bool = False


@dataclass(eq=False)
class Value:
    node: Node
    span: Span
    #: The two sides, if this is an `and`.
    clauses: "tuple[Value, ...]" = ()
    #: What the values 0, 1 and so on are called, if they have names.
    names: Sequence[str] = ()


class Scope:
    """The functions and definitions that a text can use."""

    def __init__(
        self,
        table: Table,
        sizes: Sequence[tuple[int, int]],
        added: Mapping[str, Entry],
        sees_upcards: bool,
        facts: Mapping[str, Any],
    ) -> None:
        """Start with the core functions and those that plugins have `added`.

        `sees_upcards` is false if the records do not say which cards were the upcards.
        """
        self.table, self._sizes, self._sees_upcards = table, sizes, sees_upcards
        self._facts = {**table_data(table).plan.facts, **facts}
        self._rnd_uses = 0
        self.functions = CORE | {"rnd": _RND}
        self._owners = {name: entry.plugin for name, entry in added.items()}
        for name, entry in added.items():
            if not isinstance(entry.value, Function):
                raise PluginError(f"plugin {entry.plugin!r}: {name} is not a cardkit.Function")
            self.functions[name] = entry.value
        self.tokens: list[Entry] = []
        self.definitions: dict[str, Definition] = {}
        #: The definitions that name a set of cards.
        self.card_sets: dict[str, Words] = {}
        #: The first place at which each risky operation was written.
        self.sites: dict[Node, Span] = {}
        #: The cards that each list of words was taken to mean.
        self.readings: dict[str, frozenset[Card]] = {}
        self.is_script = False
        self._cache: dict[Hashable, Any] = {}

    def fork(self) -> "Scope":
        """Return a copy to which definitions can be added without changing this scope."""
        forked = copy(self)
        tables = {
            name: value.copy() for name, value in vars(self).items() if isinstance(value, dict)
        }
        vars(forked).update(tables)
        return forked

    def expand(self, code: Sequence[Instruction]) -> Value:
        """Run postfix code, and return the expression that it builds."""
        budget = (
            MAX_GROWTH
            + len(code)
            + sum(len(definition.code) for definition in self.definitions.values())
        )
        stack: list[Any] = []
        frames: list[tuple[Iterator[Instruction], Sequence[Any], Any]] = [(iter(code), (), None)]
        while frames:
            instructions, arguments, caller = frames[-1]
            if (step := next(instructions, None)) is None:
                frames.pop()
                if caller:
                    key, span, uses = caller
                    if uses == self._rnd_uses:  # a definition with rnd() draws anew at each use
                        self._cache[key] = stack[-1]
                    stack.append(_with_span(stack.pop(), span))
                continue
            if (budget := budget - 1 - _added_words(step, arguments)) < 0:
                raise code[-1].span.error(translate(_TOO_LARGE))
            if step.kind != "use":
                stack.append(self._run(step, stack, arguments))
                continue
            given = _pop(stack, len(step.payload.parameters))
            key = (step.payload, *map(_cache_key, given))
            if key in self._cache:
                stack.append(_with_span(self._cache[key], step.span))
            else:
                frames.append((iter(step.payload.code), given, (key, step.span, self._rnd_uses)))
        result: Value = stack.pop()
        return result

    def _run(self, step: Instruction, stack: list[Any], arguments: Sequence[Any]) -> Any:
        """Pop the operands of any instruction but a `use`, and return its value or its words."""
        if step.kind == "number":
            return Value(constant_node(step.payload), step.span)
        if step.kind == "parameter":
            return arguments[step.payload]
        if step.kind == "words":
            # An item is a word, the index of a parameter, or None for words that are on the stack.
            stacked = iter(_pop(stack, step.payload.count(None)))
            parts = (
                next(stacked)
                if item is None
                else arguments[item]
                if isinstance(item, int)
                else [item]
                for item in step.payload
            )
            if len(words := tuple(chain.from_iterable(parts))) > MAX_GROWTH:
                raise step.span.error(translate(_TOO_LARGE))
            return words
        if step.kind == "matching":
            return (matching_word(step.payload, arguments, step.span),)
        if step.kind == "top":
            count, pile = stack.pop(), stack.pop()
            return _top(pile, count, step.span)
        names: Sequence[str] = ()
        if step.kind == "call":
            node, given = self._call(step, _pop(stack, step.payload[1])), []
            names = self.functions[step.payload[0]].value_names
        else:
            arity, build = _OPERATORS[step.payload]
            given = _pop(stack, arity)
            if step.payload == "in" and given[1].node.low > given[2].node.high:
                raise step.span.source.error(
                    translate("this range is empty; write it from low to high"), step.position
                )
            self._warn_of_doubts(step, given)
            node = build(*(value.node for value in given))
        if node.risky:
            self.sites.setdefault(node, step.span._replace(start=step.position))
        return Value(node, step.span, tuple(given) if step.payload == "and" else (), names)

    def _warn_of_doubts(self, step: Instruction, operands: Sequence[Value]) -> None:
        # A definition's arguments are skipped, since it is natural to pass a plain number as one.
        for operand in (value for value in operands if step.span.contains(value.span)):
            if step.payload in ("and", "or"):
                warn_if_not_a_test(operand.node, operand.span, operand.names, self.is_script)
            elif step.payload in ("==", "!="):
                warn_if_meant_as_a_range(operand.span)
        if step.payload in _COMPARISONS:
            for one, other in (operands, operands[::-1]):
                if nodes.is_constant(one.node):
                    warn_if_on_another_scale(one.span, one.names, other.node, other.span)

    def _call(self, step: Instruction, given: Sequence[Any]) -> Node:
        """Return the node of a function call. Only rnd() is built anew at each use."""
        name = step.payload[0]
        if self.functions[name] is _RND:
            self._rnd_uses += 1
            return nodes.random_below(given[0].node, self._rnd_uses - 1)
        key = (name, *map(_cache_key, given))
        if key not in self._cache:
            self._cache[key] = Value(self._build_for_upcards(step, given), step.span)
        known: Value = self._cache[key]
        return known.node

    def _build_for_upcards(self, step: Instruction, given: Sequence[Any]) -> Node:
        """Build a call, once for each `trump` or `level` that it names and an upcard may set."""
        kinds, data = self.functions[step.payload[0]].parameters, table_data(self.table)
        listed = (
            words for kind, words in zip(kinds, given, strict=False) if kind.startswith("cards")
        )
        named = [
            word for words in listed for word in fact_words(self.table, self._expand_sets(words))
        ]
        upcards = data.upcards
        if not (self._sees_upcards and any(word.text.lower() in upcards.choices for word in named)):
            return self._build_call(step, given, self._facts)
        chooser, node = nodes.upcard_code(upcards.count), FALSE
        for number in range(upcards.count):
            built = self._build_call(step, given, {**self._facts, **upcards.facts(number)})
            node = nodes.choose(nodes.within(chooser, number, number), built, node)
        return node

    def _build_call(
        self, step: Instruction, given: Sequence[Any], facts: Mapping[str, Any]
    ) -> Node:
        """Call a function's `build` under these facts, and return the node that it gives."""
        name = step.payload[0]
        function, plugin = self.functions[name], self._owners.get(name, "")
        values = [
            self._argument(kind.rstrip("?"), value, facts)
            for kind, value in zip(function.parameters, given, strict=False)
        ]
        try:
            with blaming(plugin, f"{name}()"):
                return node_of(function.build(*values))
        except InputError as error:
            raise step.span.error(error.message) from error.__cause__

    def _argument(self, kind: str, given: Any, facts: Mapping[str, Any]) -> Any:
        """Convert an argument to what a `Function` takes for a parameter of this kind."""
        if kind == "number":
            return Expr(given.node)
        if kind == "seat":
            return hand_of(self.table, self._sizes, self._as_seats(given), facts)
        if kind in ("cards", "word"):
            warn_of_doubtful_cards(self.table, join_names(self.table.deck, given))
        if kind == "cards":
            cards = cards_of(self.table, words := self._expand_sets(given), facts)
            # The cards of `trump` and `level` may differ from deal to deal, so have no one reading.
            if not fact_words(self.table, words):
                text = " ".join(word.text for word in given)
                self.readings[re.sub(r" (?=[,-])|(?<=[-+]) ", "", text)] = cards
            return cards
        if kind == "word" and len(given) > 1:
            raise given[1].span.error(
                translate("expected one word here, not also {}", quote(given[1].text))
            )
        return " ".join(word.unquoted for word in given)

    def cards(self, words: Words) -> frozenset[Card]:
        return cards_of(self.table, self._expand_sets(words), self._facts)

    def name_cards(self, name: str, words: Words) -> None:
        """Define `name` as the set of cards that `words` list."""
        warn_of_doubtful_cards(self.table, words)
        written_out = self._expand_sets(words)
        if len(written_out) > MAX_CARDS:
            raise words[0].span.error(
                translate("a set of cards may list at most {:,} words", MAX_CARDS)
            )
        self.card_sets[name] = written_out

    def _as_seats(self, words: Words) -> Words:
        """Write out a definition such as `me = S`, which was taken for a suit."""
        return tuple(
            chain.from_iterable(
                [word] if is_place(self.table, word.text) else self._expand_sets((word,))
                for word in words
            )
        )

    def _expand_sets(self, words: Words) -> Words:
        """Replace each name of a set of cards with the words that define it."""
        return tuple(inner for word in words for inner in self.card_sets.get(word.text, [word]))


def matching_word(parts: Sequence[str | int], arguments: Sequence[Any], span: Span) -> Word:
    """Join the parts of a `matching(...)`, each of which is a token or the index of an argument."""
    values = [arguments[part].node for part in parts if isinstance(part, int)]
    if not all(map(nodes.is_constant, values)):
        raise span.error(translate("matching() needs numbers that do not depend on the deal"))
    first, *tokens, last = (
        part if isinstance(part, str) else str(arguments[part].node.low) for part in parts
    )
    return Word(f"{first}{' '.join(tokens)}{last}", span)


def _top(pile: Words, count: Value, span: Span) -> Words:
    if len(pile) > 1 or pile[0].top is not None:
        raise span.error(translate("top() takes one pile, as in top(stock, 3)"))
    if not nodes.is_constant(count.node):
        raise count.span.error(translate("top() needs a number that does not depend on the deal"))
    return (pile[0]._replace(top=count.node.low),)


def _pop(stack: list[Any], size: int) -> list[Any]:
    """Remove the top `size` items from `stack`, and return them in the order they were pushed."""
    return [stack.pop() for _ in range(size)][::-1]


def _cache_key(argument: Value | Words) -> Hashable:
    return (
        argument.node
        if isinstance(argument, Value)
        else tuple((word.text, word.top) for word in argument)
    )


def _added_words(step: Instruction, arguments: Sequence[Any]) -> int:
    """Return how many words parameters add to a list. Each definition could double them."""
    listed = step.payload if step.kind == "words" else ()
    return sum(len(arguments[word]) - 1 for word in listed if isinstance(word, int))


def _with_span(value: Value | Words, span: Span) -> Value | Words:
    return replace(value, span=span) if isinstance(value, Value) else value
