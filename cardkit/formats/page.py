"""A self-contained web page with the cards drawn as cards."""

from functools import cache, cached_property, partial
from typing import Any

from ..model.batch import Batch
from ..model.cards import SUIT_SYMBOLS
from ..model.deal import Deal, slots_of
from ..model.table import table_data
from .base import Format, Output
from .captions import fact_lines, heading
from .faces import face_of
from .jinja import template


class Page(Format):
    @cached_property
    def _macros(self) -> Any:
        face, pieces = cache(partial(face_of, self.table)), table_data(self.table).plan.pieces
        names = {"table": self.table, "face": face, "pieces": pieces, "french_suits": SUIT_SYMBOLS}
        return template(__package__, "page.html.jinja").make_module(names)

    def start(self) -> str:
        return str(self._macros.start())

    def write(self, batch: Batch) -> str:
        return "".join(self._article(deal) for deal in batch)

    def finish(self) -> str:
        return str(self._macros.finish())

    def fragment(self, deal: Deal, note: str) -> str:
        """Return one deal and a note as HTML that can stand inside another page."""
        return str(self._macros.fragment(self._article(deal), note))

    def _article(self, deal: Deal) -> Any:
        places = slots_of(deal)
        mixed = len({face_up for cards in places.values() for _, face_up in cards}) > 1
        return self._macros.deal(heading(deal), fact_lines(deal), places, mixed, *self._seating)

    @cached_property
    def _seating(self) -> tuple[list[str], list[str], list[str], list[str]]:
        """The seats along the top, right, bottom and left, each from its left or top end."""
        first, *others = self.table.seats
        if self.table.layout == "counterclockwise":
            others.reverse()
        side = (len(others) + 1) // 3 if len(others) != 5 else 2
        right = others[:side]
        bottom = others[side : len(others) - side]
        left = others[len(others) - side :]
        return [first], right, bottom[::-1], left[::-1]


def html_fragment(deal: Deal, note: str = "") -> str:
    """Return a deal, with a note under it, as a fragment of HTML."""
    return Page(deal.table, Output(1)).fragment(deal, note)
