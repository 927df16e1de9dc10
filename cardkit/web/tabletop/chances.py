"""What a hidden card may be, as the seat that is looking sees it."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from ...model.cards import Card
from ...model.table import Table, table_data
from ...support.errors import InputError
from ...support.figures import percent
from ...support.translation import translate
from ..forms import Answer, Form
from ..rendering import render_own
from .table_view import Choice, TableView

#: Two piles that nobody sees into, with names that no user's pile is likely to have.
_ABOVE, _ALONE = "cardkit above", "cardkit alone"


def _of_one_card(sight: TableView, choice: Choice) -> tuple[dict[Card, Fraction], bool]:
    """Return the chance that one position holds each card, and whether those are exact.

    Worlds know of places and not of positions, so the card is drawn into a pile of its own.
    """
    play = sight.stored.play.copy()
    for pile, count in ((_ABOVE, choice.positions[0]), (_ALONE, 1)):
        play.add_pile(pile)
        if count:
            play.draw(pile, count, source=choice.source)
    worlds = play.now.view(sight.view).worlds()
    return {card: worlds.chance(card, _ALONE) for card in _kinds(sight)}, worlds.exact


def _kinds(sight: TableView) -> list[Card]:
    return list(dict.fromkeys(sight.table.deck[::-1]))


def _rank_name(table: Table, card: Card) -> str:
    """Return a card's rank, or nothing for a card such as a wind, whose number is only a code."""
    ranked_suits = table_data(table).plan.running_suits or table.deck.suits
    return table.say("10" if card.rank == "T" else card.rank) if card.suit in ranked_suits else ""


def _rows(chances: Mapping[str, Fraction]) -> list[tuple[str, str]]:
    """Return a row for each chance above 0, from the highest, with all the names that have it."""
    ranked = sorted(filter(chances.__getitem__, chances), key=lambda name: -chances[name])
    groups = groupby(ranked, chances.__getitem__)
    return [(percent(chance), ", ".join(names)) for chance, names in groups]


def _totals(
    chances: Mapping[Card, Fraction], names_of: Callable[[Card], Iterable[str]]
) -> dict[str, Fraction]:
    totals: dict[str, Fraction] = {}
    for card, chance in chances.items():
        for name in filter(None, names_of(card)):
            totals[name] = totals.get(name, 0) + chance
    return totals


def chances(form: Form) -> Answer:
    sight = TableView.of(form)
    choice, table = sight.choice(form), sight.table
    if not (hidden := [at for at in choice.positions if not sight.places[choice.source][at][0]]):
        raise InputError(translate("Choose a card that is hidden in this view."))
    place, tables = table.say(choice.source), {}
    if sight.is_sorted(choice.source) or hidden[1:]:
        worlds, seen = sight.deal.worlds(), {card for card, _ in sight.places[choice.source]}
        found = {card: worlds.chance(card, choice.source) for card in _kinds(sight)}
        found = {card: chance for card, chance in found.items() if card not in seen}
        title, is_exact = translate("The chance that {} holds each card", place), worlds.exact
    else:
        found, is_exact = _of_one_card(sight, choice._replace(positions=hidden))
        title = translate("What this card of {} may be", place)
        if table.deck.suits:
            tables["Suits"] = _rows(
                _totals(found, lambda card: [card.suit and table.say(card.suit)])
            )
            tables["Ranks"] = _rows(_totals(found, lambda card: [_rank_name(table, card)]))
        tables["Tags"] = _rows(_totals(found, attrgetter("tags")))
    tables["Cards"] = _rows({table.label(card): chance for card, chance in found.items()})
    viewer = table.say(sight.view) if sight.view in table.seats else translate("everyone")
    names = {"title": title, "viewer": viewer, "is_exact": is_exact, "tables": tables}
    return Answer(dialog=render_own("chances", **names))
