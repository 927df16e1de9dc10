"""`Odds` and `Distribution`, which answer a question of odds, and how they are printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..support.figures import all_digits, five_digits, json_number, precise_percent
from ..support.translation import speaking, translate
from .report import Bar, Chart, Report, name_of_value
from .simulation import Average, describe_averages

#: A chance that is closer than this to 0 or to 1 is easier to grasp as "1 in N".
_TINY = Fraction(1, 10_000)


@dataclass(frozen=True)
class Distribution:
    """The chance of each value of one expression."""

    #: The expression, as it was written.
    expression: str
    #: The chance of each value that can come up, in rising order. An estimate has floats.
    chances: Mapping[int, Fraction | float]
    _value_names: Sequence[str] = field(default=(), compare=False, repr=False)

    def _chart(self) -> Chart:
        are_short = all(
            isinstance(chance, Fraction) and chance.denominator < 10**12
            for chance in self.chances.values()
        )
        bars = [
            Bar(
                name_of_value(value, self._value_names),
                json_number(chance) if are_short else five_digits(Fraction(chance)),
                chance,
            )
            for value, chance in self.chances.items()
        ]
        return Chart(self.expression, bars)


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
    _question: Sequence[str] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        content: dict[str, Any] = {"exact": self.exact}
        if self.fraction is not None:
            terms = map(all_digits, self.fraction.as_integer_ratio())
            content |= zip(("numerator", "denominator"), terms, strict=True)
        content["probability"] = self.probability
        if not self.exact:
            content["interval"] = list(self.interval or ())
            content |= {
                name: getattr(self, name) for name in ("generated", "matched", "seed", "shuffle")
            }
        if self.averages:
            extra = "fraction" if self.exact else "error"
            content["averages"] = [
                {
                    "expression": average.expression,
                    "mean": average.mean,
                    extra: json_number(getattr(average, extra)),
                }
                for average in self.averages
            ]
        if self.frequencies:
            content["frequencies"] = [
                {
                    "expression": table.expression,
                    "chances": {
                        str(value): json_number(chance) for value, chance in table.chances.items()
                    },
                }
                for table in self.frequencies
            ]
        return content

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        with speaking(self._lang):
            sentences = self._chance_sentences() + describe_averages(self.averages)
        charts = [table._chart() for table in self.frequencies]  # noqa: SLF001
        return Report(sentences, charts, self._question)

    def _chance_sentences(self) -> list[str]:
        share = _share_of(self)
        only_measures = share == 1 and bool(self.averages or self.frequencies)
        figures = _format_chance(share)
        if self.interval is None:
            exactly = translate("Exactly {}/{}", *map(all_digits, share.as_integer_ratio()))
            return [translate("These figures are exact.")] if only_measures else [exactly, figures]
        estimate = "An estimate, since this cannot be counted: {:,} of {:,} tries"
        ends = (precise_percent(Fraction(end)) for end in self.interval)
        sentences = [
            translate(estimate, self.matched, self.generated),
            translate("About {}", figures) if 0 < share < 1 else headline_of(self),
            translate("95% interval: {} to {}", *ends),
        ]
        return sentences[:1] if only_measures else sentences


def report_of(odds: Odds) -> Report:
    return odds._report()  # noqa: SLF001


def headline_of(odds: Odds) -> str:
    """Return the chance in a few words, such as `4.8656%` or `1 in 635,013,559,600`."""
    share = _share_of(odds)
    if share in (0, 1) and not odds.exact:
        return translate("Every try matched") if share else translate("No try matched")
    return (
        translate("1 in {}", five_digits(1 / share))
        if 0 < share < _TINY
        else precise_percent(share)
    )


def _share_of(odds: Odds) -> Fraction:
    return Fraction(odds.probability) if odds.fraction is None else odds.fraction


def _format_chance(share: Fraction) -> str:
    """Return a chance as a percentage and, unless it is 0 or 1, as "1 in N"."""
    percentage = precise_percent(share)
    if share in (0, 1):
        return percentage
    if share < _TINY:
        return translate("1 in {}, or {}", five_digits(1 / share), percentage)
    if 1 - share < _TINY:
        return translate("{}, or all but 1 in {}", percentage, five_digits(1 / (1 - share)))
    return translate("{}, or 1 in {}", percentage, five_digits(1 / share))
