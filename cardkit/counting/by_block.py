"""Counts block by block, and draws uniformly among the deals that it has counted.

Totals within one block, such as suit lengths, drive automata. Totals across blocks, such as
points, are the exponents of a polynomial for each state, packed into one long integer.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import add, mul, sub

from ..conditions.graph import all_of, conjuncts, nodes_of
from ..conditions.nodes import FALSE, TRUE, Node, is_constant
from ..model.randomness import Random
from .automaton import Automaton
from .blocks import Move, Share, moves_of, split
from .problem import Budget, Problem, TooLargeError, place_of, ways_to_choose

MAX_SLOTS = 2**20
#: The cards that each seat has, then the state of each automaton.
State = tuple[tuple[int, ...], ...]


class BlockCount:
    """With `relaxed`, a deal counts unless the totals alone rule it out."""

    def __init__(self, problem: Problem, condition: Node, budget: Budget, relaxed: bool) -> None:
        self._budget, self._relaxed = budget, relaxed
        totals = nodes_of("total", [condition])
        budget.spend(20 * len(totals) * len(problem.cards))
        self.seats: Sequence[int] = sorted(set(map(place_of, totals)))
        self._rooms = [problem.rooms[seat] for seat in self.seats]
        blocks, self._sums = split(problem, totals)
        classes = [problem.classes(block, totals) for block in blocks]
        #: Last block first, as `draw` goes.
        self.classes: Sequence[Sequence[int]] = [c for it in reversed(classes) for c in it]
        self._moves = [
            moves_of(problem, it, self.seats, totals, self._sums, budget) for it in classes
        ]
        after = [len(problem.cards) - dealt for dealt in accumulate(map(len, blocks))]
        self._blocks = list(zip(self._moves, after, strict=True))

        every_deal = ways_to_choose(len(problem.cards), self._rooms)
        self._width = every_deal.bit_length() // 8 + 1
        self._lay_out_sums(condition)
        self._allowed: dict[tuple[Node, int], int] = {}
        self._automata = [
            Automaton(part, seats, self._rooms, self._blocks, self._sums_allowed, budget)
            for part, seats in self._parts(condition)
        ]
        self._count()
        self.matching = self._end_weights[-1]
        self.probability = Fraction(self.matching, every_deal)
        self._choices = lru_cache(maxsize=4096)(self._list_choices)

    def _lay_out_sums(self, condition: Node) -> None:
        """A sum never falls, so what passes its highest useful value is dropped at once."""
        self._caps, self._strides, slots = [], [], 1
        for at, total in enumerate(self._sums):
            useful = (
                v
                for v in range(total.high, 0, -1)
                if self._budget.settle(condition, [(total, v)]) is not FALSE
            )
            self._caps.append(cap := next(useful, 0))
            step = max((s[at] for it in self._moves for m in it for s in m.shares), default=0)
            self._strides.append(slots)
            slots *= cap + 1 + min(step, cap)  # with room for one block's overshoot
            if slots > MAX_SLOTS:
                raise TooLargeError
        self._slots = slots
        mask = (1 << 8 * self._width) - 1
        for cap, stride in zip(self._caps, self._strides, strict=True):
            mask = sum(mask << 8 * self._width * stride * value for value in range(cap + 1))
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

    def _sums_allowed(self, rest: Node, level: int | None = None) -> int:
        level = len(self._sums) if level is None else level
        if rest is FALSE:
            return 0
        if not level:
            if not (self._relaxed or is_constant(rest)):
                raise TooLargeError  # something other than totals is left, such as rnd()
            return int(rest.high > 0)
        if (rest, level) not in self._allowed:
            total, stride = self._sums[level - 1], self._strides[level - 1]
            self._allowed[rest, level] = sum(
                self._sums_allowed(self._budget.settle(rest, [(total, value)]), level - 1)
                << stride * value
                for value in range(self._caps[level - 1] + 1)
            )
        return self._allowed[rest, level]

    def _terms(self, move: Move) -> list[tuple[int, list[Share]]]:
        return [
            (sum(map(mul, added, self._strides)), shares)
            for added, shares in move.shares.items()
            if all(map(int.__le__, added, self._caps))
        ]

    def _count(self) -> None:
        starts = tuple(it.start for it in self._automata if it.start is not None)
        alive = len(starts) == len(self._automata)
        #: For each block: the polynomial of each state before it, and the ways into each after it.
        self._before: list[dict[State, int]] = []
        self._ways_in: list[dict[State, dict[Move, list[State]]]] = []
        states: dict[State, int] = {((0,) * len(self.seats), starts): 1} if alive else {}
        size = 1 + self._slots * self._width // 400
        for block, (moves, _) in enumerate(self._blocks):
            ways_in = self._follow(block, list(states))
            terms = {
                move: [
                    (8 * self._width * at, sum(it.ways for it in shares))
                    for at, shares in self._terms(move)
                ]
                for move in moves
            }
            self._budget.spend(
                size
                * sum(len(s) // 4 + len(terms[m]) for it in ways_in.values() for m, s in it.items())
            )
            following = {}
            for state, sources in ways_in.items():
                polynomial = 0
                for move, earlier in sources.items():
                    before = sum(states[it] for it in earlier)
                    polynomial += sum(before * ways << shift for shift, ways in terms[move])
                if polynomial := polynomial & self._mask:
                    following[state] = polynomial
            self._before.append(states)
            self._ways_in.append(ways_in)
            states = following

        self._ends: list[tuple[State, int]] = []
        weights = [0]
        for state, polynomial in states.items():
            self._budget.spend(2 * self._slots)
            allowed = self._sums_allowed(TRUE)
            for automaton, at in zip(self._automata, state[1], strict=True):
                allowed &= automaton.accepted[at]
            packed = self._bytes(polynomial)
            for slot, bit in enumerate(reversed(f"{allowed:b}")):
                if bit == "1" and (weight := self._coefficient(packed, slot)):
                    self._ends.append((state, slot))
                    weights.append(weights[-1] + weight)
        self._end_weights = weights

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

    def _coefficient(self, packed: bytes, slot: int) -> int:
        return int.from_bytes(packed[slot * self._width : (slot + 1) * self._width], "little")

    def _list_choices(
        self, block: int, state: State, slot: int
    ) -> tuple[list[int], list[tuple[State, int, Share]]]:
        weights, choices = [0], []
        for move, sources in self._ways_in[block][state].items():
            terms = [(slot - at, shares) for at, shares in self._terms(move) if at <= slot]
            for source in sources:
                packed = self._bytes(self._before[block][source])
                for earlier, shares in terms:
                    if weight := self._coefficient(packed, earlier):
                        for share in shares:
                            choices.append((source, earlier, share))
                            weights.append(weights[-1] + weight * share.ways)
        return weights, choices

    def draw(self, random: Random) -> bytes:
        """The quotas of a matching deal, found by walking back from its number among them all."""
        number = random.below(self.matching)
        at = bisect_right(self._end_weights, number) - 1
        (state, slot), number, quotas = self._ends[at], number - self._end_weights[at], b""
        for block in reversed(range(len(self._blocks))):
            weights, choices = self._choices(block, state, slot)
            at = bisect_right(weights, number) - 1
            state, slot, share = choices[at]
            number = (number - weights[at]) // share.ways
            quotas += share.quotas
        return quotas
