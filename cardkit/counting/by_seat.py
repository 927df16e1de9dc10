"""Counts seat by seat. It suits conditions that tell few classes of cards apart.

Deals are counted as sequences of class labels. The state is what remains of the condition and how
many cards of each class are left; the largest class is implied by the others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from ..conditions.graph import nodes_of
from ..conditions.nodes import FALSE, TRUE, Node
from ..support.arithmetic import ways_to_choose
from .problem import Budget, Problem, TooLargeError, classes_of, place_of, weight_of

MAX_STATES = 200_000
#: The cards left of each class are packed into one number. A field's top bit stays set unless a
#: subtraction takes more than it has.
_FIELD, _GUARD = 14, 1 << 13
#: The number of ways to reach each such packed number.
Weights = dict[int, int]


def probability_by_seat(problem: Problem, condition: Node, budget: Budget) -> Fraction:
    """Return the exact probability of a condition on totals, or raise `TooLargeError`."""
    totals = nodes_of("total", [condition])
    budget.spend(len(totals) * len(problem.cards))
    classes = sorted(classes_of(problem.cards, totals), key=len)
    sizes = [len(cards) for cards in classes]
    places = list(dict.fromkeys(map(place_of, totals)))
    dealt = sum(problem.rooms[place] for place in places)
    if prod(min(size, dealt) + 1 for size in sizes[:-1]) > MAX_STATES:
        raise TooLargeError

    guards = _pack([_GUARD] * (len(sizes) - 1))
    states: dict[Node, Weights] = {condition: {guards + _pack(sizes[:-1]): 1}}
    undealt = len(problem.cards)
    for place in places:
        room, own = problem.rooms[place], [total for total in totals if place_of(total) == place]
        undealt -= room
        hands: dict[tuple[int, ...], Weights] = defaultdict(dict)
        for counts in _hands(sizes, room):
            budget.spend(10 * len(sizes) * len(own))
            values = tuple(
                sum(
                    n * weight_of(total, cards[0]) for n, cards in zip(counts, classes, strict=True)
                )
                for total in own
            )
            hands[values][_pack(counts[:-1])] = ways_to_choose(room, counts)
        following: dict[Node, Weights] = defaultdict(lambda: defaultdict(int))
        for rest, stocks in states.items():
            outcomes: dict[Node, Weights] = defaultdict(dict)
            for values, weights in hands.items():
                outcomes[budget.substitute_totals(rest, zip(own, values, strict=True))] |= weights
            outcomes.pop(FALSE, None)
            for outcome, weights in outcomes.items():
                _deal(stocks, weights, following[outcome], guards, not undealt, budget)
        states = following

    if any(rest is not TRUE for rest in states):
        raise TooLargeError  # something other than totals is left, such as rnd()
    matching = 0
    for stock, weight in states.get(TRUE, {}).items():
        left = [stock >> _FIELD * at & _GUARD - 1 for at in range(len(sizes) - 1)]
        if sum(left) <= undealt:
            matching += weight * ways_to_choose(undealt, left)
    return Fraction(matching, ways_to_choose(len(problem.cards), sizes))


def _deal(
    stocks: Weights, hands: Weights, after: Weights, guards: int, last: bool, budget: Budget
) -> None:
    """Take each hand from each stock that has its cards, and add the ways to `after`."""
    if last:  # the hand is whatever is left
        budget.spend(len(stocks))
        after[guards] += sum(
            weight * hands.get(stock - guards, 0) for stock, weight in stocks.items()
        )
        return
    budget.spend(len(stocks) * len(hands))
    options = list(hands.items())
    for stock, weight in stocks.items():
        for hand, ways in options:
            if (left := stock - hand) & guards == guards:
                after[left] += weight * ways


def _pack(counts: Sequence[int]) -> int:
    return sum(count << _FIELD * at for at, count in enumerate(counts))


def _hands(sizes: Sequence[int], room: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to take `room` cards from classes of these sizes, as a count for each."""
    if len(sizes) <= 1:
        if room <= sum(sizes):
            yield (room,)
        return
    for count in range(min(sizes[0], room) + 1):
        yield from ((count, *others) for others in _hands(sizes[1:], room - count))
