"""The answer to a question of odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from .phrases import phrase
from .report import Bar, Chart, Report, five_digits, rounded


@dataclass(frozen=True)
class Mean:
    expression: str
    #: None if no deal meets the condition.
    mean: float | None
    #: The first only where exact, and the standard error only for an estimate.
    fraction: Fraction | None = None
    error: float | None = None


@dataclass(frozen=True)
class Distribution:
    expression: str
    #: For each value that can come up, in rising order. An estimate has floats.
    chances: Mapping[int, Fraction | float]


@dataclass(frozen=True)
class Odds:
    exact: bool
    probability: float
    #: Only where exact.
    fraction: Fraction | None = None
    #: The rest only for an estimate. The interval is Wilson's, at 95%.
    interval: tuple[float, float] | None = None
    generated: int | None = None
    matched: int | None = None
    seed: str | None = None
    shuffle: str | None = None
    #: The language that it prints in.
    lang: str = field(default="en", compare=False, repr=False)
    averages: tuple[Mean, ...] = ()
    frequencies: tuple[Distribution, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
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
        say, sentences = partial(phrase, self.lang), self._of_the_condition()
        for it in self.averages:
            mean = say("no deals") if it.mean is None else rounded(it.mean, 6)
            if it.fraction is not None and it.fraction.denominator > 1 and _if_short(it.fraction):
                mean += f" ({_if_short(it.fraction)})"
            error = "" if it.error is None else f" ± {rounded(it.error, 2)}"
            sentences.append(say("Average    {} = {}", it.expression, mean + error))
        return Report(sentences, list(map(_chart, self.frequencies)))

    def _of_the_condition(self) -> list[str]:
        say = partial(phrase, self.lang)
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
    is_exact = isinstance(number, Fraction)
    return (
        "/".join(map(_digits, number.as_integer_ratio()))
        if number is not None and is_exact
        else number
    )


def _digits(number: int) -> str:
    """Python refuses to print an int of more than 4,300 digits, which a large deck can reach."""
    return f"{Decimal(number):f}"
