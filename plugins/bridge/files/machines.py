"""Writes BRI, DGE and DUP, for dealing machines. A board's number is its place in the file."""

from functools import cached_property

from cardkit import Batch, InputError, Output, Table, Template, translate

from ..vocabulary import CODES, SEATS, VULNERABILITIES
from .running_order import Entry, RunningOrder
from .writing import BoardFormat, board_numbers, dealers, vulnerabilities

SUIT_BYTES = "\x06\x03\x04\x05"
DIGITS, LETTERS = 78, 68
_MAX_DUP = 99


class Machine(BoardFormat):
    #: The highest number that the file can give its first board.
    _highest_first = 1

    def __init__(self, table: Table, output: Output) -> None:
        super().__init__(table, output)
        self.title = type(self).__name__.upper()
        self._order = RunningOrder(self.title, self._highest_first)

    def _add_digits(self, template: Template) -> Template:
        """Add the hands of North, East and South, as two digits for each card."""
        for seat in SEATS[:3]:
            template.held(
                self.seats[seat], self.pack, lambda card: f"{CODES.index(card.code) + 1:02}"
            )
        return template

    def _add_letters(self, template: Template) -> Template:
        """Add all four hands, as a byte for each suit and then its ranks."""
        for seat in SEATS:
            self.add_hand(template, seat, SUIT_BYTES)
        return template

    @cached_property
    def _template(self) -> Template:
        raise NotImplementedError

    def write(self, batch: Batch) -> bytes:
        self.record_omissions(batch)
        if self.hidden_seats(batch):
            raise InputError(
                translate("a dealing machine needs all four hands, so it cannot take a view")
            )
        if self.has_part_deals(batch):
            raise InputError(
                translate("a dealing machine needs four hands of 13 cards, and not a part deal")
            )
        text = self._template.render(batch)
        size, sides = len(text) // len(batch), vulnerabilities(batch, list(VULNERABILITIES))
        boards = (text[at : at + size] for at in range(0, len(text), size))
        return b"".join(
            map(self._order.add, map(Entry, board_numbers(batch), boards, dealers(batch), sides))
        )

    def finish(self) -> bytes:
        self.warn_of_omissions()
        return self._order.finish()


class Bri(Machine):
    @cached_property
    def _template(self) -> Template:
        return self._add_digits(Template(self.table)).text(" " * 32 + "\0" * 18)


class Dge(Machine):
    @cached_property
    def _template(self) -> Template:
        return self._add_letters(Template(self.table)).text("\0" * 60)


class Dup(Machine):
    """A DUP file. Each board ends with the number of boards, so all of them wait for the last."""

    _highest_first = _MAX_DUP
    _boards = b""

    @cached_property
    def _template(self) -> Template:
        return self._add_letters(self._add_digits(Template(self.table)))

    def write(self, batch: Batch) -> bytes:
        self._boards += super().write(batch)
        if len(self._order) > _MAX_DUP:
            raise InputError(
                translate("a DUP file holds at most {} boards; use BRI or DGE", _MAX_DUP)
            )
        return b""

    def finish(self) -> bytes:
        boards, size = self._boards + super().finish(), DIGITS + LETTERS
        ending = f"YN{self._order.first:<2} 0 {len(self._order):02} ".encode()
        return b"".join(boards[at : at + size] + ending for at in range(0, len(boards), size))
