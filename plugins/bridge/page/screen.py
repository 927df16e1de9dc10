"""The screen for sets of boards."""

from functools import partial

from cardkit.page import DocumentKind, Screen, games, render

from ..vocabulary import SEATS
from . import boards, sheets


def _html() -> str:
    names = {"lessons": games("duplicate", lessons=True), "formats": sheets.download_formats()}
    return render(__package__, "boards_screen.html.jinja", seats=SEATS, **names)


_SET = ("boards", "note.", "drawn", "event", "date", "ten", "points", "solve")
SCREEN = Screen(
    "Bridge boards",
    _html,
    {
        "draw": boards.draw,
        "make": boards.make,
        "add": boards.add,
        "run_script": boards.run_script,
        "move_up": partial(boards.move, -1),
        "move_down": partial(boards.move, 1),
        "delete": boards.delete,
        "deal_again": boards.deal_again,
        "fit_real_boards": boards.fit_real_boards,
        "solve": sheets.solve,
        "print": sheets.print_sheet,
        "download": sheets.download,
    },
    {
        "set": DocumentKind("Set of boards", _SET),
        "script": DocumentKind("Script", ("script",)),
    },
)
