"""The Boards screen: making a set of bridge boards, and editing it."""

import re
import warnings
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from ...support.errors import InputError, NoMatchError
from ...support.translation import translate
from ..command_line import Command
from ..forms import Answer, Form, Jobs, render_command
from ..rendering import render
from .board_set import (
    Board,
    BoardSet,
    bridge_command,
    convert,
    convert_chosen,
    renumber,
    run_for_deals,
)
from .board_sources import SEATS, recipe_of, redeal_command, script_command, source_command

#: Matches one board on the teacher's sheet. Users' text there is escaped, so it holds no such tag.
_DIAGRAM = re.compile(r"<article>(.*?)</article>", re.DOTALL)


def show_boards(form: Form, board_set: BoardSet, command: Command | None = None) -> Answer:
    """Return the answer that draws the whole set, with the command that made it if one did."""
    boards = board_set.boards
    rows = [
        {"number": board.number, "note": str(board.facts.get("note", "")), "diagram": diagram}
        for board, diagram in zip(boards, _diagrams(form, boards), strict=True)
    ]
    listing = render("board_list", boards=rows, can_fit=any(map(_has_wrong_dealer, boards)))
    command = command or bridge_command("convert", boards).flag("-o", "boards.pbn")
    parts = {"boards-list": listing, "boards-command": render_command(command) if boards else ""}
    summary = translate("Boards in the set: {}", len(boards))
    return Answer(parts | {"boards-printed": ""}, board_set.fields(form), summary=summary)


def _diagrams(form: Form, boards: Sequence[Board]) -> list[Markup]:
    """Return each board's diagram, without its note, since the page has a field for that."""
    if not boards:
        return []
    command = form.in_language(
        bridge_command("convert", [board.with_facts(note="") for board in boards])
    )
    with warnings.catch_warnings(action="ignore"):  # these are about fitting a printed sheet
        sheet = command.flag("--format", "handout").flag("-o", "sheet").run().written["sheet"]
    return list(map(Markup, _DIAGRAM.findall(sheet.decode())))


def _has_wrong_dealer(board: Board) -> bool:
    """Return whether a board's auction starts with another dealer than its number calls for."""
    return "auction" in board.facts and board.facts.get("dealer") != SEATS[(board.number - 1) % 4]


def _make_boards(form: Form, recipes: Sequence[dict[str, str]]) -> tuple[BoardSet, Answer]:
    """Make boards from the form's source, and return them as a set with the answer that shows it.

    The set has only the new boards, but its recipes start with the older `recipes`.
    """
    try:
        outcome, deals = run_for_deals(source_command(form))
    except InputError as error:
        if form["source"] == "typed" and error.option in SEATS:
            raise InputError(error.message, f"{error.option}_cards") from None
        raise
    if not deals:
        raise NoMatchError(translate("No deal met the condition."))
    recipe = recipe_of(form.with_fields(seed=outcome.seed or form["seed"]))
    at = len(recipes) if recipe else None
    made = BoardSet((), [*recipes, recipe] if recipe else recipes)
    made = made.with_boards(Board(deal, at, number) for number, deal in enumerate(deals, 1))
    result = show_boards(form, made, outcome.command)
    result.parts["boards-printed"] = render("printed", text=outcome.printed)
    result.fields["drawn"] = outcome.seed
    return made, result


def make(form: Form) -> Answer:
    """Replace the set with new boards."""
    return _make_boards(form, ())[1]


def add(form: Form) -> Answer:
    """Add new boards to the end of the set."""
    before = BoardSet.of(form)
    if recipe_of(form) in before.recipes:  # the same seed would deal the same boards again
        form = form.with_fields(seed=f"{form['seed']} more {len(before.recipes)}")
    made, result = _make_boards(form, before.recipes)
    if not before.boards:
        return result
    added = renumber(made, max(board.number for board in before.boards) + 1)
    return show_boards(form, made.with_boards([*before.boards, *added]))


def run_script(form: Form) -> Answer:
    """Run the script as it is written, and show what it prints. The set does not change."""
    outcome = script_command(form).run()
    printed = render("printed", text=outcome.printed)
    return Answer(
        {"boards-printed": printed + render_command(outcome.command)}, summary=translate("Done.")
    )


def _chosen_board(form: Form) -> tuple[BoardSet, list[Board], int]:
    """Return the set, a list of its boards, and the index of the one whose button was pressed."""
    board_set = BoardSet.of(form)
    if (at := form.whole_number("at", 0, len(board_set.boards) - 1)) is None:
        raise InputError("which board?")
    return board_set, list(board_set.boards), at


def _show_in_new_order(form: Form, board_set: BoardSet, boards: list[Board]) -> Answer:
    numbers = [board.number for board in board_set.boards]
    if len(set(numbers)) == len(numbers):  # a match's two rooms must keep the numbers they share
        boards = renumber(board_set.with_boards(boards), min(numbers))
    return show_boards(form, board_set.with_boards(boards))


def move(by: int, form: Form) -> Answer:
    board_set, boards, at = _chosen_board(form)
    boards.insert(max(at + by, 0), boards.pop(at))
    return _show_in_new_order(form, board_set, boards)


def delete(form: Form) -> Answer:
    board_set, boards, at = _chosen_board(form)
    return _show_in_new_order(form, board_set, boards[:at] + boards[at + 1 :])


def deal_again(form: Form) -> Answer:
    """Give a board new cards of the same kind, keeping its number, dealer and vulnerability."""
    board_set, boards, at = _chosen_board(form)
    old = boards[at]
    recipe = {"source": "hands"} if old.recipe is None else board_set.recipes[old.recipe]
    command, drawn_as = redeal_command(Form(recipe, form.lang), old.drawn_as)
    if not (deals := run_for_deals(command)[1]):
        raise NoMatchError(translate("No deal met the condition."))
    new = [Board(deals[0], old.recipe, drawn_as)]
    kept = {name: old.facts.get(name) for name in ("dealer", "vulnerable", "event", "site", "date")}
    must_rotate = "auction" in new[0].facts and new[0].facts["dealer"] != kept["dealer"]
    fitting = bridge_command("convert", new).flag("--first", old.number)
    (board,) = convert(new, fitting.with_options(turn=must_rotate and "dealer", **kept))
    boards[at] = board.with_facts(note=str(old.facts.get("note", "")))
    return show_boards(form, board_set.with_boards(boards))


def fit_real_boards(form: Form) -> Answer:
    """Rotate each board that has an auction, so that its dealer is the one for its number."""
    board_set = BoardSet.of(form)
    chosen = ["auction" in board.facts for board in board_set.boards]
    rotated = convert_chosen(board_set.boards, chosen, "--set", "turn=dealer")
    return show_boards(form, board_set.with_boards(rotated))


def keep_notes(form: Form) -> Answer:
    """Store the typed notes in the set, without redrawing the list that the user is typing in."""
    board_set = BoardSet.of(form)
    command = bridge_command("convert", board_set.boards).flag("-o", "boards.pbn")
    return Answer({"boards-command": render_command(command)}, board_set.fields(form))


JOBS: Jobs = {
    "open_boards": lambda form: show_boards(form, BoardSet.of(form)),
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
