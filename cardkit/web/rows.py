"""Widgets that build a condition from rows such as [North] [has at least] [2] [aces]."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from ..game import blueprint_of
from ..support.errors import InputError, warn
from ..support.translation import translate
from .forms import Form
from .rendering import render_own
from .widgets import Widget

if TYPE_CHECKING:
    from .measures import Holder, Measure

T = TypeVar("T")
MOST_ROWS, _LARGEST_NUMBER = 20, 10**6
#: For each test of a number: what the menu says, the comparison, and the sentence.
_TESTS = {
    "": ("has at least", ">= {}", "{0} has at least {1}"),
    "most": ("has at most", "<= {}", "{0} has at most {1}"),
    "exactly": ("has exactly", "== {}", "{0} has exactly {1}"),
    "between": ("has from … to", "in {}..{}", "{0} has {1}"),
    "none": ("has no", "== 0", "{0} has no {1}"),
}
_USUAL_PHRASES = {
    "count(p1, A) >= 2": "The first player has two aces or more.",
    "count(p1 + p2, hearts)": "How many hearts two players hold together.",
}


@dataclass(frozen=True)
class Row:
    """One row, whose fields are named `prefix` and then `seat`, `what`, `test` and so on."""

    form: Form
    prefix: str
    holders: Mapping[str, "Holder"]
    measures: Mapping[str, "Measure"]

    def __getitem__(self, part: str) -> str:
        return self.form[self.prefix + part]

    def _picked(self, part: str, choices: Mapping[str, T]) -> T:
        if (key := self[part] or next(iter(choices))) not in choices:
            message = translate("This game has no such choice. Pick another from the list.")
            raise InputError(message, option=self.prefix + part)
        return choices[key]

    @property
    def holder(self) -> "Holder":
        return self._picked("seat", self.holders)

    @property
    def measure(self) -> "Measure":
        return self._picked("what", self.measures)

    def _number(self, part: str) -> tuple[int, str]:
        """Return one of the row's numbers, and how a sentence says it."""
        if names := self.measure.value_names:
            number = self._picked(f"{part}_named", {str(at): at for at in range(len(names))})
            return number, names[number]
        if not re.fullmatch(r"\d{1,6}", self[part]):
            message = translate("Type a whole number from {:,} to {:,}.", 0, _LARGEST_NUMBER - 1)
            raise InputError(message, option=self.prefix + part)
        return int(self[part]), str(int(self[part]))

    def read(self) -> tuple[list[str], str]:
        """Return the row as a test of each of its holder's places, and as a clause."""
        holder, measure = self.holder, self.measure
        if not measure.is_number:
            comparison, amount = "== 0" if self["lacks"] else "", measure.name
            sentence = "{0} does not have {1}" if self["lacks"] else "{0} has {1}"
        else:
            _, comparison, sentence = self._picked("test", _TESTS)
            parts = ("number", "to")[: comparison.count("{}")]
            numbers, words = zip(*map(self._number, parts), strict=True) if parts else ((), ())
            if list(numbers) != sorted(numbers):
                raise InputError(
                    translate("Put the lower number first."), option=self.prefix + "to"
                )
            comparison = comparison.format(*numbers)
            amount = translate("{} to {}", *words) if words[1:] else "".join(words)
            amount = measure.amount(amount) if parts else measure.name
        tests = [f"{measure.of(place)} {comparison}".strip() for place in holder.places]
        return tests, translate(sentence, holder.label, amount)


def _joined(tests: Sequence[str], word: str) -> str:
    return f"({f' {word} '.join(tests)})" if tests[1:] else tests[0]


class _Rows(Widget):
    """What the two widgets share. A form with no rows loads nothing that lists their choices."""

    @cached_property
    def _choices(self) -> tuple[dict[str, "Holder"], dict[str, "Measure"]]:
        from .measures import holders_of, measures_of

        return holders_of(game := self.value_of("game")), measures_of(game)

    def _render(self, template: str, **values: Any) -> str:
        phrases = blueprint_of(self.value_of("game")).rules.settings.page.phrases
        phrases = _USUAL_PHRASES | dict(phrases)
        return render_own(template, widget=self, phrases=phrases, **values)


class Condition(_Rows):
    """Any number of rows, joined by "all of" or "any of", and a typed condition on top."""

    def _keys(self) -> list[int]:
        fields = self.form.under(self.name).items()
        found = (re.fullmatch(r"([1-9]\d{0,5})\.what", name) for name, text in fields if text)
        if len(keys := sorted(int(match[1]) for match in found if match)) > MOST_ROWS:
            raise InputError(translate("A condition may have {} rows.", MOST_ROWS))
        return keys

    def _rows(self) -> dict[int, Row]:
        return {key: Row(self.form, f"{self.name}.{key}.", *self._choices) for key in self._keys()}

    def _built(self) -> tuple[str, str]:
        """Return the rows as one condition and as words. Both are empty if there are no rows."""
        word = "or" if self.form[f"{self.name}.join"] == "any" else "and"
        # The rows of a group are about one hand, so they are joined hand by hand.
        groups: list[tuple[str, list[list[str]]]] = []
        clauses, any_hand = [], None
        for row in self._rows().values():
            tests, clause = row.read()
            clauses.append(clause)
            if row["seat"] != "same":
                groups.append((row.holder.joined_by, [tests]))
                any_hand = groups[-1][1] if row["seat"] == "any" else any_hand
            elif any_hand:
                any_hand.append(tests)
            else:
                message = translate("“That same hand” needs a row on “any hand” above it.")
                raise InputError(message, option=f"{row.prefix}seat")
        parts = (
            _joined([_joined(own, word) for own in zip(*rows, strict=True)], joined_by)
            for joined_by, rows in groups
        )
        return f" {word} ".join(parts), translate(", or " if word == "or" else ", and ").join(
            clauses
        )

    def conditions(self) -> list[str]:
        """Return the conditions that a deal must meet, if there are any."""
        seats = [row["seat"] for row in self._rows().values()]
        if seats.count("any") > 1 and self.form[f"{self.name}.join"] != "any":
            warn(
                translate(
                    "Each “any hand” may be another hand. For one hand, pick “that same hand”."
                )
            )
        return list(filter(None, (self._built()[0], self.form[self.name])))

    def words(self) -> str:
        """Return the whole condition as a clause, such as "North has at least 2 aces"."""
        typed = self.form[self.name] and translate("“{}” holds", self.form[self.name])
        return translate(", and also ").join(filter(None, (self._built()[1], typed)))

    def html(self) -> str:
        try:
            built = self._built()[0]
        except InputError:
            built = ""
        tests = [(key, translate(words)) for key, (words, *_) in _TESTS.items()]
        next_key = max(rows := self._rows(), default=0) + 1
        names = {"tests": tests, "next_key": len(rows) < MOST_ROWS and next_key}
        return self._render("condition", rows=rows, built=built, **names)

    def press(self, button: str) -> dict[str, str]:
        action, _, key = button.partition(" ")
        own = (name for name in self.form.under(self.name) if name.startswith(f"{key}."))
        changes = {f"{self.name}.{name}": "" for name in own}
        if action == "add":
            first = next(iter(self._choices[1]))
            changes |= {f"{self.name}.{key}.what": first, f"{self.name}.{key}.number": "1"}
        return changes


class Quantity(_Rows):
    """One row that says what to count, or else a typed expression."""

    def _row(self) -> Row:
        holders = {key: each for key, each in self._choices[0].items() if not each.places[1:]}
        measures = {key: each for key, each in self._choices[1].items() if each.is_number}
        return Row(self.form, f"{self.name}.", holders, measures)

    def expression(self) -> str:
        return self.form[self.name] or self._row().measure.of(self._row().holder.places[0])

    def words(self, value: int) -> str:
        """Return a clause that says that the quantity has a value."""
        if typed := self.form[self.name]:
            return translate("“{}” is {}", typed, value)
        holder, measure = self._row().holder, self._row().measure
        name = dict(enumerate(measure.value_names)).get(value, str(value))
        return translate("{0} has {1}", holder.label, measure.amount(name))

    def html(self) -> str:
        try:
            built = self.expression()
        except InputError:
            built = ""
        return self._render("quantity", row=self._row(), built=built)
