"""Parses expressions and definitions into postfix code. expand.py gives that its meaning."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ..model.cards import Card
from ..model.table import is_place, names_places
from ..plugging.packages import DISTRIBUTION
from ..plugging.registry import Entry
from ..plugging.releases import Release, came_later, oldest, release_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, PluginError, quote, unknown
from ..support.translation import translate
from .arguments import Word, Words, is_card_word
from .expand import Definition, Instruction, Scope, matching_word
from .formula import Formula, FormulaData, formula_data
from .matching import is_at_matching, take_matching
from .nodes import LARGEST
from .tokens import WHOLE_NUMBERS, Span, Token, Tokens

MAX_DEPTH = 200
_SYNONYMS = {"&&": "and", "||": "or", "!": "not"}
_CHOICE, _EQUALITY, _ORDER = 0, 3, 4
_LEVELS = {
    operator: level
    for level, operators in enumerate(["?", "or", "and", "== !=", "< <= > >= in", "+ -", "* / %"])
    for operator in operators.split()
}
_NAME = re.compile(r"[^\W\d_]\w*")


@dataclass
class _Operand:
    """An operand that has been read, with what `Parser._check_traps` needs to know of it."""

    span: Span
    #: The level of its outermost operator, unless that is in brackets.
    level: int | None = None
    #: The right side of that operator.
    right: Span | None = None
    #: The position after its leading `not`, if it has one.
    negated: int | None = None


class _Pending(NamedTuple):
    operator: str
    position: int


class Parser(Tokens):
    """Reads a script token by token, for a plugin that has statements of its own.

    You get one from `Game.parser`. Take your own keywords as tokens, and call `expression` wherever
    an expression comes.
    """

    def __init__(self, text: str, name: str, scope: Scope, script: bool = False) -> None:
        super().__init__(
            text, name, [token for token in scope.tokens if script or not token.value.scripts_only]
        )
        #: The functions that expressions may call, by name. If you replace an entry, every formula
        #: in the script uses the new one.
        self.functions = scope.functions
        self._scope, self._script = scope, script
        scope.is_script |= script
        self._code: list[Instruction] = []
        self._parameters: dict[str, str] = {}

    def expression(self) -> Formula:
        """Read the expression that comes next, and return it."""
        self._code = []
        span = self._expression(0).span
        return Formula(FormulaData(self._scope, self._code, span))

    def definition(self) -> bool:
        """Read `name = expr` or `name(a, b) = expr` if one comes next, and return whether it did.

        Later expressions may then use the name.
        """
        names = self._peek_heading()
        if names is None:
            return False
        name, *parameters = names
        if name in self._scope.definitions or name in self._scope.card_sets:
            raise self.error(translate("{} is already defined", quote(name)))
        if len(set(parameters)) < len(parameters):
            raise self.error(translate("two parameters have the same name"))
        while self.take() != "=":
            pass
        # A parameter is a list of words until the body uses it as a number.
        self._parameters = dict.fromkeys(parameters, "")
        if is_seat := self._is_at_seats():
            self._code = []
            self._seats()
        elif not parameters and (words := self._take_card_set()):
            self._scope.name_cards(name, words)
            return True
        else:
            self.expression()
        kinds = tuple(kind or "words" for kind in self._parameters.values())
        self._scope.definitions[name], self._parameters = Definition(kinds, self._code, is_seat), {}
        return True

    def _is_at_seats(self) -> bool:
        """Return whether a body such as `p1 + top(stock, 4)` comes next, and not a number."""
        scope, ahead = self._scope, 0
        while self.peek(ahead) in self._parameters and self.peek(ahead + 1) == "+":
            ahead += 2
        token, following = self.peek(ahead), self.peek(ahead + 1)
        if token in scope.definitions:
            return scope.definitions[token].is_seat
        if token in self._parameters or token.lower() in self.functions or token.isdigit():
            return False
        if token.lower() == "top" and following == "(":
            return True
        is_joined = bool(ahead) or following == "+"
        return names_places(scope.table, token) and (is_joined or not self._names_cards(0))

    def _seats(self) -> None:
        start, words = self.position, [self._word_or_use(0)]
        while self.peek() == "+":
            words += [_take_word(self), self._word_or_use(0)]
        self._emit("words", words, start)

    def _peek_heading(self) -> list[str] | None:
        """Return the name and the parameters of the definition that comes next, if one does."""
        names, at = [self.peek()], 1
        if self.peek(at) == "(":
            while self.peek(at) == ("(" if at == 1 else ","):
                names.append(self.peek(at + 1))
                at += 2
            if self.peek(at) != ")":
                return None
            at += 1
        is_heading = self.peek(at) == "=" and all(map(_NAME.fullmatch, names))
        # `hcp(north) = 15` is a mistyped comparison, not a new meaning for hcp.
        function = self.functions.get(names[0])
        is_taken = function and not (function.gives_way or came_later("function", names[0]))
        calls = len(names) > 1 and is_taken and is_place(self._scope.table, names[1])
        return names if is_heading and not calls else None

    def _peek_operator(self) -> str | None:
        """Return the usual spelling of the binary operator that comes next, if one does."""
        token = self.peek() if self.peek() in self._scope.definitions else self.peek().lower()
        token = _SYNONYMS.get(token, token)
        if token == "in" and ("in" in self._scope.definitions or self.peek(1) == "="):
            return None
        return token if token in _LEVELS else None

    def _expression(self, depth: int, loosest: int = _CHOICE) -> _Operand:
        """Read an expression up to an operator that is looser than `loosest`, and emit its code.

        Operators wait on a list, so that only brackets use up Python's stack.
        """
        self._check_depth(depth)
        operands = [self._operand(depth)]
        pending: list[_Pending] = []
        while (operator := self._peek_operator()) and _LEVELS[operator] >= loosest:
            level = _LEVELS[operator]
            while pending and _LEVELS[pending[-1].operator] >= max(level, _CHOICE + 1):
                self._reduce(pending.pop(), operands)
            pending.append(_Pending(operator, self.position))
            self.take()
            if operator == "?":
                self._expression(depth + 1)
                self.expect(":")
            elif operator == "in":
                self._expression(depth + 1, _ORDER + 1)
                if not self.accept(".."):
                    raise self.expected(translate("'..' in a range, as in 15..17"))
            operands.append(self._operand(depth))
        while pending:
            self._reduce(pending.pop(), operands)
        return operands[0]

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.error(translate("this is nested more than {} levels deep", MAX_DEPTH))

    def _reduce(self, pending: _Pending, operands: list[_Operand]) -> None:
        """Emit a pending operator, and replace its two operands with the result."""
        right, left, level = operands.pop(), operands.pop(), _LEVELS[pending.operator]
        span = Span(self, left.span.start, right.span.end)
        if level in (_EQUALITY, _ORDER):
            self._check_traps(pending, left, span)
        self._code.append(Instruction("operator", pending.operator, span, pending.position))
        operands.append(_Operand(span, level, right.span, left.negated if level > _ORDER else None))

    def _check_traps(self, pending: _Pending, left: _Operand, whole: Span) -> None:
        """Refuse `a < b < c` and `not a == b`, which mislead. A script only gets a warning."""
        if left.level == _LEVELS[pending.operator] and left.right:
            rest = Span(self, pending.position, whole.end).text
            fault = translate("a chain of comparisons compares a 0 or 1 with the last value")
            fix = f"{left.span.text} and {left.right.text} {rest}"
            if found := re.fullmatch(r"(\d+) ?<= ?(.+?) ?<= ?(\d+)", whole.text):
                as_range = f"{found[2]} in {found[1]}..{found[3]}"
                fix = translate("{}` or `{}", fix, as_range)
            position = pending.position
        elif left.negated is not None:
            fault = translate("`not` applies before the comparison")
            fix, position = f"not ({Span(self, left.negated, whole.end).text})", whole.start
        else:
            return
        message = translate("{}; write `{}`", fault, fix[:200])
        if not self._script:
            raise self.error(message, position)
        self.warn(message, position)

    def _operand(self, depth: int) -> _Operand:
        """Read a number, a name, a call or a bracket, with any `not` or `-` before it."""
        start, prefixes = self.position, []
        while (word := _SYNONYMS.get(self.peek(), self.peek().lower())) in ("not", "-"):
            if self.peek() in self._scope.definitions:
                break
            prefixes.append((word, self.position))
            self.take()
            self._check_depth(depth + len(prefixes))
        inner, token = self.position, self.peek()
        if self.accept("("):
            self._expression(depth + 1)
            self.expect(")")
        elif token.isascii() and token.isdigit():
            if len(token.lstrip("0")) > 10 or int(token[-10:]) > LARGEST:
                raise self.error(translate("overflow: a number can be at most {:,}", LARGEST))
            self._emit("number", int(self.take()[-10:]), inner)
        elif token[:1].isdigit() and "." in token:  # only `matching` takes such a number
            raise self.error(translate(WHOLE_NUMBERS), inner + token.index("."))
        elif token in self._parameters:
            self._use_parameter(token, "number")
            self._emit("parameter", list(self._parameters).index(self.take()), inner)
        elif (definition := self._scope.definitions.get(token)) is not None:
            if definition.is_seat:
                raise self.error(
                    translate("{0} is a seat; to count its cards, write count({0})", token)
                )
            self._arguments(self.take(), definition.parameters, depth)
            self._emit("use", definition, inner)
        elif token.lower() in self.functions:
            count = self._arguments(self.take(), self.functions[token.lower()].parameters, depth)
            self._emit("call", (token.lower(), count), inner)
        elif token in self._scope.card_sets or (
            not self._scope.table.deck.suits and self._names_cards(0)
        ):
            raise self.error(
                translate("{0} is a set of cards; to count them, write count(p1, {0})", token)
            )
        elif is_at_matching(self, self._scope):
            message = "{0} is a set of cards; to count them, write count(p1, {0})"
            raise self.error(translate(message, "matching(...)"))
        elif _NAME.fullmatch(token) and not self._peek_operator():
            known = [*self._parameters, *self._scope.definitions, *self.functions]
            raise self.error(unknown("function" if self.peek(1) == "(" else "name", token, known))
        else:
            raise self.expected(translate("a number, a name or a bracket"))
        for word, position in reversed(prefixes):
            self._emit("operator", "not" if word == "not" else "negate", position)
        negated = prefixes and prefixes[0][0] == "not"
        after_not = (prefixes[1][1] if len(prefixes) > 1 else inner) if negated else None
        return _Operand(self._span(start), negated=after_not)

    def _arguments(self, name: str, parameters: tuple[str, ...], depth: int) -> int:
        """Read the bracketed arguments of a call, and return how many were given."""
        usage = f"{name}({', '.join(parameters).upper()})"
        for number, parameter in enumerate(parameters):
            if number and parameter.endswith("?") and self.accept(")"):
                return number
            if not self.accept("," if number else "("):
                raise self.expected(translate("the arguments of {}", usage))
            if parameter.startswith("number"):
                self._expression(depth + 1)
            else:
                takes_commas = parameter.startswith(("text", "cards"))
                self._words(usage, takes_commas and number == len(parameters) - 1, depth)
        if parameters and not self.accept(")"):
            raise self.expected(translate("')' to end {}", usage))
        return len(parameters)

    def _words(self, usage: str, with_commas: bool, depth: int) -> None:
        """Parse a run of words up to a bracket, or a comma unless `with_commas`, and emit it."""
        start, words = self.position, list[Word | int | None]()
        while self.peek() not in ("", "(", ")") and (with_commas or self.peek() != ","):
            words.append(self._word_or_use(depth))
        if not words:
            raise self.expected(translate("the arguments of {}", usage))
        self._emit("words", words, start)

    def _word_or_use(self, depth: int) -> Word | int | None:
        """Read a word. Return it, or a parameter's index, or None if its value is on the stack."""
        token, start = self.peek(), self.position
        if not token:
            raise self.expected(translate("a seat or a pile"))
        if token.lower() == "top" and self.peek(1) == "(":
            self._top(depth)
            return None
        if is_at_matching(self, self._scope):
            parts = take_matching(self, self._scope, names := list(self._parameters))
            for index in (part for part in parts if isinstance(part, int)):
                self._use_parameter(names[index], "number")
            self._emit("matching", parts, start)
            return None
        if token in self._parameters:
            self._use_parameter(token, "words")
            return list(self._parameters).index(self.take())
        if (definition := self._scope.definitions.get(token)) and definition.is_seat:
            self._check_depth(depth)
            self._arguments(self.take(), definition.parameters, depth + 1)
            self._emit("use", definition, start)
            return None
        return _take_word(self)

    def _top(self, depth: int) -> None:
        self._check_depth(depth)
        start = self.position
        self._arguments(self.take(), ("pile", "number"), depth + 1)
        self._emit("top", None, start)

    def _names_cards(self, ahead: int) -> bool:
        """Return whether a token stands for cards, and could not be part of an expression."""
        token, scope = self.peek(ahead), self._scope
        if not token or self.peek(ahead + 1) in ("(", "=") or token in scope.definitions:
            return False
        if token in scope.card_sets or token.lower() in ("trump", "level") or token[0] in "\"'":
            return True
        return is_card_word(scope.table, token)

    def _take_card_set(self) -> Words:
        """Take the words of a definition such as `honours = A K Q J`, if such come next."""
        if is_at_matching(self, self._scope):
            return (_take_cards_word(self, self._scope),)
        count = 0
        while self._names_cards(count) or (count and self.peek(count).lower() in (",", "of")):
            count += 1
            if self._ends_line(count - 1) and self.peek(count - 1) != ",":
                break
        # A number is a rank only in a list that nothing else could follow on its line.
        is_whole = count > 1 and (self._ends_line(count - 1) or self.peek(count) == ";")
        return tuple(
            _take_word(self) for _ in range(count if is_whole or not self.peek().isdigit() else 0)
        )

    def _use_parameter(self, name: str, kind: str) -> None:
        if self._parameters[name] not in ("", kind):
            raise self.error(
                translate("{} is used both as a number and as a seat, suit or cards", name)
            )
        self._parameters[name] = kind

    def _emit(self, kind: str, payload: object, start: int) -> None:
        self._code.append(Instruction(kind, payload, self._span(start), start))


def _take_word(tokens: Tokens) -> Word:
    span = Span(tokens, tokens.position, tokens.position)
    return Word(tokens.take(), span)


def _take_cards_word(tokens: Tokens, scope: Scope) -> Word:
    """Take a word, or a whole `matching(...)` as one."""
    if not is_at_matching(tokens, scope):
        return _take_word(tokens)
    span = Span(tokens, tokens.position, tokens.position)
    return matching_word(take_matching(tokens, scope), (), span)


def _read_definitions(text: str, name: str, scope: Scope) -> Parser:
    """Add a text's leading definitions to a scope, and return a parser for the rest."""
    parser = Parser(text, name, scope)
    while parser.definition() or parser.accept(";"):
        pass
    return parser


def define(text: str, name: str, scope: Scope) -> None:
    """Add a text's definitions to a scope."""
    if (parser := _read_definitions(text, name, scope)).peek():
        raise parser.expected(translate("a definition such as `strong = ...`"))


def parse(expression: object, name: str, scope: Scope) -> FormulaData:
    """Parse a text of definitions and then one expression. A `Formula` is only unwrapped."""
    if isinstance(expression, Formula):
        if (parsed := formula_data(expression)).scope.table is not scope.table:
            raise InputError(translate("{} was parsed for another game", name))
        return parsed
    if not isinstance(expression, str):
        raise InputError(
            translate("{} must be the text of an expression, not {!r}", name, expression)
        )
    parser = _read_definitions(expression, name, scope)
    if "condition" not in scope.definitions:
        parser.accept("condition")
    formula = parser.expression()
    parser.accept(";")
    if parser.peek():
        raise parser.expected(translate("an operator such as `and`"))
    return formula_data(formula)


def parse_cards(text: str, name: str, scope: Scope) -> frozenset[Card]:
    """Return the cards that a text names, written as in a function's argument."""
    tokens, words = Tokens(text, name), []
    while tokens.peek():
        words.append(_take_cards_word(tokens, scope))
    return scope.cards(tuple(words))


def _functions_of(blueprint: Blueprint) -> dict[str, Entry]:
    """Return the plugins' functions. Of those that have had a name longest, the last one wins."""
    namesakes: dict[str, list[Entry]] = {}
    for name, entry in blueprint.hooks.all_entries("functions"):
        namesakes.setdefault(name, []).append(entry)

    def release(name: str, entry: Entry) -> Release:
        is_bundled = blueprint.rules.plugins[entry.plugin].distribution == DISTRIBUTION
        return release_of("function", name, is_bundled)

    return {name: oldest(rivals, partial(release, name))[-1] for name, rivals in namesakes.items()}


def new_scope(
    blueprint: Blueprint,
    sizes: Sequence[tuple[int, int]] = (),
    facts: Mapping[str, Any] | None = None,
) -> Scope:
    """Return a scope with a game's functions, and the definitions in its rule file.

    `sizes` and `facts` describe a position in the middle of play, which replaces the deal.
    """
    rules = blueprint.rules
    functions = _functions_of(blueprint)
    scope = Scope(blueprint.table, sizes or blueprint.sizes, functions, not sizes, facts or {})
    for name, entry in blueprint.hooks.entries("tokens").items():
        if not isinstance(entry.value, Token):
            raise PluginError(f"plugin {entry.plugin!r}: {name} is not a cardkit.Token")
        scope.tokens.append(entry)
    if rules.settings.define:
        define(rules.settings.define, rules.locations["define"], scope)
    return scope
