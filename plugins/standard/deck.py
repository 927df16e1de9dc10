"""Builds the deck. Ranks and suits are listed highest first, and the deck starts lowest first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cardkit import Card, Deck, DeckList, InputError

from .marks import marked
from .options import MAX_CARDS, Block, DeckOptions, Options, reading, warn

_FRENCH = Deck(Card("A", suit) for suit in ("spades", "hearts", "diamonds", "clubs"))


def build_deck(options: Options) -> list[Card]:
    if not options.decks:
        return _one_deck(options, "")
    for name in ("packs", "ranks", "suits", "list", "add", "remove"):
        if getattr(options, name) != getattr(DeckOptions(), name):
            raise InputError(f"this game has decks, so {name} goes under one of them", option=name)
    cards: list[Card] = []
    spellings: dict[str, Card] = {}
    for name, own in options.decks.items():
        for card in _one_deck(own, f"decks/{name}/"):
            # Two lists may spell one card differently.
            first = spellings.setdefault(card.code.casefold(), card) if own.list else card
            cards.append(replace(card, rank=first.rank, code=first.code, deck=name.casefold()))
        _check_size(len(cards), "decks")
    return marked(cards, options, "")


def _check_size(size: int, option: str) -> None:
    if size > MAX_CARDS:
        raise InputError(f"{size:,} cards are more than the limit of {MAX_CARDS:,}", option=option)


def _one_deck(options: DeckOptions, path: str) -> list[Card]:
    """`path` leads to these options in the rule file."""
    blocks, listed = list(options.add), options.list or DeckList()
    if not listed:
        blocks.insert(0, Block(options.ranks, options.suits, options.packs))
    size = sum(len(it.ranks) * max(len(it.suits), 1) * it.copies for it in blocks)
    _check_size(size + sum(listed.values()) * options.packs, f"{path}packs")
    cards = [Card(name) for name, copies in listed.items() for _ in range(copies)] * options.packs
    cards += [card for block in blocks for card in _cards(block)]
    with_marks = marked(cards, options, path)
    with reading(f"{path}remove"):
        return _without(with_marks, options.remove)


def _without(cards: list[Card], words: Sequence[str]) -> list[Card]:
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
            raise InputError(f"{word} is removed more often than the deck has it")
    return cards


def _is_card(deck: Deck, word: str) -> bool:
    try:
        return bool(deck.card(word))
    except InputError:
        return False


def _cards(block: Block) -> list[Card]:
    ranks = rank_symbols(block.ranks)
    suits = [suit_and_letter(word) for word in block.suits] or [("", "")]
    for name, listed in (("ranks", ranks), ("suits", suits)):
        if len(set(listed)) < len(listed):
            raise InputError(f"{name}: one is listed twice; for copies, use packs", option=name)
    for rank in ranks if block.suits else ():
        if re.fullmatch(r"\w\w?(-|\.\.)\w\w?", rank):
            warn(f"ranks: {rank} is read as one rank; list each rank of a range")
    pack = [Card(rank, suit, rank + letter) for suit, letter in suits for rank in ranks]
    return pack[::-1] * block.copies


def rank_symbols(words: tuple[str, ...]) -> list[str]:
    """Ten is T, unless the ranks count on past it."""
    return ["T" if word == "10" and "11" not in words else word.upper() for word in words]


def suit_and_letter(word: str) -> tuple[str, str]:
    name, _, letter = (part.strip() for part in word.partition("="))
    try:
        name = _FRENCH.suit(name)
    except InputError:
        name = name.casefold()
    return name, letter or name[:1].upper()
