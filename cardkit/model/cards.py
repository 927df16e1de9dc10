"""Cards, decks, and the ways in which people write them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from ..support.errors import InputError, quote, unknown
from ..support.words import CHINESE, is_name, printable

MAX_CARDS = 4096
SUIT_SYMBOLS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_OTHER_SPELLINGS = {
    "spades": ("♤",),
    "hearts": ("♡", "红心"),
    "diamonds": ("♢", "方片"),
    "clubs": ("♧", "草花"),
}


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A card. It equals its copies and its own code, so `"AS" in hand` works.

    The code defaults to the rank and the suit's initial. `index` is its position in the deck.
    """

    rank: str
    suit: str = ""
    code: str = ""
    index: int = -1

    def __post_init__(self) -> None:
        if not (isinstance(self.rank, str) and isinstance(self.suit, str)):
            raise TypeError(f"a rank and a suit are text, not {self.rank!r} and {self.suit!r}")
        if not self.code:
            object.__setattr__(self, "code", self.rank + self.suit[:1].upper())

    @property
    def red(self) -> bool:
        return self.suit in ("hearts", "diamonds") or self.code == "RJ"

    def __eq__(self, other: object) -> bool:
        return self.code == (other.code if isinstance(other, Card) else other)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return self.code


class Deck(Sequence[Card]):
    """A game's cards in their starting order, each knowing its index."""

    _languages: Sequence[Mapping[str, str]] = ()

    def __init__(self, cards: Iterable[Card]) -> None:
        numbered: list[Card] = []
        kinds: dict[str, tuple[str, str]] = {}
        for index, card in enumerate(cards):
            if index == MAX_CARDS:
                raise InputError(f"the deck has more than {MAX_CARDS:,} cards, which is the limit")
            if not isinstance(card, Card):
                raise TypeError(f"a deck holds cardkit.Card objects, not {card!r}")
            if not is_name(card.code) or " " in card.code or not is_name(card.suit or "none"):
                raise InputError(f"{quote(card.code)} cannot be a card; use one short word")
            if kinds.setdefault(card.code.casefold(), (card.rank, card.suit)) != (
                card.rank,
                card.suit,
            ):
                raise InputError(
                    f"two different cards are both written {card.code}; "
                    f"give {quote(card.suit)} its own letter, as in {card.suit}=X "
                    "(in Python, pass Card a code)",
                    option="suits",
                )
            numbered.append(Card(card.rank, card.suit, card.code, index))
        if not numbered:
            raise InputError("the deck has no cards")
        self._cards = tuple(numbered)
        self.ranks = tuple(dict.fromkeys(card.rank for card in numbered))
        self.suits = tuple(dict.fromkeys(card.suit for card in numbered if card.suit))

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Card]: ...
    def __getitem__(self, index: int | slice) -> Card | Sequence[Card]:
        return self._cards[index]

    def __repr__(self) -> str:
        return f"Deck({list(self)})"

    def require(self, count: int) -> None:
        """Refuse a deal that needs more cards than there are."""
        if count > len(self):
            raise InputError(
                f"the deal needs {count} cards, but the deck has {len(self)}; "
                "deal fewer cards, seat fewer players or add a pack",
                option="cards",
            )

    def card(self, text: str) -> Card:
        """The first copy of a card written as `AS`, `as`, `10h`, `A♠`, `♠A` or `黑桃A`."""
        if card := self._card_spellings.get(_fold(text)):
            return card
        raise InputError(unknown("card", text, (card.code for card in self)))

    def rank(self, text: str) -> str:
        if rank := self._rank_spellings.get(_fold(text)):
            return rank
        raise InputError(unknown("rank", text, self.ranks))

    def suit(self, text: str) -> str:
        if suit := self._suit_spellings.get(_fold(text)):
            return suit
        raise InputError(unknown("suit", text, self.suits))

    def select(self, text: str) -> frozenset[Card]:
        """The cards that a card code, a rank or a suit stands for."""
        word = _fold(text)
        if card := self._card_spellings.get(word):
            return frozenset([card])
        if rank := self._rank_spellings.get(word):
            return frozenset(card for card in self if card.rank == rank)
        if suit := self._suit_spellings.get(word):
            return frozenset(card for card in self if card.suit == suit)
        codes = (card.code for card in self)
        raise InputError(unknown("card, rank or suit", text, [*self.suits, *self.ranks, *codes]))

    @cached_property
    def _rank_spellings(self) -> dict[str, str]:
        ten = {"10": "T"} if "T" in self.ranks else {}
        return ten | {rank.casefold(): rank for rank in self.ranks}

    @cached_property
    def _suit_spellings(self) -> dict[str, str]:
        letters = {card.suit: card.code.removeprefix(card.rank) for card in self if card.suit}
        printed = {_fold(it[suit]): suit for it in self._languages for suit in it.keys() & letters}
        return printed | {
            _fold(spelling): suit
            for suit, letter in letters.items()
            for spelling in (letter, suit.removesuffix("s"), suit, *_signs(suit))
        }

    @cached_property
    def _card_spellings(self) -> dict[str, Card]:
        spellings = {_fold(label(card, it)): card for it in self._languages for card in self[::-1]}
        for word in (*self._rank_spellings, *self._suit_spellings):
            spellings.pop(word, None)  # a card's name does not take over a rank's or a suit's
        for card in reversed(self._cards):
            for rank in (card.rank, "10") if card.rank == "T" else (card.rank,):
                spellings[_fold(rank + card.code.removeprefix(card.rank))] = card
                for sign in _signs(card.suit):
                    spellings[_fold(rank + sign)] = spellings[_fold(sign + rank)] = card
            if card.code in CHINESE:
                spellings[CHINESE[card.code]] = card
        return spellings | {_fold(card.code): card for card in reversed(self._cards)}


@dataclass(frozen=True)
class Lacks:
    """Among what a notation gives: cards that the seat must not get, such as a void suit."""

    cards: Collection[Card]


class NamedDeck(Deck):
    """A game's deck, whose cards and suits also answer to what is printed for them."""

    def __init__(self, deck: Deck, languages: Iterable[Mapping[str, str]]) -> None:
        vars(self).update(vars(deck))
        self._languages = list(languages)


def label(card: Card, words: Mapping[str, str]) -> str:
    """A card as people read it, given the words of their language."""
    if card.code in words:
        return printable(words[card.code])
    rank, suit = "10" if card.rank == "T" else card.rank, words.get(card.suit)
    if card.suit in SUIT_SYMBOLS:
        return printable((suit or SUIT_SYMBOLS[card.suit]) + rank)
    return printable(rank + suit) if suit else card.code


def copies_by_code(deck: Deck) -> dict[str, list[int]]:
    """The indices of each code, with the first copy last, where `pop` takes it."""
    copies: dict[str, list[int]] = {card.code: [] for card in deck}
    for card in deck[::-1]:
        copies[card.code].append(card.index)
    return copies


def copies_meant(deck: Deck, card: Card | str) -> list[Card]:
    """One of the deck's own cards is that very copy. Any other stands for all that equal it."""
    if isinstance(card, Card) and 0 <= card.index < len(deck) and deck[card.index] == card:
        return [deck[card.index]]
    code = deck.card(str(card)).code
    return [copy for copy in deck if copy.code == code]


def _signs(suit: str) -> tuple[str, ...]:
    if suit not in SUIT_SYMBOLS:
        return ()
    return (SUIT_SYMBOLS[suit], CHINESE[suit], *_OTHER_SPELLINGS[suit])


def _fold(text: str) -> str:
    # Phones add a variation selector to suit symbols.
    return "".join(str(text).split()).replace("\ufe0e", "").replace("\ufe0f", "").casefold()


def french_pack() -> list[Card]:
    """The 52 cards: clubs from 2 to the ace, then diamonds, hearts and spades."""
    return [Card(rank, suit) for suit in reversed(SUIT_SYMBOLS) for rank in "23456789TJQKA"]


def card_list(cards: Iterable[Card | str]) -> Iterable[Card | str]:
    """Cards may also come as one text."""
    return cards.replace(",", " ").split() if isinstance(cards, str) else cards
