"""Draws a set of boards, and makes and edits one."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from markupsafe import Markup

import cardkit
from cardkit import InputError, Output, translate
from cardkit.page import Answer, Form, page_language, render

from ..auction import read_contract
from ..board import Board
from ..files.diagrams import Diagram, Look, heading_of
from ..files.handout import Handout
from ..solver import why_no_solver
from ..vocabulary import SEATS, seat_after, steps_between, warn
from . import board_sources, scripts
from .board_set import BoardSet, StoredBoard, edited, json_in, warn_of_losses


def look_of(form: Form) -> Look:
    return Look(form["ten"] if form["ten"] in ("T", "10") else None, not form["points"])


@cache
def _sheet(lang: str, look: Look) -> Handout:
    return Handout(cardkit.load("duplicate", lang=lang).table, Output(1), look)


@lru_cache(maxsize=1024)
def _diagram(text: str, lang: str, look: Look) -> Markup:
    """Return the diagram of a board that is given as JSON, without its note."""
    content = json.loads(text)
    facts = content["facts"]
    heading = heading_of(Board.from_facts(content["number"], {}, facts))
    left_out = ("board", "vulnerable", "note", *(() if "auction" in facts else ("dealer",)))
    kept = {name: facts[name] for name in facts if name not in left_out}
    unnumbered = {"number": 1, "hands": content["hands"], "facts": kept}
    diagram, *parts = _unnumbered(json.dumps(unnumbered, sort_keys=True), lang, look)
    return Markup(_sheet(lang, look).macros.whole(replace(diagram, **heading), *parts))


@lru_cache(maxsize=1024)
def _unnumbered(text: str, lang: str, look: Look) -> tuple[Diagram, Markup, Markup]:
    """Return a diagram with its hands and words drawn. Renumbered boards use these again."""
    deal, sheet = StoredBoard(json.loads(text)).deal(), _sheet(lang, look)
    hands = {seat: cards for seat, cards in deal.hands.items() if cards}
    diagram = sheet.diagram(Board.from_facts(deal.number, hands, deal.facts), frozenset())
    return diagram, sheet.macros.all_hands(diagram), sheet.macros.written(diagram)


def draw(form: Form) -> Answer:
    board_set = BoardSet.of(form)
    boards, is_solved, look = board_set.boards, bool(form["solve"]), look_of(form)
    drafts = form.under("draft")

    def diagram(board: StoredBoard) -> Markup:
        facts = board.facts | ((is_solved and board.solved) or {})
        return _diagram(json.dumps(board.content | {"facts": facts}), page_language(), look)

    listing = render(
        __package__,
        "board_list.html.jinja",
        boards=[(board, diagram(board)) for board in boards],
        drafts=[board.number for board in boards if drafts.get(str(board.key))],
        can_fit=any(map(board_set.is_misfit, boards)),
        can_solve=is_solved and any(board.solved is None for board in boards),
        command=_command(board_set),
    )
    notice = render(__package__, "notice.html.jinja", notice=why_no_solver())
    week = board_sources.week_of(form) if form["source"] == "course" else None
    summary = render(__package__, "week.html.jinja", week=week)
    return Answer({"boards-list": listing, "boards-notice": notice, "boards-week": summary})


def _command(board_set: BoardSet) -> tuple[list[str], dict[str, str]] | None:
    """Return the command that deals a set, unless the set has been edited since."""
    boards = board_set.boards
    is_as_dealt = len(board_set.recipes) == 1 and all(
        board.drawn_as == board.number == at for at, board in enumerate(boards, 1)
    )
    return board_sources.command_of(board_set.recipes[0], len(boards)) if is_as_dealt else None


def stored(board_set: BoardSet) -> Answer:
    """Return the answer that stores a set."""
    summary = translate("Boards in the set: {}", len(board_set.boards))
    return Answer(fields={"boards": str(board_set)}, announcement=summary)


def _printed(text: str, command: tuple[list[str], dict[str, str]] | None = None) -> dict[str, str]:
    return {"boards-printed": render(__package__, "printed.html.jinja", text=text, command=command)}


def make(form: Form) -> Answer:
    """Start a new set."""
    made = board_sources.make_boards(form)
    if not made.deals:
        raise InputError(translate("There are no boards yet."), "file")
    fields = {"boards": str(BoardSet().extended(made.deals, made.recipe))}
    fields["drawn"] = made.seed or made.recipe.get("seed", "")
    if form["source"] == "file" and len({deal.facts.get("event") for deal in made.deals}) == 1:
        fields["event"] = str(made.deals[0].facts.get("event", ""))
    if form["source"] == "course":
        fields["sheet"] = board_sources.week_of(form).quiz
    return Answer(
        _printed(made.printed), fields, new_documents={"set": made.name}, keep_if_stale=True
    )


def add(form: Form) -> Answer:
    """Add new boards to the end of the set."""
    if not (before := BoardSet.of(form)).boards:
        return make(form)
    made = board_sources.make_boards(form)
    if made.recipe.get("seed") in {recipe.get("seed") or "" for recipe in before.recipes}:
        # The same seed could deal the same boards again.
        seed = f"{made.recipe['seed']} more {len(before.recipes)}"
        made = board_sources.make_boards(form.with_fields({"seed": seed}))
    return replace(stored(before.extended(made.deals, made.recipe)), parts=_printed(made.printed))


def run_script(form: Form) -> Answer:
    """Show what the script prints. The set does not change."""
    text, seed = scripts.run_script(form)
    words = ["bridge", "run", scripts.SCRIPT_FILE, f"--seed={seed}"]
    command = (words, {scripts.SCRIPT_FILE: form.verbatim("script")})
    return Answer(_printed(text, command), announcement=translate("Done."))


def _chosen(form: Form) -> tuple[BoardSet, list[StoredBoard], int]:
    """Return the set, a list of its boards, and the index of the one whose button was pressed."""
    board_set = BoardSet.of(form)
    if form["at"] not in (keys := [str(board.key) for board in board_set.boards]):
        raise InputError(translate("That board is no longer in the set."))
    return board_set, list(board_set.boards), keys.index(form["at"])


def open_board(form: Form) -> Answer:
    """Go to the screen on which one board is played or edited."""
    mode, _, key = form["at"].partition(" ")
    return Answer(fields={"mode": mode, "board": key}, screen="board", is_undoable=False)


def _in_new_order(board_set: BoardSet, boards: list[StoredBoard]) -> Answer:
    """Give the set's numbers to the boards in their new order."""
    numbers = [board.number for board in board_set.boards]
    if len(set(numbers)) == len(numbers):  # a match's two rooms must keep the numbers they share
        boards = list(map(board_set.renumber, boards, sorted(numbers)))
    warn_of_losses(board_set.boards, boards)
    return stored(board_set.with_boards(boards))


def move(by: int, form: Form) -> Answer:
    board_set, boards, at = _chosen(form)
    boards.insert(max(at + by, 0), boards.pop(at))
    return _in_new_order(board_set, boards)


def delete(form: Form) -> Answer:
    board_set, boards, at = _chosen(form)
    return _in_new_order(board_set, boards[:at] + boards[at + 1 :])


def deal_again(form: Form) -> Answer:
    """Give a board new cards of the same kind. It keeps its number, heading, titles and note."""
    board_set, boards, at = _chosen(form)
    old, facts = boards[at], boards[at].facts
    deal, drawn_as = board_sources.deal_again(board_set.recipe_of(old), old.drawn_as)
    deal = deal.replace(**{name: facts.get(name) for name in ("event", "site", "date", "note")})
    new = StoredBoard(deal.to_dict(), old.recipe, drawn_as, None, old.key)
    boards[at] = edited(new, old.number, facts["dealer"], facts["vulnerable"])
    if board_set.recipe_of(old).get("edited") and facts.keys() & {"auction", "play"}:
        warn(translate("Your edits to that board went with its old cards. Undo brings them back."))
    answer = stored(board_set.with_boards(boards))
    return replace(answer, fields={**answer.fields, f"draft.{old.key}": None})


def fit_real_boards(form: Form) -> Answer:
    """Turn each board that has an auction, so that it has the heading of its number."""
    board_set = BoardSet.of(form)
    boards, fields = list(board_set.boards), dict[str, str]()
    for at, board in enumerate(boards):
        if board_set.is_misfit(board):
            heading = board_set.fitting_heading(board)
            boards[at] = edited(board, board.number, *heading)
            steps = steps_between(board.facts["dealer"], heading.dealer)
            fields |= _turned_fields(form, board.key, steps)
    warn_of_losses(board_set.boards, boards)
    answer = stored(board_set.with_boards(boards))
    return replace(answer, fields={**answer.fields, **fields})


def _turned_fields(form: Form, key: int, steps: int) -> dict[str, str]:
    """Return the contract that was typed for a board and the editor's draft of it, rotated."""
    fields, turned = {}, {seat: seat_after(seat, steps) for seat in SEATS}
    with suppress(InputError):
        contract = read_contract(form[f"contract.{key}"])
        fields[f"contract.{key}"] = f"{contract.bid} {turned[contract.declarer].capitalize()}"
    if draft := json_in(form, f"draft.{key}"):
        owners = {code: turned.get(str(place), place) for code, place in draft.items()}
        fields[f"draft.{key}"] = json.dumps(owners)
    return fields
