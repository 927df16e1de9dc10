"""Gives the words of a function's argument their meaning: seats and piles, or sets of cards."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ..model.cards import Card, Deck, in_notation, is_card_name, unknown_card
from ..model.matching import is_matching
from ..model.phrases import quoted
from ..model.table import Table, is_place, places_named, table_data
from ..support.errors import InputError, quote
from ..support.translation import translate
from .functions import Hand, Part
from .nodes import top_total, total
from .tokens import Span, in_quotes

T = TypeVar("T")
#: The facts that name cards, and the part of a card that each is about.
_FACTS = {"trump": "suit", "level": "rank"}
_MOST_WORDS_IN_A_NAME = 16


class Word(NamedTuple):
    text: str
    span: Span
    #: In `top(stock, 3)`, the text is the pile's name and this is 3.
    top: int | None = None

    def read(self, convert: Callable[[str], T]) -> T:
        """Return `convert` of the unquoted text, and make any error point at this word."""
        try:
            return convert(self.unquoted)
        except InputError as error:
            raise self.span.error(error.message) from None

    @property
    def unquoted(self) -> str:
        return self.text[1:-1] if self.text[0] in "\"'" else self.text


Words = tuple[Word, ...]


def hand_of(
    table: Table, sizes: Sequence[tuple[int, int]], words: Words, facts: Mapping[str, Any]
) -> Hand:
    """Return the hand that words such as `p1 + top(stock, 3)` name.

    `sizes` has the fewest and the most cards of each place. A place named twice counts once.
    """
    for number, (text, span, _) in enumerate(words):
        if (text == "+") != (number % 2 == 1) or (text == "+" and number == len(words) - 1):
            raise span.error(
                translate("expected a seat, or seats joined with +, not {}", quote(text))
            )
        if text.isdigit() and not is_place(table, text):  # in count(2, A), it may mean two aces
            raise span.error(
                translate("expected a seat, not a number; for that seat, write p{}", text)
            )
    depths: dict[int, int] = {}
    named = (
        (word, name) for word in words[::2] for name in word.read(partial(places_named, table))
    )
    for word, name in named:
        place = table.places.index(name)
        if word.top is not None:
            _check_top(table, place, sizes[place][1], word)
        depth = sizes[place][1] if word.top is None else word.top
        depths[place] = max(depths.get(place, 0), depth)
    parts = []
    for place, depth in depths.items():
        name, (fewest, most) = table.places[place], sizes[place]
        whole = Part(name, most, partial(total, place, fewest, most))
        top = Part(f"top({name}, {depth})", depth, partial(top_total, place, depth, fewest))
        parts.append(whole if depth == most else top)
    return Hand(table.deck, facts, table_data(table).plan, tuple(parts))


def _check_top(table: Table, place: int, most: int, word: Word) -> None:
    """Raise `InputError` if the place is sorted, or is smaller than the top that is asked for."""
    data, name = table_data(table), table.places[place]
    if data.sorted_places[place] and any(data.orders):
        raise word.span.error(
            translate("{} is sorted, so it has no top; deal those cards to a pile", name)
        )
    if not 0 <= (word.top or 0) <= most:
        raise word.span.error(
            translate("{} has {} cards, so it has no top {}", name, most, word.top)
        )


def is_card_word(table: Table, text: str) -> bool:
    """Return whether a word names some cards, or runs several together."""
    return all(is_card_name(table.deck, word) for word in table.deck.spell_out(text))


def fact_words(table: Table, words: Words) -> list[Word]:
    """Return the words `trump` and `level`, unless the deck has cards of that name."""
    named = (word for word in words if word.text.lower() in _FACTS)
    return [word for word in named if not is_card_word(table, word.text)]


def cards_of(table: Table, words: Words, facts: Mapping[str, Any]) -> frozenset[Card]:
    """Return all the cards that the words name. Two joined by `of` mean the cards in both."""
    sets: list[frozenset[Card]] = []
    words = join_names(table.deck, words)
    joins, from_facts = False, fact_words(table, words)
    for at, word in enumerate(words):
        if word.top is not None:
            raise word.span.error(
                translate("top() gives a part of a pile, and cards are expected here")
            )
        if word.text.lower() == "of" and 0 < at < len(words) - 1 and not is_card_word(table, "of"):
            joins = True
            continue
        cards = (
            _cards_of_fact(table, word, facts) if word in from_facts else _cards_named(table, word)
        )
        sets.append(sets.pop() & cards if joins else cards)
        joins = False
    return frozenset[Card]().union(*sets)


def join_names(deck: Deck, words: Words) -> Words:
    """Join the words of each name that has no quotes round it, unless each names cards itself."""
    joined, start = list[Word](), 0
    is_name = [is_card_name(deck, word.unquoted) for word in words]
    while start < len(words):
        for end in range(min(start + _MOST_WORDS_IN_A_NAME, len(words)), start + 1, -1):
            name = " ".join(word.text for word in words[start:end])
            if not all(is_name[start:end]) and is_card_name(deck, name):
                joined.append(words[start]._replace(text=f"'{quoted(name)}'"))
                break
        else:
            end = start + 1
            joined.append(words[start])
        start = end
    return tuple(joined)


def _cards_named(table: Table, word: Word) -> frozenset[Card]:
    """Return the cards that a word names. Quotes may hold one name, or several."""
    deck = table.deck

    def select(name: str) -> frozenset[Card]:
        """Return the cards that a word names, or raise `InputError` if it is unknown."""
        if (
            not (is_card_word(table, name) or is_matching(name))
            and not deck.split(name)[1:]
            and not in_notation(deck, name)
        ):
            raise InputError(unknown_card(deck, name, in_quotes))
        return deck.select(name)

    return word.read(lambda text: frozenset[Card]().union(*map(select, deck.split(text))))


def _cards_of_fact(table: Table, word: Word, facts: Mapping[str, Any]) -> frozenset[Card]:
    if (name := word.text.lower()) not in facts:
        raise word.span.error(
            translate("no {} is known here; set the option {}, or name the cards", name, name)
        )
    if facts[name] is None:
        return frozenset()
    part = _FACTS[name]
    value = word._replace(text=f"'{facts[name]}'").read(getattr(table.deck, part))
    return frozenset(card for card in table.deck if getattr(card, part) == value)
