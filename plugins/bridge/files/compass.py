"""Boards as compass diagrams in a terminal."""

import re
from collections.abc import Iterator
from textwrap import wrap

from rich.cells import cell_len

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
            f"{say('Board')} {board.board}",
            f"{say('Dealer')} {say(board.dealer)}",
            f"{say('Vul')} {say(board.vulnerable)}",
            "",
            "",
        ]
        makes = [f"{seat[0].upper()}  {' '.join(levels)}" for seat, levels in board.makes.items()]
        north, east, south, west = (self._hand(board, seat) for seat in SEATS)
        kind = ["" if board.has_long_kind else board.kind, *blank[1:]]
        table = [f"  NT {' '.join(SYMBOLS.values())}", *makes] if makes else blank
        for band in ((about, north, kind), (west, blank, east), (blank, south, table)):
            for cells in zip(*band, strict=True):
                yield "".join(cell + " " * max(_COLUMN - cell_len(cell), 1) for cell in cells)
        yield from wrap(board.kind * board.has_long_kind, self.output.width)
        if board.par:
            yield f"{say('Par')} {board.par}"
        yield from self._written(board)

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
        if board.lead:
            yield f"{self.table.say('Lead')} {board.lead}"
        for paragraph in board.paragraphs:
            yield from ("", *wrap(paragraph, self.output.width))

    def _hand(self, board: Diagram, seat: str) -> list[str]:
        if seat not in board.hands and seat not in board.hidden:
            return [""] * 5
        points = f" ({board.points[seat]})" if seat in board.points else ""
        suits = zip(SYMBOLS.values(), board.hands.get(seat, "????"), strict=True)
        return [
            self.table.say(seat) + points,
            *(f"{sign} {ranks.replace('T', self.ten) or '-'}" for sign, ranks in suits),
        ]
