"""The one reader of a list of cards, such as `AS Kd`, `123m` or a hand in a plugin's notation."""

from collections.abc import Iterable

from ..support.errors import InputError, quote
from ..support.translation import translate
from .cards import Card, Deck, Item, Lacks, folded, in_notation
from .matching import is_matching


def read_cards(deck: Deck, text: str, bare_ranks: bool) -> list[str | Item]:
    """Return a word for each card, bare rank or tag in a text, and the items of any notation.

    The text is read word by word. If that fails, a notation may take all of it, spaces included.
    """
    words = deck.split(text)
    try:
        return [item for word in words for item in _read_word(deck, word, bare_ranks)]
    except InputError:
        if words[1:] and (items := in_notation(deck, text)) is not None:
            return list(items)
        raise


def _read_word(deck: Deck, word: str, bare_ranks: bool) -> Iterable[str | Item]:
    if (items := in_notation(deck, word)) is not None:
        return items
    words = deck.spell_out(word, bare_ranks)
    for part in words:
        item_named(deck, part, bare_ranks)
    return words


def item_named(deck: Deck, word: str, bare_ranks: bool) -> Item:
    """Return the card that a word names. A tag or a bare rank stands for any one of its cards."""
    try:
        cards = list(map(deck.card, codes_named(deck, word, bare_ranks)))
    except InputError:
        if folded(word) in map(folded, deck.tags) or is_matching(word):
            if not (chosen := deck.select(word)):
                raise InputError(translate("no card fits {}", quote(word))) from None
            return chosen
        raise
    return frozenset(cards) if cards[1:] else cards[0]


def card_list(deck: Deck, cards: Iterable[Card | str], bare_ranks: bool) -> Iterable[Card | str]:
    """Return a word for each card in a text that must name its cards. A list stays as it is."""
    if not isinstance(cards, str):
        return cards
    items = read_cards(deck, cards, bare_ranks)
    if any(isinstance(item, frozenset) for item in items):
        raise InputError(translate("{} does not say just which cards it means", quote(cards)))
    return [str(item) for item in items if not isinstance(item, Lacks)]


def codes_named(deck: Deck, word: str, bare_ranks: bool) -> list[str]:
    """Return the code of the card that a word names, or the codes of all cards of a bare rank."""
    try:
        return [deck.card(word).code]
    except InputError:
        if not (bare_ranks and any(folded(word) in (folded(rank), "10") for rank in deck.ranks)):
            raise
    rank = deck.rank(word)
    return list(dict.fromkeys(card.code for card in deck if card.rank == rank))
