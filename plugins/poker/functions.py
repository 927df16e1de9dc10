"""The functions that poker adds to conditions."""

from array import array
from functools import partial

from cardkit import Expr, Function, Hand, InputError, translate

from .ranges import parse_range
from .ranking import classes, ranking
from .strength import best_five, best_with_own, lowest_rank

#: `_in_range` numbers the cards so that no two pairs have the same sum, which needs a prime.
_PRIME = 53


def functions(from_hand: int | None, flush_beats_full_house: bool) -> dict[str, Function]:
    def strength(hand: Hand, board: Hand | None = None) -> Expr:
        order = ranking(lowest_rank(hand.deck), flush_beats_full_house)
        if board and not set(hand.names).isdisjoint(board.names):
            raise InputError(translate("the hand and the board must be different cards"))
        if from_hand is None:
            return best_five(hand, board, order)
        if board is None and hand.parts[1:]:
            hand, board, *others = sorted(hand.parts, key=_is_board)
            if others or _is_board(hand) or not _is_board(board):
                raise InputError(
                    translate("{} cards come from the hand, so write (HAND, BOARD)", from_hand)
                )
        return best_with_own(hand, board, from_hand, order)

    def class_of(hand: Hand, board: Hand | None = None) -> Expr:
        order = ranking(lowest_rank(hand.deck), flush_beats_full_house)
        return strength(hand, board).lookup(order.class_of)

    names = classes(flush_beats_full_house)
    return {
        "poker": Function(("seat", "seat?"), strength),
        "poker_class": Function(("seat", "seat?"), class_of, value_names=names),
        "in_range": Function(("seat", "text"), _in_range),
        **{
            name: Function((), partial(int, value), value_names=names)
            for value, name in enumerate(names)
        },
    }


def _is_board(part: Hand) -> bool:
    return part.names[0] == "board" or part.names[0].startswith("top(board,")


def _in_range(hand: Hand, text: str) -> Expr:
    lowest_rank(hand.deck)  # refuses a deck that is not for poker
    if hand.size != 2:
        raise InputError(
            translate("a range is for two cards, and {} has {}", "+".join(hand.names), hand.size)
        )
    numbers = {card: 2 * _PRIME * card.index + card.index**2 % _PRIME for card in hand.deck}
    table = array("i", [0]) * (2 * max(numbers.values()) + 1)
    for holding in parse_range(text, hand.deck):
        table[sum(map(numbers.__getitem__, holding))] = 1
    return hand.total(numbers.__getitem__).lookup(table)
