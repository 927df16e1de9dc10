"""Reads a position from the names of places and cards that a caller gives."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from ..conditions.expand import Scope
from ..conditions.parser import new_scope, parse_cards
from ..dealing.given import given_items, rooms_by_deck
from ..model.cards import Card, copies_by_code
from ..model.table import table_data
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, quote, whole_number
from ..support.translation import translate
from .position import Position

T = TypeVar("T")
#: None is a card that a view hides.
Cards = str | Card | Iterable[str | Card | None]


class PositionReader:
    """A reader for one game. A program asks at every move, so whatever can be is looked up."""

    def __init__(self, blueprint: Blueprint, facts: Mapping[str, Any] | None = None) -> None:
        """`facts` are those of a view, whose trump or level may not be the rule file's."""
        self.facts = facts
        self.blueprint, self._table = blueprint, blueprint.table
        self._copies = {
            code: copies[::-1] for code, copies in copies_by_code(blueprint.deck).items()
        }
        self._unique = {code: copies[0] for code, copies in self._copies.items() if not copies[1:]}
        self._places = {name: at for at, name in enumerate(self._table.places)}
        self._bits = [1 << card.index for card in blueprint.deck]
        self._card_set = lru_cache(maxsize=1024)(self._parse_card_set)
        ranked, deck = blueprint.orders[0], blueprint.deck
        #: For each place, a bit for each card of the decks that it is dealt from.
        self._dealt_to = [
            sum(1 << card.index for card in deck if room[card.deck] or not +room)
            for room in rooms_by_deck(blueprint).values()
        ]
        self.is_sorted = [name in table_data(self._table).sorted_names for name in self._places]
        #: The whole deck, as a hand is sorted.
        self.order = [*ranked, *sorted(set(range(len(blueprint.deck))) - set(ranked))]

    def place(self, name: str) -> int:
        return self._places[name if name in self._places else self._table.place(name)]

    def copies(self, card: Card | str) -> Sequence[int]:
        return self._copies[self._table.deck.card(str(card)).code]

    def read(
        self,
        known: Mapping[str, Cards],
        gone: Cards,
        sizes: Mapping[str, int],
        lacks: Mapping[str, Cards],
    ) -> Position:
        """Return the position that the known cards, gone cards, sizes and lacks describe."""
        free = dict.fromkeys(range(len(self._table.deck)))
        held: list[list[int]] = [[] for _ in self._places]
        rooms = [0] * len(held)
        for place, cards in self._by_place("known", known):
            held[place], rooms[place] = self._take(cards, free, self._dealt_to[place])
        out_of_play, unnamed = self._take(gone, free, -1)
        if unnamed:
            raise InputError(translate("gone must name its cards; leave an unseen card in a pile"))
        for place, size in self._by_place("sizes", sizes):
            name = self._table.places[place]
            size = whole_number(translate("the size of {}", name), size, 0, len(self._table.deck))
            if size < len(held[place]):
                raise InputError(
                    translate(
                        "{} has {} known cards, but a size of {}", name, len(held[place]), size
                    )
                )
            rooms[place] = size - len(held[place])
        in_doubt = sum(map(self._bits.__getitem__, free))
        allowed = [in_doubt & cards for cards in self._dealt_to]
        return self.with_lacks(Position(held, out_of_play, list(free), rooms, allowed), lacks)

    def with_lacks(self, position: Position, lacks: Mapping[str, Cards]) -> Position:
        """Check that a position adds up, and return it with the cards that its places lack."""
        if sum(position.rooms) != len(position.unknown):
            raise self._does_not_add_up(sum(position.sizes()), len(position.gone))
        allowed = list(position.allowed)
        for place, cards in self._by_place("lacks", lacks):
            absent = self._lacking(cards)
            for card in position.known[place]:
                if absent >> card & 1:
                    name, code = self._table.places[place], self._table.deck[card]
                    raise InputError(
                        translate("{} is known to hold {}, and also to lack it", name, code)
                    )
            allowed[place] &= ~absent
        return Position(*position[:4], allowed, position.slots, position.belief)

    def _by_place(self, name: str, values: Mapping[str, T]) -> Iterable[tuple[int, T]]:
        """Return a mapping's items with each seat or pile as its index. `name` is for errors."""
        if not isinstance(values, Mapping):
            raise InputError(
                translate("{} is a mapping from seats and piles, not {}", name, quote(values))
            )
        places = {self.place(place): value for place, value in values.items()}
        if len(places) < len(values):
            raise InputError(translate("{} has one seat or pile under two names", name))
        return places.items()

    def _take(self, cards: Cards, free: dict[int, None], usual: int) -> tuple[list[int], int]:
        """Take some cards from the free ones. Return them, and how many more were hidden."""
        taken, hidden = [], 0
        for item in _listed(cards):
            if type(item) is str and (index := self._unique.get(item, -1)) in free:
                del free[index]  # by far the most common case
                taken.append(index)
            elif item is None:
                hidden += 1
            elif (code := item.code if isinstance(item, Card) else str(item)) in self._copies:
                own = item.index if isinstance(item, Card) else None
                taken.append(self._take_copy(code, own, free, usual))
            else:  # it may be several cards, or a notation, whose voids say nothing more here
                for card in given_items(self.blueprint, code):
                    if isinstance(card, frozenset):
                        taken.append(
                            self._take_copy(self._first_free(card, free, code), None, free, usual)
                        )
                    elif isinstance(card, Card):
                        taken.append(self._take_copy(card.code, None, free, usual))
        return taken, hidden

    def _first_free(self, cards: frozenset[Card], free: dict[int, None], written: str) -> str:
        """Return the code of the first free card of a bare rank."""
        if not self.blueprint.plan.bare_ranks or len({card.rank for card in cards}) > 1:
            raise InputError(translate("{} does not say just which cards it means", quote(written)))
        left = (card.code for card in map(self._table.deck.__getitem__, free) if card in cards)
        return next(left, min(card.code for card in cards))

    def _take_copy(self, code: str, own: int | None, free: dict[int, None], usual: int) -> int:
        """Take a free copy: `own` if possible, or else one of the `usual` cards, or else any."""
        copies = choices = self._copies[code]
        if len(copies) > 1:
            choices = sorted(copies, key=lambda copy: (copy != own, not usual >> copy & 1))
        for copy in choices:
            if copy in free:
                del free[copy]
                return copy
        if len(copies) == 1:
            raise InputError(translate("{} is named twice, and the deck has only one", code))
        raise InputError(
            translate("{} is named more often than its {} copies in the deck", code, len(copies))
        )

    def _lacking(self, cards: Cards) -> int:
        absent = 0
        for item in _listed(cards):
            absent |= self._card_set(str(item))
        return absent

    def _parse_card_set(self, text: str) -> int:
        cards = {text} if text in self._copies else parse_cards(text, "lacks", self._scope)
        return sum(1 << copy for card in cards for copy in self._copies[str(card)])

    @cached_property
    def _scope(self) -> Scope:
        return new_scope(self.blueprint, facts=self.facts)

    def _does_not_add_up(self, held: int, gone: int) -> InputError:
        message = translate(
            "the sizes do not add up: the seats and piles hold {} cards and {} are gone, "
            "which makes {}, but the deck has {}",
            held,
            gone,
            held + gone,
            len(self._table.deck),
        )
        return InputError(message)


def _listed(cards: Cards) -> Iterable[str | Card | None]:
    return [cards] if isinstance(cards, str) or not isinstance(cards, Iterable) else cards
