"""The hand record that players take home: 18 boards to a page, or fewer with long notes."""

from collections.abc import Sequence
from functools import cached_property

from rich.cells import cell_len

from ..boards import SEATS, VULNERABILITIES
from ..set_statistics import SetStatistics, count_board, count_in_words, rows_of
from .diagrams import Diagram
from .lin import lin_of, link_to
from .pages import Paged

_ACROSS, _ROWS = 3, 6
#: A board is as tall as so many lines of a note, and each line has about so many letters.
_BOARD_LINES, _NOTE_WIDTH = 15, 44


def _lines(board: Diagram) -> int:
    """Return a board's height, with its long description and the label of an ending's grid."""
    description = -(-cell_len(board.kind) // _NOTE_WIDTH) if board.has_long_kind else 0
    return _BOARD_LINES + description + bool(board.makes and board.is_ending)


class HandRecord(Paged):
    title, template = "the hand record", "record.html.jinja"

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        rows = (boards[start : start + _ACROSS] for start in range(0, len(boards), _ACROSS))
        return sum(max(map(_lines, row)) for row in rows) <= _ROWS * _BOARD_LINES

    @staticmethod
    def link(board: Diagram) -> str:
        sides = list(VULNERABILITIES.values()).index(board.vulnerable)
        return link_to(lin_of(board.hands, board.name, SEATS.index(board.dealer), sides).encode())

    @cached_property
    def _statistics(self) -> SetStatistics:
        return SetStatistics()

    def add(self, board: Diagram) -> str:
        if self.look.stats:
            count_board(self._statistics, board.number, board.hands)
        return super().add(board)

    def ending(self) -> str:
        if not self._statistics.boards:
            return ""
        boards = count_in_words(self._statistics, self.table.say)
        return str(self.macros.statistics(boards, SEATS, rows_of(self._statistics)))
