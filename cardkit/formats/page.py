"""A self-contained web page with the cards drawn as cards."""

import re
from functools import cache, cached_property, partial
from typing import Any

from ..model.batch import Batch
from ..model.cards import SUIT_SYMBOLS
from ..model.deal import Deal, slots_of
from ..model.table import Table, table_data
from .base import Format, Output
from .captions import fact_lines, heading
from .faces import face_of
from .jinja import template


class Page(Format):
    @cached_property
    def _macros(self) -> Any:
        return macros_for(self.table)

    def start(self) -> str:
        return str(self._macros.start())

    def write(self, batch: Batch) -> str:
        return "".join(self._article(deal) for deal in batch)

    def finish(self) -> str:
        return str(self._macros.finish())

    def fragment(self, deal: Deal, note: str) -> str:
        """Return one deal and a note as HTML that can stand inside another page."""
        return str(self._macros.fragment(self._article(deal), note, scoped_style()))

    def for_page(self, deal: Deal) -> str:
        """Return one deal for a page that has the `scoped_style`, with its large piles closed."""
        return str(self._macros.fragment(self._article(deal, is_folded=True), "", ""))

    def _article(self, deal: Deal, is_folded: bool = False) -> Any:
        places = slots_of(deal)
        mixed = len({face_up for cards in places.values() for _, face_up in cards}) > 1
        facts = fact_lines(deal, with_tables=False)
        seating = seating_of(self.table)
        return self._macros.deal(heading(deal), facts, places, mixed, is_folded, *seating)


def macros_for(table: Table) -> Any:
    """Return the template's macros, of which `picture` draws one card."""
    face, pieces = cache(partial(face_of, table)), table_data(table).plan.pieces
    names = {"table": table, "face": face, "pieces": pieces, "french_suits": SUIT_SYMBOLS}
    return template(__package__, "page.html.jinja").make_module(names)


def seating_of(table: Table) -> tuple[list[str], list[str], list[str], list[str]]:
    """Return the seats along the top, right, bottom and left, each from its left or top end."""
    first, *others = table.seats
    if table.layout == "counterclockwise":
        others.reverse()
    side = (len(others) + 1) // 3 if len(others) != 5 else 2
    right = others[:side]
    bottom = others[side : len(others) - side]
    left = others[len(others) - side :]
    return [first], right, bottom[::-1], left[::-1]


def html_fragment(deal: Deal, note: str = "") -> str:
    """Return a deal, with a note under it, as a fragment of HTML."""
    return Page(deal.table, Output(1)).fragment(deal, note)


def html_for_page(deal: Deal) -> str:
    return Page(deal.table, Output(1)).for_page(deal)


@cache
def scoped_style() -> str:
    """Return the picture's style sheet, with each rule kept to what has the class `cardkit`."""
    macros: Any = template(__package__, "page.html.jinja").module
    rules = f"{macros.style('&', '&')}article {{ margin: 0; }}\n".replace("&amp;", "&")

    def scope(selectors: re.Match[str]) -> str:
        each = (selector.strip() for selector in re.split(r",(?![^(]*\))", selectors[0]))
        return ", ".join(".cardkit" if one == "&" else f".cardkit {one}" for one in each) + " "

    return re.sub(r"(?m)(?:^|(?<=} ))[ ]*[^@{}\n ][^{}\n]*(?={)", scope, rules)
