"""Gives each seat its own cards, as a link with a QR code and as a file.

The link is `hand.html#` and then JSON, compressed by zlib and in URL-safe Base64. docs/page.md has
the format. It is made from the seat's view alone.
"""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ..formats.captions import fact_lines, heading
from ..formats.faces import face_of
from ..game import Game
from ..model.cards import Card
from ..model.deal import Deal, slots_of
from ..support.errors import InputError
from ..support.translation import translate
from .forms import Form
from .rendering import render_own
from .saving import file_of_deals

VERSION = 1
#: A hand whose suits lie together in no more runs than this gets a row for each.
_MOST_ROWS = 6


def _rows(cards: Sequence[Card | None]) -> list[list[Card | None]]:
    runs = [list(run) for _, run in groupby(cards, lambda card: card and card.suit)]
    suits = {card and card.suit for card in cards}
    return runs if len(runs) == len(suits) <= _MOST_ROWS < len(cards) else [list(cards)]


def _content(views: Sequence[Deal], seat: str) -> dict[str, Any]:
    """Return what a link holds. Each card is written once, and then known by its index."""
    table, indices = views[0].table, dict[Card | None, int]()

    def place(name: str, cards: Sequence[Card | None]) -> list[Any]:
        rows = ([indices.setdefault(card, len(indices)) for card in row] for row in _rows(cards))
        return [table.say(name), list(rows)]

    deals = []
    for view in views:
        held = {name: [card for card, _ in slots] for name, slots in slots_of(view).items()}
        seen = dict.fromkeys([seat, *(name for name, cards in held.items() if any(cards))])
        facts = fact_lines(view, with_tables=False)
        deals.append([heading(view), facts, [place(name, held[name]) for name in seen]])
    cards = [[table.label(card), face_of(table, card).ink] if card else None for card in indices]
    names = {"version": VERSION, "lang": table.lang, "seat": table.say(seat)}
    return names | {"cards": cards, "deals": deals}


def _link(site: str, views: Sequence[Deal], seat: str) -> str:
    text = json.dumps(_content(views, seat), separators=(",", ":"), ensure_ascii=False)
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"{site}hand.html#{packed}"


def _qr_code(link: str) -> Markup | None:
    """Return a link's QR code as SVG, or None if it is too long for one."""
    import segno  # only the static site has a link for a phone, and so only that has this

    with suppress(segno.DataOverflowError):
        code = segno.make_qr(link, error="L", mask=0)  # to try all eight masks takes seconds
        return Markup(code.svg_inline(omitsize=True, light="#fff"))
    return None


def hands_for_phones(form: Form, game: Game, deals: Sequence[Deal]) -> str:
    """Return the HTML of a dialog that gives each seat only what it sees of some deals."""
    table, seats = game.table, []
    if table.layout == "columns":
        raise InputError(translate("This game has columns, and no hands to give out."))
    for seat in table.seats:
        link = form["#site"] and _link(form["#site"], [deal.view(seat) for deal in deals], seat)
        _, page = file_of_deals(game, deals, seat, "html", seat)
        seats.append((table.say(seat), link, link and _qr_code(link), b64encode(page).decode()))
    return render_own("phones", seats=seats, is_local=not form["#site"])
