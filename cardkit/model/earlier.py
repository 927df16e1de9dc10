"""A deal as it stood after one of its steps, with the later cards back on the stock."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from ..support.errors import InputError
from .plan import Plan, Step, seats_moved, step_names, steps_of, steps_until
from .record import Record
from .table import Table, in_hand_order, table_data, with_piles

#: An index in the deck, and whether the card is face up.
PlacedCard = tuple[int, bool]


class Earlier(NamedTuple):
    table: Table
    record: Record
    as_dealt: Record
    #: The facts that cards which are not turned yet would set.
    not_yet: Sequence[str]


def sorting_hides_steps(table: Table) -> bool:
    """Whether a finished record fails to say which cards came after a named step, and in which
    order. Deals then keep a second record, as it was dealt."""
    data, plan = table_data(table), table_data(table).plan
    if not (step_names(plan) and any(data.orders)):
        return False
    first = min(steps_until(plan, name) for name in step_names(plan))
    later = {step.to for step in steps_of(plan, table.deck)[first:]}
    return any(
        name in later for name, it in zip(table.places, data.sorted_places, strict=True) if it
    )


def table_before_the_end(table: Table) -> Table:
    """A game that deals every card has no stock, until some cards go back on it."""
    stocks = [name or table_data(table).plan.rest for name in table.deck.decks]
    return table if set(stocks) <= set(table.places) else with_piles(table, stocks)


def until(table: Table, as_dealt: Record, number: int, name: str) -> Earlier:
    data, plan = table_data(table), table_data(table).plan
    steps, taken = steps_of(plan, table.deck), steps_until(plan, name)
    wider = table_before_the_end(table)
    places: dict[str, list[PlacedCard]] = {it: [] for it in wider.places}
    places |= zip(table.places, data.codec.indices(as_dealt), strict=True)
    _take_back(table, places, _targets(plan, steps, number), taken)

    later = {
        "trump": any(step.sets_trump for step in steps[taken:]),
        "level": any(step.sets_level for step in steps[taken:]),
    }
    facts = data.upcards.facts(data.codec.upcard_code(as_dealt))
    turned = data.upcards.number({key: it for key, it in facts.items() if not later[key]})
    codec, order = table_data(wider).codec, data.orders[turned]
    in_order = (
        in_hand_order(order, cards, itemgetter(0)) if is_sorted else cards
        for cards, is_sorted in zip(places.values(), table_data(wider).sorted_places, strict=True)
    )
    records = (codec.encode(it, turned) for it in (in_order, places.values()))
    return Earlier(wider, next(records), next(records), [key for key in later if later[key]])


def _targets(plan: Plan, steps: Sequence[Step], number: int) -> list[tuple[str, Step]]:
    moved, seats = seats_moved(plan, number), plan.seats
    moved_to = {seat: seats[(at + moved) % len(seats)] for at, seat in enumerate(seats)}
    return [(moved_to.get(step.to, step.to), step) for step in steps]


def _take_back(
    table: Table, places: dict[str, list[PlacedCard]], steps: Sequence[tuple[str, Step]], taken: int
) -> None:
    hidden, kept, plan = len(table.deck), Counter[str](), table_data(table).plan
    for place, step in steps[:taken]:
        kept[place] += step.cards
    later = {}
    for place, cards in places.items():
        if len(cards) < kept[place]:
            raise InputError("this deal has not got as far as that step")
        # A view lists what it shows first, and so has lost the order of a mixed place.
        if 0 < kept[place] < len(cards) and len({it == hidden for it, _ in cards}) > 1:
            raise InputError(f"this view hides the order of {place}; use until before view")
        later[place], places[place] = iter(cards[kept[place] :]), cards[: kept[place]]
    is_view = hidden in (it for cards in places.values() for it, _ in cards)

    stocks: dict[str, list[PlacedCard]] = {}
    for place, step in steps[taken : len(plan.steps)]:
        stocks.setdefault(step.deck or plan.rest, []).extend(islice(later[place], step.cards))
    for place, rest in later.items():
        cards = [*stocks.get(place, ()), *rest]
        hides = is_view or any(it == hidden for it, _ in cards)
        places[place] += [(hidden if hides else it, False) for it, _ in cards]
