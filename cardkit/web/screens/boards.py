"""The Boards screen: making a set of bridge boards, and editing it."""

import re
import warnings
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from ...support.errors import InputError, NoMatchError
from ...support.translation import translate
from ..command_line import Command
from ..forms import Answer, Form, Jobs
from ..rendering import render
from .board_set import (
    Board,
    BoardSet,
    edited,
    edited_where,
    on_boards,
    renumbered,
    written_by,
)
from .board_sources import SEATS, another_like, recipe_of, script_command, source_command

#: One board on the teacher's sheet. Users' text there is escaped, so it cannot end one.
_DIAGRAM = re.compile(r"<article>(.*?)</article>", re.DOTALL)


def shown(form: Form, board_set: BoardSet, command: Command | None = None) -> Answer:
    """The whole set, with the command that made it if one did."""
    boards = board_set.boards
    rows = [
        {"number": it.number, "note": str(it.facts.get("note", "")), "diagram": diagram}
        for it, diagram in zip(boards, _diagrams(form, boards), strict=True)
    ]
    listing = render("board_list", boards=rows, can_fit=any(map(_is_out_of_turn, boards)))
    command = command or on_boards("convert", boards).flag("-o", "boards.pbn")
    parts = {"boards-list": listing, "boards-command": form.shown(command) if boards else ""}
    summary = translate("Boards in the set: {}", len(boards))
    return Answer(parts | {"boards-printed": ""}, board_set.fields(form), summary=summary)


def _diagrams(form: Form, boards: Sequence[Board]) -> list[Markup]:
    """The notes are left out, since the page has a field for each."""
    if not boards:
        return []
    command = form.in_language(on_boards("convert", [it.with_facts(note="") for it in boards]))
    with warnings.catch_warnings(action="ignore"):  # of what a sheet has no room for
        sheet = command.flag("--format", "handout").flag("-o", "sheet").run().written["sheet"]
    return list(map(Markup, _DIAGRAM.findall(sheet.decode())))


def _is_out_of_turn(board: Board) -> bool:
    """Whether its auction starts with another dealer than a real board of its number names."""
    return "auction" in board.facts and board.facts.get("dealer") != SEATS[(board.number - 1) % 4]


def _made(form: Form, recipes: Sequence[dict[str, str]]) -> tuple[BoardSet, Answer]:
    """New boards, in a set that has the older recipes too, and how to show them alone."""
    try:
        outcome, deals = written_by(source_command(form))
    except InputError as error:
        if form["source"] == "typed" and error.option in SEATS:
            raise InputError(error.message, f"{error.option}_cards") from None
        raise
    if not deals:
        raise NoMatchError(translate("No deal met the condition."))
    recipe = recipe_of(form.changed(seed=outcome.seed or form["seed"]))
    at = len(recipes) if recipe else None
    made = BoardSet((), [*recipes, recipe] if recipe else recipes)
    made = made.holding(Board(deal, at, number) for number, deal in enumerate(deals, 1))
    result = shown(form, made, outcome.command)
    result.parts["boards-printed"] = render("printed", text=outcome.printed)
    result.fields["drawn"] = outcome.seed
    return made, result


def make(form: Form) -> Answer:
    return _made(form, ())[1]


def add(form: Form) -> Answer:
    before = BoardSet.of(form)
    if recipe_of(form) in before.recipes:  # the same seed would deal the same boards again
        form = form.changed(seed=f"{form['seed']} more {len(before.recipes)}")
    made, result = _made(form, before.recipes)
    if not before.boards:
        return result
    added = renumbered(made, max(it.number for it in before.boards) + 1)
    return shown(form, made.holding([*before.boards, *added]))


def run_script(form: Form) -> Answer:
    """As it is written, for its statistics. The set stays as it is."""
    outcome = script_command(form).run()
    printed = render("printed", text=outcome.printed)
    return Answer(
        {"boards-printed": printed + form.shown(outcome.command)}, summary=translate("Done.")
    )


def _chosen(form: Form) -> tuple[BoardSet, list[Board], int]:
    board_set = BoardSet.of(form)
    if (at := form.whole("at", 0, len(board_set.boards) - 1)) is None:
        raise InputError("which board?")
    return board_set, list(board_set.boards), at


def _in_new_order(form: Form, board_set: BoardSet, boards: list[Board]) -> Answer:
    numbers = [it.number for it in board_set.boards]
    if len(set(numbers)) == len(numbers):  # a match's two rooms must keep the numbers they share
        boards = renumbered(board_set.holding(boards), min(numbers))
    return shown(form, board_set.holding(boards))


def move(by: int, form: Form) -> Answer:
    board_set, boards, at = _chosen(form)
    boards.insert(max(at + by, 0), boards.pop(at))
    return _in_new_order(form, board_set, boards)


def delete(form: Form) -> Answer:
    board_set, boards, at = _chosen(form)
    return _in_new_order(form, board_set, boards[:at] + boards[at + 1 :])


def deal_again(form: Form) -> Answer:
    """New cards of the same kind, for the same number, dealer and vulnerability."""
    board_set, boards, at = _chosen(form)
    old = boards[at]
    recipe = {"source": "hands"} if old.recipe is None else board_set.recipes[old.recipe]
    command, drawn_as = another_like(Form(recipe, form.lang), old.drawn_as)
    if not (deals := written_by(command)[1]):
        raise NoMatchError(translate("No deal met the condition."))
    new = [Board(deals[0], old.recipe, drawn_as)]
    kept = {it: old.facts.get(it) for it in ("dealer", "vulnerable", "event", "site", "date")}
    turns = "auction" in new[0].facts and new[0].facts["dealer"] != kept["dealer"]
    fitting = on_boards("convert", new).flag("--first", old.number)
    (board,) = edited(new, fitting.setting(turn=turns and "dealer", **kept))
    boards[at] = board.with_facts(note=str(old.facts.get("note", "")))
    return shown(form, board_set.holding(boards))


def fit_real_boards(form: Form) -> Answer:
    board_set = BoardSet.of(form)
    chosen = ["auction" in it.facts for it in board_set.boards]
    turned = edited_where(board_set.boards, chosen, "--set", "turn=dealer")
    return shown(form, board_set.holding(turned))


def keep_notes(form: Form) -> Answer:
    """The list is not drawn again, since the user is still working in it."""
    board_set = BoardSet.of(form)
    command = on_boards("convert", board_set.boards).flag("-o", "boards.pbn")
    return Answer({"boards-command": form.shown(command)}, board_set.fields(form))


JOBS: Jobs = {
    "open_boards": lambda form: shown(form, BoardSet.of(form)),
    "make_boards": make,
    "add_boards": add,
    "run_script": run_script,
    "move_up": partial(move, -1),
    "move_down": partial(move, 1),
    "delete_board": delete,
    "deal_again": deal_again,
    "fit_real_boards": fit_real_boards,
    "keep_notes": keep_notes,
}
