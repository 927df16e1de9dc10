"""Counts block by block, and keeps the count so that `stacked` can walk back through it.

The deck is split into blocks, such as suits. A *move* is a way to deal one block to the seats.
Totals within one block, such as suit lengths, drive automata, which drop a deal as soon as it
cannot match. Totals across blocks, such as points, are the *sums*. Each state has a polynomial
whose exponent, the *level*, stands for the sums so far, and whose coefficients count the ways.

For example, deal p1 three cards from the A, K and Q of spades, hearts and diamonds, and ask for

    count(p1, spades) >= 2 and count(p1, A) == 1

1. `split_deck` splits the cards that matter by suit, and puts the others last. The number of spades
   lies within one block. The number of aces does not, so it is the one sum.
2. `moves_of` lists the ways for p1 to take cards from each block, with a factor x for each ace.
   Two spades are KQ, AK or AQ, which makes 1 + 2x.

       block          0 cards   1 card   2 cards   3 cards
       AD             1         x
       AH             1         x
       AS KS QS       1         2 + x    1 + 2x    x
       KH QH KD QD    1         4        6         4

3. `_count` multiplies each state's polynomial by each move that the automata allow, and adds up the
   products that reach the same state. Here a state comes down to how many cards p1 has so far.

       after          0 cards   1 card   2 cards   3 cards
       the start      1
       AD             1         x
       AH             1         2x
       AS KS QS                          1 + 2x    3x
       KH QH KD QD                                 4 + 11x

   No state has both red aces, since that leaves no room for two spades. The 3x is 1 * x for three
   spades, plus 2x * (1 + 2x) for a red ace and two spades. Its 4x^2 is dropped, because two aces
   can never match. The last block must fill the hand, which gives (1 + 2x) * 4 + 3x * 1.
4. The condition holds only at level 1, so 11 of the C(9, 3) = 84 hands match.

A polynomial is packed into one long integer, with `width` bytes for each coefficient. Here that is
one byte, so 4 + 11x is 0x0B04, and to multiply by x is to shift by 8 bits. With several sums, the
level has a digit for each.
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
from .blocks import Move, Share, moves_of, split_deck
from .problem import Budget, Problem, TooLargeError, classes_of, place_of

MAX_LEVELS = 2**20
#: Marks let a draw skip most of a state's terms. This keeps their memory in step with the budget.
_TERMS_BETWEEN_MARKS = 32
#: The cards that each seat has, then the state of each automaton.
State = tuple[tuple[int, ...], ...]


class BlockCount:
    """The number of deals that meet a condition, with every state on the way to it.

    A `relaxed` count is for drawing. It includes a deal unless the totals alone rule that out.
    """

    def __init__(self, problem: Problem, condition: Node, budget: Budget, relaxed: bool) -> None:
        self._budget, self._relaxed = budget, relaxed
        totals = nodes_of("total", [condition])
        budget.spend(20 * len(totals) * len(problem.cards))
        self.seats: Sequence[int] = sorted(set(map(place_of, totals)))
        self._rooms = [problem.rooms[seat] for seat in self.seats]
        blocks, self._sums = split_deck(problem, totals)
        self.classes = [classes_of(block, totals) for block in blocks]
        self._moves = [
            moves_of(problem, classes, self.seats, totals, self._sums, budget)
            for classes in self.classes
        ]
        after = [len(problem.cards) - dealt for dealt in accumulate(map(len, blocks))]
        self._blocks = list(zip(self._moves, after, strict=True))

        every_deal = ways_to_choose(len(problem.cards), self._rooms)
        self.width = every_deal.bit_length() // 8 + 1
        self._lay_out_sums(condition)
        self._allowed: dict[tuple[Node, int], int] = {}
        self._automata = [
            Automaton(part, seats, self._rooms, self._blocks, self._sums_allowed, budget)
            for part, seats in self._group_conjuncts(condition)
        ]
        self._count()
        self._find_ends()
        self.matching = self.end_weights[-1]
        self.probability = Fraction(self.matching, every_deal)

    def _lay_out_sums(self, condition: Node) -> None:
        """Give each sum a cap and a digit of the level, and make the mask for the caps.

        A sum never falls, so what passes its highest useful value is dropped at once.
        """
        self._caps, self._strides, levels = [], [], 1
        for at, total in enumerate(self._sums):
            useful = (
                value
                for value in range(total.high, 0, -1)
                if self._budget.substitute_totals(condition, [(total, value)]) is not FALSE
            )
            self._caps.append(cap := next(useful, 0))
            rises = (added[at] for moves in self._moves for move in moves for added in move.shares)
            step = max(rises, default=0)
            self._strides.append(levels)
            levels *= cap + 1 + min(step, cap)  # with room for one block's overshoot
            if levels > MAX_LEVELS:
                raise TooLargeError
        self._levels = levels
        mask = (1 << 8 * self.width) - 1
        for cap, stride in zip(self._caps, self._strides, strict=True):
            mask = sum(mask << 8 * self.width * stride * value for value in range(cap + 1))
        self._mask = mask

    def _group_conjuncts(self, condition: Node) -> list[tuple[Node, list[int]]]:
        """Return the part and the seats of each automaton.

        Conjuncts are joined if their totals within blocks read the same seat.
        """
        groups: list[tuple[list[Node], set[int]]] = []
        for part in conjuncts(condition):
            totals = nodes_of("total", [part])
            self._budget.spend(50 * len(totals))
            seats = {
                self.seats.index(place_of(total)) for total in totals if total not in self._sums
            }
            parts = [part]
            for group in [group for group in groups if group[1] & seats]:
                groups.remove(group)
                parts, seats = group[0] + parts, seats | group[1]
            groups.append((parts, seats))
        return [(all_of(parts), sorted(seats)) for parts, seats in groups]

    def _sums_allowed(self, rest: Node, sums: int | None = None) -> int:
        """Return a bit for each level at which `rest` holds, going by the first `sums` sums."""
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
        """Return a move's shares, grouped by the level that they add. None passes a cap."""
        return [
            (sum(map(mul, added, self._strides)), shares)
            for added, shares in move.shares.items()
            if all(map(int.__le__, added, self._caps))
        ]

    def _count(self) -> None:
        """Work out the polynomial of every state, one block after another."""
        starts = tuple(
            automaton.start for automaton in self._automata if automaton.start is not None
        )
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
                    (8 * self.width * at, sum(share.ways for share in shares))
                    for at, shares in self.terms(move)
                ]
                for move in moves
            }
            work = sum(
                len(earlier) // 4 + len(terms[move])
                for sources in ways_in.values()
                for move, earlier in sources.items()
            )
            self._budget.spend(size * work)
            following: dict[State, int] = {}
            self.marks.append({})
            for state, sources in ways_in.items():
                polynomial = unmarked = 0
                for move, earlier in sources.items():
                    if self._relaxed and unmarked >= _TERMS_BETWEEN_MARKS:
                        self.marks[block][state, move], unmarked = polynomial & self._mask, 0
                    before = sum(states[source] for source in earlier)
                    polynomial += sum(before * ways << shift for shift, ways in terms[move])
                    unmarked += len(terms[move])
                if polynomial := polynomial & self._mask:
                    following[state] = polynomial
            self.ways_in.append(ways_in)
            self.layers.append(states := following)

    def _find_ends(self) -> None:
        """List the last states and levels that match, with a running total of their ways."""
        self.ends: list[tuple[State, int]] = []
        weights = [0]
        for state, polynomial in self.layers[-1].items():
            self._budget.spend(2 * self._levels)
            allowed = self._sums_allowed(TRUE)
            for automaton, at in zip(self._automata, state[1], strict=True):
                allowed &= automaton.accepted[at]
            packed = self._to_bytes(polynomial)
            for level, bit in enumerate(reversed(f"{allowed:b}")):
                if bit == "1" and (weight := self._coefficient(packed, level)):
                    self.ends.append((state, level))
                    weights.append(weights[-1] + weight)
        self.end_weights = weights

    def _follow(self, block: int, states: Sequence[State]) -> dict[State, dict[Move, list[State]]]:
        """Return each state that a block leads to, with the moves and states that lead there."""
        moves, cards_after = self._blocks[block]
        self._budget.spend((4 + len(self._automata)) * len(states) * len(moves))
        labels = [
            [automaton.labels[block][at] for automaton in self._automata]
            for at in range(len(moves))
        ]
        ways_in: dict[State, dict[Move, list[State]]] = defaultdict(lambda: defaultdict(list))
        for state in states:
            used, positions = state
            steps = [
                automaton.steps[block][at]
                for automaton, at in zip(self._automata, positions, strict=True)
            ]
            for move, seen in zip(moves, labels, strict=True):
                if not all(map(dict.__contains__, steps, seen)):
                    continue
                now = tuple(map(add, used, move.counts))
                wanted = list(map(sub, self._rooms, now))
                if min(wanted, default=0) >= 0 and sum(wanted) <= cards_after:
                    ways_in[now, tuple(map(dict.__getitem__, steps, seen))][move].append(state)
        return ways_in

    def _to_bytes(self, polynomial: int) -> bytes:
        return polynomial.to_bytes(polynomial.bit_length() // 8 + 1, "little")

    def _coefficient(self, packed: bytes, level: int) -> int:
        return int.from_bytes(packed[level * self.width : (level + 1) * self.width], "little")
