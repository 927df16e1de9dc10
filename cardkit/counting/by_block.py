"""Counts block by block, and keeps the count so that `stacked` can walk back through it.

Totals within one block, such as suit lengths, drive automata. Totals across blocks, such as
points, are the exponents of a polynomial for each state, packed into one long integer.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from operator import add, mul, sub

from ..conditions.graph import all_of, conjuncts, nodes_of
from ..conditions.nodes import FALSE, TRUE, Node, is_constant
from ..support.arithmetic import ways_to_choose
from .automaton import Automaton
from .blocks import Move, Share, moves_of, split
from .problem import Budget, Problem, TooLargeError, classes_of, place_of

MAX_LEVELS = 2**20
#: Marks let a draw skip most of a state's terms. This keeps their memory in step with the budget.
_TERMS_BETWEEN_MARKS = 32
#: The cards that each seat has, then the state of each automaton.
State = tuple[tuple[int, ...], ...]


class BlockCount:
    """A `relaxed` count is for drawing. It has a deal unless the totals alone rule that out."""

    def __init__(self, problem: Problem, condition: Node, budget: Budget, relaxed: bool) -> None:
        self._budget, self._relaxed = budget, relaxed
        totals = nodes_of("total", [condition])
        budget.spend(20 * len(totals) * len(problem.cards))
        self.seats: Sequence[int] = sorted(set(map(place_of, totals)))
        self._rooms = [problem.rooms[seat] for seat in self.seats]
        blocks, self._sums = split(problem, totals)
        self.classes = [classes_of(block, totals) for block in blocks]
        self._moves = [
            moves_of(problem, it, self.seats, totals, self._sums, budget) for it in self.classes
        ]
        after = [len(problem.cards) - dealt for dealt in accumulate(map(len, blocks))]
        self._blocks = list(zip(self._moves, after, strict=True))

        every_deal = ways_to_choose(len(problem.cards), self._rooms)
        self.width = every_deal.bit_length() // 8 + 1
        self._lay_out_sums(condition)
        self._allowed: dict[tuple[Node, int], int] = {}
        self._automata = [
            Automaton(part, seats, self._rooms, self._blocks, self._sums_allowed, budget)
            for part, seats in self._parts(condition)
        ]
        self._count()
        self.matching = self.end_weights[-1]
        self.probability = Fraction(self.matching, every_deal)

    def _lay_out_sums(self, condition: Node) -> None:
        """A sum never falls, so what passes its highest useful value is dropped at once."""
        self._caps, self._strides, levels = [], [], 1
        for at, total in enumerate(self._sums):
            useful = (
                v
                for v in range(total.high, 0, -1)
                if self._budget.substitute_totals(condition, [(total, v)]) is not FALSE
            )
            self._caps.append(cap := next(useful, 0))
            step = max((s[at] for it in self._moves for m in it for s in m.shares), default=0)
            self._strides.append(levels)
            levels *= cap + 1 + min(step, cap)  # with room for one block's overshoot
            if levels > MAX_LEVELS:
                raise TooLargeError
        self._levels = levels
        mask = (1 << 8 * self.width) - 1
        for cap, stride in zip(self._caps, self._strides, strict=True):
            mask = sum(mask << 8 * self.width * stride * value for value in range(cap + 1))
        self._mask = mask

    def _parts(self, condition: Node) -> list[tuple[Node, list[int]]]:
        """Conjuncts, joined where they look at the same seat within blocks."""
        groups: list[tuple[list[Node], set[int]]] = []
        for part in conjuncts(condition):
            totals = nodes_of("total", [part])
            self._budget.spend(50 * len(totals))
            seats = {self.seats.index(place_of(it)) for it in totals if it not in self._sums}
            parts = [part]
            for group in [it for it in groups if it[1] & seats]:
                groups.remove(group)
                parts, seats = group[0] + parts, seats | group[1]
            groups.append((parts, seats))
        return [(all_of(parts), sorted(seats)) for parts, seats in groups]

    def _sums_allowed(self, rest: Node, sums: int | None = None) -> int:
        """A bit for each level at which this holds, going by the first so many sums."""
        sums = len(self._sums) if sums is None else sums
        if rest is FALSE:
            return 0
        if not sums:
            if not (self._relaxed or is_constant(rest)):
                raise TooLargeError  # something other than totals is left, such as rnd()
            return int(rest.high > 0)
        if (rest, sums) not in self._allowed:
            total, stride = self._sums[sums - 1], self._strides[sums - 1]
            self._allowed[rest, sums] = sum(
                self._sums_allowed(self._budget.substitute_totals(rest, [(total, value)]), sums - 1)
                << stride * value
                for value in range(self._caps[sums - 1] + 1)
            )
        return self._allowed[rest, sums]

    def terms(self, move: Move) -> list[tuple[int, list[Share]]]:
        """A move's shares, by the level that they add: the exponent of a polynomial's term."""
        return [
            (sum(map(mul, added, self._strides)), shares)
            for added, shares in move.shares.items()
            if all(map(int.__le__, added, self._caps))
        ]

    def _count(self) -> None:
        starts = tuple(it.start for it in self._automata if it.start is not None)
        alive = len(starts) == len(self._automata)
        #: For each block, the ways into each state after it.
        self.ways_in: list[dict[State, dict[Move, list[State]]]] = []
        states: dict[State, int] = {((0,) * len(self.seats), starts): 1} if alive else {}
        #: The polynomial of each state at the start, and then after each block.
        self.layers = [states]
        #: For each block, what a state's polynomial had come to before some of its moves.
        self.marks: list[dict[tuple[State, Move], int]] = []
        size = 1 + self._levels * self.width // 400
        for block, (moves, _) in enumerate(self._blocks):
            ways_in = self._follow(block, list(states))
            terms = {
                move: [
                    (8 * self.width * at, sum(it.ways for it in shares))
                    for at, shares in self.terms(move)
                ]
                for move in moves
            }
            self._budget.spend(
                size
                * sum(len(s) // 4 + len(terms[m]) for it in ways_in.values() for m, s in it.items())
            )
            following: dict[State, int] = {}
            self.marks.append({})
            for state, sources in ways_in.items():
                polynomial = unmarked = 0
                for move, earlier in sources.items():
                    if self._relaxed and unmarked >= _TERMS_BETWEEN_MARKS:
                        self.marks[block][state, move], unmarked = polynomial & self._mask, 0
                    before = sum(states[it] for it in earlier)
                    polynomial += sum(before * ways << shift for shift, ways in terms[move])
                    unmarked += len(terms[move])
                if polynomial := polynomial & self._mask:
                    following[state] = polynomial
            self.ways_in.append(ways_in)
            self.layers.append(states := following)

        self.ends: list[tuple[State, int]] = []
        weights = [0]
        for state, polynomial in states.items():
            self._budget.spend(2 * self._levels)
            allowed = self._sums_allowed(TRUE)
            for automaton, at in zip(self._automata, state[1], strict=True):
                allowed &= automaton.accepted[at]
            packed = self._bytes(polynomial)
            for level, bit in enumerate(reversed(f"{allowed:b}")):
                if bit == "1" and (weight := self._coefficient(packed, level)):
                    self.ends.append((state, level))
                    weights.append(weights[-1] + weight)
        self.end_weights = weights

    def _follow(self, block: int, states: Sequence[State]) -> dict[State, dict[Move, list[State]]]:
        moves, cards_after = self._blocks[block]
        self._budget.spend((4 + len(self._automata)) * len(states) * len(moves))
        labels = [[it.labels[block][at] for it in self._automata] for at in range(len(moves))]
        ways_in: dict[State, dict[Move, list[State]]] = defaultdict(lambda: defaultdict(list))
        for state in states:
            used, positions = state
            steps = [it.steps[block][at] for it, at in zip(self._automata, positions, strict=True)]
            for move, seen in zip(moves, labels, strict=True):
                if not all(map(dict.__contains__, steps, seen)):
                    continue
                now = tuple(map(add, used, move.counts))
                wanted = list(map(sub, self._rooms, now))
                if min(wanted, default=0) >= 0 and sum(wanted) <= cards_after:
                    ways_in[now, tuple(map(dict.__getitem__, steps, seen))][move].append(state)
        return ways_in

    def _bytes(self, polynomial: int) -> bytes:
        return polynomial.to_bytes(polynomial.bit_length() // 8 + 1, "little")

    def _coefficient(self, packed: bytes, level: int) -> int:
        return int.from_bytes(packed[level * self.width : (level + 1) * self.width], "little")
