"""A set of boards as the page stores it: JSON in the field `boards`, and a field for each note."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardkit import Deal, InputError, translate
from cardkit.page import DocumentKind, Form

from ..board import Board
from ..editing import OWN_DEALER, Editor
from ..sources import duplicate
from ..vocabulary import SEATS, VULNERABILITIES, Heading, warn

MOST_BOARDS, USUAL_COUNT = 500, 16
SET = DocumentKind(
    "Set of boards",
    ("boards", "note.", "draft.", "contract.", "drawn", "event", "date", "ten", "points", "solve"),
)
_SOLVED_FACTS = ("tricks", "par", "par_score")
#: The facts that a new number, dealer or vulnerability may make untrue.
_DEPENDING_ON_HEADING = {"par", "par_score", "session", "tags"}
#: The fields of the form that made some boards.
Recipe = Mapping[str, str]


@dataclass(frozen=True)
class StoredBoard:
    #: The deal, as `Deal.to_dict` gives it.
    content: dict[str, Any]
    #: The index in the set's recipes of the one that made it, if that is known.
    recipe: int | None = None
    #: Its number among that recipe's deals.
    drawn_as: int = 1
    #: The tricks and par that the page has worked out, if it has.
    solved: dict[str, Any] | None = None
    #: What its buttons and its note know it by. It never changes.
    key: int = 0

    @property
    def number(self) -> int:
        return int(self.content["number"])

    @property
    def facts(self) -> dict[str, Any]:
        """Its facts, with the dealer and the vulnerability of its number unless it has its own."""
        facts: dict[str, Any] = self.content.get("facts", {})
        # The first `facts` keeps their order, and the second their values.
        return facts | Heading.usual(self.number).as_facts() | facts

    @property
    def extras(self) -> set[str]:
        """The names of what another program wrote for it, which a change may make untrue."""
        facts = self.content.get("facts", {})
        tags = Board.from_facts(self.number, {}, facts).tags if "tags" in facts else ()
        return {tag.name for tag in tags} | {"par", "tricks"}.intersection(facts)

    def deal(self, **changes: Any) -> Deal:
        """Return it as a deal with some facts changed. None removes a fact."""
        facts = {name: value for name, value in (self.facts | changes).items() if value is not None}
        return duplicate().make_deal(self.content["hands"], self.number).replace(**facts)


@dataclass(frozen=True)
class BoardSet:
    boards: Sequence[StoredBoard] = ()
    recipes: Sequence[Recipe] = ()
    #: How many keys have been given out. A deleted board's is not used again.
    keys: int = 0

    @classmethod
    def of(cls, form: Form) -> "BoardSet":
        try:
            content = json.loads(form["boards"] or '{"boards": [], "recipes": []}')
        except (ValueError, RecursionError):
            raise _damage_error() from None
        match content:
            case {"boards": list(listed), "recipes": list(recipes)} if all(map(_is_form, recipes)):
                boards = [_parse_board(entry, at, len(recipes)) for at, entry in enumerate(listed)]
                keys = content.get("keys", len(boards))
                return cls((), recipes, keys if type(keys) is int else 0).with_boards(boards)
        raise _damage_error()

    def __str__(self) -> str:
        boards = [list(vars(board).values()) for board in self.boards]
        content = {"boards": boards, "recipes": self.recipes, "keys": self.keys}
        return json.dumps(content, separators=(",", ":"), ensure_ascii=False)

    def with_boards(self, boards: Iterable[StoredBoard]) -> "BoardSet":
        if len(boards := list(boards)) > MOST_BOARDS:
            raise InputError(
                translate("the page takes up to {} boards, not {:,}", MOST_BOARDS, len(boards))
            )
        return replace(self, boards=boards)

    def extended(self, deals: Sequence[Deal], recipe: Recipe) -> "BoardSet":
        """Return the set with a recipe's deals at its end, numbered on from any that it has."""
        grown = BoardSet(self.boards, [*self.recipes, recipe], self.keys + len(deals))
        added = [
            StoredBoard(deal.to_dict(), len(self.recipes), at + 1, None, self.keys + at)
            for at, deal in enumerate(deals)
        ]
        if self.boards:
            first = max(board.number for board in self.boards) + 1
            renumbered = [grown.renumber(board, first + at) for at, board in enumerate(added)]
            warn_of_losses(added, renumbered)
            added = renumbered
        return grown.with_boards([*self.boards, *added])

    def recipe_of(self, board: StoredBoard) -> Recipe:
        return {} if board.recipe is None else self.recipes[board.recipe]

    def renumber(self, board: StoredBoard, number: int) -> StoredBoard:
        """Return a board with a new number, whose dealer and vulnerability follow that number.

        Each of those stays if an auction depends on it, or if somebody chose it.
        """
        if number == board.number:
            return board
        facts, recipe = board.facts, self.recipe_of(board)
        dealer, vulnerable = (
            facts[name] if "auction" in facts or recipe.get(name) or facts[name] != usual else None
            for name, usual in Heading.usual(board.number).as_facts().items()
        )
        heading = Heading.usual(number).as_facts()
        heading = {
            "dealer": dealer or heading["dealer"],
            "vulnerable": vulnerable or heading["vulnerable"],
        }
        if _DEPENDING_ON_HEADING & facts.keys():
            return edited(board, number, dealer, vulnerable)
        # This is the same as `edited`, which is too slow to do to a whole set at each change.
        content = board.content | {"number": number, "facts": facts | heading | {"board": number}}
        return replace(
            board,
            content=content,
            solved=board.solved if heading.items() <= facts.items() else None,
        )

    def fitting_heading(self, board: StoredBoard) -> Heading:
        """Return the heading that a real board of its number shows, unless one was chosen."""
        recipe, usual = self.recipe_of(board), Heading.usual(board.number).as_facts()
        return Heading(*(board.facts[name] if recipe.get(name) else usual[name] for name in usual))

    def is_misfit(self, board: StoredBoard) -> bool:
        heading = (board.facts["dealer"], board.facts["vulnerable"])
        return "auction" in board.facts and heading != self.fitting_heading(board)


def edited(
    board: StoredBoard, number: int, dealer: str | None, vulnerable: str | None
) -> StoredBoard:
    """Return a board with a number and a heading, turned so that any auction still fits it."""
    turn = OWN_DEALER if "auction" in board.facts else None
    editor = Editor(duplicate(), {}, dealer, vulnerable, turn, None, 0, solves=True)
    content = editor.edit(board.deal(), number).to_dict()
    is_same = all(content["facts"][name] == board.facts[name] for name in ("dealer", "vulnerable"))
    return replace(board, content=content, solved=board.solved if is_same else None)


def warn_of_losses(before: Sequence[StoredBoard], after: Sequence[StoredBoard]) -> None:
    """Say which boards have lost any of their `extras` in a change."""
    had = {board.key: extras for board in before if (extras := board.extras)}
    losses = {board.number: had[board.key] - board.extras for board in after if board.key in had}
    if numbers := [str(number) for number, lost in losses.items() if lost]:
        names = ", ".join(sorted(set[str]().union(*losses.values())))
        message = "What no longer fits is left out ({}), on these boards: {}. Undo brings it back."
        warn(translate(message, names[:200], ", ".join(numbers)))


def json_in(form: Form, name: str) -> dict[str, Any]:
    """Return the object in a field, or an empty one if it holds anything else."""
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(form[name]), dict):
            return content
    return {}


def _is_form(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _are_facts(value: object) -> bool:
    return (
        isinstance(value, dict)
        and value.get("dealer", SEATS[0]) in SEATS
        and value.get("vulnerable", "none") in list(VULNERABILITIES)
    )


def _parse_board(value: Any, index: int, recipes: int) -> StoredBoard:
    """Read a board. Release 1.1 stored no key, and kept what it had solved among the facts."""
    match value:
        case [
            {"number": int(), "hands": dict()} as content,
            None | int() as recipe,
            int(drawn_as),
            *rest,
        ]:
            facts = content.get("facts", {})
            if not _are_facts(facts) or not (recipe is None or 0 <= recipe < recipes):
                raise _damage_error()
            match rest:
                case [None | dict() as solved, int(key)]:
                    return StoredBoard(content, recipe, drawn_as, solved, key)
                case [bool(is_solved)]:
                    solved = {
                        name: facts.pop(name)
                        for name in _SOLVED_FACTS
                        if is_solved and name in facts
                    }
                    return StoredBoard(content, recipe, drawn_as, solved or None, index)
    raise _damage_error()


def _damage_error() -> InputError:
    return InputError(translate("the saved boards are damaged; deal a new set or open a file"))
