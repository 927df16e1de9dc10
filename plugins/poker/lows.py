"""Low hands, in which aces are low and straights and flushes do not count."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, partial, reduce
from itertools import combinations

from cardkit import Card, Expr, Hand

from .ranking import RANKS, Ranking, class_by_counts, mask_of

#: A qualifying low has five different ranks among the lowest so many, from the ace to the eight.
_QUALIFYING = 8
_MASKS = range(2**_QUALIFYING)
#: The masks of the qualifying lows, from the weakest. A smaller mask is a better low.
_LOWS = sorted(map(mask_of, combinations(range(_QUALIFYING), 5)), reverse=True)


def _ace_low(rank: int) -> int:
    return (rank + 1) % len(RANKS)


class LowRanking(Ranking):
    """The strengths of razz, in which the lowest hand is the strongest."""

    def _sort_key(self, ranks: Sequence[int], suited: bool) -> tuple[int, ...]:
        """Return the number of cards, and then, negated, each group's size and each one's rank."""
        groups = sorted(
            ((count, _ace_low(rank)) for rank, count in Counter(ranks).items()), reverse=True
        )
        return len(ranks), *(-count for count, _ in groups), *(-rank for _, rank in groups)

    def _class_in(self, sort_key: Sequence[int]) -> int:
        """Return the class of a hand, such as a pair, from the sizes of its groups."""
        counts = sort_key[1 : 1 + len(sort_key) // 2]
        return self._classes.index(class_by_counts(-count for count in counts))

    @cached_property
    def flushes(self) -> "array[int]":
        return array("i", [0]) * (1 << len(RANKS))


low_ranking = cache(LowRanking)


def qualifying_low(hand: Hand, board: Hand | None, from_hand: int | None) -> Expr:
    """Return the strength of the best low of eight or better, from 1 to 56, or 0 for none."""
    own = _low_ranks(hand)
    if from_hand is None:
        return (own.bit_or(_low_ranks(board)) if board else own).lookup(_best_of_any())
    shared = _low_ranks(board) if board else 0
    return (own * len(_MASKS) + shared).lookup(_best_with_own(from_hand))


def _low_ranks(hand: Hand) -> Expr:
    """Return an expression with a bit for each qualifying rank that a hand holds."""

    def bit(suit: str, card: Card) -> int:
        return (card.suit == suit) << _ace_low(RANKS.index(card.rank)) & _MASKS[-1]

    return reduce(Expr.bit_or, (hand.total(partial(bit, suit)) for suit in hand.deck.suits))


@cache
def _lows_with(count: int) -> list[int]:
    """Return, for each mask, a bit for each low that has at least `count` of its ranks."""
    return [
        mask_of([index for index, low in enumerate(_LOWS) if (low & mask).bit_count() >= count])
        for mask in _MASKS
    ]


@cache
def _best_of_any() -> "array[int]":
    return array("i", [lows.bit_length() for lows in _lows_with(5)])


@cache
def _best_with_own(from_hand: int) -> "array[int]":
    """Return a table from a hand's mask and a board's to the best low with so many own cards."""
    own, shared, whole = _lows_with(from_hand), _lows_with(5 - from_hand), _lows_with(5)
    return array(
        "i", [(own[a] & shared[b] & whole[a | b]).bit_length() for a in _MASKS for b in _MASKS]
    )
