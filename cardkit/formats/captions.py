"""What the formats for people share: headings, facts in words, and which cards are face up."""

from typing import Any

from ..model.cards import Card
from ..model.deal import Deal, split_record
from ..model.table import FACE_UP, Table
from ..support.words import printable

#: A card, or None if it is hidden, and whether it is face up.
Slot = tuple[Card | None, bool]


def slots(deal: Deal) -> dict[str, list[Slot]]:
    cards = deal.table._by_value
    places = {
        name: [(cards[value], bool(value & FACE_UP)) for value in values]
        for name, values in split_record(deal.table, deal._record).items()
    }
    if deal.table.layout == "columns":
        for seat in deal.table.seats:  # a view lists hidden cards last, but they lie underneath
            places[seat].sort(key=lambda slot: slot[0] is not None)
    return places


def heading(deal: Deal) -> str:
    table = deal.table
    if table.title == "Deal":
        return f"{table.say('deal')} {deal.number}"
    return f"{table.say(table.title)} · {table.say('deal').lower()} {deal.number}"


def fact_lines(deal: Deal) -> list[str]:
    table = deal.table
    return [f"{table.say(name)}: {_in_words(table, value)}" for name, value in deal.facts.items()]


def _in_words(table: Table, value: Any) -> str:
    if not isinstance(value, str):
        import json

        return printable(json.dumps(value, ensure_ascii=False))
    if value in table.places or value in table._words:
        return table.say(value)
    card = table.deck._card_spellings.get(value.casefold())
    return table.label(card) if card and card.code == value else printable(value)
