"""Sheets for a class, in large type. What a board shows decides which kind of sheet it is on."""

from collections.abc import Sequence

from rich.cells import cell_len

from cardkit import Batch, Format, Output, Table

from .diagrams import Diagram, Look
from .pages import PagedFormat
from .record import HandRecord

_ON_A_PAGE = {"seat": 12, "pair": 6, "plan": 4, "question": 6}
#: A teacher's page has so many lines, of which a diagram takes so many. A line has so many letters.
_PAGE_LINES, _DIAGRAM_LINES, _WIDTH = 54, 13, 48


def _height(diagram: Diagram) -> int:
    """Return how many lines a board takes on a teacher's page."""
    texts = [diagram.kind, diagram.par, diagram.contract, diagram.lead]
    texts.append("   1. ".join(diagram.tricks))
    texts += map(str, (*diagram.explanations, *diagram.paragraphs))
    wrapped = sum(-(-cell_len(text) // _WIDTH) for text in texts) + len(diagram.paragraphs) // 2
    return max(_DIAGRAM_LINES + bool(diagram.makes), 2 + wrapped + len(diagram.auction))


class Handout(PagedFormat):
    title, holds = "the handout", ("auctions", "play", "comments")
    template, usual_ten = "handout.html.jinja", "10"
    #: The heading of the pages that show all four hands.
    whole_heading = "Teacher"

    @staticmethod
    def sheet(diagram: Diagram) -> str:
        """Return the kind of sheet that a board belongs on: teacher, or one of `_ON_A_PAGE`."""
        if diagram.question:
            return "plan" if len(diagram.hands) == 2 else "question"
        if not diagram.hidden or len(diagram.hands) > 2:
            return "teacher"
        return "pair" if len(diagram.hands) == 2 else "seat"

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        if (sheet := self.sheet(boards[0])) != self.sheet(boards[-1]):
            return False
        if sheet == "teacher":
            return sum(map(_height, boards)) <= _PAGE_LINES
        return len(boards) <= _ON_A_PAGE[sheet]


class RecordOrHandout(Format):
    """A hand record if the boards are whole, and a student's sheet if they are a view."""

    def __init__(self, table: Table, output: Output, look: Look) -> None:
        super().__init__(table, output)
        self._chosen: PagedFormat = HandRecord(table, output, look)
        self._has_started = False

    def write(self, batch: Batch) -> str:
        if batch.hidden and not self._has_started:
            self._chosen = Handout(self.table, self.output, self._chosen.look)
        self._has_started = True
        return self._chosen.write(batch)

    def finish(self) -> str:
        return self._chosen.finish()
