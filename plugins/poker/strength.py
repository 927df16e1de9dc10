"""The strength of a hand, as an expression that runs in C."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import combinations, combinations_with_replacement, product
from math import comb
from operator import add

from cardkit import Card, Deck, Expr, Hand, InputError, translate

from .ranking import LOW_RANKS, MOST_CARDS, RANKS, Ranking, key_of, mask_of

_MASKS = range(2 ** len(RANKS))


@lru_cache(maxsize=16)
def lowest_rank(deck: Deck) -> int:
    """Return the lowest rank in a deck, or raise `InputError` if it is not a poker pack."""
    is_pack = len(set(deck)) == len(deck) and len(deck.suits) <= 4
    if not (is_pack and all(card.suit and card.rank in tuple(RANKS) for card in deck)):
        raise InputError(translate("poker hands need one pack of the usual cards, with no jokers"))
    return min(*map(_rank, deck), len(RANKS) - 5)


def _rank(card: Card) -> int:
    return RANKS.index(card.rank)


def _rank_bit(suit: str, card: Card) -> int:
    return (card.suit == suit) << _rank(card)


def _suit_masks(hand: Hand) -> list[Expr]:
    return [hand.total(partial(_rank_bit, suit)) for suit in hand.deck.suits]


def best_five(hand: Hand, board: Hand | None, ranking: Ranking) -> Expr:
    """Return the strength of the best five cards of a hand and a board together."""
    parts = [hand, board] if board else [hand]
    _check_size(*parts)
    offsets, columns, strengths = ranking.by_halves
    low = _total(parts, lambda card: 5 ** _rank(card) * (_rank(card) < LOW_RANKS))
    high = _total(parts, lambda card: 5 ** _rank(card) // 5**LOW_RANKS)
    plain = (low.lookup(offsets) + high.lookup(columns)).lookup(strengths)
    # Where the board alone says which suit could make a flush, the players share that work.
    deciding = [board] if board and 2 * (5 - hand.size) > board.size else parts
    suit = _total(deciding, lambda card: 8 ** hand.deck.suits.index(card.suit)).lookup(
        _longest_suit_table()
    )
    if deciding is parts:
        mask = _select(suit, [_total(parts, partial(_rank_bit, name)) for name in hand.deck.suits])
    else:
        own, shared = (_select(suit, _suit_masks(part)) for part in parts)
        mask = own + shared
    return plain.maximum(mask.lookup(ranking.flushes))


def _check_size(*parts: Hand) -> None:
    if (size := sum(part.size for part in parts)) > MOST_CARDS:
        held = "+".join(name for part in parts for name in part.names)
        raise InputError(
            translate("a poker hand is picked from at most 7 cards, and {} has {}", held, size)
        )


def _total(parts: Sequence[Hand], weight: Callable[[Card], int]) -> Expr:
    return reduce(add, (part.total(weight) for part in parts))


def _select(index: Expr, options: Sequence[Expr]) -> Expr:
    chosen = options[0]
    for position, option in enumerate(options[1:], 1):
        chosen = index.equals(position).choose(option, chosen)
    return chosen


@cache
def _longest_suit_table() -> "array[int]":
    """Return a table from four suit lengths, as digits in base 8, to the index of the longest."""
    return array(
        "i", [lengths[::-1].index(max(lengths)) for lengths in product(range(8), repeat=4)]
    )


def best_with_own(own: Hand, board: Hand | None, from_hand: int, ranking: Ranking) -> Expr:
    """Return the best strength with exactly `from_hand` of the player's own cards, as in Omaha."""
    _check_size(own)
    counts = (min(from_hand, own.size), min(5 - from_hand, board.size) if board else 0)
    _check_size(board := board or own)
    own_picks, board_picks = _pick_indexes(own, counts[0]), _pick_indexes(board, counts[1])
    table = _pick_strengths(ranking, *counts)
    width = comb(len(RANKS) + counts[1], counts[1])
    options = [(a * width + b).lookup(table) for a, b in product(own_picks, board_picks)]
    for masks in zip(_suit_masks(own), _suit_masks(board), strict=True) if sum(counts) == 5 else ():
        tops, straights = (
            [
                mask.lookup(make_table(ranking, count))
                for mask, count in zip(masks, counts, strict=True)
            ]
            for make_table in (_top_cards, _straights_with)
        )
        options.append((tops[0] + tops[1]).lookup(ranking.flushes))
        options.append(straights[0].bit_and(straights[1]).lookup(_best_straight_flush(ranking)))
    return reduce(Expr.maximum, options)


def _pick_indexes(hand: Hand, count: int) -> list[Expr]:
    """Return, for each way to pick `count` of the cards, an index that identifies their ranks."""
    at_least = [hand.total(partial(_is_at_least, rank)) for rank in range(len(RANKS))]
    # The n-th highest card, as 1 more than its rank, or 0 if there is no such card.
    cards = [sum((held > n for held in at_least[1:]), at_least[0] > n) for n in range(hand.size)]
    nothing = hand.total(lambda card: 0)
    # The index of a falling list among all such lists is a sum of binomial coefficients.
    terms = [
        [comb(value + position, position + 1) for value in range(len(RANKS) + 1)]
        for position in range(count)
    ]
    return [
        sum(map(Expr.lookup, reversed(picked), terms), nothing)
        for picked in combinations(cards, count)
    ]


@cache
def _pick_strengths(ranking: Ranking, own: int, shared: int) -> "array[int]":
    """Return the strength of each of a player's picks with each of the board's, without flushes."""

    def keys(count: int) -> list[int]:
        every = combinations_with_replacement(range(len(RANKS), -1, -1), count)
        return [key_of([card - 1 for card in cards if card]) for cards in every][::-1]

    return array("i", [ranking.plain.get(a + b, 0) for a, b in product(keys(own), keys(shared))])


def _is_at_least(rank: int, card: Card) -> bool:
    return _rank(card) >= rank


@cache
def _top_cards(ranking: Ranking, count: int) -> "array[int]":
    """Return a table from each mask to the mask of its `count` highest ranks."""
    tops = ([rank for rank in ranking.ranks if mask >> rank & 1][:count] for mask in _MASKS)
    return array("i", map(mask_of, tops))


@cache
def _straights_with(ranking: Ranking, count: int) -> "array[int]":
    """Return a table from each mask to a bit for each straight that has `count` of its ranks."""
    straights = list(enumerate(ranking.straights))
    shared = (
        [index for index, straight in straights if (mask & straight).bit_count() == count]
        for mask in _MASKS
    )
    return array("i", map(mask_of, shared))


@cache
def _best_straight_flush(ranking: Ranking) -> "array[int]":
    """Return a table from a set of straights, as bits, to the strength of the best when suited."""
    strengths = [0, *(ranking.flushes[mask] for mask in ranking.straights)]
    return array("i", [strengths[bits.bit_length()] for bits in range(2 ** len(ranking.straights))])
