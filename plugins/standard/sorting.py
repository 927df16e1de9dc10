"""Sorts a hand: first by the selector that a card matches, then by suit and rank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from cardkit import Card, Deck

from .deck import rank_symbols, suit_and_letter
from .options import Options, reading

_SAME_COLOUR = {"spades": "clubs", "clubs": "spades", "hearts": "diamonds", "diamonds": "hearts"}


def sort_key(options: Options, deck: Deck, facts: Mapping[str, Any]) -> Callable[[Card], Any]:
    with reading("suit_order"):
        suits = [deck.suit(word) for word in options.suit_order]
    with reading("rank_order"):
        ranks = [deck.rank(word) for word in options.rank_order]
    trump = deck.suit(str(facts["trump"])) if facts.get("trump") else None
    level = deck.rank(str(facts["level"])) if facts.get("level") else None
    own_ranks: list[str] = []
    for own in options.decks.values() or [options]:
        suits += [] if own.list else [suit_and_letter(word)[0] for word in own.suits]
        own_ranks += (
            map(deck.rank, _still_in(deck, own.list)) if own.list else rank_symbols(own.ranks)
        )
    suits = [it for it in dict.fromkeys([*suits, *reversed(deck.suits)]) if it in deck.suits]
    suit_place = _places(
        [*(_alternating(deck, suits, trump) if options.alternate_colours else suits), ""]
    )
    rank_place = _places([*ranks, *own_ranks, *reversed(deck.ranks)])

    named = {
        "trump": frozenset(card for card in deck if card.suit == trump),
        "trump-colour": frozenset(it for it in deck if it.suit == _SAME_COLOUR.get(trump or "")),
        "level": frozenset(card for card in deck if card.rank == level),
    }
    group_of: dict[Card, int] = {}
    selectors = _selectors(deck, options.sort_first)
    with reading("sort_first"):
        for group, selector in enumerate(selectors):
            parts = (named[it] if it in named else deck.select(it) for it in selector)
            for card in frozenset.intersection(*parts):
                group_of.setdefault(card, group)

    def key(card: Card) -> tuple[int, int, int] | None:
        if options.sort == "dealt" and card not in group_of:
            return None
        group, suit = group_of.get(card, len(selectors)), suit_place[card.suit]
        rank = rank_place[card.rank]
        return (group, rank, suit) if options.sort == "rank" else (group, suit, rank)

    return key


def _selectors(deck: Deck, listed: Sequence[str]) -> list[tuple[str, ...]]:
    """Each is one word, or two that were joined by `of`."""
    words = [word.lower() for entry in listed for word in deck.split(entry)]
    selectors: list[tuple[str, ...]] = []
    while words:
        size = 3 if words[1:2] == ["of"] and words[2:] else 1
        selectors.append(tuple(words[:size:2]))
        del words[:size]
    return list(dict.fromkeys(selectors))


def _still_in(deck: Deck, names: Iterable[str]) -> Iterable[str]:
    known = set(map(str.casefold, deck.ranks))
    return (name for name in names if name.casefold() in known)


def _alternating(deck: Deck, suits: Sequence[str], trump: str | None) -> list[str]:
    """From trump on, the next suit is the first one of the other colour, while there is any."""
    is_red = {card.suit: card.red for card in deck}
    waiting, order = sorted(suits, key=lambda suit: suit != trump), list[str]()
    while waiting:
        other = (it for it in waiting if order and is_red[it] != is_red[order[-1]])
        order.append(next(other, waiting[0]))
        waiting.remove(order[-1])
    return order


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: at for at, name in enumerate(dict.fromkeys(names))}
