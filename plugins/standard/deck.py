"""Builds the deck. Ranks and suits are listed highest first, and the deck starts lowest first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cardkit import Card, Deck, DeckList, InputError, translate

from .marks import apply_marks
from .options import MAX_CARDS, Block, DeckOptions, Options, blame_option, warn

_FRENCH = Deck(Card("A", suit) for suit in ("spades", "hearts", "diamonds", "clubs"))


def build_deck(options: Options) -> list[Card]:
    if not options.decks:
        return _build_one_deck(options, "")
    for name in ("packs", "ranks", "suits", "list", "add", "remove"):
        if getattr(options, name) != getattr(DeckOptions(), name):
            raise InputError(
                translate("this game has decks, so {} goes under one of them", name), option=name
            )
    cards: list[Card] = []
    spellings: dict[str, Card] = {}
    for name, deck_options in options.decks.items():
        for card in _build_one_deck(deck_options, f"decks/{name}/"):
            # Two lists may spell one card differently.
            first = spellings.setdefault(card.code.casefold(), card) if deck_options.list else card
            cards.append(replace(card, rank=first.rank, code=first.code, deck=name.casefold()))
        _check_size(len(cards), "decks")
    return apply_marks(cards, options, "")


def _check_size(size: int, option: str) -> None:
    if size > MAX_CARDS:
        raise InputError(
            translate("{:,} cards are more than the limit of {:,}", size, MAX_CARDS), option=option
        )


def _build_one_deck(options: DeckOptions, path: str) -> list[Card]:
    """Return the cards of one deck. `path` leads to its options in the rule file."""
    blocks, listed = list(options.add), options.list or DeckList()
    if not listed:
        blocks.insert(0, Block(options.ranks, options.suits, options.packs))
    size = sum(len(block.ranks) * max(len(block.suits), 1) * block.copies for block in blocks)
    _check_size(size + sum(listed.values()) * options.packs, f"{path}packs")
    cards = listed.cards() * options.packs
    cards += [card for block in blocks for card in _block_cards(block)]
    with_marks = apply_marks(cards, options, path)
    with blame_option(f"{path}remove"):
        return _remove_cards(with_marks, options.remove)


def _remove_cards(cards: list[Card], words: Sequence[str]) -> list[Card]:
    """Remove one copy of each named card, and all cards of each named rank, suit or tag."""
    if not words:
        return cards
    deck = Deck(cards)
    for word in words:
        chosen = deck.select(word)
        if not _is_card(deck, word):
            cards = [card for card in cards if card not in chosen]
        elif deck.card(word) in cards:
            cards.remove(deck.card(word))
        else:
            raise InputError(translate("{} is removed more often than the deck has it", word))
    return cards


def _is_card(deck: Deck, word: str) -> bool:
    try:
        return bool(deck.card(word))
    except InputError:
        return False


def _block_cards(block: Block) -> list[Card]:
    ranks = rank_symbols(block.ranks)
    suits = [suit_and_letter(word) for word in block.suits] or [("", "")]
    for name, listed in (("ranks", ranks), ("suits", suits)):
        if len(set(listed)) < len(listed):
            raise InputError(
                translate("{}: one is listed twice; for copies, use packs", name), option=name
            )
    for rank in ranks if block.suits else ():
        if re.fullmatch(r"\w\w?(-|\.\.)\w\w?", rank):
            warn(translate("ranks: {} is read as one rank; list each rank of a range", rank))
    pack = [Card(rank, suit, rank + letter) for suit, letter in suits for rank in ranks]
    return pack[::-1] * block.copies


def rank_symbols(words: tuple[str, ...]) -> list[str]:
    """Return the ranks in capitals. Ten becomes T, unless there is also an 11."""
    return ["T" if word == "10" and "11" not in words else word.upper() for word in words]


def suit_and_letter(word: str) -> tuple[str, str]:
    """Parse a suit such as `hearts` or `coins=D` into its name and its letter."""
    name, _, letter = (part.strip() for part in word.partition("="))
    try:
        name = _FRENCH.suit(name)
    except InputError:
        name = name.casefold()
    return name, letter or name[:1].upper()
