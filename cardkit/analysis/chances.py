"""The answer to a question of odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from .phrases import phrase
from .report import Bar, Chart, Report, five_digits
from .simulation import Average, sentence_of


@dataclass(frozen=True)
class Distribution:
    """The chance of each value of one expression."""

    #: The expression, as it was written.
    expression: str
    #: The chance of each value that can come up, in rising order. An estimate has floats.
    chances: Mapping[int, Fraction | float]


@dataclass(frozen=True)
class Odds:
    """What `Game.odds` returns. The fields that only an estimate has are None in exact odds."""

    #: Whether the deals were counted, and not sampled.
    exact: bool
    #: The chance, from 0 to 1.
    probability: float
    #: The same chance as a fraction if it is exact, and otherwise None.
    fraction: Fraction | None = None
    #: The 95% interval of an estimate, by Wilson's method.
    interval: tuple[float, float] | None = None
    #: How many deals an estimate tried.
    generated: int | None = None
    #: How many of those met the condition.
    matched: int | None = None
    #: The seed that repeats an estimate.
    seed: str | None = None
    #: The name of the method that made an estimate's deals.
    shuffle: str | None = None
    #: The averages, in the order in which they were asked for.
    averages: tuple[Average, ...] = ()
    #: The distributions, in the order in which they were asked for.
    frequencies: tuple[Distribution, ...] = ()
    _lang: str = field(default="en", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        content: dict[str, Any] = {"exact": self.exact}
        if self.fraction is not None:
            terms = map(_digits, self.fraction.as_integer_ratio())
            content |= zip(("numerator", "denominator"), terms, strict=True)
        content["probability"] = self.probability
        if not self.exact:
            content["interval"] = list(self.interval or ())
            content |= {it: getattr(self, it) for it in ("generated", "matched", "seed", "shuffle")}
        if self.averages:
            last = "fraction" if self.exact else "error"
            content["averages"] = [
                {"expression": it.expression, "mean": it.mean, last: _plain(getattr(it, last))}
                for it in self.averages
            ]
        if self.frequencies:
            content["frequencies"] = [
                {"expression": text, "chances": {str(k): _plain(it) for k, it in chances.items()}}
                for text, chances in ((it.expression, it.chances) for it in self.frequencies)
            ]
        return content

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        sentences = self._of_the_condition() + [sentence_of(it, self._lang) for it in self.averages]
        return Report(sentences, list(map(_chart, self.frequencies)))

    def _of_the_condition(self) -> list[str]:
        say = partial(phrase, self._lang)
        share = Fraction(self.probability) if self.fraction is None else self.fraction
        figures = "0%"
        if share:
            figures = say("{}%, or 1 in {}", five_digits(100 * share), five_digits(1 / share))
        only_measures = share == 1 and bool(self.averages or self.frequencies)
        if self.interval is None:
            exactly = say("Exactly {}/{}", *map(_digits, share.as_integer_ratio()))
            return [say("These figures are exact.")] if only_measures else [exactly, figures]
        estimate = "An estimate, since this cannot be counted: {:,} of {:,} tries"
        ends = (five_digits(100 * Fraction(it)) for it in self.interval)
        return [
            say(estimate, self.matched, self.generated),
            say("About {}", figures),
            say("95% interval: {}% to {}%", *ends),
        ][: 1 if only_measures else None]


def report_of(odds: Odds) -> Report:
    return odds._report()  # noqa: SLF001


def _chart(table: Distribution) -> Chart:
    chances = table.chances.items()
    fit = all(isinstance(it, Fraction) and _if_short(it) for _, it in chances)
    bars = [
        Bar(str(value), _plain(it) if fit else five_digits(Fraction(it)), float(it))
        for value, it in chances
    ]
    return Chart(table.expression, bars)


def _if_short(fraction: Fraction) -> str:
    return _plain(fraction) if fraction.denominator < 10**12 else ""


def _plain(number: Fraction | float | None) -> Any:
    """A fraction is text, since JSON readers round large numbers."""
    if isinstance(number, Fraction):
        return "/".join(map(_digits, number.as_integer_ratio()))
    return number


def _digits(number: int) -> str:
    """Python refuses to print an int of more than 4,300 digits, which a large deck can reach."""
    return f"{Decimal(number):f}"
