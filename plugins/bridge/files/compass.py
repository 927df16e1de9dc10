"""Boards as compass diagrams in a terminal."""

import re
from collections.abc import Iterator
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from cardkit import Batch

from ..vocabulary import SEATS, SYMBOLS
from .diagrams import BIDDERS, Diagram, PrintedFormat

_COLUMN_WIDTH, _CALL_WIDTH = 18, 10


class Compass(PrintedFormat):
    title, holds = "the text", ("auctions", "play", "comments")
    _title: str | None = None

    def write(self, batch: Batch) -> str:
        text = "".join(
            f"{line.rstrip()}\n"
            for diagram in self.diagrams(batch)
            for line in self._lines(diagram)
        )
        if not self.output.colour:
            return text
        from rich.style import Style

        return re.sub("[♥♦]", lambda symbol: Style(color="red").render(symbol[0]), text)

    def _lines(self, diagram: Diagram) -> Iterator[str]:
        say, blank = self.table.say, [""] * 5
        if self._title is not None:
            yield ""
        if diagram.title not in ("", self._title):
            yield from (diagram.title, "")
        self._title = diagram.title
        about = [
            f"{say('Board')} {diagram.name}",
            f"{say('Dealer')} {say(diagram.dealer)}",
            f"{say('Vul')} {say(diagram.vulnerable)}",
            "",
            "",
        ]
        north, east, south, west = (self._hand(diagram, seat) for seat in SEATS)
        kind = ["" if diagram.has_long_kind else diagram.kind, *blank[1:]]
        rows = [*zip(about, north, kind, strict=True), *zip(west, blank, east, strict=True)]
        if diagram.makes:
            rows.append(("", "", diagram.makes_label))
        rows += zip(blank, south, self._grid(diagram) if diagram.makes else blank, strict=True)
        for cells in rows:
            yield "".join(cell + " " * max(_COLUMN_WIDTH - cell_len(cell), 1) for cell in cells)
        if diagram.has_long_kind:
            yield from wrap(diagram.kind, self.output.width)
        if diagram.par:
            yield f"{say('Par')} {diagram.par}"
        yield from self._annotations(diagram)

    def _grid(self, diagram: Diagram) -> Iterator[str]:
        """Yield the heading of the double-dummy grid, and then a row for each seat."""
        strains = [self.table.say("NT"), *SYMBOLS.values()]
        columns = zip(strains, *diagram.makes.values(), strict=True)
        widths = [max(map(cell_len, column)) for column in columns]
        for seat, cells in {"": strains, **diagram.makes}.items():
            pairs = zip(cells, widths, strict=True)
            padded = (" " * (width - cell_len(cell)) + cell for cell, width in pairs)
            yield set_cell_size(seat and self.initial(seat), 2) + " ".join(padded)

    def _annotations(self, diagram: Diagram) -> Iterator[str]:
        """Yield the lines under the hands: the auction, contract, play and comments."""
        if diagram.auction:
            yield ""
            calls = [
                [f"{call.text} ({call.notes})" if call.notes else call.text for call in row]
                for row in diagram.auction
            ]
            for row in (map(self.table.say, BIDDERS), *calls):
                yield "".join(cell + " " * max(_CALL_WIDTH - cell_len(cell), 1) for cell in row)
        for number, note in enumerate(diagram.explanations, 1):
            yield from wrap(f"({number}) {note}", self.output.width)
        if diagram.contract:
            yield diagram.contract
        if diagram.lead:
            yield f"{self.table.say('Lead')} {diagram.lead}"
        yield from (f"{number:2}. {trick}" for number, trick in enumerate(diagram.tricks, 1))
        for paragraph in diagram.paragraphs:
            yield from ("", *wrap(str(paragraph), self.output.width))

    def _hand(self, diagram: Diagram, seat: str) -> list[str]:
        if seat not in diagram.hands and seat not in diagram.hidden:
            return [""] * 5
        points = f" ({diagram.points[seat]})" if seat in diagram.points else ""
        suits = zip(SYMBOLS.values(), diagram.ranks.get(seat, [["?"]] * 4), strict=True)
        return [
            self.table.say(seat) + points,
            *(f"{sign} {''.join(ranks) or '-'}" for sign, ranks in suits),
        ]
