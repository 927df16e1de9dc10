"""What all the plays at one table share, worked out once."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..model.cards import copies_by_code
from ..model.plan import MAX_PLACES, steps_of
from ..model.table import Table, is_place, table_data, with_piles


class Setup:
    """Look-up tables for a game's cards and places. A set of cards has a bit for each index."""

    def __init__(self, table: Table) -> None:
        data, deck = table_data(table), table.deck
        self.table, self.plan, self.cards = table, data.plan, deck[:]
        self.codes = [card.code for card in deck]
        self.copies = {code: tuple(copies) for code, copies in copies_by_code(deck).items()}
        self.copy_sets = {
            code: sum(1 << card for card in copies) for code, copies in self.copies.items()
        }
        self.seats = frozenset(table.seats)
        #: The places that are shown sorted, so that nobody sees in which order their cards lie.
        self.sorted_places = data.sorted_names
        #: What the game calls its stock. With several decks, each has a stock of its own.
        self.stock = data.plan.rest if len(deck.decks) < 2 else ""
        spares = [name for name in (self.stock, "discard") if name and not is_place(table, name)]
        #: The piles that a play can use although the game deals nothing to them.
        self.spare_piles = list(dict.fromkeys(spares))[: MAX_PLACES - len(table.places)]
        self.deck_sets = dict.fromkeys(deck.decks, 0)
        for card in deck:
            self.deck_sets[card.deck] |= 1 << card.index
        #: For each place that is dealt to, the cards of the decks that it is dealt from.
        self.dealt_to: dict[str, int] = {}
        for step in steps_of(data.plan, deck):
            if step.cards:
                self.dealt_to[step.to] = self.dealt_to.get(step.to, 0) | self.deck_sets[step.deck]
        self._latest: tuple[object, Table] = (None, table)

    def table_now(self, added: Sequence[str], places: Mapping[str, Sequence[int]]) -> Table:
        """Return the table with the added piles, and with each spare pile that holds cards."""
        piles = (*added, *filter(places.__getitem__, self.spare_piles))
        if piles != (latest := self._latest)[0]:
            self._latest = latest = (piles, with_piles(self.table, list(dict.fromkeys(piles))))
        return latest[1]


@lru_cache(maxsize=16)
def setup_of(table: Table) -> Setup:
    return Setup(table)
