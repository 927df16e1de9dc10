"""The line of play that the user is trying."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cardkit import InputError, translate
from cardkit.page import Form

from ...auction import Contract, read_contract
from ...tricks import CardPlay
from ...vocabulary import CODES, SEATS, seat_after
from ..board_set import json_in
from .chosen import ChosenBoard

#: The lines of so many boards and contracts are remembered.
_LINES_KEPT = 40


@lru_cache(maxsize=256)
def _states(hands: tuple[tuple[str, ...], ...], contract: Contract, cards: str) -> list[CardPlay]:
    """Return the state before each card and after the last, for as long as the cards are legal."""
    if not cards:
        held = dict(zip(SEATS, hands, strict=True))
        return [CardPlay.start(held, contract.declarer, contract.strain)]
    states = _states(hands, contract, cards[:-2])
    is_legal = len(states) == len(cards) // 2 and cards[-2:] in states[-1].legal
    return [*states, states[-1].after(cards[-2:])] if is_legal else states


@dataclass(frozen=True)
class Line:
    chosen: ChosenBoard
    contract: Contract
    #: The side that the user plays, "declarer" or "defence", or empty for all four hands.
    side: str
    cards: Sequence[str] = ()
    #: How many of the cards have been played on the screen. The rest lie ahead.
    cursor: int = 0

    @classmethod
    def of(cls, form: Form) -> "Line":
        """Return the line that was last tried on the chosen board, or else its recorded play."""
        chosen = ChosenBoard.of(form)
        if len(set(map(len, chosen.hands.values()))) > 1:
            raise InputError(translate("double dummy needs four equal hands from one pack"))
        field = f"contract.{chosen.stored.key}"
        try:
            contract = read_contract(form[field]) if form[field] else chosen.board.played_contract
        except InputError as error:
            raise InputError(error.message, option=field) from None
        if not contract:
            raise InputError(translate("Type a contract, such as 3NT by South."), option=field)
        line = cls(
            chosen, contract, form["side"] if form["side"] in ("declarer", "defence") else ""
        )
        match json_in(form, "lines").get(line.key):
            case [str(cards), int(cursor)]:
                return line.with_cards([cards[at : at + 2] for at in range(0, 104, 2)], cursor)
        return line.restarted()

    @property
    def deal_key(self) -> str:
        """What the solver's findings depend on, apart from the cards played."""
        owners = {code: seat[0] for seat, hand in self.chosen.hands.items() for code in hand}
        return "".join(owners.get(code, "-") for code in CODES) + str(self.contract)

    @property
    def key(self) -> str:
        return f"{self.deal_key} {self.side} {self.chosen.board.facts.get('play', '')}"

    @cached_property
    def recorded(self) -> list[str]:
        """The board's own play, if it is a play of this contract."""
        board, own = self.chosen.board, self.chosen.board.played_contract
        fits = board.leader == seat_after(self.contract.declarer)
        is_same = not own or own.strain == self.contract.strain
        return board.cards_played(self.contract.strain) if fits and is_same else []

    def restarted(self) -> "Line":
        """Return the recorded play from its start. Against the solver, only its lead is kept."""
        if self.side:
            return self.with_cards(self.recorded[: self.side == "declarer"], 1)
        return self.with_cards(self.recorded, 0)

    def with_cards(self, cards: Sequence[str], cursor: int) -> "Line":
        legal = len(replace(self, cards=cards).states) - 1
        return replace(self, cards=cards[:legal], cursor=max(0, min(cursor, legal)))

    def after(self, code: str) -> "Line":
        """Return the line with one more card played. What lay ahead stays if it began with that."""
        self.state.after(code)  # says why a card is not legal
        if list(self.cards[self.cursor : self.cursor + 1]) == [code]:
            return replace(self, cursor=self.cursor + 1)
        return self.with_cards([*self.cards[: self.cursor], code], self.cursor + 1)

    @cached_property
    def states(self) -> list[CardPlay]:
        hands = tuple(map(tuple, self.chosen.hands.values()))
        return _states(hands, self.contract, "".join(self.cards))

    @property
    def state(self) -> CardPlay:
        return self.states[self.cursor]

    def is_users_turn(self, state: CardPlay) -> bool:
        return not self.side or state.is_declarers_turn == (self.side == "declarer")

    def fields(self, form: Form) -> dict[str, str]:
        """Return the field that stores this line among the others."""
        others = [pair for pair in json_in(form, "lines").items() if pair[0] != self.key]
        own = (self.key, ["".join(self.cards), self.cursor])
        return {"lines": json.dumps(dict([*others[-_LINES_KEPT:], own]))}
