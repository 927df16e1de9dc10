"""The hand record that players take home: 18 boards to a page, or fewer with long notes."""

from collections.abc import Sequence
from functools import cached_property

from rich.cells import cell_len

from ..set_statistics import SetStatistics, count_board, count_in_words, rows_of
from ..vocabulary import SEATS, VULNERABILITIES
from .diagrams import Diagram
from .lin import lin_of, link_to
from .pages import PagedFormat

_ACROSS, _ROWS = 3, 6
#: A board is as tall as so many lines of a note, and each line has about so many letters.
_BOARD_LINES, _NOTE_WIDTH = 15, 44


def _height(diagram: Diagram) -> int:
    """Return a board's height, with its long description and the label of an ending's grid."""
    description = -(-cell_len(diagram.kind) // _NOTE_WIDTH) if diagram.has_long_kind else 0
    return _BOARD_LINES + description + bool(diagram.makes and diagram.is_ending)


class HandRecord(PagedFormat):
    title, template = "the hand record", "record.html.jinja"

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        rows = (boards[start : start + _ACROSS] for start in range(0, len(boards), _ACROSS))
        return sum(max(map(_height, row)) for row in rows) <= _ROWS * _BOARD_LINES

    @staticmethod
    def link(diagram: Diagram) -> str:
        """Return the address of the board in Bridge Base Online's viewer."""
        sides = list(VULNERABILITIES.values()).index(diagram.vulnerable)
        return link_to(
            lin_of(diagram.hands, diagram.name, SEATS.index(diagram.dealer), sides).encode()
        )

    @cached_property
    def _statistics(self) -> SetStatistics:
        return SetStatistics()

    def add(self, diagram: Diagram) -> str:
        """Add a board to its page, and count it in the statistics if they are shown."""
        if self.look.stats:
            count_board(self._statistics, diagram.number, diagram.hands)
        return super().add(diagram)

    def ending(self) -> str:
        if not self._statistics.boards:
            return ""
        boards = count_in_words(self._statistics, self.table.say)
        return str(self.macros.statistics(boards, SEATS, rows_of(self._statistics)))
