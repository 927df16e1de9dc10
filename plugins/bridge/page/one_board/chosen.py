"""The board that the screen shows, and the storing of a change to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cardkit import InputError, translate
from cardkit.page import Answer, Form

from ...annotated import Item, format_items
from ...board import FIXED_TO_SEATS, Board
from ...cardplay import arrange_by_seat
from ...editing import BY_DEALER, BY_VULNERABILITY
from ...sources import duplicate
from ...vocabulary import CODES, SEATS, warn
from ..board_set import BoardSet, StoredBoard, warn_of_losses

Hands = Mapping[str, list[str]]
_NO_PLAY = dict.fromkeys(("play", "leader", "result"))


def in_order(codes: Iterable[object]) -> list[str]:
    return sorted(map(str, codes), key=CODES.index)


@lru_cache(maxsize=2)
def _set_in(text: str) -> BoardSet:
    return BoardSet.of(Form({"boards": text}))


@dataclass(frozen=True)
class ChosenBoard:
    board_set: BoardSet
    index: int

    @classmethod
    def of(cls, form: Form) -> "ChosenBoard":
        """Return the board whose key is in the field `board`, or else the set's first."""
        if not (board_set := _set_in(form["boards"])).boards:
            raise InputError(translate("There are no boards yet."))
        keys = [str(board.key) for board in board_set.boards]
        return cls(board_set, keys.index(form["board"]) if form["board"] in keys else 0)

    @property
    def stored(self) -> StoredBoard:
        return self.board_set.boards[self.index]

    @cached_property
    def board(self) -> Board:
        deal = self.stored.deal()
        return Board.from_facts(deal.number, deal.hands, deal.facts)

    @cached_property
    def hands(self) -> Hands:
        return {seat: in_order(self.board.hands.get(seat, ())) for seat in SEATS}

    def storing(self, board: Board, hands: Hands | None = None) -> Answer:
        """Return the answer that puts a changed board in this one's place."""
        is_solved = hands is None and board.heading == self.board.heading
        if not is_solved:
            board = board.with_facts(par=None, par_score=None)
        if board.heading.vulnerable != self.board.heading.vulnerable:
            board = board.without_tags(BY_VULNERABILITY)
        if board.dealer != self.board.dealer:
            board = board.without_tags(BY_DEALER)
        if hands is not None:
            board = board.with_facts(tricks=None).without_tags(FIXED_TO_SEATS)
        deal = board.apply_to(duplicate().make_deal(hands or self.hands, board.number))
        # A recipe of its own keeps a chosen heading, and says that no command deals this board.
        recipe = {**self.board_set.recipe_of(self.stored), "edited": "yes"}
        before = self.board.heading.as_facts()
        recipe |= {
            name: value for name, value in board.heading.as_facts().items() if value != before[name]
        }
        recipes = list(self.board_set.recipes)
        recipes += [] if recipe in recipes else [recipe]
        boards = list(self.board_set.boards)
        boards[self.index] = replace(
            self.stored,
            content=deal.to_dict(),
            recipe=recipes.index(recipe),
            solved=self.stored.solved if is_solved else None,
        )
        warn_of_losses([self.stored], [boards[self.index]])
        return Answer(
            fields={"boards": str(replace(self.board_set, boards=boards, recipes=recipes))}
        )


def without_play(board: Board) -> Board:
    """Return a board without its play and result, and say so if it had either."""
    if board.play or "result" in board.facts:
        warn(translate("The board's play no longer fits, so it is left out. Undo brings it back."))
    return board.with_facts(**_NO_PLAY)


def play_facts(codes: Iterable[str], hands: Hands) -> dict[str, str | None]:
    """Return the facts that record some cards as a board's play."""
    if not (cards := [Item(code[::-1]) for code in codes]):
        return dict(_NO_PLAY)
    leader, columns = arrange_by_seat(cards, hands)
    return _NO_PLAY | {"leader": leader, "play": format_items(columns)}
