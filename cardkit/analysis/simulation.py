"""The result of a simulation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..support.figures import rounded
from ..support.files import Path
from ..support.translation import speaking, translate
from .report import Bar, Chart, Report, name_of_value


@dataclass(frozen=True)
class Average:
    """The mean of one expression, in a simulation or in odds."""

    #: The expression, as it was written.
    expression: str
    #: The mean over the deals that matched, or None if none did.
    mean: float | None
    #: The standard error of an estimate. It is None if the mean is exact, or is of only one deal.
    error: float | None
    #: The mean as a fraction if it is exact, and otherwise None.
    fraction: Fraction | None = None


def describe_averages(averages: Sequence[Average]) -> list[str]:
    """Return a line for each average, and one that says what their ± is."""
    lines = [_describe_average(average) for average in averages]
    if any(average.error is not None for average in averages):
        lines.append(translate("Each ± is one standard error."))
    return lines


def _describe_average(average: Average) -> str:
    text = translate("no deals") if average.mean is None else rounded(average.mean, 6)
    if average.fraction is not None and 1 < average.fraction.denominator < 10**12:
        text += f" ({average.fraction})"
    if average.error is not None:
        text += f" ± {rounded(average.error, 2)}"
    return translate("Average    {} = {}", average.expression, text)


@dataclass(frozen=True)
class Frequency:
    """How often each value of one expression came up in a simulation."""

    #: The expression, as it was written.
    expression: str
    #: The number of deals for each value that came up, in rising order of the values.
    counts: Mapping[Any, int]
    _value_names: Sequence[str] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Simulation:
    """What `Game.simulate` returns. It prints as the command line prints it."""

    #: How many deals were tried.
    generated: int
    #: How many of them met the condition.
    matched: int
    #: The part of all deals that meet it. With `stacked` this is less than matched / generated.
    share: float
    #: The seed that repeats this simulation.
    seed: str | None
    #: The name of the method that made the deals.
    shuffle: str
    #: The averages, in the order in which they were asked for.
    averages: tuple[Average, ...]
    #: The frequencies, in the order in which they were asked for.
    frequencies: tuple[Frequency, ...]
    _lang: str = field(default="en", compare=False, repr=False)
    _question: Sequence[str] = field(default=(), compare=False, repr=False)
    _has_condition: bool = field(default=True, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        return {key: value for key, value in vars(self).items() if key[0] != "_"} | {
            "averages": [
                {"expression": average.expression, "mean": average.mean, "error": average.error}
                for average in self.averages
            ],
            "frequencies": [
                {
                    "expression": table.expression,
                    "counts": {str(value): n for value, n in table.counts.items()},
                }
                for table in self.frequencies
            ],
        }

    def plot(self, path: Path) -> None:
        """Draw the frequencies and averages. The file's extension picks its type."""
        from .plots import plot_statistics

        value_names = [table._value_names for table in self.frequencies]  # noqa: SLF001
        plot_statistics(self.to_dict(), value_names, path)

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        with speaking(self._lang):
            sentences = [
                translate("Generated  {:,} ({})", self.generated, self.shuffle),
                translate("Matched    {:,} ({})", self.matched, self._share_in_words()),
                *describe_averages(self.averages),
            ]
        return Report(sentences, list(map(self._chart, self.frequencies)), self._question)

    def _share_in_words(self) -> str:
        """Say what part of all deals match. A sample cannot show that it is none or all."""
        if not self._has_condition:
            return translate("{}% of all deals", 100)
        if self.share in (0, 1):
            return translate("every try") if self.share else translate("no try")
        figure = rounded(100 * self.share, 4)
        return translate("{}% of all deals", ">99.99" if float(figure) == 100 else figure)

    def _chart(self, frequency: Frequency) -> Chart:
        names = frequency._value_names  # noqa: SLF001
        bars = [
            Bar(name_of_value(value, names), f"{count:,}", count / self.matched)
            for value, count in frequency.counts.items()
        ]
        return Chart(frequency.expression, bars)
