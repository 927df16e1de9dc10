"""Boards as compass diagrams in a terminal."""

import re
from collections.abc import Iterator
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from cardkit import Batch

from ..boards import SEATS, SYMBOLS
from .diagrams import BIDDERS, Diagram, Printed

_COLUMN, _BIDDER = 18, 10


class Compass(Printed):
    title, holds = "the text", ("auctions", "comments")
    _title: str | None = None

    def write(self, batch: Batch) -> str:
        text = "".join(
            f"{it.rstrip()}\n" for board in self.diagrams(batch) for it in self._lines(board)
        )
        if not self.output.colour:
            return text
        from rich.style import Style

        return re.sub("[♥♦]", lambda symbol: Style(color="red").render(symbol[0]), text)

    def _lines(self, board: Diagram) -> Iterator[str]:
        say, blank = self.table.say, [""] * 5
        if self._title is not None:
            yield ""
        if board.title not in ("", self._title):
            yield from (board.title, "")
        self._title = board.title
        about = [
            f"{say('Board')} {board.name}",
            f"{say('Dealer')} {say(board.dealer)}",
            f"{say('Vul')} {say(board.vulnerable)}",
            "",
            "",
        ]
        north, east, south, west = (self._hand(board, seat) for seat in SEATS)
        kind = ["" if board.has_long_kind else board.kind, *blank[1:]]
        rows = [*zip(about, north, kind, strict=True), *zip(west, blank, east, strict=True)]
        if board.makes:
            rows.append(("", "", board.makes_label))
        rows += zip(blank, south, self._grid(board) if board.makes else blank, strict=True)
        for cells in rows:
            yield "".join(cell + " " * max(_COLUMN - cell_len(cell), 1) for cell in cells)
        yield from wrap(board.kind * board.has_long_kind, self.output.width)
        if board.par:
            yield f"{say('Par')} {board.par}"
        yield from self._written(board)

    def _grid(self, board: Diagram) -> Iterator[str]:
        """Yield the heading of the double-dummy grid, and then a row for each seat."""
        strains = [self.table.say("NT"), *SYMBOLS.values()]
        columns = zip(strains, *board.makes.values(), strict=True)
        widths = [max(map(cell_len, column)) for column in columns]
        for seat, cells in {"": strains, **board.makes}.items():
            pairs = zip(cells, widths, strict=True)
            padded = (" " * (width - cell_len(cell)) + cell for cell, width in pairs)
            yield set_cell_size(seat and self.initial(seat), 2) + " ".join(padded)

    def _written(self, board: Diagram) -> Iterator[str]:
        if board.auction:
            yield ""
            calls = [
                [it.text + f" ({it.notes})" * bool(it.notes) for it in row] for row in board.auction
            ]
            for row in (map(self.table.say, BIDDERS), *calls):
                yield "".join(cell + " " * max(_BIDDER - cell_len(cell), 1) for cell in row)
        for number, note in enumerate(board.explanations, 1):
            yield from wrap(f"({number}) {note}", self.output.width)
        if board.contract:
            yield board.contract
        if board.lead:
            yield f"{self.table.say('Lead')} {board.lead}"
        for paragraph in board.paragraphs:
            yield from ("", *wrap(str(paragraph), self.output.width))

    def _hand(self, board: Diagram, seat: str) -> list[str]:
        if seat not in board.hands and seat not in board.hidden:
            return [""] * 5
        points = f" ({board.points[seat]})" if seat in board.points else ""
        suits = zip(SYMBOLS.values(), board.ranks.get(seat, [["?"]] * 4), strict=True)
        return [
            self.table.say(seat) + points,
            *(f"{sign} {''.join(ranks) or '-'}" for sign, ranks in suits),
        ]
