"""What the formats for people share: headings, facts in words, and which cards are face up."""

from collections.abc import Mapping
from typing import Any

from ..model.cards import Card
from ..model.colours import COLOURS
from ..model.deal import Deal
from ..model.table import Table, table_data
from ..support.words import printable


def colour_of(card: Card) -> str:
    """Return a card's colour, or "". A suit that is named for a colour has that colour."""
    if card.colour or card.red:
        return card.colour or "red"
    return card.suit if card.suit in COLOURS else ""


def heading(deal: Deal) -> str:
    table = deal.table
    if table.title == "Deal":
        return f"{table.say('deal')} {deal.number}"
    return f"{table.say(table.title)} · {table.say('deal').lower()} {deal.number}"


def fact_lines(deal: Deal, with_tables: bool = True) -> list[str]:
    """Return a line on each fact. Without `with_tables`, leave out those that are mappings."""
    table = deal.table
    return [
        f"{table.say(name)}: {_format_value(table, value)}"
        for name, value in deal.facts.items()
        if with_tables or not isinstance(value, Mapping)
    ]


def _format_value(table: Table, value: Any) -> str:
    """Return a fact's value as text, with seats, cards and known words in the table's language."""
    if not isinstance(value, str):
        import json

        return printable(json.dumps(value, ensure_ascii=False))
    if value in table.places or value in table_data(table).words:
        return table.say(value)
    return next((table.label(card) for card in table.deck if card.code == value), printable(value))
