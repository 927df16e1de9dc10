"""Counts class by class, and gives the chance of every value of an expression at once.

A node is worked out as soon as its last card has been dealt, and forgotten once nothing needs it.
A state is the values that are still needed, so this suits runs and groups, which look back only a
little way. Each state has a polynomial in how many cards the first place holds, packed into one
long integer.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product, repeat
from math import comb, prod

from ..conditions.graph import operands_first
from ..conditions.nodes import Node, is_constant
from ..support.arithmetic import ways_to_choose
from .columns import Column, evaluate_columns
from .problem import Budget, TooLargeError, classes_of, place_of, weight_of
from .reduced import ReducedProblem

MAX_STATES = 60_000
#: How many cards each place after the first has, and then the values of the nodes that are kept.
State = tuple[tuple[int, ...], tuple[int, ...]]


def chances_by_class(reduced: ReducedProblem, budget: Budget) -> dict[int, Fraction]:
    """Return the exact distribution of the problem's one expression."""
    largest_first = sorted(range(len(reduced.rooms)), key=lambda place: -reduced.rooms[place])
    cards, rooms, (root,) = reduced.with_places([[place] for place in largest_first])
    if is_constant(root):
        return {root.low: Fraction(1)}
    order = [node for node in operands_first([root]) if not is_constant(node)]
    totals = [node for node in order if node.op == "total"]
    budget.spend(len(totals) * cards + 10 * len(order))
    classes = classes_of(range(cards), totals)
    classes.sort(key=lambda alike: [not weight_of(total, alike[0]) for total in totals])

    count, kept = _Count(cards, rooms, budget), list[Node]()
    for alike, (ready, keep) in zip(classes, _stages(order, classes), strict=True):
        adding = {total: weight for total in totals if (weight := weight_of(total, alike[0]))}
        count.deal(len(alike), adding, kept, ready, keep)
        kept = keep
    every_deal = ways_to_choose(cards, rooms)
    return {int(values[0]): Fraction(ways, every_deal) for values, ways in count.complete()}


def _stages(
    order: Sequence[Node], classes: Sequence[Sequence[int]]
) -> list[tuple[list[Node], list[Node]]]:
    """Return for each class the nodes that are known once it is dealt, and those to keep."""
    begun: dict[Node, int] = {}
    known: dict[Node, int] = {}
    needed = {order[-1]: len(classes)}
    for node in order:
        if node.op == "total":
            weighed = [at for at, alike in enumerate(classes) if weight_of(node, alike[0])]
            begun[node], known[node] = weighed[0], weighed[-1]
        else:
            begun[node] = known[node] = max(known.get(arg, 0) for arg in node.args)
        for arg in node.args:
            needed[arg] = max(needed.get(arg, 0), known[node])
    stages = [(list[Node](), list[Node]()) for _ in classes]
    for node in order:
        stages[known[node]][0].append(node)
        for _, keep in stages[begun[node] : needed[node]]:
            keep.append(node)
    return stages


class _Count:
    """The states, and the ways to reach each, after the classes that have been dealt so far."""

    def __init__(self, cards: int, rooms: Sequence[int], budget: Budget) -> None:
        self._undealt, self._rooms, self._budget = cards, rooms, budget
        self._width = prod(comb(cards, min(room, cards // 2)) for room in rooms).bit_length()
        self._mask = (1 << self._width * (rooms[0] + 1)) - 1
        self._states: dict[State, int] = {((0,) * len(rooms[1:]), ()): 1}

    def deal(
        self,
        size: int,
        adding: dict[Node, int],
        kept: Sequence[Node],
        ready: Sequence[Node],
        keep: Sequence[Node],
    ) -> None:
        """Give out a class of `size` cards in every way. `adding` has their weight in each total.

        The states hold the values of `kept` before, and of `keep` after. The nodes in `ready` are
        worked out on the way.
        """
        choices = [range(min(size, room) + 1) for room in self._rooms]
        each = 4 + (len(ready) + len(keep)) // 2 + self._mask.bit_length() // 1000
        self._budget.spend(prod(map(len, choices)) * (len(self._states) + 10) * each)
        self._undealt -= size
        held, values = zip(*self._states, strict=True)
        before: dict[Node, Column] = dict(zip(kept, zip(*values, strict=True), strict=True))
        following: dict[State, int] = defaultdict(int)
        for counts in (counts for counts in product(*choices) if sum(counts) <= size):
            columns = dict(before)
            for total, weight in adding.items():
                more = weight * counts[place_of(total)]
                columns[total] = [
                    value + more for value in before.get(total) or repeat(0, len(held))
                ]
            evaluate_columns(ready, columns, len(held))
            after = {own: self._add_cards(own, counts[1:]) for own in set(held)}
            rows = zip(*(columns[node] for node in keep), strict=True) if keep else repeat(())
            ways, shift = ways_to_choose(size, counts), self._width * counts[0]
            for own, row, polynomial in zip(held, rows, self._states.values(), strict=False):
                if (now := after[own]) is not None:
                    following[now, row] += polynomial * ways << shift
            if len(following) > MAX_STATES:
                raise TooLargeError
        self._states = {
            state: left for state, whole in following.items() if (left := whole & self._mask)
        }

    def _add_cards(self, held: Sequence[int], more: Sequence[int]) -> tuple[int, ...] | None:
        """Return the places' new sizes, or None if one has too many or cannot be filled."""
        now = tuple(map(int.__add__, held, more))
        wanted = list(map(int.__sub__, self._rooms[1:], now))
        return now if min(wanted, default=0) >= 0 and sum(wanted) <= self._undealt else None

    def complete(self) -> list[tuple[tuple[int, ...], int]]:
        """Return the values of each state in which every place is full, with the ways to it."""
        full = self._width * self._rooms[0]
        return [
            (values, polynomial >> full)
            for (_, values), polynomial in self._states.items()
            if polynomial >> full
        ]
