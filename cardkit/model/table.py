"""What all the deals of a game have in common."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from ..support.errors import InputError, unknown
from ..support.words import plain, printable
from .cards import SUIT_SYMBOLS, Card, Deck

#: Added to a card's index in a record; see csrc/cardkit.h.
FACE_UP = 0x8000
INDEX = FACE_UP - 1


@dataclass(frozen=True, eq=False)
class Table:
    """The deck, the seats and piles, and how to name them to people."""

    deck: Deck
    seats: tuple[str, ...]
    piles: tuple[str, ...]
    title: str
    layout: str
    lang: str
    _may_show_cards: bool = field(repr=False)
    _words: Mapping[str, str] = field(repr=False)
    _show: Callable[[Any], str] = field(repr=False)

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The seats, then the piles."""
        return self.seats + self.piles

    def place(self, text: str) -> str:
        """The seat or pile that a user means. `p1`, `p2`... are the seats of any game."""
        if name := self._spellings.get(plain(text)):
            return name
        raise InputError(unknown("seat or pile", text, self.places))

    def say(self, word: str) -> str:
        """A seat, pile, fact or suit in the table's language, safe to print."""
        if numbered := word not in self._words and re.fullmatch(r"p(\d+)(?:_(.+))?", word):
            space = " " * (self.lang == "en")
            owner = self.say("column" if self.layout == "columns" else "player")
            pile = " " + self.say(numbered[2]).lower() if numbered[2] else ""
            return owner + space + numbered[1] + pile
        return printable(self._words.get(word) or word[:1].upper() + word[1:].replace("_", " "))

    def label(self, card: Card) -> str:
        """A card as people read it: `♠A`, or `黑桃A` in Chinese."""
        if card.code in self._words:
            return printable(self._words[card.code])
        rank, name = "10" if card.rank == "T" else card.rank, self._words.get(card.suit)
        if card.suit in SUIT_SYMBOLS:
            return printable((name or SUIT_SYMBOLS[card.suit]) + rank)
        return printable(rank + name) if name else card.code

    def _require_same(self, other: "Table") -> None:
        if other is not self and (other.places, other.deck[:]) != (self.places, self.deck[:]):
            raise InputError("these deals are from another game")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        numbered = {f"p{number}": seat for number, seat in enumerate(self.seats, 1)}
        translated = {plain(self.say(name)): name for name in self.places}
        return translated | numbered | {plain(name): name for name in self.places}

    @cached_property
    def _record_size(self) -> int:
        return len(self.deck) + len(self.places) + 1

    @cached_property
    def _card_count(self) -> int:
        return len(self.deck)

    @cached_property
    def _by_value(self) -> tuple[Any, ...]:
        """The card for each value in a record. One past the deck stands for a hidden card."""
        cards = (*self.deck, None)
        return cards + (None,) * (FACE_UP - len(cards)) + cards if self._may_show_cards else cards

    def __getstate__(self) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(self)}
