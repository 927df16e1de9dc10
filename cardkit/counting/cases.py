"""The ways to fill the places that some expressions read, made ready for the C library."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, combinations, compress
from math import comb, prod

from ..conditions.graph import all_of, conjuncts, fault_of, nodes_of, operands_first
from ..conditions.nodes import FALSE, TRUE, Node, add, choose, constant_node, subtract
from ..conditions.program import Compiled
from ..core.cases import MAX_WALKED, Cases, Place
from ..support.arithmetic import ways_to_choose
from .columns import Column, evaluate_columns
from .reduced import ReducedProblem, places_read

#: A place with no more holdings than this has them listed. It is part of the partial method.
_MOST_LISTED = 25_000
MAX_VALUES = 2**20
_NO_BIN = constant_node(-1)


class CaseSpace:
    """The cases of a problem whose first node is a condition, and whose others are measures.

    The measures are counted where the condition holds. A small place that some clauses read alone
    takes only the holdings that meet them. With `has_rest`, and no card to spare, the largest other
    place simply gets what is left.
    """

    def __init__(self, reduced: ReducedProblem, has_rest: bool) -> None:
        lists, condition = _list_holdings(reduced)
        others = [place for place in range(len(reduced.rooms)) if place not in lists]
        self._has_rest = has_rest and bool(others) and sum(reduced.rooms) == reduced.cards
        if has_rest:  # the innermost loop should be the longest
            others.sort(key=reduced.rooms.__getitem__)
        ordered = [[place] for place in (*lists, *others)]
        reduced = reduced._replace(nodes=[condition, *reduced.nodes[1:]]).with_places(ordered)
        self._cards, rooms, self._nodes = reduced
        self._places: Sequence[Place] = [
            (room, lists.get(place, ())) for room, (place,) in zip(rooms, ordered, strict=True)
        ][: -1 if self._has_rest else None]
        self.is_impossible = not all(lists.values()) or condition is FALSE
        #: The ways to pick listed holdings, and all the ways to fill those same places.
        self.listed_ways = prod(map(len, lists.values()))
        self.plain_ways = ways_to_choose(self._cards, rooms[: len(lists)])
        self.all_ways = ways_to_choose(self._cards, rooms)
        #: An upper bound on the cases, since those in which listed holdings clash are skipped.
        self.count = self.listed_ways * self.all_ways // self.plain_ways
        self.can_be_walked = len(self._places) <= MAX_WALKED
        self._starts = list(
            accumulate((node.high - node.low + 1 for node in self._nodes[1:]), initial=2)
        )
        #: Whether the measures have few enough values for each to get a bin.
        self.fits_bins = self._starts[-1] <= MAX_VALUES

    @cached_property
    def compiled(self) -> Compiled:
        """The program that says in which bins a case is counted.

        Bin 0 counts the matches, and bin 1 the faults. Each value of each measure then has a bin.
        """
        condition, *measured = self._nodes
        values = [
            add(subtract(node, constant_node(node.low)), constant_node(start))
            for node, start in zip(measured, self._starts, strict=False)
        ]
        bins = [choose(condition, value, _NO_BIN) for value in values or [FALSE]]
        faults = (fault_of(node, []) for node in bins)
        return Compiled(
            [*bins, *(choose(fault, TRUE, _NO_BIN) for fault in faults if fault is not FALSE)]
        )

    def cases(self) -> Cases:
        program = self.compiled.program
        return Cases(self._cards, self._places, self._has_rest, program, self._starts[-1])

    def tables(self, counts: Sequence[int]) -> tuple[int, list[dict[int, int]]] | None:
        """Return how many cases matched, and how often each measure had each value.

        `counts` are the bins. The result is None if an expression failed in some case.
        """
        tables = []
        for node, start in zip(self._nodes[1:], self._starts, strict=False):
            own = counts[start : start + node.high - node.low + 1]
            tables.append(dict(compress(enumerate(own, node.low), own)))
        return None if counts[1] else (sum(tables[0].values()) if tables else counts[0], tables)

    def depth_for(self, ways: int) -> int:
        """Return how many choices of a card or a holding it takes to branch about `ways` ways."""
        depth, before, left = 0, 1, self._cards
        for room, listed in self._places:
            for after in (
                [len(listed)] if listed else (comb(left - room + n, n) for n in range(1, room + 1))
            ):
                depth += 1
                if before * after >= ways:
                    return depth
            before, left = before * after, left - room
        return depth


def _list_holdings(reduced: ReducedProblem) -> tuple[dict[int, list[tuple[int, ...]]], Node]:
    """Return the allowed holdings of each small place, and what is left of the condition."""
    clauses: dict[int, list[Node]] = {}
    left = []
    for clause in conjuncts(reduced.nodes[0]):
        read = [] if reduced.nodes[0].risky else places_read([clause])
        if len(read) == 1 and comb(reduced.cards, reduced.rooms[read[0]]) <= _MOST_LISTED:
            clauses.setdefault(read[0], []).append(clause)
        else:
            left.append(clause)
    lists = {
        place: _holdings(reduced.cards, reduced.rooms[place], all_of(clauses[place]))
        for place in sorted(clauses)
    }
    return lists, all_of(left)


def _holdings(cards: int, room: int, test: Node) -> list[tuple[int, ...]]:
    """Return every set of `room` cards that passes a test of one place."""
    holdings = list(combinations(range(cards), room))
    columns: dict[Node, Column] = {
        total: list(map(sum, combinations(total.data[1], room)))
        for total in nodes_of("total", [test])
    }
    evaluate_columns(operands_first([test]), columns, len(holdings))
    return list(compress(holdings, columns[test]))
