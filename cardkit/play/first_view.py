"""What a seat knows before the first move: its view of the deal, and how the game deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..model.deal import Deal, deal_data
from ..model.record import Record, Slot
from ..model.table import table_data
from ..support.errors import InputError
from ..support.translation import translate
from .belief import Belief, lowest_card
from .onlooker import Onlooker
from .reasoner import Reasoner
from .setup import Setup
from .steps import progress_of


class FirstView(NamedTuple):
    """The start of a seat's log."""

    setup: Setup
    #: The slots of each place, as an `Onlooker` numbers them.
    places: Mapping[str, tuple[int, ...]]
    number: int
    facts: Mapping[str, object]
    #: False if the cards of several decks do not lie where the plan deals them.
    has_decks_apart: bool = True
    #: False if the seat has seen more than this, which is lost.
    is_all_seen: bool = True

    def onlooker(self) -> Onlooker:
        return Onlooker(self.setup, dict(self.places), self._unseen())

    def reasoner(self) -> Reasoner:
        """Return an onlooker who also knows what the plan and the public facts give away."""
        setup, plan = self.setup, self.setup.plan
        reasoner = Reasoner(setup, dict(self.places), Belief.of_lots([self._unseen()]))
        if len(setup.deck_sets) > 1:
            reasoner.belief = reasoner.belief._replace(exact=False)
            with suppress(
                InputError
            ):  # a plugin has moved cards from one deck's place to another's
                reasoner = self._by_deck() or reasoner
        if plan.card_holders and progress_of(setup.table, self.number, self._sizes()).slots:
            for card, holder in plan.card_holders.items():
                code, seat = self.facts.get(card), self.facts.get(holder)
                if str(code) in setup.copies and str(seat) in setup.seats:
                    with suppress(InputError):  # the facts have been replaced
                        reasoner.follow({"move": "show", "cards": [code], "source": seat})
        if not (reasoner.belief.is_plain() and reasoner.belief.sizes[0]):
            reasoner.tidy()
        if not self.is_all_seen:
            reasoner.belief = reasoner.belief._replace(exact=False)
        return reasoner

    def hides_all_alike(self) -> bool:
        """Return whether any hidden card may be in any hidden slot, for all that the seat knows."""
        setup = self.setup
        return self.is_all_seen and len(setup.deck_sets) == 1 and not setup.plan.card_holders

    def _unseen(self) -> int:
        hidden = len(self.setup.cards)
        slots = (slot for slots in self.places.values() for slot in slots if slot < hidden)
        return (1 << hidden) - 1 - sum(1 << max(slot, ~slot) for slot in slots)

    def _sizes(self) -> dict[str, int]:
        return {name: len(slots) for name, slots in self.places.items()}

    def _by_deck(self) -> Reasoner | None:
        """Give each slot its deck as a part, and then look at the visible cards one by one.

        Return the reasoner that results, or None if the slots' decks cannot be told apart.
        """
        setup, hidden = self.setup, len(self.setup.cards)
        decks = decks_of_slots(setup, self.number, self._sizes())
        if decks is None or not self.has_decks_apart:
            return None
        parts = {name: hidden + part for part, name in enumerate(setup.deck_sets)}
        places = {name: tuple(map(parts.__getitem__, decks[name])) for name in self.places}
        reasoner = Reasoner(setup, places, Belief.of_lots(list(setup.deck_sets.values())))
        for name, slots in self.places.items():
            reasoner.look_at(name, slots)
        return reasoner


def first_view_of(setup: Setup, view: Deal, record: Record | None = None) -> FirstView:
    """Return what a view shows. A `record` of the same cards replaces the view's own."""
    slots = table_data(view.table).codec.signed_slots(record or deal_data(view)[0])
    places = dict(zip(view.table.places, slots, strict=True))
    places |= {name: () for name in setup.spare_piles if name not in places}
    return FirstView(setup, places, view.number, dict(view.facts))


def first_view_by_codes(
    setup: Setup, slots: Mapping[str, Sequence[Slot]], number: int, facts: Mapping[str, object]
) -> FirstView:
    """Return what a view shows, choosing among copies by nothing but the codes that it lists."""
    decks = decks_of_slots(setup, number, {name: len(held) for name, held in slots.items()})
    places: dict[str, tuple[int, ...]] = dict.fromkeys(setup.spare_piles, ())
    unused = -1
    for name, held in slots.items():
        is_sorted, signed = name in setup.sorted_places, []
        for position, (card, is_up) in enumerate(_face_down_first(held) if is_sorted else held):
            index = len(setup.cards)
            if card:
                if not (copies := unused & setup.copy_sets[card.code]):
                    raise InputError(translate("{} is listed too often", card.code))
                usual = (
                    setup.deck_sets[decks[name][position]]
                    if decks and not is_sorted
                    else setup.dealt_to.get(name, 0)
                )
                index = lowest_card(copies & usual or copies)
                unused &= ~(1 << index)
            signed.append(~index if is_up else index)
        places[name] = tuple(signed)
    return FirstView(setup, places, number, facts)


def _face_down_first(slots: Sequence[Slot]) -> list[Slot]:
    """Put the copies of each card together, with any that are face up last."""
    ranks = {card: rank for rank, card in enumerate(dict.fromkeys(card for card, _ in slots))}
    return sorted(slots, key=lambda slot: (ranks[slot[0]], slot[1]))


def decks_of_slots(
    setup: Setup, number: int, sizes: Mapping[str, int]
) -> dict[str, Sequence[str]] | None:
    """Return the deck that each slot of a deal is from, or None if the plan does not tell."""
    if planned := progress_of(setup.table, number, sizes).slots:
        return {name: [step.deck for step in planned.get(name, ())] for name in sizes}
    # A plugin has moved cards, but each place may still be dealt from just one deck.
    deck_named = {cards: name for name, cards in setup.deck_sets.items()}
    decks: dict[str, Sequence[str]] = {
        name: [deck_named.get(setup.dealt_to.get(name, 0), "")] * size
        for name, size in sizes.items()
    }
    held = Counter(deck for slots in decks.values() for deck in slots)
    return decks if held == Counter(card.deck for card in setup.cards) else None


def has_decks_apart(setup: Setup, deal: Deal) -> bool:
    """Return whether each place of a whole deal has cards of the decks that the plan gives it."""
    if len(setup.deck_sets) == 1:
        return True
    places = {**deal.hands, **deal.piles}
    planned = decks_of_slots(
        setup, deal.number, {name: len(cards) for name, cards in places.items()}
    )
    for name, cards in places.items() if planned else ():
        decks, expected = [card.deck for card in cards], list((planned or {})[name])
        if sorted(decks) != sorted(expected) if name in setup.sorted_places else decks != expected:
            return False
    return True
