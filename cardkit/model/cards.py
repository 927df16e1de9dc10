"""Cards, decks, and the ways in which people write them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any, overload

from ..support.errors import InputError, quote, unknown, warn
from ..support.translation import translate
from ..support.words import CHINESE, is_name, printable
from .colours import parse_colour
from .matching import Matcher, is_matching
from .phrases import Phrases, split_joined

MAX_CARDS = 4096
_LONGEST_CODE = 160
SUIT_SYMBOLS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_OTHER_SPELLINGS = {
    "spades": ("♤",),
    "hearts": ("♡", "红心"),
    "diamonds": ("♢", "方片"),
    "clubs": ("♧", "草花"),
}
#: Phones add a variation selector to suit symbols, and curl quotation marks.
_AS_TYPED = str.maketrans("‘’“”", "''\"\"", "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One card. It equals its copies and its own code, so `"AS" in hand` works.

    A card needs no suit, so `Card("Lightning Bolt")` is a card with just a name.
    """

    #: The rank, such as `"A"` or `"T"`, or the name of a card that has no suit.
    rank: str
    #: The suit, such as `"spades"`. It is empty if the card has none.
    suit: str = ""
    #: The text that identifies the card, such as `"AS"`. By default it is the rank followed by the
    #: suit's initial.
    code: str = ""
    #: The position of this copy in the game's deck, from 0. It is -1 until the card is in a deck.
    index: int = -1
    _: KW_ONLY
    #: How the card is printed, if not in the usual way. `{rank}` and `{suit}` in it stand for the
    #: card's rank and suit, in the table's language.
    label: str = ""
    #: The colour that the card is printed in, as a name such as `"green"` or as `"#1a7f37"`.
    colour: str = ""
    #: The names of the sets of cards that it belongs to, which conditions can use.
    tags: tuple[str, ...] = ()
    #: The name of the deck that it is shuffled in, if the game has several.
    deck: str = ""
    #: Its numbers and texts from a spreadsheet, by the name of their column in lower case.
    columns: Mapping[str, int | float | str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (isinstance(self.rank, str) and isinstance(self.suit, str)):
            raise TypeError(f"a rank and a suit are text, not {self.rank!r} and {self.suit!r}")
        if not self.code:
            object.__setattr__(self, "code", self.rank + self.suit[:1].upper())
        if self.colour:
            object.__setattr__(self, "colour", parse_colour(self.colour))
        if not isinstance(self.tags, tuple):
            tags = (self.tags,) if isinstance(self.tags, str) else tuple(self.tags)
            object.__setattr__(self, "tags", tags)

    @property
    def red(self) -> bool:
        """Whether its `colour` is red. With no colour, hearts, diamonds and the red joker are."""
        if self.colour:
            return self.colour == "red"
        return self.suit in ("hearts", "diamonds") or self.code == "RJ"

    def __eq__(self, other: object) -> bool:
        return self.code == (other.code if isinstance(other, Card) else other)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return self.code


def check_card(card: Card) -> None:
    if not isinstance(card, Card):
        raise TypeError(f"a deck holds cardkit.Card objects, not {card!r}")
    if not is_name(card.code, _LONGEST_CODE) or not is_name(card.suit or "none"):
        raise InputError(
            translate(
                "{} cannot be a card; use up to {} printable characters",
                quote(card.code),
                _LONGEST_CODE,
            )
        )
    for text in filter(None, (card.label, card.deck, *card.tags)):
        if not is_name(text, _LONGEST_CODE):
            raise InputError(translate("{} cannot be a card's label, deck or tag", quote(text)))


class Deck(Sequence[Card]):
    """A sequence of a game's cards, in their order before the shuffle.

    The methods that read a name raise `InputError` if the deck has nothing of that name.
    """

    _languages: Sequence[Mapping[str, str]] = ()
    _notations: "Notations | None" = None

    def __init__(self, cards: Iterable[Card]) -> None:
        listed: list[Card] = []
        firsts: dict[str, Card] = {}
        for card in cards:
            if len(listed) == MAX_CARDS:
                raise InputError(
                    translate("the deck has more than {:,} cards, which is the limit", MAX_CARDS)
                )
            check_card(card)
            first = firsts.setdefault(folded(card.code), card)
            if (first.rank, first.suit) != (card.rank, card.suit):
                raise _clash_error(first, card)
            listed.append(card)
        if not listed:
            raise InputError(translate("the deck has no cards"))
        usual = next((card.deck for card in listed if card.deck), "")
        self._cards = tuple(
            replace(card, index=at, deck=card.deck or usual) for at, card in enumerate(listed)
        )
        #: The ranks of the cards, each once, in the order in which they first appear.
        self.ranks = tuple(dict.fromkeys(card.rank for card in listed))
        #: The suits of the cards, each once, in the order in which they first appear.
        self.suits = tuple(dict.fromkeys(card.suit for card in listed if card.suit))
        #: The tags of the cards, each once, in the order in which they first appear.
        self.tags = tuple(dict.fromkeys(tag for card in listed for tag in card.tags))
        #: The names of the parts that are shuffled separately. A plain deck has one, named `""`.
        self.decks = tuple(dict.fromkeys(card.deck for card in self._cards))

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
        """Raise `InputError` if the deck has fewer than `count` cards."""
        if count > len(self):
            raise InputError(
                translate(
                    "the deal needs {} cards, but the deck has {}; deal fewer cards, seat fewer "
                    "players or add a pack",
                    count,
                    len(self),
                ),
                option="cards",
            )

    def card(self, text: str) -> Card:
        """Return the first copy of a card written as `AS`, `as`, `10h`, `A♠`, `♠A` or `黑桃A`."""
        if card := self._card_spellings.get(folded(text)):
            return card
        raise InputError(unknown("card", text, (card.code for card in self)))

    def rank(self, text: str) -> str:
        """Return the rank that some text names, such as `"T"` for `"10"`."""
        if rank := self._rank_spellings.get(folded(text)):
            return rank
        raise InputError(unknown("rank", text, self.ranks))

    def suit(self, text: str) -> str:
        """Return the suit that some text names, such as `"spades"` for `"S"` or `"♠"`."""
        if suit := self._suit_spellings.get(folded(text)):
            return suit
        raise InputError(unknown("suit", text, self.suits))

    def select(self, text: str) -> frozenset[Card]:
        """Return the cards that some codes, ranks, suits, tags or `matching(...)` name."""
        words = [text] if self._select_name(text) else self.split(text) or [text]
        return frozenset[Card]().union(*map(self._select_word, dict.fromkeys(words)))

    def split(self, text: str) -> list[str]:
        """Split a list of cards into words. A card's name stays whole, even if it has spaces."""
        return self._phrases.split(text)

    def spell_out(self, word: str, bare_ranks: bool = False) -> list[str]:
        """Split a word that runs cards together, such as `AsKd` or `123m456p`, into one for each.

        The form `123m` is only for suits whose ranks are all digits, as in mahjong. With
        `bare_ranks`, a word such as `33445` is split into ranks. Any other word is returned
        unchanged, as a list of one.
        """
        text = folded(word)
        if len(text) > 3 * MAX_CARDS or self._select_name(word):
            return [word]
        ranks = self._rank_spellings if bare_ranks else {}
        return (
            self._as_tiles(text) or self._as_cards(text) or split_joined(text, ranks, 1) or [word]
        )

    def _as_tiles(self, text: str) -> list[str]:
        """Return the tiles of a text such as `123m45p`, or none if it is not of that form."""
        if not re.fullmatch(r"(?:\d++[a-z])+", text):
            return []
        runs = re.findall(r"(\d+)(.)", text)
        tiles = [digit + letter for digits, letter in runs for digit in digits]
        return tiles if self._tile_codes.issuperset(tiles) else []

    def _as_cards(self, text: str) -> list[str]:
        """Return the cards that are run together in a text, or none if that is not all it has."""
        cards = split_joined(text, self._card_spellings, 2)
        suit_is_first = [card.startswith(_ALL_SIGNS) for card in cards]
        # Refuse a text such as ♠AK♥, in which the king might be meant as a spade.
        return cards if suit_is_first == sorted(suit_is_first) else []

    @cached_property
    def _tile_codes(self) -> frozenset[str]:
        """The codes in suits whose ranks are all digits. In other suits, `76s` is not two cards."""
        other_suits = {card.suit for card in self if not re.fullmatch(r"\d", card.rank)}
        return frozenset(folded(card.code) for card in self if card.suit not in other_suits)

    def _select_word(self, word: str) -> frozenset[Card]:
        """Return the cards that one word names, or raise `InputError`."""
        if chosen := self._select_name(word):
            self._warn_if_rank_and_suit(word)
            return chosen
        if is_matching(word):
            return self._select_matching(word)
        if (words := self.spell_out(word))[1:]:
            return frozenset(map(self.card, words))
        items = in_notation(self, word)
        if items and all(isinstance(item, Card) for item in items):
            return frozenset(item for item in items if isinstance(item, Card))
        raise InputError(unknown_card(self, word, quote))

    def _select_matching(self, text: str) -> frozenset[Card]:
        kinds = list(dict.fromkeys(self._cards))

        def named(name: str) -> list[bool] | None:
            """Return whether the name selects each kind of card, or None if it selects none."""
            return (
                [card in chosen for card in kinds] if (chosen := self._select_name(name)) else None
            )

        matcher = Matcher(
            text, [card.columns for card in kinds], named, (*self.tags, *self.suits, *self.ranks)
        )
        return frozenset(compress(kinds, matcher.matches()))

    def _warn_if_rank_and_suit(self, word: str) -> None:
        if folded(word) in self._rank_spellings and folded(word) in self._suit_spellings:
            suit = self.suit(word)
            warn(translate("{} is read as a rank; for the suit, write {}", quote(word), suit))

    def _select_name(self, text: str) -> frozenset[Card]:
        """Return the cards of one code, rank, suit or tag, or none if the text is no such name."""
        word = folded(text)
        if card := self._card_spellings.get(word):
            return frozenset([card])
        if rank := self._rank_spellings.get(word):
            return frozenset(card for card in self if card.rank == rank)
        if suit := self._suit_spellings.get(word):
            return frozenset(card for card in self if card.suit == suit)
        return frozenset(self._tagged.get(word, ()))

    @cached_property
    def _tagged(self) -> dict[str, list[Card]]:
        tagged: dict[str, list[Card]] = {}
        for card in self:
            for tag in card.tags:
                tagged.setdefault(folded(tag), []).append(card)
        return tagged

    @cached_property
    def _phrases(self) -> Phrases:
        labels = (
            label(card, words) for words in self._languages for card in set(self) if card.label
        )
        return Phrases([*(card.code for card in self), *labels, *self.tags], folded)

    @cached_property
    def _rank_spellings(self) -> dict[str, str]:
        ten = {"10": "T"} if "T" in self.ranks else {}
        return ten | {folded(rank): rank for rank in self.ranks}

    @cached_property
    def _suit_spellings(self) -> dict[str, str]:
        letters = {card.suit: card.code.removeprefix(card.rank) for card in self if card.suit}
        printed = {
            folded(words[suit]): suit
            for words in self._languages
            for suit in words.keys() & letters
        }
        return printed | {
            folded(spelling): suit
            for suit, letter in letters.items()
            for spelling in (letter, suit.removesuffix("s"), suit, *_suit_signs(suit))
        }

    @cached_property
    def _card_spellings(self) -> dict[str, Card]:
        spellings = {
            folded(label(card, words)): card for words in self._languages for card in self[::-1]
        }
        for word in (*self._rank_spellings, *self._suit_spellings):
            spellings.pop(word, None)  # a card's name does not take over a rank's or a suit's
        for card in reversed(self._cards):
            for rank in (card.rank, "10") if card.rank == "T" else (card.rank,):
                spellings[folded(rank + card.code.removeprefix(card.rank))] = card
                for sign in _suit_signs(card.suit):
                    spellings[folded(rank + sign)] = spellings[folded(sign + rank)] = card
            if card.code in CHINESE:
                spellings[CHINESE[card.code]] = card
        return spellings | {folded(card.code): card for card in reversed(self._cards)}


@dataclass(frozen=True)
class Lacks:
    """Cards that a seat must not get, such as a void suit.

    A plugin's notation for `give` returns this among the cards that the seat must get.
    """

    #: The cards that the seat must not get.
    cards: Collection[Card]


#: One card, any one of some cards, or cards that must be absent.
Item = Card | frozenset[Card] | Lacks
#: A function that reads a text in whichever of a game's notations fits it, or returns None.
Notations = Callable[[str, Deck], list[Item] | None]


class NamedDeck(Deck):
    """A game's deck, which also reads cards as the game prints them and in its notations."""

    def __init__(
        self, deck: Deck, languages: Iterable[Mapping[str, str]], notations: Notations
    ) -> None:
        vars(self).update(vars(deck))
        self._languages, self._notations = list(languages), notations

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_notations": None}  # a pickled deal leaves the plugins behind


def in_notation(deck: Deck, text: str) -> list[Item] | None:
    """Read a text in one of the plugins' notations. Return None if it is in none of them."""
    notations = deck._notations  # noqa: SLF001
    return notations(text, deck) if notations else None


def is_card_name(deck: Deck, text: str) -> bool:
    """Return whether a text is the name of one card, rank, suit or tag."""
    return bool(deck._select_name(text))  # noqa: SLF001


def unknown_card(deck: Deck, word: str, spell: Callable[[str], str]) -> str:
    """Return a message that a word names no cards, with a suggestion that `spell` quotes."""
    kind = "card, rank, suit or tag" if deck.tags else "card, rank or suit"
    names = [*deck.tags, *deck.suits, *deck.ranks, *(card.code for card in deck)]
    return unknown(kind, word, names, spell)


def _clash_error(one: Card, other: Card) -> InputError:
    """Return the error for two cards of different rank or suit whose codes read alike."""
    if not other.suit:
        return InputError(
            translate("{} and {} are too alike to be two cards", quote(one), quote(other))
        )
    return InputError(
        translate(
            "two different cards are both written {}; give {} its own letter, as in {}=X "
            "(in Python, pass Card a code)",
            other.code,
            quote(other.suit),
            other.suit,
        ),
        option="suits",
    )


def label(card: Card, words: Mapping[str, str]) -> str:
    """Return a card as people read it, given the translations into their language."""
    if card.code in words:
        return printable(words[card.code])
    rank, suit = "10" if card.rank == "T" else card.rank, words.get(card.suit)
    if card.label:
        parts = {"{rank}": words.get(card.rank, rank)}
        parts["{suit}"] = suit or SUIT_SYMBOLS.get(card.suit, card.suit.capitalize())
        text = words.get(card.label, card.label)
        return printable(re.sub("{rank}|{suit}", lambda match: parts[match[0]], text))
    if card.suit in SUIT_SYMBOLS:
        return printable((suit or SUIT_SYMBOLS[card.suit]) + rank)
    return printable(rank + suit) if suit else card.code


def copies_by_code(deck: Deck) -> dict[str, list[int]]:
    """Return the indices of each code's copies, in reverse, so that `pop` takes the first."""
    copies: dict[str, list[int]] = {card.code: [] for card in deck}
    for card in deck[::-1]:
        copies[card.code].append(card.index)
    return copies


def matching_copies(deck: Deck, card: Card | str) -> list[Card]:
    """Return the one copy that is meant by a card of this deck, or else all copies of its code."""
    if isinstance(card, Card) and 0 <= card.index < len(deck) and deck[card.index] == card:
        return [deck[card.index]]
    code = deck.card(str(card)).code
    return [copy for copy in deck if copy.code == code]


def _suit_signs(suit: str) -> tuple[str, ...]:
    if suit not in SUIT_SYMBOLS:
        return ()
    return (SUIT_SYMBOLS[suit], CHINESE[suit], *_OTHER_SPELLINGS[suit])


_ALL_SIGNS = tuple(sign for suit in SUIT_SYMBOLS for sign in _suit_signs(suit))


def folded(text: str) -> str:
    """Normalise a card's name: drop its spaces, fold its case, and undo what phones add."""
    word = "".join(str(text).split()).casefold()
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_AS_TYPED))


def french_pack() -> list[Card]:
    """Return the 52 cards: clubs from 2 to the ace, then diamonds, hearts and spades."""
    return [Card(rank, suit) for suit in reversed(SUIT_SYMBOLS) for rank in "23456789TJQKA"]
