"""The set of bridge boards that the page keeps between requests, as JSON in one field."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ...support.errors import InputError
from ...support.jsontext import loads
from ...support.translation import translate
from ..command_line import Command, Outcome
from ..forms import Form

MOST_BOARDS = 500
FILE = "boards.jsonl"


@dataclass(frozen=True)
class Board:
    #: The deal, as `--format jsonl` writes it.
    deal: dict[str, Any]
    #: The index in the set's recipes of the one that dealt it, if any did.
    recipe: int | None = None
    #: Its number among that recipe's deals.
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
        """Return the board with some facts changed. An empty text removes a fact."""
        facts = {name: value for name, value in (self.facts | changes).items() if value != ""}
        return replace(self, deal=self.deal | {"facts": facts})


@dataclass(frozen=True)
class BoardSet:
    boards: Sequence[Board] = ()
    #: The fields of each form that dealt some boards, so that one can be dealt again.
    recipes: Sequence[dict[str, str]] = ()

    @classmethod
    def of(cls, form: Form) -> "BoardSet":
        """Read the set from a form, with the notes that were typed since the last request."""
        match loads(form["boards"] or '{"boards": [], "recipes": []}'):
            case {"boards": list(listed), "recipes": list(recipes)} if all(map(_is_form, recipes)):
                boards = [_parse_board(entry, len(recipes)) for entry in listed]
            case _:
                raise _damage_error()
        notes = form.under("note")
        noted = (
            board.with_facts(note=notes[str(at)]) if str(at) in notes else board
            for at, board in enumerate(boards)
        )
        return cls((), recipes).with_boards(noted)

    def with_boards(self, boards: Iterable[Board]) -> "BoardSet":
        if len(boards := list(boards)) > MOST_BOARDS:
            raise InputError(
                translate("the page takes up to {} boards, not {:,}", MOST_BOARDS, len(boards))
            )
        return replace(self, boards=boards)

    def fields(self, form: Form) -> dict[str, str | None]:
        """Return the changes that store the set in the form.

        They clear the fields of typed notes, since the boards now hold those.
        """
        boards = [list(vars(board).values()) for board in self.boards]
        text = json.dumps({"boards": boards, "recipes": self.recipes}, separators=(",", ":"))
        return {"boards": text} | dict.fromkeys(f"note.{at}" for at in form.under("note"))


def _is_form(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _parse_board(value: Any, recipes: int) -> Board:
    match value:
        case [dict(deal), None | int() as recipe, int(drawn_as), bool(is_solved_here)]:
            is_deal = type(deal.get("number")) is int and type(deal.get("facts", {})) is dict
            if is_deal and (recipe is None or 0 <= recipe < recipes):
                return Board(deal, recipe, drawn_as, is_solved_here)
    raise _damage_error()


def _damage_error() -> InputError:
    return InputError(translate("the saved boards are damaged; deal a new set or open a file"))


def bridge_command(command: str, boards: Sequence[Board]) -> Command:
    """Return the command `bridge COMMAND`, with these boards as its input file."""
    lines = "".join(json.dumps(board.deal) + "\n" for board in boards)
    return Command.of(f"bridge {command} {FILE}").with_file(FILE, lines)


def run_for_deals(command: Command) -> tuple[Outcome, list[dict[str, Any]]]:
    """Run a command, and return its outcome and the deals that it wrote."""
    name = "edited.jsonl" if FILE in dict(command.files) else FILE
    outcome = command.flag("-o", name).run()
    return outcome, list(map(json.loads, outcome.written.get(name, b"").splitlines()))


def convert(boards: Sequence[Board], command: Command) -> list[Board]:
    """Run a `bridge convert` command, and return the boards with the deals that it wrote."""
    deals = run_for_deals(command)[1] if boards else []
    return [replace(board, deal=deal) for board, deal in zip(boards, deals, strict=True)]


def convert_chosen(boards: Sequence[Board], chosen: Sequence[bool], *flags: str) -> list[Board]:
    """Run `bridge convert` with some flags on the chosen boards, and return all the boards."""
    some = [board for board, is_chosen in zip(boards, chosen, strict=True) if is_chosen]
    command = bridge_command("convert", some)
    new = iter(convert(some, replace(command, words=command.words + flags)))
    return [
        next(new) if is_chosen else board for board, is_chosen in zip(boards, chosen, strict=True)
    ]


def renumber(board_set: BoardSet, first: int) -> list[Board]:
    """Renumber the boards from `first`, keeping any dealer or vulnerability that a recipe chose."""

    def chosen_options(board: Board) -> dict[str, str | None]:
        recipe = {} if board.recipe is None else board_set.recipes[board.recipe]
        if "auction" in board.facts:  # such a board keeps its own anyway
            return {}
        return {name: recipe.get(name) for name in ("dealer", "vulnerable")}

    boards: list[Board] = []
    for options, alike in groupby(board_set.boards, chosen_options):
        some = list(alike)
        command = bridge_command("convert", some).flag("--first", first + len(boards))
        boards += convert(some, command.with_options(**options))
    return boards
