"""The hand record that players take home: 18 boards to a page, or fewer with long notes."""

from functools import cached_property
from typing import Any

from rich.cells import cell_len

from cardkit import Batch

from .diagrams import SYMBOLS, Diagram, diagrams
from .writing import BoardFormat

_ACROSS, _ROWS = 3, 6
#: A board is as tall as so many lines of a note, and each line has about so many letters.
_BOARD_LINES, _NOTE_WIDTH = 15, 44


def _fits_a_page(boards: list[Diagram]) -> bool:
    rows = (boards[start : start + _ACROSS] for start in range(0, len(boards), _ACROSS))
    notes = (max(-(-cell_len(board.note) // _NOTE_WIDTH) for board in row) for row in rows)
    return sum(_BOARD_LINES + lines for lines in notes) <= _ROWS * _BOARD_LINES


class HandRecord(BoardFormat):
    _pages = 0

    @cached_property
    def _macros(self) -> Any:
        from jinja2 import Environment, PackageLoader

        loader = PackageLoader(__package__, "")
        environment = Environment(
            loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
        )
        template = environment.get_template("record.html.jinja")
        return template.make_module({"table": self.table, "symbols": SYMBOLS})

    @cached_property
    def _waiting(self) -> list[Diagram]:
        return []

    def write(self, batch: Batch) -> str:
        text = ""
        for board in diagrams(self, batch):
            page = self._waiting
            if page and (page[0].title != board.title or not _fits_a_page([*page, board])):
                text += self._page()
            page.append(board)
        return text

    def finish(self) -> str:
        return self._page() + "</body>\n</html>\n"

    def _page(self) -> str:
        boards, self._waiting[:] = list(self._waiting), []
        title, self._pages = boards[0].title if boards else "", self._pages + 1
        start = self._macros.start(title) if self._pages == 1 else ""
        return f"{start}{self._macros.page(title, boards, self._pages)}"
