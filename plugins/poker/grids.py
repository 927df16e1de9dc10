"""The 13 by 13 grid of the kinds of hand, with the suited ones above the pairs."""

from collections.abc import Iterator, Mapping
from html import escape

from cardkit import translate
from cardkit.commands import percent

from .ranking import RANKS

_FALLING = RANKS[::-1]


def grid_lines(hand: str, equities: Mapping[str, float]) -> Iterator[str]:
    """Yield the lines of a 13 by 13 table of a range's equities, by kind of hand."""
    yield translate("Equity of {} by hand, in percent; suited hands are at the upper right", hand)
    yield " " + "".join(f"{rank:>6}" for rank in _FALLING)
    for rank, kinds in zip(_FALLING, kinds_in_rows(), strict=True):
        figures = (percent(equities[kind], 1)[:-1] if kind in equities else "." for kind in kinds)
        yield rank + "".join(f" {figure:>5}" for figure in figures)


def grid_html(hand: str, equities: Mapping[str, float]) -> str:
    def cell(kind: str) -> str:
        figure, colours = "&nbsp;", "background:#eee;color:#777"
        if (share := equities.get(kind)) is not None:
            figure = escape(percent(share, 1))
            colours = f"background:hsl({120 * share:.0f},60%,78%);color:#111"
        return f'<td style="padding:2px 5px;text-align:center;{colours}">{kind}<br>{figure}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, kinds))}</tr>" for kinds in kinds_in_rows())
    return f'<table style="font-size:11px"><caption>{escape(hand)}</caption>{rows}</table>'


def kinds_in_rows() -> Iterator[list[str]]:
    """Yield the grid's rows of kinds, from the aces down."""
    for row, rank in enumerate(_FALLING):
        offsuit = [f"{higher}{rank}o" for higher in _FALLING[:row]]
        yield [*offsuit, rank + rank, *(f"{rank}{lower}s" for lower in _FALLING[row + 1 :])]
