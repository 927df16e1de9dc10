"""The set of bridge boards that the page keeps between requests, as JSON in one field."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ...support.errors import InputError
from ...support.jsontext import loads
from ..command_line import Command, Outcome
from ..forms import Form

MOST_BOARDS = 500
FILE = "boards.jsonl"


@dataclass(frozen=True)
class Board:
    #: As `--format jsonl` writes it.
    deal: dict[str, Any]
    #: Which of the set's recipes dealt it, if any did, and as which of that recipe's deals.
    recipe: int | None = None
    drawn_as: int = 1
    #: Whether its par was worked out here, and did not come in a file.
    is_solved_here: bool = False

    @property
    def number(self) -> int:
        return int(self.deal["number"])

    @property
    def facts(self) -> dict[str, Any]:
        return dict(self.deal.get("facts", {}))

    def with_facts(self, **changes: str) -> "Board":
        """An empty text removes a fact."""
        facts = {name: it for name, it in (self.facts | changes).items() if it != ""}
        return replace(self, deal=self.deal | {"facts": facts})


@dataclass(frozen=True)
class BoardSet:
    boards: Sequence[Board] = ()
    #: The fields of each form that dealt some boards, so that one can be dealt again.
    recipes: Sequence[dict[str, str]] = ()

    @classmethod
    def of(cls, form: Form) -> "BoardSet":
        """With the notes that have been typed since the last request."""
        match loads(form["boards"] or '{"boards": [], "recipes": []}'):
            case {"boards": list(listed), "recipes": list(recipes)} if all(map(_is_form, recipes)):
                boards = [_board(it, len(recipes)) for it in listed]
            case _:
                raise _damaged()
        notes = form.under("note")
        noted = (
            it.with_facts(note=notes[str(at)]) if str(at) in notes else it
            for at, it in enumerate(boards)
        )
        return cls((), recipes).holding(noted)

    def holding(self, boards: Iterable[Board]) -> "BoardSet":
        if len(boards := list(boards)) > MOST_BOARDS:
            raise InputError(f"the page takes up to {MOST_BOARDS} boards, not {len(boards):,}")
        return replace(self, boards=boards)

    def fields(self, form: Form) -> dict[str, str | None]:
        """What the form keeps from now on. The typed notes are in the boards by now."""
        boards = [list(vars(it).values()) for it in self.boards]
        text = json.dumps({"boards": boards, "recipes": self.recipes}, separators=(",", ":"))
        return {"boards": text} | dict.fromkeys(f"note.{at}" for at in form.under("note"))


def _is_form(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(it, str) for it in value.values())


def _board(value: Any, recipes: int) -> Board:
    match value:
        case [dict(deal), None | int() as recipe, int(drawn_as), bool(is_solved_here)]:
            is_deal = type(deal.get("number")) is int and type(deal.get("facts", {})) is dict
            if is_deal and (recipe is None or 0 <= recipe < recipes):
                return Board(deal, recipe, drawn_as, is_solved_here)
    raise _damaged()


def _damaged() -> InputError:
    return InputError("the saved boards are damaged; deal a new set or open a file")


def on_boards(command: str, boards: Sequence[Board]) -> Command:
    lines = "".join(json.dumps(it.deal) + "\n" for it in boards)
    return Command.of(f"bridge {command} {FILE}").reading(FILE, lines)


def written_by(command: Command) -> tuple[Outcome, list[dict[str, Any]]]:
    """The boards that a command makes."""
    name = "edited.jsonl" if FILE in dict(command.files) else FILE
    outcome = command.flag("-o", name).run()
    return outcome, list(map(json.loads, outcome.written.get(name, b"").splitlines()))


def edited(boards: Sequence[Board], command: Command) -> list[Board]:
    """The same boards, once `bridge convert` has been over them."""
    deals = written_by(command)[1] if boards else []
    return [replace(board, deal=deal) for board, deal in zip(boards, deals, strict=True)]


def edited_where(boards: Sequence[Board], chosen: Sequence[bool], *flags: str) -> list[Board]:
    some = [board for board, is_chosen in zip(boards, chosen, strict=True) if is_chosen]
    command = on_boards("convert", some)
    new = iter(edited(some, replace(command, words=command.words + flags)))
    return [next(new) if is_chosen else it for it, is_chosen in zip(boards, chosen, strict=True)]


def renumbered(board_set: BoardSet, first: int) -> list[Board]:
    """A dealer or a vulnerability that was chosen for a board stays with it."""

    def chosen(board: Board) -> dict[str, str | None]:
        recipe = {} if board.recipe is None else board_set.recipes[board.recipe]
        is_free = "auction" not in board.facts  # or else it keeps its own anyway
        return {it: recipe.get(it) for it in ("dealer", "vulnerable") if is_free}

    boards: list[Board] = []
    for options, alike in groupby(board_set.boards, chosen):
        command = on_boards("convert", some := list(alike)).flag("--first", first + len(boards))
        boards += edited(some, command.setting(**options))
    return boards
