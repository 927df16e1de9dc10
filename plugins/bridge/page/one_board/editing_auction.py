"""The board editor's changes to the heading, the auction and the lead."""

from collections.abc import Sequence
from dataclasses import replace

from cardkit import InputError, translate
from cardkit.page import Answer, Form

from ...annotated import Item, format_items
from ...auction import UNFINISHED, contract_facts, legal_calls
from ...board import Board
from ...vocabulary import SEATS, VULNERABILITIES, one_line, seat_after
from .chosen import ChosenBoard, play_facts, without_play


def calls_of(board: Board) -> list[Item]:
    return [call for call in board.auction if call.word not in UNFINISHED]


def _with_auction(board: Board, calls: Sequence[Item], dealer: str) -> Board:
    """Return a board with another auction or dealer, less any play that no longer fits."""
    changed = board.with_facts(dealer=dealer, auction=format_items(calls) or None)
    if calls or board.auction:
        reached = {"contract": None, "declarer": None} | contract_facts(calls, dealer)
        changed = changed.with_facts(**reached)
    return changed if changed.played_contract == board.played_contract else without_play(changed)


def set_heading(form: Form) -> Answer:
    """Set the dealer or the vulnerability. The auction starts with whoever deals."""
    board = (chosen := ChosenBoard.of(form)).board
    if form["at"] in SEATS:
        return chosen.storing(_with_auction(board, calls_of(board), form["at"]))
    if form["at"] not in VULNERABILITIES:
        raise InputError(translate("Pick one from the list."))
    return chosen.storing(board.with_facts(vulnerable=form["at"]))


def call(form: Form) -> Answer:
    """Add a call to the auction. `back` takes the last away, and `clear` takes them all."""
    calls = calls_of((chosen := ChosenBoard.of(form)).board)
    if form["at"] in ("back", "clear"):
        calls = calls[:-1] if form["at"] == "back" else []
    elif form["at"] in legal_calls(calls):
        calls.append(Item(form["at"]))
    else:
        raise InputError(translate("That call cannot be made now."))
    return chosen.storing(_with_auction(chosen.board, calls, chosen.board.dealer))


def explain(form: Form) -> Answer:
    """Move what was typed beside the calls into the auction."""
    chosen, typed = ChosenBoard.of(form), form.under("explain")
    calls = calls_of(chosen.board)
    for at, item in enumerate(calls):
        if (text := typed.get(f"{chosen.stored.key}.{at}")) is not None:
            calls[at] = item._replace(notes=(one_line(text),) if text else ())
    answer = chosen.storing(_with_auction(chosen.board, calls, chosen.board.dealer))
    return replace(answer, fields={**answer.fields, **{f"explain.{name}": None for name in typed}})


def lead(form: Form) -> Answer:
    """Set the opening lead, or take it away if it is that card already."""
    board = (chosen := ChosenBoard.of(form)).board
    contract = board.played_contract
    if not contract or form["at"] not in chosen.hands[seat_after(contract.declarer)]:
        raise InputError(translate("Pick one from the list."))
    played = board.cards_played(contract.strain)
    if played[1:] or "result" in board.facts:
        board = without_play(board)
    cards = [] if played[:1] == [form["at"]] else [form["at"]]
    return chosen.storing(board.with_facts(**play_facts(cards, chosen.hands)))
