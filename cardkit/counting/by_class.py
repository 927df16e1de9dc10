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
from .columns import Column, work_out
from .problem import Budget, TooLargeError, classes_of, place_of, weight_of
from .unknown import ReducedProblem

MAX_STATES = 60_000
#: How many cards each place after the first has, and then the values of the nodes that are kept.
State = tuple[tuple[int, ...], tuple[int, ...]]


def chances_by_class(unknown: ReducedProblem, budget: Budget) -> dict[int, Fraction]:
    """Of the values of its one node."""
    largest_first = sorted(range(len(unknown.rooms)), key=lambda it: -unknown.rooms[it])
    cards, rooms, (root,) = unknown.with_places([[place] for place in largest_first])
    if is_constant(root):
        return {root.low: Fraction(1)}
    order = [node for node in operands_first([root]) if not is_constant(node)]
    totals = [node for node in order if node.op == "total"]
    budget.spend(len(totals) * cards + 10 * len(order))
    classes = classes_of(range(cards), totals)
    classes.sort(key=lambda it: [not weight_of(total, it[0]) for total in totals])

    count, kept = _Count(cards, rooms, budget), list[Node]()
    for alike, (ready, keep) in zip(classes, _stages(order, classes), strict=True):
        adding = {it: weight for it in totals if (weight := weight_of(it, alike[0]))}
        count.deal(len(alike), adding, kept, ready, keep)
        kept = keep
    every_deal = ways_to_choose(cards, rooms)
    return {int(values[0]): Fraction(ways, every_deal) for values, ways in count.complete()}


def _stages(
    order: Sequence[Node], classes: Sequence[Sequence[int]]
) -> list[tuple[list[Node], list[Node]]]:
    """For each class: the nodes that can be worked out once it is dealt, and those to keep."""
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
        """Give out a class of cards in every way. `adding` has their weight in each total."""
        choices = [range(min(size, room) + 1) for room in self._rooms]
        each = 4 + (len(ready) + len(keep)) // 2 + self._mask.bit_length() // 1000
        self._budget.spend(prod(map(len, choices)) * (len(self._states) + 10) * each)
        self._undealt -= size
        held, values = zip(*self._states, strict=True)
        before: dict[Node, Column] = dict(zip(kept, zip(*values, strict=True), strict=True))
        following: dict[State, int] = defaultdict(int)
        for counts in (it for it in product(*choices) if sum(it) <= size):
            columns = dict(before)
            for total, weight in adding.items():
                more = weight * counts[place_of(total)]
                columns[total] = [it + more for it in before.get(total) or repeat(0, len(held))]
            work_out(ready, columns, len(held))
            after = {it: self._with_more(it, counts[1:]) for it in set(held)}
            rows = zip(*(columns[node] for node in keep), strict=True) if keep else repeat(())
            ways, shift = ways_to_choose(size, counts), self._width * counts[0]
            for own, row, polynomial in zip(held, rows, self._states.values(), strict=False):
                if (now := after[own]) is not None:
                    following[now, row] += polynomial * ways << shift
            if len(following) > MAX_STATES:
                raise TooLargeError
        self._states = {it: left for it, whole in following.items() if (left := whole & self._mask)}

    def _with_more(self, held: Sequence[int], more: Sequence[int]) -> tuple[int, ...] | None:
        """None if a place then has too many, or can no longer be filled."""
        now = tuple(map(int.__add__, held, more))
        wanted = list(map(int.__sub__, self._rooms[1:], now))
        return now if min(wanted, default=0) >= 0 and sum(wanted) <= self._undealt else None

    def complete(self) -> list[tuple[tuple[int, ...], int]]:
        """The states in which every place is full, with the ways to reach each."""
        full = self._width * self._rooms[0]
        return [(values, it >> full) for (_, values), it in self._states.items() if it >> full]
