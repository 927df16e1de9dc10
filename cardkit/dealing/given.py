"""Cards that are fixed before the deal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..conditions.graph import all_of
from ..conditions.nodes import Node, at_least, constant_node, negation, total
from ..model.card_lists import item_named, read_cards
from ..model.cards import Card, Item, Lacks, copies_by_code
from ..model.plan import steps_of
from ..rulefiles.blueprint import Blueprint
from ..rulefiles.tree import refuse_full_width
from ..support.errors import InputError, warn
from ..support.translation import translate

#: The cards for each seat or pile. `None` stands for a card that a view hides, and is skipped.
Give = Mapping[str, str | Iterable[str | Card | None]]


class Given(NamedTuple):
    """What seats and piles must get. Each mapping is keyed by the index of the place."""

    #: The cards that it must get, as indices in the deck.
    cards: Mapping[int, list[int]]
    #: How many more cards of a set it must get.
    any_of: Mapping[tuple[int, frozenset[Card]], int]
    #: Cards that it must not get.
    lacks: Mapping[int, frozenset[Card]]

    def __bool__(self) -> bool:
        return any(self)


NOTHING = Given({}, {}, {})


def parse_given(blueprint: Blueprint, give: Give) -> Given:
    """Return the cards, holdings and voids that `give` asks for, checked against the deck."""
    if not give:
        return NOTHING
    table, unused = blueprint.table, copies_by_code(blueprint.deck)
    cards: dict[int, list[int]] = {}
    rooms = rooms_by_deck(blueprint)
    any_of: Counter[tuple[int, frozenset[Card]]] = Counter()
    lacks: dict[int, frozenset[Card]] = {}
    for name, written in give.items():
        place = table.places.index(table.place(name))
        items = _read_items(blueprint, written)
        _warn_if_part_of_a_hand(blueprint, place, items)
        for item in _look_up_names(blueprint, items):
            if isinstance(item, Lacks):
                lacks[place] = lacks.get(place, frozenset()).union(item.cards)
            elif not isinstance(item, Card):
                any_of[place, item] += 1
            elif unused.get(item.code):
                # Of the copies in several decks, prefer one from a deck that deals to this place.
                room, free = rooms[table.places[place]], unused[item.code]
                index = next(
                    (copy for copy in reversed(free) if room[table.deck[copy].deck]), free[-1]
                )
                free.remove(index)
                room[table.deck[index].deck] -= 1
                cards.setdefault(place, []).append(index)
            else:
                raise InputError(_given_too_often(item, table.deck.count(item)))
    for place, absent in list(lacks.items()):
        held = [table.deck[index] for index in cards.get(place, ())]
        if clashes := [card for card in held if card in absent]:
            raise InputError(
                translate(
                    "{} is given {}, and also a void that has it", table.places[place], clashes[0]
                )
            )
        if len(held) >= blueprint.sizes[place][1]:
            del lacks[place]  # it gets no more cards anyway
    return Given(cards, any_of, lacks)


def _given_too_often(card: Card, copies: int) -> str:
    if copies == 1:
        return translate("{} is given too often; it is in the deck once", card)
    if copies == 2:
        return translate("{} is given too often; it is in the deck twice", card)
    return translate("{} is given too often; it is in the deck {} times", card, copies)


def rooms_by_deck(blueprint: Blueprint) -> dict[str, Counter[str]]:
    """Return how many cards of each deck the steps deal to each seat and pile."""
    rooms = {name: Counter[str]() for name in blueprint.table.places}
    for step in steps_of(blueprint.plan, blueprint.deck):
        rooms[step.to][step.deck] += step.cards
    return rooms


def holdings_of(blueprint: Blueprint, given: Given) -> Node:
    """Return the condition that a deal has the given holdings and voids."""

    def held(place: int, cards: frozenset[Card]) -> Node:
        weights = tuple(int(card in cards) for card in blueprint.deck)
        return total(place, *blueprint.sizes[place], weights)

    parts = []
    for (place, cards), count in given.any_of.items():
        named = sum(blueprint.deck[card] in cards for card in given.cards.get(place, ()))
        parts.append(at_least(held(place, cards), constant_node(named + count)))
    parts += [negation(held(place, cards)) for place, cards in given.lacks.items()]
    return all_of(parts)


def holds_all(blueprint: Blueprint, given: Given) -> Node:
    """Return the condition that a deal has all that is given, its named cards included."""
    parts = [holdings_of(blueprint, given)]
    for place, cards in given.cards.items():
        for card, copies in Counter(blueprint.deck[index] for index in cards).items():
            weights = tuple(int(other == card) for other in blueprint.deck)
            parts.append(
                at_least(total(place, *blueprint.sizes[place], weights), constant_node(copies))
            )
    return all_of(parts)


def card_texts(cards: str | Iterable[str | Card | None]) -> list[str]:
    """Return one place's given cards as a list of texts, without any hidden cards."""
    if isinstance(cards, str):
        return cards.split(",")
    if not isinstance(cards, Iterable) or isinstance(cards, Mapping):
        return [str(cards)]
    return [str(card) for card in cards if card is not None]


def given_items(blueprint: Blueprint, written: str | Iterable[str | Card | None]) -> list[Item]:
    """Return the cards, sets of cards and voids that a text or a list asks for."""
    return _look_up_names(blueprint, _read_items(blueprint, written))


def _read_items(
    blueprint: Blueprint, written: str | Iterable[str | Card | None]
) -> list[str | Item]:
    """Read a list's entries one by one, or together if a name or a hand runs over several."""
    entries, deck, bare_ranks = card_texts(written), blueprint.deck, blueprint.plan.bare_ranks
    if len(entries) > 1:
        with suppress(InputError):
            return [item for entry in entries for item in read_cards(deck, entry, bare_ranks)]
    whole = written if isinstance(written, str) else " ".join(entries)
    try:
        return read_cards(deck, whole, bare_ranks)
    except InputError:
        refuse_full_width(whole, "")
        raise


def _look_up_names(blueprint: Blueprint, items: Iterable[str | Item]) -> list[Item]:
    """Return the items, with each name replaced by the card or set that it stands for."""
    deck, bare_ranks = blueprint.deck, blueprint.plan.bare_ranks
    return [item_named(deck, item, bare_ranks) if isinstance(item, str) else item for item in items]


def _warn_if_part_of_a_hand(blueprint: Blueprint, place: int, items: list[str | Item]) -> None:
    """Warn if a notation leaves a hand short, since a card may have been left out by mistake."""
    count, size = sum(not isinstance(item, Lacks) for item in items), blueprint.sizes[place][1]
    if count < size and any(isinstance(item, Card | frozenset) for item in items):
        warn(
            translate(
                "{} is given {} of its {} cards, so it has at least these; "
                "it may get more in any suit that is not given as a void",
                blueprint.table.places[place],
                count,
                size,
            )
        )
