"""What a player knows of where the cards are, read from the words that a caller uses."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from ..conditions.expand import Scope
from ..conditions.parser import new_scope, parse_cards
from ..dealing.given import given_items, rooms_by_deck
from ..model.cards import Card, copies_by_code
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, quote, whole_number

T = TypeVar("T")
#: None is a card that a view hides.
Cards = str | Card | Iterable[str | Card | None]


class Position(NamedTuple):
    """Cards are indices in the deck, and the lists have an entry for each seat and pile."""

    known: Sequence[Sequence[int]]
    gone: Sequence[int]
    #: The cards whose place is not known, in the deck's order.
    unknown: Sequence[int]
    #: How many of those each place holds.
    rooms: Sequence[int]
    #: A bit for each of those that it may hold.
    allowed: Sequence[int]

    def sizes(self) -> list[int]:
        return [len(cards) + room for cards, room in zip(self.known, self.rooms, strict=True)]

    def without(self, place: int, cards: int) -> "Position":
        """The same, once a place is known to lack some more cards."""
        allowed = [it & ~cards if at == place else it for at, it in enumerate(self.allowed)]
        return self._replace(allowed=allowed)

    def classes(self) -> dict[int, list[int]]:
        """The unknown cards, by a bit for each place that has room and may hold them."""
        places = [(at, self.allowed[at]) for at, room in enumerate(self.rooms) if room]
        classes: dict[int, list[int]] = {}
        for card in self.unknown:
            classes.setdefault(sum((it >> card & 1) << at for at, it in places), []).append(card)
        return classes


class PositionReader:
    """One for each game. A program asks at every move, so whatever can be is looked up."""

    def __init__(
        self,
        blueprint: Blueprint,
        decks_are_mixed: bool = False,
        facts: Mapping[str, Any] | None = None,
    ) -> None:
        """`facts` are those of a view, whose trump or level may not be the rule file's."""
        self.facts = facts
        self.blueprint, self._table = blueprint, blueprint.table
        self._copies = {code: it[::-1] for code, it in copies_by_code(blueprint.deck).items()}
        self._places = {name: at for at, name in enumerate(self._table.places)}
        self._set = lru_cache(maxsize=1024)(self._parse_set)
        ranked, deck = blueprint.orders[0], blueprint.deck
        #: For each place, a bit for each card of the decks that it is dealt from.
        self._dealt_to = [
            sum(1 << card.index for card in deck if decks_are_mixed or room[card.deck] or not +room)
            for room in rooms_by_deck(blueprint).values()
        ]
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
        free = dict.fromkeys(range(len(self._table.deck)))
        held: list[list[int]] = [[] for _ in self._places]
        rooms = [0] * len(held)
        for place, cards in self._by_place("known", known):
            held[place], rooms[place] = self._take(cards, free, self._dealt_to[place])
        out_of_play, unnamed = self._take(gone, free, -1)
        if unnamed:
            raise InputError("gone must name its cards; leave an unseen card in a pile")
        for place, size in self._by_place("sizes", sizes):
            name = self._table.places[place]
            size = whole_number(f"the size of {name}", size, 0, len(self._table.deck))
            if size < len(held[place]):
                raise InputError(f"{name} has {len(held[place])} known cards, but a size of {size}")
            rooms[place] = size - len(held[place])
        if sum(rooms) != len(free):
            raise self._does_not_add_up(sum(map(len, held)) + sum(rooms), len(out_of_play))

        unknown = list(free)
        in_doubt = sum([1 << card for card in unknown])
        allowed = [in_doubt & cards for cards in self._dealt_to]
        for place, cards in self._by_place("lacks", lacks):
            absent = self._lacking(cards)
            for card in held[place]:
                if absent >> card & 1:
                    name, code = self._table.places[place], self._table.deck[card]
                    raise InputError(f"{name} is known to hold {code}, and also to lack it")
            allowed[place] &= ~absent
        return Position(held, out_of_play, unknown, rooms, allowed)

    def _by_place(self, name: str, values: Mapping[str, T]) -> Iterable[tuple[int, T]]:
        if not isinstance(values, Mapping):
            raise InputError(f"{name} is a mapping from seats and piles, not {quote(values)}")
        places = {self.place(place): value for place, value in values.items()}
        if len(places) < len(values):
            raise InputError(f"{name} has one seat or pile under two names")
        return places.items()

    def _take(self, cards: Cards, free: dict[int, None], usual: int) -> tuple[list[int], int]:
        """Take these from the free cards. Returns them, and how many more were hidden."""
        taken, hidden = [], 0
        for item in _listed(cards):
            if item is None:
                hidden += 1
            elif (code := item.code if isinstance(item, Card) else str(item)) in self._copies:
                own = item.index if isinstance(item, Card) else None
                taken.append(self._take_copy(code, own, free, usual))
            else:  # it may be several cards, or a notation, whose voids say nothing more here
                for card in given_items(self.blueprint, code):
                    if isinstance(card, frozenset):
                        taken.append(
                            self._take_copy(self._any(card, free, code), None, free, usual)
                        )
                    elif isinstance(card, Card):
                        taken.append(self._take_copy(card.code, None, free, usual))
        return taken, hidden

    def _any(self, cards: frozenset[Card], free: dict[int, None], written: str) -> str:
        """A bare rank stands for the first of its cards that is free."""
        if not self.blueprint.plan.bare_ranks or len({card.rank for card in cards}) > 1:
            raise InputError(f"{quote(written)} does not say just which cards it means")
        left = (self._table.deck[it].code for it in free if self._table.deck[it] in cards)
        return next(left, min(card.code for card in cards))

    def _take_copy(self, code: str, own: int | None, free: dict[int, None], usual: int) -> int:
        """That very copy if it is free, or else one of the `usual` cards, or else any."""
        copies = choices = self._copies[code]
        if len(copies) > 1:
            choices = sorted(copies, key=lambda it: (it != own, not usual >> it & 1))
        for copy in choices:
            if copy in free:
                del free[copy]
                return copy
        if len(copies) == 1:
            raise InputError(f"{code} is named twice, and the deck has only one")
        raise InputError(f"{code} is named more often than its {len(copies)} copies in the deck")

    def _lacking(self, cards: Cards) -> int:
        absent = 0
        for item in _listed(cards):
            absent |= self._set(str(item))
        return absent

    def _parse_set(self, text: str) -> int:
        cards = {text} if text in self._copies else parse_cards(text, "lacks", self._scope)
        return sum(1 << copy for card in cards for copy in self._copies[str(card)])

    @cached_property
    def _scope(self) -> Scope:
        return new_scope(self.blueprint, facts=self.facts)

    def _does_not_add_up(self, held: int, gone: int) -> InputError:
        return InputError(
            f"the sizes do not add up: the seats and piles hold {held} cards and {gone} are gone, "
            f"which makes {held + gone}, but the deck has {len(self._table.deck)}"
        )


def _listed(cards: Cards) -> Iterable[str | Card | None]:
    return [cards] if isinstance(cards, str) or not isinstance(cards, Iterable) else cards
