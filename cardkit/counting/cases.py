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
from .columns import Column, work_out
from .unknown import ReducedProblem, places_read

#: A place with no more holdings than this has them listed. It is part of the partial method.
_MOST_LISTED = 25_000
MAX_VALUES = 2**20
_NO_BIN = constant_node(-1)


class CaseSpace:
    """The first node of the unknown is a condition, and the others are measured where it holds.

    A small place that some clauses read alone takes only the holdings that meet them. With
    `has_rest`, and no card to spare, the largest other place simply gets what is left.
    """

    def __init__(self, unknown: ReducedProblem, has_rest: bool) -> None:
        lists, condition = _lists(unknown)
        others = [it for it in range(len(unknown.rooms)) if it not in lists]
        self._has_rest = has_rest and bool(others) and sum(unknown.rooms) == unknown.cards
        if has_rest:  # the innermost loop should be the longest
            others.sort(key=unknown.rooms.__getitem__)
        in_turn = [[place] for place in (*lists, *others)]
        unknown = unknown._replace(nodes=[condition, *unknown.nodes[1:]]).with_places(in_turn)
        self._cards, rooms, self._nodes = unknown
        self._places: Sequence[Place] = [
            (room, lists.get(place, ())) for room, (place,) in zip(rooms, in_turn, strict=True)
        ][: -1 if self._has_rest else None]
        self.is_impossible = not all(lists.values()) or condition is FALSE
        #: The ways to pick listed holdings, and all the ways to fill those same places.
        self.listed_ways = prod(map(len, lists.values()))
        self.plain_ways = ways_to_choose(self._cards, rooms[: len(lists)])
        self.all_ways = ways_to_choose(self._cards, rooms)
        #: At most. Those in which listed holdings clash are passed over.
        self.count = self.listed_ways * self.all_ways // self.plain_ways
        self.can_be_walked = len(self._places) <= MAX_WALKED
        self._starts = list(accumulate((it.high - it.low + 1 for it in self._nodes[1:]), initial=2))
        self.has_room = self._starts[-1] <= MAX_VALUES

    @cached_property
    def compiled(self) -> Compiled:
        """Bin 0 counts the matches, and bin 1 the faults. Each measured value then has one."""
        condition, *measured = self._nodes
        values = [
            add(subtract(it, constant_node(it.low)), constant_node(start))
            for it, start in zip(measured, self._starts, strict=False)
        ]
        bins = [choose(condition, it, _NO_BIN) for it in values or [FALSE]]
        faults = (fault_of(it, []) for it in bins)
        return Compiled([*bins, *(choose(it, TRUE, _NO_BIN) for it in faults if it is not FALSE)])

    def cases(self) -> Cases:
        program = self.compiled.program
        return Cases(self._cards, self._places, self._has_rest, program, self._starts[-1])

    def tables(self, counts: Sequence[int]) -> tuple[int, list[dict[int, int]]] | None:
        """How many cases matched, and how often each measure had each value. None after a fault."""
        tables = []
        for node, start in zip(self._nodes[1:], self._starts, strict=False):
            own = counts[start : start + node.high - node.low + 1]
            tables.append(dict(compress(enumerate(own, node.low), own)))
        return None if counts[1] else (sum(tables[0].values()) if tables else counts[0], tables)

    def depth_for(self, ways: int) -> int:
        """After how many choices there are about so many ways to have made them."""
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


def _lists(unknown: ReducedProblem) -> tuple[dict[int, list[tuple[int, ...]]], Node]:
    """The holdings of each place that has them listed, and what is left of the condition."""
    clauses: dict[int, list[Node]] = {}
    left = []
    for clause in conjuncts(unknown.nodes[0]):
        read = [] if unknown.nodes[0].risky else places_read([clause])
        if len(read) == 1 and comb(unknown.cards, unknown.rooms[read[0]]) <= _MOST_LISTED:
            clauses.setdefault(read[0], []).append(clause)
        else:
            left.append(clause)
    lists = {
        place: _holdings(unknown.cards, unknown.rooms[place], all_of(clauses[place]))
        for place in sorted(clauses)
    }
    return lists, all_of(left)


def _holdings(cards: int, room: int, test: Node) -> list[tuple[int, ...]]:
    holdings = list(combinations(range(cards), room))
    columns: dict[Node, Column] = {
        total: list(map(sum, combinations(total.data[1], room)))
        for total in nodes_of("total", [test])
    }
    work_out(operands_first([test]), columns, len(holdings))
    return list(compress(holdings, columns[test]))
