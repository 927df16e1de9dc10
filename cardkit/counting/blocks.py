"""Splits the deck into blocks, such as suits, and lists the ways to deal each block."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from math import prod
from operator import mul
from struct import pack
from typing import NamedTuple

from ..conditions.nodes import Node
from ..support.arithmetic import ways_to_choose
from .problem import Budget, Problem, TooLargeError, classes_of, place_of, weight_of

MAX_SHARES = 200_000
_FIELD = 32


class Share(NamedTuple):
    """How many cards of each class in a block each seat gets."""

    ways: int
    #: Those numbers, packed as the C library takes them.
    quotas: bytes


@dataclass(frozen=True, eq=False)
class Move:
    """The shares of a block that look alike to everything but the sums across blocks."""

    counts: tuple[int, ...]
    #: The values of the totals that lie within this block.
    values: dict[Node, int]
    #: The shares, grouped by what they add to each sum.
    shares: dict[tuple[int, ...], list[Share]]


def split_deck(problem: Problem, totals: Sequence[Node]) -> tuple[list[list[int]], list[Node]]:
    """Return the blocks of the free cards, and the sums: the totals that span several blocks.

    The split is by suit, by rank or by class, whichever leaves the smallest sums. The cards that no
    total weighs make the last block.
    """
    deck, best = problem.deck, None
    class_of = {
        card: at for at, cards in enumerate(classes_of(problem.cards, totals)) for card in cards
    }
    weighed = [card for card in problem.cards if any(weight_of(total, card) for total in totals)]
    others = sorted(set(problem.cards) - set(weighed))
    for key in (lambda card: deck[card].suit, lambda card: deck[card].rank, class_of.__getitem__):
        groups: dict[object, list[int]] = {}
        for card in weighed:
            groups.setdefault(key(card), []).append(card)
        blocks = [block for block in (*groups.values(), others) if block]
        sums = [
            total for total in totals if len({key(c) for c in weighed if weight_of(total, c)}) > 1
        ]
        largest = max(len(classes_of(block, totals)) for block in blocks) if blocks else 0
        # A block of many classes has too many shares, however small the sums are.
        cost = (prod(total.high + 1 for total in sums) * 2 ** max(largest - 8, 0), len(blocks))
        if best is None or cost < best[0]:
            best = (cost, blocks, sums)
    assert best is not None
    return best[1], best[2]


def moves_of(
    problem: Problem,
    classes: Sequence[Sequence[int]],
    seats: Sequence[int],
    totals: Sequence[Node],
    sums: Sequence[Node],
    budget: Budget,
) -> list[Move]:
    """Return every move of the block that has these classes of cards."""
    inside = [
        total
        for total in totals
        if total not in sums and any(weight_of(total, c[0]) for c in classes)
    ]
    tracked = [*inside, *sums]
    # Counts and values are packed into one number, so that adding them is one operation.
    by_class = []
    for cards in classes:
        choices = [range(min(len(cards), problem.rooms[seat]) + 1) for seat in seats]
        budget.spend(prod(map(len, choices)) * 5)
        options = []
        for counts in product(*choices):
            if sum(counts) <= len(cards):
                values = [
                    counts[seats.index(place_of(total))] * weight_of(total, cards[0])
                    for total in tracked
                ]
                key = sum(number << _FIELD * at for at, number in enumerate([*counts, *values]))
                options.append(
                    (key, ways_to_choose(len(cards), counts), pack(f"{len(seats)}H", *counts))
                )
        by_class.append(options)
    if prod(map(len, by_class)) > MAX_SHARES:
        raise TooLargeError
    # This is paid for in advance, so that a hopeless count gives up at once.
    budget.spend(40 * sum(accumulate(map(len, by_class), mul)))
    partial = [(0, 1, b"")]
    for options in by_class:
        partial = [
            (key + more_key, ways * more_ways, quotas + more_quotas)
            for key, ways, quotas in partial
            for more_key, more_ways, more_quotas in options
        ]

    moves: dict[tuple[int, ...], Move] = {}
    known = len(seats) + len(inside)
    for key, ways, quotas in partial:
        fields = tuple(key >> _FIELD * at & (1 << _FIELD) - 1 for at in range(known + len(sums)))
        if fields[:known] not in moves:
            values_inside = dict(zip(inside, fields[len(seats) : known], strict=True))
            moves[fields[:known]] = Move(fields[: len(seats)], values_inside, {})
        moves[fields[:known]].shares.setdefault(fields[known:], []).append(Share(ways, quotas))
    rooms = [problem.rooms[seat] for seat in seats]
    return [move for move in moves.values() if all(map(int.__le__, move.counts, rooms))]
