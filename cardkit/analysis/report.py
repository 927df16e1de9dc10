"""Lays out a result as sentences and bar charts, for a terminal or a notebook."""

import shutil
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..support.figures import percent
from ..support.words import printable


class Bar(NamedTuple):
    value: str
    amount: str
    share: float | Fraction

    @property
    def percent(self) -> str:
        return percent(self.share)


class Chart(NamedTuple):
    title: str
    bars: Sequence[Bar]

    @property
    def tallest(self) -> float:
        return max((float(bar.share) for bar in self.bars), default=0) or 1

    def lines(self) -> Iterator[str]:
        yield from ("", self.title)
        left = max((len(bar.value) for bar in self.bars), default=0)
        right = max((len(bar.amount) for bar in self.bars), default=0)
        room = min(max(shutil.get_terminal_size().columns - left - right - 16, 8), 50)
        tallest = self.tallest
        for value, amount, share in self.bars:
            full, eighths = divmod(round(8 * room * share / tallest), 8)
            bar = "█" * full + " ▏▎▍▌▋▊▉"[eighths]
            yield f"  {value:>{left}}  {amount:>{right}}  {percent(share):>7}  {bar}".rstrip()


class Report(NamedTuple):
    sentences: Sequence[str]
    charts: Sequence[Chart] = ()
    #: How the question was understood.
    question: Sequence[str] = ()

    def text(self) -> str:
        lines = [*self.sentences, *(line for chart in self.charts for line in chart.lines())]
        lines += ["", *self.question] if self.question else []
        return "\n".join(map(printable, lines))

    def html(self) -> str:
        from ..formats.jinja import template

        return template(__package__, "report.html.jinja").render(report=self)


def name_of_value(value: object, names: Sequence[str]) -> str:
    """Return what a table calls one value of an expression whose values may have names."""
    return names[value] if isinstance(value, int) and 0 <= value < len(names) else str(value)
