"""Ranges for hands of more than two cards, such as `AAxx` or `AsKs, KK:0.5` in Omaha."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, pairwise, product
from math import comb
from operator import and_, or_
from typing import NamedTuple

from cardkit import Card, Deck, Expr, Hand, InputError, translate

from .kinds import Holding
from .ranking import RANKS
from .weights import warn, weighed_items

_PART = re.compile(f"[{RANKS}][SHDC]?|[X*]")
_MOST_PATTERNS, _MOST_HOLDINGS = 200, 300_000


class Pattern(NamedTuple):
    """Any hand that has these cards, and at least so many of each of these ranks in all."""

    text: str
    cards: Holding
    ranks: Counter[str]
    weight: Fraction


def parse_patterns(text: str, deck: Deck, size: int) -> list[Pattern]:
    """Return the patterns of a range for hands of this size, from the heaviest."""
    items = list(dict.fromkeys(weighed_items(text)))
    if len(items) > _MOST_PATTERNS:
        raise InputError(translate("a range for larger hands has at most {} items", _MOST_PATTERNS))
    if any(not weight for _, weight in items) or not items:
        raise InputError(translate("list the hands that the player may have, with weights above 0"))
    patterns = [_parse_pattern(item, weight, deck, size) for item, weight in items]
    _refuse_spaced_hands(text, size)
    patterns.sort(key=lambda pattern: -pattern.weight)
    _warn_of_outweighed(patterns)
    return patterns


def _warn_of_outweighed(patterns: Sequence[Pattern]) -> None:
    """Warn of an item that changes nothing, since a heavier one has all of its hands."""
    for heavy, light in combinations(patterns, 2):
        if (
            heavy.weight > light.weight
            and heavy.cards <= light.cards
            and heavy.ranks <= light.ranks
        ):
            message = "the weight of {} is ignored, since those hands also fit {}, which has more"
            return warn(translate(message, light.text, heavy.text))
    return None


def _refuse_spaced_hands(text: str, size: int) -> None:
    """Refuse words that could be one hand as well as a choice of hands, such as `AA KK`."""
    spaced = " ".join(text.split())
    for one, two in pairwise(item for item, _ in weighed_items(text)):
        cards = _PART.findall((one + two).upper().replace("10", "T"))
        if len(cards) <= size and f"{one} {two}" in spaced:
            message = "{!r} could be one hand or a choice; remove the spaces, or put in commas"
            raise InputError(translate(message, text[:40]))


def _parse_pattern(item: str, weight: Fraction, deck: Deck, size: int) -> Pattern:
    word = "" if item.lower() == "random" else item.upper().replace("10", "T")
    parts = _PART.findall(word)
    # In `AKs`, the s would mean suited to most players, and not spades.
    if "".join(parts) != word or len(parts) > size or re.fullmatch(f"[{RANKS}X]{{2,}}S", word):
        message = "cannot read {!r}; give up to {} cards or ranks, as in AsKd or AAxx, or random"
        raise InputError(translate(message, item[:40], size))
    if re.search(f"[{RANKS}]X[{RANKS}]", word):  # other programs read `AxKx` as suited
        message = "in {!r}, x would be any card and not a suit; name the suits, or put each x last"
        raise InputError(translate(message, item[:40]))
    cards = [deck.card(part) for part in parts if part[1:]]
    if len(set(cards)) < len(cards):
        raise InputError(translate("{!r} has the same card twice", item))
    ranks = Counter(part[0] for part in parts if part[0] in RANKS)
    if ranks - Counter(card.rank for card in deck):
        raise InputError(translate("this deck has no hand such as {!r}", item))
    return Pattern(item, frozenset(cards), ranks, weight)


def fits_any(hand: Hand, patterns: Sequence[Pattern]) -> Expr:
    """Return an expression for whether a hand fits any of some patterns."""

    def held(cards: Sequence[Card], count: int) -> Expr:
        return hand.total(set(cards).__contains__) >= count

    def fits(pattern: Pattern) -> Expr:
        tests = (held(_of_rank(hand.deck, rank), count) for rank, count in pattern.ranks.items())
        return reduce(and_, tests, held(list(pattern.cards), len(pattern.cards)))

    return reduce(or_, map(fits, patterns))


def holdings_of(
    patterns: Sequence[Pattern], deck: Deck, size: int = 0
) -> dict[Holding, Fraction] | None:
    """Return the sets of cards that show that a hand fits, or None if there are too many.

    All have as many cards as the longest pattern, or `size` if that is more.
    """
    size = max(size, *(pattern.ranks.total() for pattern in patterns))
    weights, count = dict[Holding, Fraction](), 0
    for pattern in patterns:
        for cards in _witnesses(pattern, deck):
            if (count := count + comb(len(deck) - len(cards), size - len(cards))) > _MOST_HOLDINGS:
                return None
            for more in combinations(
                [card for card in deck if card not in cards], size - len(cards)
            ):
                weights.setdefault(cards.union(more), pattern.weight)
    return weights


def _witnesses(pattern: Pattern, deck: Deck) -> Iterator[Holding]:
    """Yield each smallest set of cards that fits a pattern."""
    open_ranks = pattern.ranks - Counter(card.rank for card in pattern.cards)
    choices = (
        combinations([card for card in _of_rank(deck, rank) if card not in pattern.cards], count)
        for rank, count in open_ranks.items()
    )
    return (pattern.cards.union(*chosen) for chosen in product(*choices))


def _of_rank(deck: Deck, rank: str) -> list[Card]:
    return [card for card in deck if card.rank == rank]
