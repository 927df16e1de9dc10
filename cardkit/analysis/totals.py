"""A simulation's running totals. They are exact, so pieces can be added in any order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from ..support.errors import InputError, NoMatchError
from ..support.translation import translate
from .simulation import Average, Frequency

MAX_VALUES = 100_000


@dataclass
class Totals:
    generated: int
    matched: int
    #: For each average: the sum, then the sum of squares.
    sums: list[int | Fraction]
    counts: list[Counter[Any]]
    shortfall: NoMatchError | None = None
    #: How often the partial method had to start a try again.
    clashes: int = 0

    def add(self, other: "Totals") -> None:
        """Add in later totals and adopt their shortfall. Refuse too large a frequency table."""
        self.generated += other.generated
        self.matched += other.matched
        self.clashes += other.clashes
        self.sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        self.shortfall = other.shortfall
        for counts, more in zip(self.counts, other.counts, strict=True):
            counts.update(more)
            if len(counts) > MAX_VALUES:
                raise InputError(
                    translate("a frequency table may have at most {:,} values", MAX_VALUES)
                )

    def results(
        self, texts: Sequence[str], value_names: Sequence[Sequence[str]]
    ) -> tuple[tuple[Average, ...], tuple[Frequency, ...]]:
        """Return the averages and frequencies, whose texts and names come in that same order."""
        count, averages = self.matched, []
        for text, total, squares in zip(texts, self.sums[::2], self.sums[1::2], strict=False):
            error = None
            if count > 1:
                error = sqrt(Fraction(count * squares - total**2, count**2 * (count - 1)))
            averages.append(Average(text, float(total / count) if count else None, error))
        rest, tables = slice(len(averages), None), map(_sort_by_value, self.counts)
        return tuple(averages), tuple(map(Frequency, texts[rest], tables, value_names[rest]))


def totals_of(
    generated: int, matched: int, tables: Sequence[Mapping[Any, int]], averages: int
) -> Totals:
    """Make totals from tables of how often each measure had each value.

    The first `averages` tables are to be averaged, and the rest are frequencies.
    """
    sums: list[int | Fraction] = [
        sum(value**power * count for value, count in table.items())
        for table in tables[:averages]
        for power in (1, 2)
    ]
    return Totals(generated, matched, sums, list(map(Counter, tables[averages:])))


def _sort_by_value(counts: Mapping[Any, int]) -> dict[Any, int]:
    """Sort counts by value, or as text if a Python function gave values that have no order."""
    try:
        return dict(sorted(counts.items()))
    except TypeError:
        return dict(sorted(counts.items(), key=str))
