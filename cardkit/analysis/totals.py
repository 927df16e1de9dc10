"""What a simulation has gathered so far. It is all exact, so pieces merge in any order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from ..support.errors import InputError, NoMatchError
from .simulation import Average, Frequency

MAX_VALUES = 100_000


@dataclass
class Gathered:
    generated: int
    matched: int
    #: For each average: the sum, then the sum of squares.
    sums: list[int | Fraction]
    counts: list[Counter[Any]]
    shortfall: NoMatchError | None = None
    #: How often the partial method had to start a try again.
    clashes: int = 0

    def add(self, other: "Gathered") -> None:
        self.generated += other.generated
        self.matched += other.matched
        self.clashes += other.clashes
        self.sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        self.shortfall = other.shortfall
        for counts, more in zip(self.counts, other.counts, strict=True):
            counts.update(more)
            if len(counts) > MAX_VALUES:
                raise InputError(f"a frequency table may have at most {MAX_VALUES:,} values")

    def results(
        self, texts: Sequence[str], value_names: Sequence[Sequence[str]]
    ) -> tuple[tuple[Average, ...], tuple[Frequency, ...]]:
        """Return the averages and frequencies, whose texts and names come in that same order."""
        count, averages = self.matched, []
        for text, first, second in zip(texts, self.sums[::2], self.sums[1::2], strict=False):
            error = None
            if count > 1:
                error = sqrt(Fraction(count * second - first**2, count**2 * (count - 1)))
            averages.append(Average(text, float(first / count) if count else None, error))
        rest, tables = slice(len(averages), None), map(_in_order, self.counts)
        return tuple(averages), tuple(map(Frequency, texts[rest], tables, value_names[rest]))


def gathered(
    generated: int, matched: int, tables: Sequence[Mapping[Any, int]], averages: int
) -> Gathered:
    """From how often each measure had each value. So many of the first are to be averaged."""
    sums: list[int | Fraction] = [
        sum(value**power * count for value, count in table.items())
        for table in tables[:averages]
        for power in (1, 2)
    ]
    return Gathered(generated, matched, sums, list(map(Counter, tables[averages:])))


def _in_order(counts: Mapping[Any, int]) -> dict[Any, int]:
    """A Python function may give values that have no order among them."""
    try:
        return dict(sorted(counts.items()))
    except TypeError:
        return dict(sorted(counts.items(), key=str))
