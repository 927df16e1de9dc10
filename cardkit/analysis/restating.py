"""Restates a question of odds or statistics, so that the user sees how it was understood."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from ..conditions.formula import FormulaData
from ..conditions.tokens import in_quotes
from ..dealing.request import DealSpec
from ..model.cards import Card, folded
from ..model.table import Table
from ..rulefiles.blueprint import Blueprint
from ..support.errors import abridge
from ..support.translation import speaking, translate
from .measuring import name_of

_LONGEST_TEXT, _MOST_CARDS, _MOST_LINES = 200, 13, 12


def restate(
    spec: DealSpec, measured: Sequence[FormulaData], assumed: Sequence[FormulaData] = ()
) -> tuple[str, ...]:
    """Return lines that name the game, the given cards, the conditions and the cards in those."""
    with speaking(spec.blueprint.table.lang):
        return _lines(spec, measured, assumed)


def _lines(
    spec: DealSpec, measured: Sequence[FormulaData], assumed: Sequence[FormulaData]
) -> tuple[str, ...]:
    """Return the lines that restate a question: its game, its conditions and how they are read."""
    blueprint = spec.blueprint
    conditions = [_shorten(formula.span.text) for formula in spec.formulas]
    conditions += [name_of(spec.function)] if spec.function else []
    lines = [
        translate("Game: {}", describe_game(blueprint)),
        *_describe_given(spec),
        *(translate("Assuming: {}", _shorten(formula.span.text)) for formula in assumed),
        *(translate("Condition: {}", text) for text in conditions),
    ]
    if spec.kinds:
        lines.append(translate("The deal must also be of one of the lesson's kinds."))
    if spec.redeal:
        lines.append(translate("Deals that the game throws in are not counted."))
    readings = describe_readings(blueprint.table, [*spec.formulas, *assumed, *measured])
    if len(readings) > _MOST_LINES:
        readings[_MOST_LINES:] = ["..."]
    return (*lines, *readings)


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 3] + "..."


def describe_game(blueprint: Blueprint) -> str:
    """Return such words as "Bridge, 52 cards, 4 hands of 13"."""
    table = blueprint.table
    parts = [table.say(blueprint.rules.settings.title or blueprint.rules.name)]
    parts.append(translate("{} cards", len(table.deck)))
    sizes = Counter[str]()
    for step in blueprint.plan.steps:
        sizes[step.to] += step.cards
    for size, seats in groupby(table.seats, sizes.__getitem__):
        count = len(list(seats))
        parts.append(
            translate("1 hand of {}", size)
            if count == 1
            else translate("{} hands of {}", count, size)
        )
    return abridge(parts, 8, ", ")


def _describe_given(spec: DealSpec) -> Iterator[str]:
    table, given = spec.blueprint.table, spec.given
    names = list(map(table.say, table.places))
    for place, indices in given.cards.items():
        cards = [table.deck[index] for index in indices]
        yield translate("Given: {} has {}", names[place], _format_cards(table, cards))
    for (place, choices), count in given.any_of.items():
        listed = _format_cards(table, _in_deck_order(table, choices))
        yield translate("Given: {} has at least {} more of {}", names[place], count, listed)
    for place, absent in given.lacks.items():
        listed = _format_cards(table, _in_deck_order(table, absent))
        yield translate("Given: {} has none of {}", names[place], listed)
    yield from _note_on_copies(spec)


def _note_on_copies(spec: DealSpec) -> Iterator[str]:
    """Point out that giving one of several copies is not the same as assuming any of them."""
    table, copies = spec.blueprint.table, Counter(spec.blueprint.deck)
    for place, indices in spec.given.cards.items():
        for card, count in Counter(table.deck[index] for index in indices).items():
            if count < copies[card]:
                assumption = f"count({table.places[place]}, {in_quotes(card.code)}) >= {count}"
                sentence = "Giving {} fixes one particular copy of the {}. For any copy, assume {}."
                yield translate(sentence, table.label(card), copies[card], assumption)
                return


def describe_readings(table: Table, formulas: Iterable[FormulaData]) -> list[str]:
    """Return a line for each list of cards in the formulas that is more than one plain card."""
    lines = []
    scopes = dict.fromkeys(formula.scope for formula in formulas)
    readings = {text: cards for scope in scopes for text, cards in scope.readings.items()}
    for text, cards in readings.items():
        count, ordered = sum(card in cards for card in table.deck), _in_deck_order(table, cards)
        if count != 1 or folded(text) != folded(ordered[0].code):
            sentence = "{}: {} card ({})" if count == 1 else "{}: any of {} cards ({})"
            lines.append(translate(sentence, _shorten(text), count, _format_cards(table, ordered)))
    return lines


def _in_deck_order(table: Table, cards: Collection[Card]) -> list[Card]:
    return list(dict.fromkeys(card for card in table.deck[::-1] if card in cards))


def _format_cards(table: Table, cards: Iterable[Card]) -> str:
    labels = list(map(table.label, cards))
    return abridge(labels, _MOST_CARDS, ", " if " " in "".join(labels) else " ")
