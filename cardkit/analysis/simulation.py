"""The result of a simulation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..support.files import Path
from .phrases import phrase
from .report import Bar, Chart, Report, rounded


@dataclass(frozen=True)
class Average:
    expression: str
    #: None with no matches. The standard error needs two.
    mean: float | None
    error: float | None


@dataclass(frozen=True)
class Frequency:
    expression: str
    #: For each value that came up, in rising order.
    counts: Mapping[Any, int]


@dataclass(frozen=True)
class Simulation:
    generated: int
    matched: int
    #: Of all deals. With `stacked` this is less than matched / generated.
    share: float
    seed: str | None
    shuffle: str
    averages: tuple[Average, ...]
    frequencies: tuple[Frequency, ...]
    #: The language that it prints in.
    lang: str = field(default="en", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
        return {key: it for key, it in vars(self).items() if key != "lang"} | {
            "averages": [dict(vars(average)) for average in self.averages],
            "frequencies": [
                {"expression": it.expression, "counts": {str(k): n for k, n in it.counts.items()}}
                for it in self.frequencies
            ],
        }

    def plot(self, path: Path) -> None:
        """Draw the frequencies and averages. The file's extension picks its type."""
        from .plots import plot_statistics

        plot_statistics(self.to_dict(), path)

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        say = partial(phrase, self.lang)
        sentences = [
            say("Generated  {:,} ({})", self.generated, self.shuffle),
            say("Matched    {:,} ({:.4g}% of all deals)", self.matched, 100 * self.share),
        ]
        for average in self.averages:
            mean = say("no deals") if average.mean is None else rounded(average.mean, 6)
            error = "" if average.error is None else f" ± {rounded(average.error, 2)}"
            sentences.append(say("Average    {} = {}", average.expression, mean + error))
        return Report(sentences, [self._chart(it) for it in self.frequencies])

    def _chart(self, frequency: Frequency) -> Chart:
        counts = frequency.counts.items()
        bars = [Bar(str(value), f"{count:,}", count / self.matched) for value, count in counts]
        return Chart(frequency.expression, bars)
