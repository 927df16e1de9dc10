"""Printing and downloading a set of bridge boards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO

from ...support.errors import InputError, unknown
from ...support.translation import translate
from ..command_line import Command
from ..forms import Answer, Form, Jobs, render_command
from ..rendering import render
from .board_set import Board, BoardSet, bridge_command, convert_chosen
from .board_sources import SEATS
from .boards import show_boards
from .saving import write_file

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


def _prepare_boards(form: Form) -> tuple[Sequence[Board], Answer]:
    """Return the boards to write, with their par if that is wanted, and an answer to add to.

    Par is slow to work out, so the answer stores it in the set.
    """
    board_set = BoardSet.of(form)
    if not (boards := board_set.boards):
        raise InputError(translate("There are no boards yet."), "")
    if not form["solve"]:
        bare = dict.fromkeys(("tricks", "par", "par_score"), "")
        return [
            board.with_facts(**bare) if board.is_solved_here else board for board in boards
        ], Answer()
    if not any(unsolved := ["par" not in board.facts for board in boards]):
        return boards, Answer()
    marked = [
        replace(board, is_solved_here=True) if "tricks" not in board.facts else board
        for board in boards
    ]
    solved = board_set.with_boards(convert_chosen(marked, unsolved, "--solve"))
    return solved.boards, show_boards(form, solved)


def _output_command(form: Form, command: str, boards: Sequence[Board]) -> Command:
    options = {name: form[name] for name in ("event", "date", "ten", "points")}
    return form.in_language(bridge_command(command, boards).with_options(**options))


def print_sheet(form: Form) -> Answer:
    if (sheet := form["sheet"] or "record") not in ("record", "teacher", *_VIEWS):
        raise InputError(unknown("sheet", sheet, ("record", "teacher", *_VIEWS)), "sheet")
    boards, result = _prepare_boards(form)
    command = _output_command(form, "convert", boards).flag("--view", sheet in _VIEWS and sheet)
    format = "record" if sheet == "record" else "handout"
    outcome, (_, page) = write_file(command, sheet.replace("+", "-"), format)
    result.parts["boards-command"] = render_command(outcome.command)
    result.parts["sheet-preview"] = render("sheet", page=page.decode())
    return result


def _zip_files(files: Mapping[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(zipped := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return zipped.getvalue()


def download(form: Form) -> Answer:
    if (format := form["format"] or "pbn") not in FORMATS:
        raise InputError(unknown("format", format, FORMATS), "format")
    boards, result = _prepare_boards(form)
    if format == "zip":
        outcome = _output_command(form, "handouts", boards).flag("-o", "handouts").run()
        result.file = ("handouts.zip", _zip_files(outcome.written))
    else:
        stem = "set" if format == "jsonl" else "boards"  # the command reads boards.jsonl
        outcome, result.file = write_file(_output_command(form, "convert", boards), stem, format)
    result.parts["boards-command"] = render_command(outcome.command)
    return result


JOBS: Jobs = {"print_sheet": print_sheet, "download_boards": download}
