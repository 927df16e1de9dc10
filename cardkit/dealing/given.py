"""Cards that are fixed before the deal."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ..model.cards import Card
from ..plugging.registry import blaming
from ..rulefiles.blueprint import Blueprint
from ..rulefiles.tree import refuse_full_width
from ..support.errors import InputError

Give = Mapping[str, str | Iterable[str | Card]]


class Given(NamedTuple):
    #: Deck indices, by the index of the seat or pile.
    cards: Mapping[int, list[int]]
    #: How many more cards of a set a seat or pile must get.
    any_of: Mapping[tuple[int, frozenset[Card]], int]

    def __bool__(self) -> bool:
        return bool(self.cards or self.any_of)


def parse_given(blueprint: Blueprint, give: Give) -> Given:
    table = blueprint.table
    unused = {code: list(copies) for code, copies in table.deck._copies.items()}
    cards: dict[int, list[int]] = {}
    any_of: Counter[tuple[int, frozenset[Card]]] = Counter()
    for name, written in give.items():
        place = table.places.index(table.place(name))
        for item in _items(blueprint, written):
            if not isinstance(item, Card):
                any_of[place, frozenset(item)] += 1
            elif unused.get(item.code):
                cards.setdefault(place, []).append(unused[item.code].pop())
            else:
                copies = table.deck.count(item)
                times = {1: "once", 2: "twice"}.get(copies, f"{copies} times")
                raise InputError(f"{item} is given too often; it is in the deck {times}")
    return Given(cards, any_of)


def _items(
    blueprint: Blueprint, written: str | Iterable[str | Card]
) -> list[Card | Collection[Card]]:
    deck, notations = blueprint.deck, blueprint.entries("notations")
    text = written if isinstance(written, str) else " ".join(map(str, written))
    refuse_full_width(text, "")
    found: list[Card | Collection[Card]] = []
    for word in text.replace(",", " ").split():
        for name, entry in notations.items():
            with blaming(entry.plugin, f"its notation {name}"):
                if (items := entry.value(word, deck)) is not None:
                    found += [it if isinstance(it, Card) else frozenset(it) for it in items]
                    break
        else:
            found.append(deck.card(word))
    return found
