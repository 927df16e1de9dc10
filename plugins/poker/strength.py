"""The strength of a hand, as an expression that runs in C."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import combinations, combinations_with_replacement, product
from math import comb
from operator import add

from cardkit import Card, Deck, Expr, Hand, InputError

from .ranking import LOW_RANKS, MOST_CARDS, RANKS, Ranking, key_of, mask_of

_MASKS = range(2 ** len(RANKS))


@lru_cache(maxsize=16)
def lowest_rank(deck: Deck) -> int:
    is_pack = len(set(deck)) == len(deck) and len(deck.suits) <= 4
    if not (is_pack and all(card.suit and card.rank in tuple(RANKS) for card in deck)):
        raise InputError("poker hands need one pack of the usual cards, with no jokers")
    return min(*map(_rank, deck), len(RANKS) - 5)


def _rank(card: Card) -> int:
    return RANKS.index(card.rank)


def _bit(suit: str, card: Card) -> int:
    return (card.suit == suit) << _rank(card)


def _masks(hand: Hand) -> list[Expr]:
    return [hand.total(partial(_bit, suit)) for suit in hand.deck.suits]


def best_five(hand: Hand, board: Hand | None, ranking: Ranking) -> Expr:
    parts = [hand, board] if board else [hand]
    _require_few(*parts)
    first, second, third = ranking.by_halves
    low = _total(parts, lambda card: 5 ** _rank(card) * (_rank(card) < LOW_RANKS))
    high = _total(parts, lambda card: 5 ** _rank(card) // 5**LOW_RANKS)
    plain = (low.lookup(first) + high.lookup(second)).lookup(third)
    # Where the board alone says which suit could make a flush, the players share that work.
    telling = [board] if board and 2 * (5 - hand.size) > board.size else parts
    suit = _total(telling, lambda card: 8 ** hand.deck.suits.index(card.suit)).lookup(_longest())
    if telling is parts:
        mask = _chosen(suit, [_total(parts, partial(_bit, it)) for it in hand.deck.suits])
    else:
        own, shared = (_chosen(suit, _masks(part)) for part in parts)
        mask = own + shared
    return plain.maximum(mask.lookup(ranking.flushes))


def _require_few(*parts: Hand) -> None:
    if (size := sum(it.size for it in parts)) > MOST_CARDS:
        held = "+".join(name for it in parts for name in it.names)
        raise InputError(f"a poker hand is picked from at most 7 cards, and {held} has {size}")


def _total(parts: Sequence[Hand], weight: Callable[[Card], int]) -> Expr:
    return reduce(add, (part.total(weight) for part in parts))


def _chosen(index: Expr, options: Sequence[Expr]) -> Expr:
    chosen = options[0]
    for at, option in enumerate(options[1:], 1):
        chosen = index.equals(at).choose(option, chosen)
    return chosen


@cache
def _longest() -> "array[int]":
    """For four lengths as digits in base 8, the place of the largest."""
    return array("i", [it[::-1].index(max(it)) for it in product(range(8), repeat=4)])


def best_with_own(own: Hand, board: Hand | None, from_hand: int, ranking: Ranking) -> Expr:
    """Exactly so many cards of the player's, and the rest from the board, as in Omaha."""
    _require_few(own)
    counts = (min(from_hand, own.size), min(5 - from_hand, board.size) if board else 0)
    _require_few(board := board or own)
    ours, theirs = (_picks(*it) for it in zip((own, board), counts, strict=True))
    table = _by_picks(ranking, *counts)
    across = comb(len(RANKS) + counts[1], counts[1])
    options = [(a * across + b).lookup(table) for a, b in product(ours, theirs)]
    for masks in zip(_masks(own), _masks(board), strict=True) if sum(counts) == 5 else ():
        tops, shares = (
            [mask.lookup(made(ranking, count)) for mask, count in zip(masks, counts, strict=True)]
            for made in (_top_cards, _straights_shared)
        )
        options.append((tops[0] + tops[1]).lookup(ranking.flushes))
        options.append(shares[0].bit_and(shares[1]).lookup(_best_straight_flush(ranking)))
    return reduce(Expr.maximum, options)


def _picks(hand: Hand, count: int) -> list[Expr]:
    """The number of each way to pick so many of its cards."""
    at_least = [hand.total(partial(_reaches, rank)) for rank in range(len(RANKS))]
    # The n-th highest card, as 1 more than its rank, or 0 if there is no such card.
    cards = [sum((it > n for it in at_least[1:]), at_least[0] > n) for n in range(hand.size)]
    nothing = hand.total(lambda card: 0)
    # Falling numbers have a place among all such lists that is a sum of binomial coefficients.
    places = [[comb(it + at, at + 1) for it in range(len(RANKS) + 1)] for at in range(count)]
    return [
        sum(map(Expr.lookup, reversed(picked), places), nothing)
        for picked in combinations(cards, count)
    ]


@cache
def _by_picks(ranking: Ranking, own: int, shared: int) -> "array[int]":
    """The strength of each of a player's picks with each of the board's, flushes apart."""

    def keys(count: int) -> list[int]:
        every = combinations_with_replacement(range(len(RANKS), -1, -1), count)
        return [key_of([it - 1 for it in cards if it]) for cards in every][::-1]

    return array("i", [ranking.plain.get(a + b, 0) for a, b in product(keys(own), keys(shared))])


def _reaches(rank: int, card: Card) -> bool:
    return _rank(card) >= rank


@cache
def _top_cards(ranking: Ranking, count: int) -> "array[int]":
    tops = ([rank for rank in ranking.ranks if mask >> rank & 1][:count] for mask in _MASKS)
    return array("i", map(mask_of, tops))


@cache
def _straights_shared(ranking: Ranking, count: int) -> "array[int]":
    """For each mask, a bit for each straight of which it has exactly so many cards."""
    straights = list(enumerate(ranking.straights))
    shared = ([at for at, it in straights if (mask & it).bit_count() == count] for mask in _MASKS)
    return array("i", map(mask_of, shared))


@cache
def _best_straight_flush(ranking: Ranking) -> "array[int]":
    strengths = [0, *(ranking.flushes[mask] for mask in ranking.straights)]
    return array("i", [strengths[it.bit_length()] for it in range(2 ** len(ranking.straights))])
