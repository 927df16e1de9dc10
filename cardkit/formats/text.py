"""Text for people: a column for each player, or a line each where hands are long."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rich.cells import cell_len

from ..model.batch import Batch
from ..model.cards import Card
from ..model.colours import COLOURS
from ..model.deal import Deal
from ..model.record import Slot
from .base import Format
from .captions import colour_of, fact_lines, heading, slots

_TALLEST_COLUMN = 14
_GAP = 3


class _Cell(NamedTuple):
    text: str
    width: int

    def padded(self, width: int) -> str:
        return self.text + " " * (width - self.width)


class Text(Format):
    _started = False

    def write(self, batch: Batch) -> str:
        text = "".join("\n" + "".join(f"{it.rstrip()}\n" for it in self._lines(d)) for d in batch)
        started, self._started = self._started, True
        return text if started else text[1:]

    def _cell(self, text: str, style: str = "") -> _Cell:
        width = cell_len(text)
        if not (style and self.output.colour):
            return _Cell(text, width)
        from rich.style import Style

        return _Cell(Style.parse(style).render(text), width)

    @cached_property
    def _names(self) -> dict[str, _Cell]:
        table = self.table
        names = {name: table.say(name) for name in table.places}
        if table.layout == "columns":  # bare numbers, so that ten columns fit side by side
            names |= {seat: str(number) for number, seat in enumerate(table.seats, 1)}
        return {name: self._cell(text, "bold") for name, text in names.items()}

    @cached_property
    def _cards(self) -> dict[tuple[Card | None, bool], _Cell]:
        cells: dict[tuple[Card | None, bool], _Cell] = {(None, False): self._cell("??", "dim")}
        for card in set(self.table.deck):
            label, colour = self.table.label(card), colour_of(card)
            # A terminal has its own red, and its own ink in place of black.
            style = {"red": "red", "black": "", "": ""}.get(colour, COLOURS.get(colour, colour))
            cells[card, False] = self._cell(label, style)
            cells[card, True] = self._cell(f"{label}*", style)
        return cells

    @cached_property
    def _separator(self) -> str:
        """What follows a card in a row, where a space alone would not say that its name is over."""
        labels = "".join(map(self.table.label, set(self.table.deck)))
        return "" if " " not in labels else ";" if "," in labels else ","

    def _lines(self, deal: Deal) -> Iterator[str]:
        table, places = self.table, slots(deal)
        exposed = {face_up for cards in places.values() for _, face_up in cards}
        marks = len(exposed) > 1
        yield self._cell(heading(deal), "bold").text
        yield from self._wrap("", 0, [self._cell(it + "  ") for it in fact_lines(deal)])
        yield ""
        hands = {
            seat: [self._cards[it[0], it[1] and marks] for it in places[seat]]
            for seat in table.seats
        }
        piles = [name for name in table.piles if places[name]]
        if max(map(len, hands.values())) <= _TALLEST_COLUMN or table.layout == "columns":
            yield from self._columns(hands)
        else:
            yield from self._rows(table.seats, places, marks)
        if piles:
            yield ""
            yield from self._rows(piles, places, marks)
        if marks:
            yield f"* {table.say('face_up').lower()}"

    def _columns(self, hands: dict[str, list[_Cell]]) -> Iterator[str]:
        columns = [[self._names[seat], *cards] for seat, cards in hands.items()]
        width = max(cell.width for column in columns for cell in column) + _GAP
        fit = max(1, (self.output.width + _GAP) // width)
        across = -(-len(columns) // -(-len(columns) // fit))  # bands of nearly equal length
        for start in range(0, len(columns), across):
            band = columns[start : start + across]
            if start:
                yield ""
            for row in range(max(map(len, band))):
                yield "".join(
                    it[row].padded(width) if row < len(it) else " " * width for it in band
                )

    def _rows(
        self, names: Sequence[str], places: dict[str, list[Slot]], marks: bool
    ) -> Iterator[str]:
        indent = max(self._names[name].width for name in names) + 2
        for name in names:
            cells = [self._cards[card, up and marks] for card, up in places[name] if card]
            if hidden := len(places[name]) - len(cells):
                cells.append(self._cell(f"({hidden} {self.table.say('hidden').lower()})", "dim"))
            mark = self._separator
            cells[:-1] = [_Cell(it.text + mark, it.width + len(mark)) for it in cells[:-1]]
            yield from self._wrap(self._names[name].padded(indent), indent, cells)

    def _wrap(self, line: str, indent: int, cells: Sequence[_Cell]) -> Iterator[str]:
        used = indent
        for cell in cells:
            if used > indent and used + cell.width > self.output.width:
                yield line
                line, used = " " * indent, indent
            line, used = f"{line}{cell.text} ", used + cell.width + 1
        if line:
            yield line
