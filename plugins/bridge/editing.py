"""Changes to one board. Whatever no longer fits the board afterwards is dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from cardkit import Deal, Game, InputError, translate

from .board import FIXED_TO_SEATS, Board
from .vocabulary import SEATS, Heading, steps_between, warn

#: As the seat to rotate to the dealer: whichever is the board's dealer now.
OWN_DEALER = "dealer"
#: Other programs' tags that depend on the vulnerability, or on the dealer.
BY_VULNERABILITY = re.compile(r"(?i)minimax|\w*score\w*")
BY_DEALER = re.compile("(?i)auction")
_PAR_LOST = "the par no longer fits, and is left out; --solve works it out again"
_AUCTION_LOST = (
    "the auction starts with another dealer, and is left out; "
    "to keep it, turn the hands with --set turn=dealer"
)


@dataclass
class Editor:
    """Makes the same changes to each board of a set, and counts what they lose."""

    game: Game
    #: The event, site and date to set. An empty one is removed.
    titles: Mapping[str, str]
    dealer: str | None
    vulnerable: str | None
    #: The seat whose hand goes to the dealer.
    turn: str | None
    #: The seat to which each board's declarer rotates.
    declarer: str | None
    #: By how many seats the whole board rotates, with its dealer and vulnerability.
    rotate: int
    #: Whether the boards will be solved again anyway.
    solves: bool
    #: For each warning of a loss: the first board that it applies to, and how many it does.
    _losses: dict[str, tuple[int, int]] = field(default_factory=dict)

    def edit(self, deal: Deal, number: int | None) -> Deal:
        """Return the deal with the changes made, and with a new `number` if one is given."""
        board = Board.from_facts(deal.number, deal.hands, {**deal.facts, **self.titles})
        steps, heading = self._steps_and_heading(board, renumbered_to=number)
        if self.declarer and not board.played_contract:
            self._count_loss(translate("it has no contract, so it is not turned"), board)
        had_par = "par" in board.facts or "par_score" in board.facts
        if number is not None:
            board = board.renumber(number)
        if steps:
            board = self._drop_tags(board, FIXED_TO_SEATS).rotate(steps)
        if heading.dealer != board.heading.dealer:
            if "auction" in board.facts:
                self._count_loss(translate(_AUCTION_LOST), board)
            board = self._drop_tags(board.with_facts(auction=None), BY_DEALER)
        if heading.vulnerable != board.heading.vulnerable:
            board = self._drop_tags(board, BY_VULNERABILITY)
        if had_par and (steps or heading != board.heading):
            board = board.with_facts(par=None, par_score=None)
            if not self.solves:
                self._count_loss(translate(_PAR_LOST), board)
        blanks = {name: None for name, value in board.facts.items() if value == ""}
        board = board.with_facts(**blanks | heading.as_facts())
        return board.apply_to(self.game.make_deal(board.hands, board.number) if steps else deal)

    def _steps_and_heading(self, board: Board, renumbered_to: int | None) -> tuple[int, Heading]:
        """Return by how many seats a board rotates, and its final dealer and vulnerability.

        `declarer`, or else `rotate` and `turn`, set the rotation. The dealer and vulnerability
        follow a new number, unless that would lose an auction or the editor sets its own.
        """
        steps, has_auction = self.rotate, board.has_auction
        if self.turn and board.dealer not in SEATS:
            raise InputError(
                translate("a board's {} must be one of {}", "dealer", ", ".join(SEATS))
            )
        usual, heading = Heading.usual(renumbered_to or board.number), board.heading.rotate(steps)
        if self.declarer and (contract := board.played_contract):
            steps = steps_between(contract.declarer, self.declarer)
            heading = board.heading.rotate(steps)
        elif self.turn == OWN_DEALER:
            steps, heading = steps_between(board.dealer, self.dealer or usual.dealer), usual
        elif self.turn and has_auction:
            steps += steps_between(self.turn, self.dealer or usual.dealer)
            heading = board.heading.rotate(steps % 4)
        else:
            heading = usual if renumbered_to and not has_auction else heading
            steps += steps_between(self.turn, self.dealer or heading.dealer) if self.turn else 0
        dealer, sides = self.dealer or heading.dealer, self.vulnerable or heading.vulnerable
        return steps % 4, Heading(dealer, sides)

    def _drop_tags(self, board: Board, names: re.Pattern[str]) -> Board:
        for name in sorted({tag.name for tag in board.tags if names.fullmatch(tag.name)}):
            loss = translate("the {} tag no longer fits, and is left out", name[:30])
            self._count_loss(loss, board)
        return board.without_tags(names)

    def _count_loss(self, loss: str, board: Board) -> None:
        first, count = self._losses.get(loss, (board.number, 0))
        self._losses[loss] = (first, count + 1)

    def warn_of_losses(self) -> None:
        for loss, (first, count) in self._losses.items():
            if count == 1:
                warn(translate("board {}: {}", first, loss))
            else:
                warn(translate("board {} and {:,} more: {}", first, count - 1, loss))
