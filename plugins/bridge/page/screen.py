"""The screen for sets of boards."""

from functools import partial

from cardkit.page import DocumentKind, Screen, game_titles, render

from ..beginners_course import SYSTEMS, weeks_of
from ..vocabulary import SEATS
from . import boards, sheets
from .board_set import SET


def _html() -> str:
    lessons = game_titles("duplicate", lessons=True)
    weeks = {week.number: lessons.get(week.lesson, week.title) for week in weeks_of("standard")}
    names = {"lessons": lessons, "formats": sheets.download_formats(), "weeks": weeks}
    return render(__package__, "boards_screen.html.jinja", seats=SEATS, systems=SYSTEMS, **names)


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
        "download_course": sheets.download_course,
        "phones": sheets.phones,
        "open_board": boards.open_board,
    },
    {
        "set": SET,
        "script": DocumentKind("Script", ("script",)),
        "lesson": DocumentKind("Lesson file", ("lesson_file",)),
    },
)
