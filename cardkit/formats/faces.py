"""What a picture draws on each card, tile or domino."""

import re
from typing import NamedTuple

from ..model.cards import SUIT_SYMBOLS, Card
from ..model.colours import COLOURS
from ..model.table import Table, table_data
from ..support.words import printable
from .captions import colour_of

#: Which cells of a 3 by 3 grid have a pip, row by row.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_MOST_DETAILS, _LONGEST_DETAIL = 4, 24
#: The sign and the colour that a picture gives each of the Italian suits.
_LATIN_SUITS = {
    "coins": ("◉", "yellow"),
    "cups": ("∪", "red"),
    "swords": ("†", "blue"),
    "batons": ("❙", "green"),
}


class Face(NamedTuple):
    """What is drawn on one card, and its colour."""

    #: "index" for a card that can be read from its corner, or "name", "tile" or "domino".
    kind: str
    #: An index has a rank, a suit sign and a middle. The others have lines from the top down.
    parts: tuple[str, ...]
    ink: str


def face_of(table: Table, card: Card) -> Face:
    colour, pieces, label = colour_of(card), table_data(table).plan.pieces, table.label(card)
    colour = colour or _LATIN_SUITS.get(card.suit or "", ("", ""))[1]
    ink = COLOURS.get(colour, colour)
    if pieces == "dominoes" and (ends := re.fullmatch(r"([0-9])\W*([0-9])", card.code)):
        return Face("domino", tuple(_PIPS[int(end)] for end in ends.groups()), ink)
    if pieces != "cards":
        return Face(
            "tile", tuple(label) if len(label) <= 3 and not label.isascii() else (label,), ink
        )
    if "{rank}" in card.label and "{suit}" in card.label and card.suit not in SUIT_SYMBOLS:
        rank = table_data(table).words.get(card.rank, card.rank)
        return Face("name", (table.say(card.suit), printable(rank)), ink)
    is_named = card.label or (not card.suit and (len(card.code) > 2 or not card.code.isascii()))
    if is_named and card.suit not in SUIT_SYMBOLS:
        return Face("name", ("", label, *_details(card)), ink)
    return Face("index", _index(table, card), ink)


def _details(card: Card) -> list[str]:
    """Return a line for each of a card's first few columns, leaving out long texts."""
    lines = (
        cell if isinstance(cell, str) else f"{name} {cell}" for name, cell in card.columns.items()
    )
    return [printable(line) for line in lines if len(line) <= _LONGEST_DETAIL][:_MOST_DETAILS]


def _index(table: Table, card: Card) -> tuple[str, str, str]:
    """Return the rank and suit sign for a card's corner, and the text for its middle."""
    label, is_translated = table.label(card), card.code in table_data(table).words
    if card.code in ("RJ", "BJ") and not is_translated:
        return "★", "", "Joker"
    if not card.suit:
        is_chinese = len(label) == 2 and not label.isascii()
        return (label[0], label[1:], "★") if is_chinese else (card.code, "", label)
    if is_translated:
        return label[0], label[1:2], label[-1]
    rank = card.code[:-1] if card.code[0].isdigit() else card.rank
    if card.rank == "T":
        rank = "10"
    if symbol := SUIT_SYMBOLS.get(card.suit):
        return rank, symbol, label if card.label else symbol
    return rank, _LATIN_SUITS.get(card.suit, card.code[-1])[0], table.say(card.suit)
