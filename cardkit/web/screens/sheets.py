"""Printing and downloading a set of bridge boards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO

from ...support.errors import InputError, unknown
from ...support.translation import translate
from ..command_line import Command
from ..forms import Answer, Form, Jobs
from ..rendering import render
from .board_set import Board, BoardSet, edited_where, on_boards
from .board_sources import SEATS
from .boards import shown
from .saving import saved

#: Each format, as the page describes it.
FORMATS = {
    "pbn": "PBN, for most bridge programs",
    "lin": "LIN, for Bridge Base Online",
    "links": "Links to a hand viewer",
    "dup": "DUP, for dealing machines",
    "bri": "BRI, for dealing machines",
    "dge": "DGE, for dealing machines",
    "dlm": "DLM, for dealing machines",
    "record": "The hand record, as a web page",
    "zip": "Every handout, in a zip file",
    "text": "Diagrams, as plain text",
    "csv": "CSV, for spreadsheets",
    "json": "JSON",
    "jsonl": "JSON lines",
}
_VIEWS = (*SEATS, "north+south", "east+west")


def _ready(form: Form) -> tuple[Sequence[Board], Answer]:
    """The boards, with their par if that is wanted. It is kept, since it is slow to work out."""
    board_set = BoardSet.of(form)
    if not (boards := board_set.boards):
        raise InputError(translate("There are no boards yet."), "")
    if not form["solve"]:
        bare = dict.fromkeys(("tricks", "par", "par_score"), "")
        return [it.with_facts(**bare) if it.is_solved_here else it for it in boards], Answer()
    if not any(unsolved := ["par" not in it.facts for it in boards]):
        return boards, Answer()
    marked = [replace(it, is_solved_here=True) if "tricks" not in it.facts else it for it in boards]
    solved = board_set.holding(edited_where(marked, unsolved, "--solve"))
    return solved.boards, shown(form, solved)


def _writing(form: Form, command: str, boards: Sequence[Board]) -> Command:
    options = {it: form[it] for it in ("event", "date", "ten", "points")}
    return form.in_language(on_boards(command, boards).setting(**options))


def print_sheet(form: Form) -> Answer:
    if (sheet := form["sheet"] or "record") not in ("record", "teacher", *_VIEWS):
        raise InputError(unknown("sheet", sheet, ("record", "teacher", *_VIEWS)), "sheet")
    boards, result = _ready(form)
    command = _writing(form, "convert", boards).flag("--view", sheet in _VIEWS and sheet)
    format = "record" if sheet == "record" else "handout"
    outcome, (_, page) = saved(command, sheet.replace("+", "-"), format)
    result.parts["boards-command"] = form.shown(outcome.command)
    result.parts["sheet-preview"] = render("sheet", page=page.decode())
    return result


def _zipped(files: Mapping[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(zipped := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return zipped.getvalue()


def download(form: Form) -> Answer:
    if (format := form["format"] or "pbn") not in FORMATS:
        raise InputError(unknown("format", format, FORMATS), "format")
    boards, result = _ready(form)
    if format == "zip":
        outcome = _writing(form, "handouts", boards).flag("-o", "handouts").run()
        result.file = ("handouts.zip", _zipped(outcome.written))
    else:
        stem = "set" if format == "jsonl" else "boards"  # the command reads boards.jsonl
        outcome, result.file = saved(_writing(form, "convert", boards), stem, format)
    result.parts["boards-command"] = form.shown(outcome.command)
    return result


JOBS: Jobs = {"print_sheet": print_sheet, "download_boards": download}
