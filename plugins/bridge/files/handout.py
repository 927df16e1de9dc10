"""Sheets for a class, in large type. What a board shows decides which kind of sheet it is on."""

from collections.abc import Sequence

from rich.cells import cell_len

from cardkit import Batch, Format, Output, Table

from .diagrams import Diagram, Look
from .pages import Paged
from .record import HandRecord

_ON_A_PAGE = {"seat": 12, "pair": 6}
#: A teacher's page has so many lines, of which a diagram takes so many. A line has so many letters.
_PAGE_LINES, _DIAGRAM_LINES, _WIDTH = 54, 13, 48


def _lines(board: Diagram) -> int:
    texts = [board.kind, board.par, board.contract, board.lead]
    texts += map(str, (*board.explanations, *board.paragraphs))
    wrapped = sum(-(-cell_len(text) // _WIDTH) for text in texts) + len(board.paragraphs) // 2
    return max(_DIAGRAM_LINES + bool(board.makes), 2 + wrapped + len(board.auction))


class Handout(Paged):
    title, holds = "the handout", ("auctions", "comments")
    template, usual_ten = "handout.html.jinja", "10"

    @staticmethod
    def sheet(board: Diagram) -> str:
        if not board.hidden or len(board.hands) > 2:
            return "teacher"
        return "pair" if len(board.hands) == 2 else "seat"

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        if (sheet := self.sheet(boards[0])) != self.sheet(boards[-1]):
            return False
        if sheet == "teacher":
            return sum(map(_lines, boards)) <= _PAGE_LINES
        return len(boards) <= _ON_A_PAGE[sheet]


class RecordOrHandout(Format):
    """Whole boards make a hand record, and a view makes a student's sheet."""

    def __init__(self, table: Table, output: Output, look: Look) -> None:
        super().__init__(table, output)
        self._chosen: Paged = HandRecord(table, output, look)
        self._has_started = False

    def write(self, batch: Batch) -> str:
        if batch.hidden and not self._has_started:
            self._chosen = Handout(self.table, self.output, self._chosen.look)
        self._has_started = True
        return self._chosen.write(batch)

    def finish(self) -> str:
        return self._chosen.finish()
