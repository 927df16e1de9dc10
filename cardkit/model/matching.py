"""Reads `matching(cost <= 2 and creature)`, which chooses cards by their columns and tags."""

import operator
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..support.errors import InputError, quote, unknown, warn
from ..support.translation import translate
from ..support.words import plain

#: The value of something for each card of the deck. It is None where a cell is empty.
Values = Sequence[Any]
_DEEPEST, _MOST_TOKENS = 8, 500
_QUOTED = r""""[^"]*+"|'[^']*+'|“[^”]*+”"""
_TOKEN = rf"{_QUOTED}|\d+(?:\.\d+)?(?!\w)|\w+|\.\.|[<>=!]=|&&|\|\||\S"
_SYNONYMS = {"&&": "and", "||": "or", "!": "not", "=": "=="}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC = ({"+": operator.add, "-": operator.sub}, {"*": operator.mul, "%": operator.mod})
_NO = ("no", "n", "false", "否", "-", "–", "—")


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth else ""
    return rf"\((?:{_QUOTED}|[^()]{inner})*+\)"


MATCHING = rf"(?i:matching)\s*{_brackets(_DEEPEST)}"


def is_matching(text: str) -> bool:
    return bool(re.match(r"(?i)matching\s*\(", text))


def column_values(rows: Sequence[Mapping[str, Any]], name: str) -> Values | None:
    """Return each card's value in the column of this name, or None if there is no such column."""
    names = {plain(column): column for columns in rows for column in columns}
    column = names.get(plain(name))
    return None if column is None else [columns.get(column) for columns in rows]


def require_numbers(values: Values, name: str) -> Values:
    """Return the values of a column, or raise `InputError` if any of them is text."""
    if texts := [value for value in values if isinstance(value, str)]:
        text = next((text for text in texts if not re.fullmatch(r"[-+]?[\d.]+", text)), texts[0])
        raise InputError(
            translate("{} is not a column of numbers, since it has {}", name, quote(text))
        )
    return values


class Matcher:
    """Works out a `matching(...)` for all the cards of a deck at once."""

    def __init__(
        self,
        text: str,
        rows: Sequence[Mapping[str, Any]],
        named: Callable[[str], Values | None],
        names: Collection[str],
    ) -> None:
        """`rows` has each card's columns, and `named` says which cards one of the `names` means."""
        self._text, self._rows, self._named, self._names = text, rows, named, names
        self._tokens = re.findall(_TOKEN, text)[:0:-1]
        if len(self._tokens) > _MOST_TOKENS or not re.fullmatch(MATCHING, text):
            message = "cannot read {}; close its brackets, and keep it short and simple"
            raise InputError(translate(message, quote(text)))

    def matches(self) -> list[bool]:
        """Return whether each card matches."""
        return list(map(_is_true, self._operand()))

    def _accept(self, *wanted: str) -> str:
        token = self._tokens[-1].lower() if self._tokens else ""
        if (token := _SYNONYMS.get(token, token)) not in wanted:
            return ""
        self._tokens.pop()
        return token

    def _expect(self, wanted: str) -> None:
        if not self._accept(wanted):
            raise self._unexpected()

    def _unexpected(self) -> InputError:
        token = self._tokens[-1] if self._tokens else ")"
        return InputError(translate("did not expect {} in {}", quote(token), quote(self._text)))

    def _either(self) -> Values:
        values = self._both()
        while self._accept("or"):
            values = list(map(max, map(_is_true, values), map(_is_true, self._both())))
        return values

    def _both(self) -> Values:
        values = self._negation()
        while self._accept("and"):
            values = list(map(min, map(_is_true, values), map(_is_true, self._negation())))
        return values

    def _negation(self) -> Values:
        count = 0
        while self._accept("not"):
            count += 1
        values = self._comparison()
        return [_is_true(value) != count % 2 for value in values] if count else values

    def _comparison(self) -> Values:
        """Parse a sum and any comparison or range after it, and return its value in each row."""
        name, values = self._tokens[-1] if self._tokens else "", self._sum(0)
        if not (sign := self._accept("in", *_COMPARISONS)):
            return values
        if sign in ("==", "!=") and any(isinstance(value, str) for value in values):
            return _combined(_COMPARISONS[sign], *self._texts_and_word(name, values))
        require_numbers(values, name)
        if sign != "in":
            return _combined(_COMPARISONS[sign], values, require_numbers(self._sum(0), name))
        above = _combined(operator.ge, values, require_numbers(self._sum(0), name))
        self._expect("..")
        return _combined(
            min, above, _combined(operator.le, values, require_numbers(self._sum(0), name))
        )

    def _texts_and_word(self, column: str, values: Values) -> tuple[Values, Values]:
        """Read the word that a text column is compared with, and return both in one letter case."""
        word, texts = _unquoted(self._tokens.pop()), [value and plain(value) for value in values]
        if plain(word) not in texts:
            raise InputError(unknown(column, word, dict.fromkeys(filter(None, values))))
        as_word = re.compile(rf"(?i)(?<!\w){re.escape(word)}(?!\w)")
        for value in dict.fromkeys(filter(None, values)):
            if plain(value) != plain(word) and as_word.search(value):
                message = (
                    "{0} is compared whole, so {1} is not {2}; to count it too, use the tag {2}"
                )
                warn(translate(message, column, quote(value), word))
                break
        return texts, [plain(word)] * len(texts)

    def _sum(self, level: int) -> Values:
        """Read a sum of products, or at level 1 a product."""
        if level == len(_ARITHMETIC):
            return self._operand()
        name, values = self._tokens[-1] if self._tokens else "", self._sum(level + 1)
        while sign := self._accept(*_ARITHMETIC[level]):
            other = self._tokens[-1] if self._tokens else ""
            operands = (require_numbers(values, name), require_numbers(self._sum(level + 1), other))
            try:
                values = _combined(_ARITHMETIC[level][sign], *operands)
            except ArithmeticError:
                raise InputError(
                    translate("{} divides by zero or overflows", quote(self._text))
                ) from None
        return values

    def _operand(self) -> Values:
        """Parse a number, a name or a bracketed expression, and return its value in each row."""
        if self._accept("("):
            values = self._either()
            self._expect(")")
            return values
        sign = -1 if self._accept("-") else 1
        if re.fullmatch(r"\d{1,15}(\.\d+)?", token := self._tokens[-1] if self._tokens else ""):
            return [sign * float(self._tokens.pop())] * len(self._rows)
        if sign < 0 or not re.match(r"[\w\"'“]", token):
            raise self._unexpected()
        name = _unquoted(self._tokens.pop())
        if found := column_values(self._rows, name) or self._named(name):
            return found
        known = [
            *dict.fromkeys(column for columns in self._rows for column in columns),
            *self._names,
        ]
        raise InputError(unknown("column, tag or card", name, known))


def _unquoted(token: str) -> str:
    return token[1:-1] if token[0] in "\"'“" else token


def _is_true(value: object) -> bool:
    return bool(value) and not (isinstance(value, str) and value.lower() in _NO)


def _combined(operation: Callable[[Any, Any], Any], left: Values, right: Values) -> Values:
    """Apply an operation card by card. An empty cell gives no value, and passes no test."""
    pairs = zip(left, right, strict=True)
    return [None if one is None or other is None else operation(one, other) for one, other in pairs]
