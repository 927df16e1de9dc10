"""Draws the screen, and lists its jobs."""

from dataclasses import replace
from itertools import combinations

from cardkit import InputError, translate
from cardkit.page import Answer, Form, Screen, render

from ...auction import BIDS, legal_calls
from ...vocabulary import SEATS, SYMBOLS, seat_after
from ..board_set import SET
from . import editing_auction, editing_cards, findings, playing
from .chosen import ChosenBoard
from .editing_cards import draft_field, places_of, state_of


def _html() -> str:
    hands = {
        " ".join(pair): " ↔ ".join(translate(seat.capitalize()) for seat in pair)
        for pair in combinations(SEATS, 2)
    }
    suits = {
        " ".join(pair): " ↔ ".join(map(SYMBOLS.__getitem__, pair))
        for pair in combinations(SYMBOLS, 2)
    }
    return render(__package__, "screen.html.jinja", hands=hands, suits=suits)


def _editor(form: Form, chosen: ChosenBoard) -> Answer:
    board, places = chosen.board, places_of(form, chosen)
    calls, contract = editing_auction.calls_of(board), board.played_contract
    names = {"board": board, "key": chosen.stored.key, "calls": calls, "contract": contract}
    names |= {"callers": [seat_after(board.dealer, at) for at in range(len(calls) + 1)]}
    auction = render(
        __package__,
        "auction.html.jinja",
        bids=BIDS,
        legal=legal_calls(calls),
        leads=chosen.hands[seat_after(contract.declarer)] if contract else (),
        lead=board.cards_played(contract.strain)[:1] if contract else (),
        **names,
    )
    is_draft = bool(form[draft_field(chosen.stored.key)])
    cards = {"places": places, "state": state_of(places), "is_draft": is_draft}
    table = render(__package__, "editing.html.jinja", **cards, **names)
    return Answer({"board-table": table, "board-auction": auction})


def draw(form: Form) -> Answer:
    parts = dict.fromkeys(("board-table", "board-auction", "board-contract", "board-choice"), "")
    try:
        chosen = ChosenBoard.of(form)
    except InputError as error:
        parts["board-table"] = render(__package__, "no_board.html.jinja")
        return Answer(parts, error=error if form["boards"] else None)
    parts["board-choice"] = render(__package__, "choice.html.jinja", chosen=chosen)
    parts["board-contract"] = render(__package__, "contract.html.jinja", chosen=chosen)
    try:
        drawn = _editor(form, chosen) if form["mode"] == "edit" else playing.draw(form)
    except InputError as error:
        cards = {"places": chosen.hands, "board": chosen.board}
        parts["board-table"] = render(__package__, "still.html.jinja", **cards)
        return Answer(parts, error=error)
    # An explanation that was typed just before a reload has not gone into the auction yet.
    next_job = "explain" if form.under("explain") else drawn.next_job
    return replace(drawn, parts=parts | drawn.parts, next_job=next_job)


def choose(form: Form) -> Answer:
    return Answer(fields={"board": form["at"]})


_JOBS = (
    *(draw, choose, findings.solve, playing.play_card, playing.solver_plays, playing.step),
    *(playing.restart, playing.keep_line, editing_cards.move, editing_cards.swap_hands),
    *(editing_cards.swap_suits, editing_cards.fill, editing_cards.take_back),
    *(editing_cards.add_board, editing_auction.set_heading, editing_auction.call),
    *(editing_auction.explain, editing_auction.lead),
)
SCREEN = Screen("One board", _html, {job.__name__: job for job in _JOBS}, {"set": SET})
