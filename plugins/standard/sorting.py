"""Sorts a hand: first by the selector that a card matches, then by suit and rank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from cardkit import Card, Deck, InputError, translate

from .deck import rank_symbols, suit_and_letter
from .options import Options, blame_option

_SAME_COLOUR = {"spades": "clubs", "clubs": "spades", "hearts": "diamonds", "diamonds": "hearts"}


def sort_key(options: Options, deck: Deck, facts: Mapping[str, Any]) -> Callable[[Card], Any]:
    with blame_option("suit_order"):
        suits = [deck.suit(word) for word in options.suit_order]
    with blame_option("rank_order"):
        ranks = [deck.rank(word) for word in options.rank_order]
    trump = deck.suit(str(facts["trump"])) if facts.get("trump") else None
    level = deck.rank(str(facts["level"])) if facts.get("level") else None
    listed_ranks: list[str] = []
    for deck_options in options.decks.values() or [options]:
        if deck_options.list:
            listed_ranks += map(deck.rank, _names_in_deck(deck, deck_options.list))
        else:
            suits += [suit_and_letter(word)[0] for word in deck_options.suits]
            listed_ranks += rank_symbols(deck_options.ranks)
    suits = [suit for suit in dict.fromkeys([*suits, *reversed(deck.suits)]) if suit in deck.suits]
    if options.alternate_colours:
        suits = _alternate_colours(deck, suits, trump)
    suit_position = _positions([*suits, ""])
    rank_position = _positions([*ranks, *listed_ranks, *reversed(deck.ranks)])

    named = {
        "trump": frozenset(card for card in deck if card.suit == trump),
        "trump-colour": frozenset(
            card for card in deck if card.suit == _SAME_COLOUR.get(trump or "")
        ),
        "level": frozenset(card for card in deck if card.rank == level),
    }
    group_of: dict[Card, int] = {}
    selectors = _parse_selectors(deck, options.sort_first)
    with blame_option("sort_first"):
        for group, selector in enumerate(selectors):
            parts = (named[word] if word in named else deck.select(word) for word in selector)
            for card in frozenset.intersection(*parts):
                group_of.setdefault(card, group)

    columns = [_column_named(deck, name) for name in options.sort_by]

    def key(card: Card) -> tuple[object, ...] | None:
        """Return a card's sort key, or None if it is to stay in the order dealt."""
        if options.sort == "dealt" and card not in group_of and not columns:
            return None
        group, suit = group_of.get(card, len(selectors)), suit_position[card.suit]
        rank = rank_position[card.rank]
        cells = [_cell_key(card.columns.get(column)) for column in columns]
        return (group, cells, rank, suit) if options.sort == "rank" else (group, cells, suit, rank)

    return key


def _column_named(deck: Deck, name: str) -> str:
    known = {column.replace(" ", "_").lower(): column for card in deck for column in card.columns}
    if (column := known.get(name.replace(" ", "_").lower())) is None:
        raise InputError(translate("the deck list has no column {!r}", name), option="sort_by")
    return column


def _cell_key(cell: float | str | None) -> tuple[int, float | str]:
    """Order numbers before texts, and empty cells last."""
    if cell is None:
        return 2, 0
    return (1, cell.casefold()) if isinstance(cell, str) else (0, cell)


def _parse_selectors(deck: Deck, listed: Sequence[str]) -> list[tuple[str, ...]]:
    """Split `sort_first` into selectors, each of one word or of two that are joined by `of`."""
    words = [word.lower() for entry in listed for word in deck.split(entry)]
    selectors: list[tuple[str, ...]] = []
    while words:
        size = 3 if words[1:2] == ["of"] and words[2:] else 1
        selectors.append(tuple(words[:size:2]))
        del words[:size]
    return list(dict.fromkeys(selectors))


def _names_in_deck(deck: Deck, names: Iterable[str]) -> Iterable[str]:
    """Keep the names that are ranks of the deck, in any letter case."""
    known = set(map(str.casefold, deck.ranks))
    return (name for name in names if name.casefold() in known)


def _alternate_colours(deck: Deck, suits: Sequence[str], trump: str | None) -> list[str]:
    """Order the suits from trump on, changing colour each time for as long as that is possible."""
    is_red = {card.suit: card.red for card in deck}
    waiting, order = sorted(suits, key=lambda suit: suit != trump), list[str]()
    while waiting:
        other = (suit for suit in waiting if order and is_red[suit] != is_red[order[-1]])
        order.append(next(other, waiting[0]))
        waiting.remove(order[-1])
    return order


def _positions(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(dict.fromkeys(names))}
