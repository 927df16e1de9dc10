"""What a lesson's kind says about the contract and the play, and how that fits each board."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from cardkit import Card, InputError, translate

from .annotated import Item, format_items
from .auction import Contract, contract_of, read_auction, read_bid, read_contract
from .cardplay import arrange_by_seat
from .lines import Step, play_line, read_line
from .model_auction import first_caller, fit_auction
from .tricks import CardPlay
from .vocabulary import CODES, seat_after


class PlannedPlay(NamedTuple):
    """A kind's contract, with the seats as its conditions name them, and how the play starts."""

    contract: Contract
    steps: tuple[Step, ...]

    def condition(self, must_make: bool) -> str:
        """Return the condition that the play can start so, and that the contract makes."""
        level, strain, _, declarer = self.contract
        line = ", ".join(map(str, self.steps))
        # Who plays to the first trick is known, so C can test its cards, or show them impossible.
        first_trick = enumerate(self.steps[:4], 1)
        clauses = [
            f"hascard({seat_after(declarer, at)}, {step.rule})"
            for at, step in first_trick
            if step.rule in CODES
        ]
        clauses += [f'can_play({declarer}, {strain}, "{line}")'] if line else []
        clauses += [f"tricks({declarer}, {strain}) >= {level + 6}"] if must_make else []
        return " and ".join(clauses)

    def facts(self, hands: Mapping[str, tuple[Card, ...]], turn: int) -> dict[str, str]:
        """Return the facts of a board whose `hands` have rotated by `turn` seats."""
        declarer = seat_after(self.contract.declarer, turn)
        facts = {"contract": self.contract.bid, "declarer": declarer[0].upper()}
        start = CardPlay.start(hands, declarer, self.contract.strain)
        if codes := play_line(start, self.steps)[0]:
            leader, play = arrange_by_seat([Item(code[::-1]) for code in codes], start.hands)
            facts |= {"leader": leader, "play": format_items(play)}
        return facts


def planned_play(kind: Mapping[str, Any], opener: str) -> PlannedPlay | None:
    """Return the play that a kind's keys plan, or None if it has no contract."""
    texts = (kind.get(key) or "" for key in ("auction", "contract", "lead", "line"))
    return _read_play(opener, *texts)


@lru_cache(maxsize=1024)
def _read_play(opener: str, auction: str, stated: str, lead: str, line: str) -> PlannedPlay | None:
    reached = None
    if auction:
        dealer = first_caller(auction, opener)[0]
        reached = contract_of(read_auction(fit_auction(auction, opener, 0, dealer)), dealer)
    if reached and (bid := read_bid(stated)):  # the auction shows who declares
        contract: Contract | None = Contract(*bid, reached.declarer)
    else:
        contract = read_contract(stated) if stated else reached
    if reached and reached != contract:
        message = translate("the auction ends in {}, not in this contract", reached.in_words)
        raise InputError(message, option="contract")
    first, later = _steps_of("lead", lead), _steps_of("line", line)
    if first[1:]:
        raise InputError(translate("the lead is one card; put the rest under line"), option="lead")
    if (first or later) and not contract:
        message = translate("this needs a contract, or an auction that reaches one and ends in AP")
        raise InputError(message, option="lead" if first else "line")
    return contract and PlannedPlay(contract, first + later)


def _steps_of(key: str, text: str) -> tuple[Step, ...]:
    try:
        return read_line(text)
    except InputError as error:
        raise InputError(error.message, option=key) from None
