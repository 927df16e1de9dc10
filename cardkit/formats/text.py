"""Text for people: a column for each player, or a line each where hands are long."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from ..model.batch import Batch
from ..model.cards import Card
from ..model.colours import COLOURS
from ..model.deal import Deal, slots_of
from ..model.record import Slot
from .base import Format
from .captions import colour_of, fact_lines, heading

_TALLEST_COLUMN = 14
_GAP = 3
_ONE_COLUMN_WIDE = frozenset(map(chr, range(32, 127))) | set("♠♥♦♣·")


def _width_of(text: str) -> int:
    """Return how many columns a text takes on the screen."""
    if _ONE_COLUMN_WIDE.issuperset(text):  # spares most deals the import of rich
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class _Cell(NamedTuple):
    """Some text, perhaps with colour codes, and its width on the screen."""

    text: str
    width: int

    def padded(self, width: int) -> str:
        return self.text + " " * (width - self.width)


class Text(Format):
    _started = False

    def write(self, batch: Batch) -> str:
        lines = (line for deal in batch for line in ("", *self._lines(deal)))
        text = "".join(f"{line.rstrip()}\n" for line in lines)
        started, self._started = self._started, True
        return text if started else text[1:]

    def _cell(self, text: str, style: str = "") -> _Cell:
        """Return some text with its width on screen, styled if the output has colour."""
        width = _width_of(text)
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
        """The cell for each card, with and without the face-up mark. `None` is a hidden card."""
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
        """The mark after a card in a row. There is one only if some card's name has a space."""
        labels = "".join(map(self.table.label, set(self.table.deck)))
        if " " not in labels:
            return ""
        return ";" if "," in labels else ","

    def _lines(self, deal: Deal) -> Iterator[str]:
        """Yield the lines that show one deal: its heading, facts, hands and piles."""
        table, places = self.table, slots_of(deal)
        exposed = {face_up for cards in places.values() for _, face_up in cards}
        marks = len(exposed) > 1  # face-up cards are marked only if some are face down
        yield self._cell(heading(deal), "bold").text
        yield from self._wrap("", 0, [self._cell(fact + "  ") for fact in fact_lines(deal)])
        yield ""
        hands = {
            seat: [self._cards[card, face_up and marks] for card, face_up in places[seat]]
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
        """Yield the lines of hands side by side, in as many bands as the width needs."""
        columns = [[self._names[seat], *cards] for seat, cards in hands.items()]
        width = max(cell.width for column in columns for cell in column) + _GAP
        fit = max(1, (self.output.width + _GAP) // width)
        bands = ceil(len(columns) / fit)
        across = ceil(len(columns) / bands)  # so that the bands are nearly equal
        for start in range(0, len(columns), across):
            band = columns[start : start + across]
            if start:
                yield ""
            for row in range(max(map(len, band))):
                yield "".join(
                    column[row].padded(width) if row < len(column) else " " * width
                    for column in band
                )

    def _rows(
        self, names: Sequence[str], places: dict[str, list[Slot]], marks: bool
    ) -> Iterator[str]:
        """Yield the lines of some places, each with its name and then its cards in a row."""
        indent = max(self._names[name].width for name in names) + 2
        for name in names:
            cells = [self._cards[card, up and marks] for card, up in places[name] if card]
            if hidden := len(places[name]) - len(cells):
                cells.append(self._cell(f"({hidden} {self.table.say('hidden').lower()})", "dim"))
            mark = self._separator
            cells[:-1] = [_Cell(cell.text + mark, cell.width + len(mark)) for cell in cells[:-1]]
            yield from self._wrap(self._names[name].padded(indent), indent, cells)

    def _wrap(self, line: str, indent: int, cells: Sequence[_Cell]) -> Iterator[str]:
        """Yield `line` followed by the cells, wrapped to the width with a hanging indent."""
        used = indent
        for cell in cells:
            if used > indent and used + cell.width > self.output.width:
                yield line
                line, used = " " * indent, indent
            line, used = f"{line}{cell.text} ", used + cell.width + 1
        if line:
            yield line
