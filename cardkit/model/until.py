"""A deal as it stood after one of its steps, with the later cards back on the stock."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import NamedTuple

from ..support.errors import InputError
from ..support.translation import translate
from .plan import Plan, Step, step_names, steps_of, steps_until, total_rotation
from .record import Record
from .table import Table, in_hand_order, table_data, with_piles

#: An index in the deck, and whether the card is face up.
PlacedCard = tuple[int, bool]


class Earlier(NamedTuple):
    """A deal as it stood after a step."""

    table: Table
    record: Record
    as_dealt: Record
    #: The facts whose upcards have not been dealt yet.
    unset_facts: Sequence[str]


def sorting_hides_steps(table: Table) -> bool:
    """Return whether sorting loses which cards came after a named step, or their order.

    If it does, deals keep a second record, as it was dealt.
    """
    data, plan = table_data(table), table_data(table).plan
    if not (step_names(plan) and any(data.orders)):
        return False
    first = min(steps_until(plan, name) for name in step_names(plan))
    later = {step.to for step in steps_of(plan, table.deck)[first:]}
    return not later.isdisjoint(compress(table.places, data.sorted_places))


def with_stocks(table: Table) -> Table:
    """Return the table with a stock for each deck, which a game that deals every card lacks."""
    stocks = [name or table_data(table).plan.rest for name in table.deck.decks]
    return table if set(stocks) <= set(table.places) else with_piles(table, stocks)


def until(table: Table, as_dealt: Record, number: int, name: str) -> Earlier:
    """Return a deal as it stood after the step called `name`."""
    data, plan = table_data(table), table_data(table).plan
    steps, taken = steps_of(plan, table.deck), steps_until(plan, name)
    wider = with_stocks(table)
    places: dict[str, list[PlacedCard]] = {place: [] for place in wider.places}
    places |= zip(table.places, data.codec.indices(as_dealt), strict=True)
    _take_back(table, places, _targets(plan, steps, number), taken)

    later = {
        "trump": any(step.sets_trump for step in steps[taken:]),
        "level": any(step.sets_level for step in steps[taken:]),
    }
    facts = data.upcards.facts(data.codec.upcard_code(as_dealt))
    upcard_code = data.upcards.number({key: facts[key] for key in facts if not later[key]})
    codec, order = table_data(wider).codec, data.orders[upcard_code]
    in_order = (
        in_hand_order(order, cards, itemgetter(0)) if is_sorted else cards
        for cards, is_sorted in zip(places.values(), table_data(wider).sorted_places, strict=True)
    )
    record = codec.encode(in_order, upcard_code)
    unsorted = codec.encode(places.values(), upcard_code)
    return Earlier(wider, record, unsorted, [key for key in later if later[key]])


def _targets(plan: Plan, steps: Sequence[Step], number: int) -> list[tuple[str, Step]]:
    """Pair each step with the place that holds its cards once the deal has been rotated."""
    moved, seats = total_rotation(plan, number), plan.seats
    moved_to = {seat: seats[(at + moved) % len(seats)] for at, seat in enumerate(seats)}
    return [(moved_to.get(step.to, step.to), step) for step in steps]


def _take_back(
    table: Table, places: dict[str, list[PlacedCard]], steps: Sequence[tuple[str, Step]], taken: int
) -> None:
    """Move the cards of all but the first `taken` steps back to their stocks, face down."""
    hidden, kept, plan = len(table.deck), Counter[str](), table_data(table).plan
    for place, step in steps[:taken]:
        kept[place] += step.cards
    later = {}
    for place, cards in places.items():
        if len(cards) < kept[place]:
            raise InputError(translate("this deal has not got as far as that step"))
        later[place], places[place] = iter(cards[kept[place] :]), cards[: kept[place]]
    is_view = hidden in (index for cards in places.values() for index, _ in cards)

    stocks: dict[str, list[PlacedCard]] = {}
    for place, step in steps[taken : len(plan.steps)]:
        stocks.setdefault(step.deck or plan.rest, []).extend(islice(later[place], step.cards))
    for place, rest in later.items():
        cards = [*stocks.get(place, ()), *rest]
        hides = is_view or any(index == hidden for index, _ in cards)
        places[place] += [(hidden if hides else index, False) for index, _ in cards]
