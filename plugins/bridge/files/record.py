"""The hand record that players take home: 18 boards to a page, or fewer with long notes."""

from collections.abc import Sequence
from functools import cached_property

from rich.cells import cell_len

from ..boards import SEATS, VULNERABILITIES
from ..set_statistics import SetStatistics, count_board, rows_of
from .diagrams import Diagram
from .lin import lin_of, link_to
from .pages import Paged

_ACROSS, _ROWS = 3, 6
#: A board is as tall as so many lines of a note, and each line has about so many letters.
_BOARD_LINES, _NOTE_WIDTH = 15, 44


class HandRecord(Paged):
    title, template = "the hand record", "record.html.jinja"

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        rows = (boards[start : start + _ACROSS] for start in range(0, len(boards), _ACROSS))
        widths = (max(cell_len(it.kind) * it.has_long_kind for it in row) for row in rows)
        return sum(_BOARD_LINES + -(-it // _NOTE_WIDTH) for it in widths) <= _ROWS * _BOARD_LINES

    @staticmethod
    def link(board: Diagram) -> str:
        sides = list(VULNERABILITIES.values()).index(board.vulnerable)
        return link_to(lin_of(board.hands, board.board, SEATS.index(board.dealer), sides).encode())

    @cached_property
    def _statistics(self) -> SetStatistics:
        return SetStatistics()

    def add(self, board: Diagram) -> str:
        if self.look.stats:
            count_board(self._statistics, board.number, board.hands)
        return super().add(board)

    def ending(self) -> str:
        if not (boards := self._statistics.boards):
            return ""
        return str(self.macros.statistics(boards, SEATS, rows_of(self._statistics)))
