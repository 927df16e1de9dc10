"""A result in words and bars, for a terminal or a notebook."""

import shutil
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..support.words import printable


class Bar(NamedTuple):
    value: str
    amount: str
    share: float


class Chart(NamedTuple):
    title: str
    bars: Sequence[Bar]

    @property
    def tallest(self) -> float:
        return max((bar.share for bar in self.bars), default=0)

    def lines(self) -> Iterator[str]:
        yield from ("", self.title)
        left = max((len(bar.value) for bar in self.bars), default=0)
        right = max((len(bar.amount) for bar in self.bars), default=0)
        room = min(max(shutil.get_terminal_size().columns - left - right - 16, 8), 50)
        tallest = self.tallest
        for value, amount, share in self.bars:
            full, eighths = divmod(round(8 * room * share / tallest), 8)
            bar = "█" * full + " ▏▎▍▌▋▊▉"[eighths]
            yield f"  {value:>{left}}  {amount:>{right}}  {share:7.2%}  {bar}".rstrip()


class Report(NamedTuple):
    sentences: Sequence[str]
    charts: Sequence[Chart] = ()

    def text(self) -> str:
        lines = [*self.sentences, *(line for chart in self.charts for line in chart.lines())]
        return "\n".join(map(printable, lines))

    def html(self) -> str:
        from ..formats.templates import template

        return template(__package__, "report.html.jinja").render(report=self)


def rounded(value: float, digits: int) -> str:
    """To so many significant digits, and never with an exponent."""
    return f"{Decimal(f'{value:.{digits}g}'):f}"


def five_digits(value: Fraction) -> str:
    """In decimals, since odds in a large deck can be beyond a float."""
    number = Decimal(value.numerator) / value.denominator
    return f"{number:,.0f}" if 10**5 <= number < 10**15 else f"{number:,.5g}"
