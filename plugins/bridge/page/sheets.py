"""Solves, prints and downloads a set of boards."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from operator import length_hint
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import cardkit
from cardkit import Deal, Game, InputError, translate
from cardkit.commands import progress_bar
from cardkit.page import Answer, Form, file_of_deals, format_names, hands_for_phones, page_language

from ..beginners_course import course, weeks_of
from ..handing_out import SIDES, handouts, side_views
from ..solver import can_be_solved, in_groups, load_solver, tricks_and_par
from ..sources import duplicate
from ..vocabulary import QUIZZES, SEATS
from .board_set import BoardSet
from .board_sources import system_of
from .boards import look_of, stored

#: The bundled formats, as the page describes them.
_FORMATS = {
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
#: The sheets that are formats of their own. The others are views of the handout.
_OWN_FORMAT = ("record", *QUIZZES)
_PAIRS = {"+".join(side): side for side in SIDES.values()}


def download_formats() -> dict[str, str]:
    """Return what each format is called, with those of outside plugins last."""
    printed = ("html", "handout", *QUIZZES)
    return _FORMATS | {
        name: name for name in format_names(duplicate()) if name not in (*_FORMATS, *printed)
    }


def _solving(board_set: BoardSet) -> Iterator[BoardSet]:
    """Yield the set again and again, with a few more of its boards solved each time."""
    boards = list(board_set.boards)
    waiting = [at for at, board in enumerate(boards) if board.solved is None]
    with progress_bar(len(waiting)) as progress:
        for some in in_groups(waiting, max(load_solver().at_once // 16, 1) if waiting else 1):
            deals = {at: deal for at in some if can_be_solved(deal := boards[at].deal())}
            headings = (
                [deal.facts[name] for deal in deals.values()] for name in ("dealer", "vulnerable")
            )
            found = dict(zip(deals, tricks_and_par(list(deals.values()), *headings), strict=True))
            for at in some:
                boards[at] = replace(boards[at], solved=found.get(at, {}))
            progress(len(some))
            yield board_set.with_boards(boards)


def solve(form: Form) -> Iterator[Answer]:
    """Solve the boards if that is wanted. Those that are done are kept, even after a stop."""
    yield Answer()
    if form["solve"]:
        yield from map(stored, _solving(BoardSet.of(form)))


def _prepare(form: Form) -> tuple[Game, list[Deal], Answer]:
    """Return the game to write with, the boards as they are written, and an answer to add to."""
    board_set = BoardSet.of(form)
    if not board_set.boards:
        raise InputError(translate("There are no boards yet."))
    answer = Answer()
    if form["solve"] and (stages := list(_solving(board_set))):
        answer = stored(board_set := stages[-1])
    look, notes = look_of(form), form.under("note")
    try:
        game = cardkit.load(
            "duplicate", lang=page_language(), ten=look.ten, points=look.points, date=form["date"]
        )
    except InputError as error:
        raise InputError(error.message, "date") from None
    # A board with no titles of its own takes those of the one before it, and so shares its page.
    titles: dict[str, object] = {}
    deals = []
    for board in board_set.boards:
        own = {
            name: value for name, value in board.facts.items() if name in ("event", "site", "date")
        }
        titles = own or titles
        facts = titles | {name: form[name] for name in ("event", "date") if form[name]}
        facts |= (form["solve"] and board.solved) or {}
        if str(board.key) in notes:
            facts["note"] = notes[str(board.key)] or None
        deals.append(board.deal(**facts))
    return game, deals, answer


def print_sheet(form: Form) -> Answer:
    if (sheet := form["sheet"] or "record") not in (*_OWN_FORMAT, "teacher", *SEATS, *_PAIRS):
        raise InputError(translate("Pick one from the list."), "sheet")
    game, deals, answer = _prepare(form)
    shown = side_views(game, deals, _PAIRS[sheet]) if sheet in _PAIRS else deals
    format, view = sheet if sheet in _OWN_FORMAT else "handout", sheet if sheet in SEATS else None
    with warnings.catch_warnings(action="ignore"):  # these say what paper has no room for
        _, page = file_of_deals(game, shown, "sheet", format, view)
    return replace(answer, to_print=page.decode())


def phones(form: Form) -> Answer:
    game, deals, answer = _prepare(form)
    # The game's own deals speak the page's language.
    deals = [game.make_deal(deal.hands, deal.number).replace(**deal.facts) for deal in deals]
    with warnings.catch_warnings(action="ignore"):  # these say what a sheet has no room for
        return replace(answer, dialog=hands_for_phones(form, game, deals))


def _zipped(name: str, write: Callable[[Path], Iterable[Path]]) -> tuple[str, bytes]:
    """Return a zip file of the files that a function writes into a folder of that name."""
    with ZipFile(zipped := BytesIO(), "w") as archive, TemporaryDirectory() as folder:
        for path in write(Path(folder, name)):
            entry = ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return f"{name}.zip", zipped.getvalue()


def download_course(form: Form) -> Answer:
    system, seed = system_of(form), form["seed"] or None
    total = sum(length_hint(cardkit.load(week.lesson).deals()) for week in weeks_of(system))
    with progress_bar(total) as progress:
        write = partial(course, system=system, seed=seed, lang=page_language(), progress=progress)
        return Answer(file=_zipped("course", write))


def download(form: Form) -> Answer:
    """Save the set in the format that the button names, or else in the one that is chosen."""
    game, deals, answer = _prepare(form)
    if (format := form["at"] or form["format"] or "pbn") == "zip":
        return replace(answer, file=_zipped("handouts", partial(handouts, game, deals)))
    return replace(answer, file=file_of_deals(game, deals, "boards", format))
