"""The result of a simulation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..support.files import Path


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
    counts: Mapping[int, int]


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

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
        return vars(self) | {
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
