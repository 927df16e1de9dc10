"""The functions that poker adds to conditions."""

from array import array
from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from cardkit import Expr, Function, Hand, InputError, translate

from .kinds import Holding
from .lows import low_ranking, qualifying_low
from .patterns import fits_any, parse_patterns
from .ranges import parse_range
from .ranking import Ranking, classes, ranking
from .strength import best_five, best_with_own, lowest_rank
from .weights import warn

#: `look_up_holding` numbers the cards so that no two pairs have the same sum, which needs a prime.
_PRIME = 53


def functions(from_hand: int | None, flush_beats_full_house: bool, low: str) -> dict[str, Function]:
    def split(hand: Hand, board: Hand | None) -> tuple[Hand, Hand | None]:
        """Return the player's own cards and the board if any, where it matters which are which."""
        if board and not set(hand.names).isdisjoint(board.names):
            raise InputError(translate("the hand and the board must be different cards"))
        if from_hand is not None and board is None and hand.parts[1:]:
            hand, board, *others = sorted(hand.parts, key=_is_board)
            if others or _is_board(hand) or not _is_board(board):
                raise InputError(
                    translate("{} cards come from the hand, so write (HAND, BOARD)", from_hand)
                )
        return hand, board

    def best(order: Ranking, hand: Hand, board: Hand | None) -> Expr:
        hand, board = split(hand, board)
        if from_hand is None:
            return best_five(hand, board, order)
        return best_with_own(hand, board, from_hand, order)

    def ranking_for(hand: Hand) -> Ranking:
        make = low_ranking if low == "only" else ranking
        return make(lowest_rank(hand.deck), flush_beats_full_house)

    def strength(hand: Hand, board: Hand | None = None) -> Expr:
        return best(ranking_for(hand), hand, board)

    def class_of(hand: Hand, board: Hand | None = None) -> Expr:
        return strength(hand, board).lookup(ranking_for(hand).class_of)

    def low_half(hand: Hand, board: Hand | None = None) -> Expr:
        lowest_rank(hand.deck)  # refuses a deck that is not for poker
        return qualifying_low(*split(hand, board), from_hand)

    names = classes(flush_beats_full_house)
    return {
        "poker": Function(("seat", "seat?"), strength),
        "poker_class": Function(("seat", "seat?"), class_of, value_names=names),
        **({"poker_low": Function(("seat", "seat?"), low_half)} if low == "split" else {}),
        "in_range": Function(("seat", "text"), _in_range),
        **{
            name: Function((), partial(int, value), value_names=names)
            for value, name in enumerate(names)
        },
    }


def _is_board(part: Hand) -> bool:
    return part.names[0] == "board" or part.names[0].startswith("top(board,")


def _in_range(hand: Hand, text: str) -> Expr:
    """Return an expression for whether a hand is in the range that `text` describes."""
    lowest_rank(hand.deck)  # refuses a deck that is not for poker
    if hand.size > 2:
        patterns = parse_patterns(text, hand.deck, hand.size)
        _warn_of_weights({pattern.weight for pattern in patterns})
        return fits_any(hand, patterns)
    if hand.size < 2:
        raise InputError(
            translate("a range is for two cards, and {} has {}", "+".join(hand.names), hand.size)
        )
    weights = parse_range(text, hand.deck)
    _warn_of_weights(set(weights.values()))
    return look_up_holding(hand, dict.fromkeys(weights, 1))


def _warn_of_weights(weights: set[Fraction]) -> None:
    if len(weights) > 1:
        warn(translate("in_range ignores weights, and takes every hand that has any"))


def look_up_holding(hand: Hand, values: Mapping[Holding, int]) -> Expr:
    """Return an expression for the value of a hand of two cards, which is 0 if it has none."""
    numbers = {card: 2 * _PRIME * card.index + card.index**2 % _PRIME for card in hand.deck}
    table = array("i", [0]) * (2 * max(numbers.values()) + 1)
    for holding, value in values.items():
        table[sum(map(numbers.__getitem__, holding))] = value
    return hand.total(numbers.__getitem__).lookup(table)
