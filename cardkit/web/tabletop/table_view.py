"""What the user sees of a play, and which real cards the cards on the screen are."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.cards import Card
from ...model.deal import Deal, slots_of
from ...model.record import Slot
from ...model.table import PUBLIC, Table, table_data
from ...play.setup import setup_of
from ...support.errors import InputError
from ...support.jsontext import loads
from ...support.translation import translate
from ..forms import Form
from .document import ALL_CARDS, StoredPlay, usual_view


class Choice(NamedTuple):
    """Some cards of one place, which the user has chosen."""

    source: str
    #: Their positions as the screen shows them, in rising order.
    positions: Sequence[int]
    target: str = ""


@dataclass(frozen=True)
class TableView:
    """A play from one point of view."""

    stored: StoredPlay
    #: A seat, `PUBLIC` or `ALL_CARDS`.
    view: str

    @classmethod
    def of(cls, form: Form) -> "TableView":
        stored = StoredPlay.of(form)
        is_known = form["view"] in (ALL_CARDS, PUBLIC, *stored.game.table.seats)
        return cls(stored, form["view"] if is_known else usual_view(stored.game))

    @property
    def table(self) -> Table:
        return self.stored.game.table

    @property
    def state(self) -> str:
        return f"{self.stored.checksum[:16]} {self.view}"

    @cached_property
    def _now(self) -> Deal:
        return self.stored.play.now

    @cached_property
    def deal(self) -> Deal:
        return self._now if self.view == ALL_CARDS else self._now.view(self.view)

    @cached_property
    def places(self) -> dict[str, list[Slot]]:
        """What is seen in each place, with the discard pile even while it is empty."""
        seen = slots_of(self.deal)
        spare = ["discard"] * ("discard" in setup_of(self.table).spare_piles)
        return {name: seen.get(name, []) for name in (*self.table.places, *spare, *seen)}

    @property
    def piles(self) -> list[str]:
        return [name for name in self.places if name not in self.table.seats]

    @property
    def stocks(self) -> list[str]:
        """The piles to draw from: what the deal leaves over, or else one such as a wall."""
        setup, sizes = setup_of(self.table), Counter[str]()
        for step in setup.plan.steps:
            sizes[step.to] += step.cards * (step.to in self.table.piles and not step.face_up)
        left_over = [name for name in (setup.stock, *self.table.deck.decks) if name in self.places]
        return left_over or [name for name, size in sizes.most_common(1) if size]

    def is_sorted(self, place: str) -> bool:
        return place in table_data(self.table).sorted_names

    def choice(self, form: Form) -> Choice:
        """Return the cards that a button or a move is for. They must still lie where they did."""
        try:
            chosen = loads(form["at"])
        except ValueError:
            chosen = None
        match chosen:
            case {"state": self.state, "source": str(source), "slots": None | list() as slots}:
                every = range(len(self.places.get(source, ())))
                positions = [at for at in every if slots is None or at in slots]
                if positions and (target := chosen.get("target", source)) in list(self.places):
                    return Choice(source, positions, target)
        raise InputError(translate("Those cards have moved since. Choose them again."))

    def real_cards(self, choice: Choice) -> list[Card]:
        """Return the cards that were chosen, even those that this view hides."""
        real = [card for card, _ in slots_of(self._now)[choice.source] if card]
        if not self.is_sorted(choice.source):
            return [real[at] for at in choice.positions]
        seen = [card for card, _ in self.places[choice.source]]
        # A sorted hand lists its hidden cards last, and their order there must tell nothing.
        hidden = list((Counter(real) - Counter(filter(None, seen))).elements())
        random.Random(self.stored.checksum).shuffle(hidden)
        cards = [card or hidden.pop() for card in seen]
        return [cards[at] for at in choice.positions]

    def positions(self, choice: Choice) -> Sequence[int] | None:
        """Return what a move takes as `at`. The cards of a sorted hand have no positions."""
        return None if self.is_sorted(choice.source) else choice.positions
