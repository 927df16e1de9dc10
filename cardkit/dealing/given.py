"""Cards that are fixed before the deal."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..conditions.graph import all_of
from ..conditions.nodes import Node, at_least, lift, negation, total
from ..model.cards import Card, Deck, Lacks, codes_meant, copies_by_code
from ..model.plan import steps_of
from ..plugging.blame import blaming
from ..rulefiles.blueprint import Blueprint
from ..rulefiles.tree import refuse_full_width
from ..support.errors import InputError

#: None is a card that a view hides, which gives nothing.
Give = Mapping[str, str | Iterable[str | Card | None]]
Item = Card | Collection[Card] | Lacks


class Given(NamedTuple):
    """Each is by the index of a seat or pile."""

    #: Indices in the deck.
    cards: Mapping[int, list[int]]
    #: How many more cards of a set it must get.
    any_of: Mapping[tuple[int, frozenset[Card]], int]
    #: Cards that it must not get.
    lacks: Mapping[int, frozenset[Card]]

    def __bool__(self) -> bool:
        return any(self)


NOTHING = Given({}, {}, {})


def parse_given(blueprint: Blueprint, give: Give) -> Given:
    if not give:
        return NOTHING
    table, unused = blueprint.table, copies_by_code(blueprint.deck)
    cards: dict[int, list[int]] = {}
    rooms = rooms_by_deck(blueprint)
    any_of: Counter[tuple[int, frozenset[Card]]] = Counter()
    lacks: dict[int, frozenset[Card]] = {}
    for name, written in give.items():
        place = table.places.index(table.place(name))
        for item in given_items(blueprint, written):
            if isinstance(item, Lacks):
                lacks[place] = lacks.get(place, frozenset()).union(item.cards)
            elif not isinstance(item, Card):
                any_of[place, frozenset(item)] += 1
            elif unused.get(item.code):
                room, free = rooms[table.places[place]], unused[item.code]
                index = next((it for it in reversed(free) if room[table.deck[it].deck]), free[-1])
                free.remove(index)
                room[table.deck[index].deck] -= 1
                cards.setdefault(place, []).append(index)
            else:
                copies = table.deck.count(item)
                times = {1: "once", 2: "twice"}.get(copies, f"{copies} times")
                raise InputError(f"{item} is given too often; it is in the deck {times}")
    for place, absent in list(lacks.items()):
        held = [table.deck[index] for index in cards.get(place, ())]
        for card in filter(absent.__contains__, held):
            raise InputError(f"{table.places[place]} is given {card}, and also a void that has it")
        if len(held) >= blueprint.sizes[place][1]:
            del lacks[place]  # it gets no more cards anyway
    return Given(cards, any_of, lacks)


def rooms_by_deck(blueprint: Blueprint) -> dict[str, Counter[str]]:
    """How many cards of each deck the steps deal to each seat and pile."""
    rooms = {name: Counter[str]() for name in blueprint.table.places}
    for step in steps_of(blueprint.plan, blueprint.deck):
        rooms[step.to][step.deck] += step.cards
    return rooms


def holdings_of(blueprint: Blueprint, given: Given) -> Node:
    """What is given without naming cards, as a condition."""

    def held(place: int, cards: frozenset[Card]) -> Node:
        weights = tuple(int(card in cards) for card in blueprint.deck)
        return total(place, *blueprint.sizes[place], weights)

    parts = []
    for (place, cards), count in given.any_of.items():
        named = sum(blueprint.deck[card] in cards for card in given.cards.get(place, ()))
        parts.append(at_least(held(place, cards), lift(named + count)))
    return all_of([*parts, *(negation(held(*it)) for it in given.lacks.items())])


def holds_all(blueprint: Blueprint, given: Given) -> Node:
    """All that is given, as a condition on deals that were not given it."""
    parts = [holdings_of(blueprint, given)]
    for place, cards in given.cards.items():
        for card, copies in Counter(blueprint.deck[it] for it in cards).items():
            weights = tuple(int(it == card) for it in blueprint.deck)
            parts.append(at_least(total(place, *blueprint.sizes[place], weights), lift(copies)))
    return all_of(parts)


def written_out(cards: str | Iterable[str | Card | None]) -> list[str]:
    if isinstance(cards, str):
        return cards.split(",")
    if not isinstance(cards, Iterable) or isinstance(cards, Mapping):
        return [str(cards)]
    return [str(card) for card in cards if card is not None]


def given_items(blueprint: Blueprint, written: str | Iterable[str | Card | None]) -> list[Item]:
    """A list's entries are read one by one, unless a card's name runs over several of them."""
    entries = written_out(written)
    if len(entries) > 1:
        with suppress(InputError):
            return [item for entry in entries for item in _items(blueprint, entry)]
    return _items(blueprint, " ".join(entries))


def _items(blueprint: Blueprint, text: str) -> list[Item]:
    deck, notations = blueprint.deck, blueprint.hooks.entries("notations")
    bare_ranks, found = blueprint.plan.bare_ranks, list[Item]()
    for word in deck.split(text):
        for name, entry in notations.items():
            with blaming(entry.plugin, f"its notation {name}"):
                if (items := entry.value(word, deck)) is not None:
                    found += [it if isinstance(it, Card | Lacks) else frozenset(it) for it in items]
                    break
        else:
            found += [_item(deck, it, bare_ranks) for it in deck.spell_out(word, bare_ranks)]
    return found


def _item(deck: Deck, word: str, bare_ranks: bool) -> Item:
    """A tag, or a bare rank, asks for any one card that has it."""
    try:
        cards = list(map(deck.card, codes_meant(deck, word, bare_ranks)))
        return frozenset(cards) if cards[1:] else cards[0]
    except InputError:
        if word.casefold() in map(str.casefold, deck.tags):
            return deck.select(word)
        refuse_full_width(word, "")
        raise
