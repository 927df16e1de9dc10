"""Draws the Table screen."""

import json
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ...formats.captions import fact_lines, heading
from ...formats.page import macros_for, seating_of
from ...game import USUAL_GAME
from ...model.cards import Card
from ...model.table import PUBLIC, Table, table_data
from ...play.steps import stages_of
from ...support.errors import InputError
from ...support.translation import translate
from ..forms import Answer, Form, Screen
from ..games import listed_games
from ..rendering import render_own
from ..setups import AS_DEALT, DECK, OWN, RULES
from . import moves
from .chances import chances
from .document import ALL_CARDS, PLAY, StoredPlay
from .table_view import TableView

#: A pile of up to so many cards is spread out. A larger one that is a heap shows only its top.
_SMALL_PILE, _TOP_SHOWN = 8, 3
_macros_for = lru_cache(maxsize=4)(macros_for)


@lru_cache(maxsize=4096)
def _picture(table: Table, card: Card | None, is_marked: bool, position: int) -> Markup:
    attributes = f'role="button" tabindex="-1" aria-pressed="false" data-slot="{position}"'
    return Markup(_macros_for(table).picture(card, is_marked, Markup(attributes)))


def _shown(form: Form, sight: TableView, place: str) -> list[int]:
    """Return the positions of the cards to draw, in order. A pile's top card is drawn last."""
    cards, is_patience = sight.places[place], sight.table.layout == "columns"
    if place in sight.table.seats or sight.is_sorted(place):
        return list(range(len(cards)))
    is_laid_out = place != "discard" and all(is_up for _, is_up in cards)
    if place == form["spread"] or (not is_patience and (is_laid_out or len(cards) <= _SMALL_PILE)):
        # A row such as the board reads from its first card, and is no heap with a top.
        is_row = place in sight.table.places and place not in (*sight.stocks, "discard")
        return list(range(len(cards)))[:: 1 if is_row else -1]
    count = _TOP_SHOWN if place == "discard" else 1
    return list(range(min(count, len(cards))))[::-1]


def _place(form: Form, sight: TableView, name: str) -> dict[str, Any]:
    cards, table = sight.places[name], sight.table
    # Where a card can be seen either way up, its colour says whether the others see it too.
    marks = name in table.seats or sight.view == ALL_CARDS
    if table.layout == "columns" and sight.view != ALL_CARDS:
        # A view remembers the stock's cards on its second time through, but a player has to.
        cards = [(card if is_up else None, is_up) for card, is_up in cards]
    pictures = (
        _picture(table, cards[at][0], marks and cards[at][1], at)
        for at in _shown(form, sight, name)
    )
    number = list(sight.places).index(name)
    return {"name": name, "number": number, "size": len(cards), "cards": Markup().join(pictures)}


def _views(table: Table) -> dict[str, str]:
    if table.layout == "columns":
        return {PUBLIC: translate("As the player sees it"), ALL_CARDS: translate("All cards")}
    seats = {seat: table.say(seat) for seat in table.seats}
    return seats | {PUBLIC: translate("A spectator"), ALL_CARDS: translate("All cards")}


def draw(form: Form) -> Answer:
    nothing = dict.fromkeys(("table-views", "table-acts", "table-more"), "")
    try:
        sight = TableView.of(form)
    except InputError as error:
        empty = nothing | {"table-top": render_own("tabletop", sight=None)}
        return Answer(empty, error=error if form["play"] else None)
    table, plan = sight.table, table_data(sight.table).plan
    views = render_own("table_views", views=_views(table), view=sight.view)
    is_shared = len(table.seats) > 1 and table.layout != "columns"
    if is_shared and sight.view not in (PUBLIC, form["uncovered"]):
        seat = table.say(sight.view) if sight.view in table.seats else ""
        cover = render_own("cover", seat=seat, view=sight.view)
        return Answer(nothing | {"table-views": views, "table-top": cover})
    top = render_own(
        "tabletop",
        sight=sight,
        heading=heading(sight.deal),
        facts=fact_lines(sight.deal, with_tables=False),
        places={name: _place(form, sight, name) for name in sight.places},
        sides=dict(zip(("top", "right", "bottom", "left"), seating_of(table), strict=True)),
        pieces=plan.pieces,
        # In patience a tap on the stock turns up its next cards, or deals the next row.
        tapped_pile=table.layout == "columns" and moves.usual_places(form, sight)[0],
        tapped_job="deal_next" if plan.later_steps else "take",
    )
    source, target = map(table.say, moves.usual_places(form, sight))
    names = {"sight": sight, "source": source, "target": target, "is_shared": is_shared}
    acts = render_own(
        "table_acts",
        has_steps=bool(stages_of(table, 1)),
        can_draw=bool(form["source"] or (source and not plan.later_steps)),
        count=form["count"],
        **names,
    )
    more = render_own("table_more", **names)
    return Answer({"table-views": views, "table-top": top, "table-acts": acts, "table-more": more})


def look(form: Form) -> Answer:
    """Take another point of view. It stays covered until its player asks to see it."""
    return Answer(fields={"view": form["at"], "uncovered": "", "target": ""}, is_undoable=False)


def uncover(form: Form) -> Answer:
    return Answer(fields={"uncovered": form["at"]}, is_undoable=False)


def download(form: Form) -> Answer:
    saved = json.dumps(StoredPlay.of(form).play.to_dict(), indent=1)
    return Answer(file=("play.json", saved.encode() + b"\n"))


def _html() -> str:
    names = {"own": OWN, "as_dealt": AS_DEALT, "usual": USUAL_GAME}
    return render_own("table_screen", games=listed_games(), sight=None, **names)


_JOBS = (
    *(draw, look, uncover, download, chances, moves.start, moves.move, moves.take),
    *(moves.turn_over, moves.shuffle, moves.deal_next, moves.mulligan, moves.add_pile),
)
SCREEN = Screen(
    "Table",
    _html,
    {job.__name__: job for job in _JOBS},
    {"play": PLAY, "rules": RULES, "deck": DECK},
)
