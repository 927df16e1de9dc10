"""A self-contained web page with the cards drawn as cards."""

from functools import cached_property
from typing import Any

from jinja2 import Environment, PackageLoader

from ..model.batch import Batch
from ..model.cards import SUIT_SYMBOLS, Card
from ..model.deal import Deal
from ..model.table import setting_of
from .base import Format
from .captions import fact_lines, heading, slots


class Page(Format):
    @cached_property
    def _macros(self) -> Any:
        loader = PackageLoader(__package__, "")
        environment = Environment(
            loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
        )
        return environment.get_template("page.html.jinja").make_module(
            {"table": self.table, "face": self._face}
        )

    def start(self) -> str:
        return str(self._macros.start())

    def write(self, batch: Batch) -> str:
        return "".join(self._deal(deal) for deal in batch)

    def finish(self) -> str:
        return str(self._macros.finish())

    def _deal(self, deal: Deal) -> str:
        places = slots(deal)
        mixed = len({face_up for cards in places.values() for _, face_up in cards}) > 1
        return str(
            self._macros.deal(heading(deal), fact_lines(deal), places, mixed, *self._seating)
        )

    @cached_property
    def _seating(self) -> tuple[list[str], list[str], list[str], list[str]]:
        """The seats along the top, right, bottom and left, each from its left or top end."""
        first, *others = self.table.seats
        if self.table.layout == "counterclockwise":
            others.reverse()
        side = (len(others) + 1) // 3 if len(others) != 5 else 2
        right, bottom, left = (
            others[:side],
            others[side : len(others) - side],
            others[len(others) - side :],
        )
        return [first], right, bottom[::-1], left[::-1]

    def _face(self, card: Card) -> tuple[str, str, str]:
        """What stands in a card's corner, above and below, and in its middle."""
        if card.code in ("RJ", "BJ") and card.code not in setting_of(self.table).words:
            return "★", "", "Joker"
        if not card.suit:
            label = self.table.label(card)
            return (
                (label[0], label[1:], "★")
                if len(label) == 2 and not label.isascii()
                else (card.code, "", label)
            )
        if card.code in setting_of(self.table).words:
            return (
                self.table.label(card)[0],
                self.table.label(card)[1:2],
                self.table.label(card)[-1],
            )
        rank = "10" if card.rank == "T" else card.code[:-1] if card.code[0].isdigit() else card.rank
        if symbol := SUIT_SYMBOLS.get(card.suit):
            return rank, symbol, symbol
        return rank, card.code[-1], self.table.say(card.suit)
