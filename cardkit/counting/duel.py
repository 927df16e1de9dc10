"""Counts exactly how two weighted lists of holdings compare, on every way to fill a shared pile."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import comb, factorial, prod

from ..conditions.graph import operands_first, substitute_in
from ..conditions.nodes import Node, add, constant_node, intern, is_constant
from ..conditions.program import Compiled
from ..core.contest import MAX_REPEATS, MAX_SCORE, MAX_SORTED, Duel
from ..model.cards import Card
from .problem import place_of

#: The weight of each holding, which has a bit for each of its cards among the unknown ones.
Weights = Mapping[int, int]
#: For one holding: the weight of the deals in which it is ahead, in which it is level, and of all.
Tally = tuple[int, int, int]
#: Rough nanoseconds on one filling: to compare a pair, and to sort one holding into its place.
_PAIR_COST, _SORT_COST = 0.35, 20
_MOST_HOLDINGS, _MOST_GROUP = 20_000, 62


class DuelCount:
    """`score` reads the holding as place 0, and the shared pile as place 1."""

    def __init__(
        self,
        cards: Sequence[Card],
        room: int,
        sides: Sequence[Weights],
        score: Node,
        suits_alike: bool,
    ) -> None:
        self._sides, self._room = sides, room
        self._weights = {
            held: (sides[0].get(held, 0), sides[1].get(held, 0)) for side in sides for held in side
        }
        suits = [[card.rank for card in run] for _, run in groupby(cards, lambda card: card.suit)]
        self._sizes = list(map(len, suits))
        self._starts = [sum(self._sizes[:suit]) for suit in range(len(suits))]
        #: Runs of suits that can be swapped without changing the question.
        self._alike: list[list[int]] = []
        for suit, ranks in enumerate(suits):
            fits = (
                run
                for run in self._alike
                if suits[run[0]] == ranks and self._can_swap(run[0], suit)
            )
            run = next(fits, None) if suits_alike else None
            if run and self._repeats() * (len(run) + 1) <= MAX_REPEATS:
                run.append(suit)
            else:
                self._alike.append([suit])
        self._shared, self._score = _programs(add(score, constant_node(1 - score.low)))
        count, are_pairs = len(self._weights), all(held.bit_count() == 2 for held in self._weights)
        by_pairs, by_sorting = _PAIR_COST * prod(map(len, sides)), _SORT_COST * count + 500
        self._by_sorting = are_pairs and count <= MAX_SORTED and by_sorting < by_pairs
        each = (self._shared.cost + count * self._score.cost) / 8 + (
            by_sorting if self._by_sorting else by_pairs
        )
        #: Roughly how many fillings are gone through, and how many nanoseconds that takes.
        self.fillings = -(-comb(len(cards), room) // self._repeats())
        self.cost = self.fillings * each
        is_small = count <= _MOST_HOLDINGS and max(self._sizes) <= _MOST_GROUP
        self.is_possible = is_small and score.high - score.low < MAX_SCORE and not score.risky

    def _repeats(self) -> int:
        return prod(factorial(len(run)) for run in self._alike)

    def _swapped(self, held: int, one: int, other: int) -> int:
        first, second = self._starts[one], self._starts[other]
        differing = (held >> first ^ held >> second) & (1 << self._sizes[one]) - 1
        return held ^ differing << first ^ differing << second

    def _can_swap(self, one: int, other: int) -> bool:
        weights = self._weights
        return all(
            weights.get(self._swapped(held, one, other)) == own for held, own in weights.items()
        )

    def duel(self) -> Duel:
        likes = {
            suit: before
            for run in self._alike
            for before, suit in zip([-1, *run], run, strict=False)
        }
        groups = [(size, likes[suit]) for suit, size in enumerate(self._sizes)]
        programs = (self._shared.program, self._score.program)
        return Duel(groups, self._room, self._weights, *programs, self._by_sorting)

    def tallies(self, counted: Sequence[int]) -> list[dict[int, Tally]]:
        """Return the tally of each holding of each side, from what the C library counted.

        That took one filling for all that differ only by suits, so each holding gets the mean of
        those that it can be swapped with.
        """
        rows = {
            held: counted[6 * index : 6 * index + 6] for index, held in enumerate(self._weights)
        }
        means: dict[int, tuple[int, ...]] = {}
        for held in rows:
            if held not in means:
                orbit = self._orbit(held)
                sums = map(sum, zip(*map(rows.__getitem__, orbit), strict=True))
                means |= dict.fromkeys(orbit, tuple(total // len(orbit) for total in sums))
        return [
            {
                held: (
                    weight * means[held][at],
                    weight * means[held][at + 1],
                    weight * means[held][at + 2],
                )
                for held, weight in side.items()
            }
            for side, at in zip(self._sides, (0, 3), strict=True)
        ]

    def _orbit(self, held: int) -> list[int]:
        """Return the holdings that swaps of alike suits can turn one into."""
        swaps = [(run[0], suit) for run in self._alike for suit in run[1:]]
        found, seen = [held], {held}
        for cards in found:
            fresh = {self._swapped(cards, *swap) for swap in swaps} - seen
            found += fresh
            seen |= fresh
        return found


def _programs(score: Node) -> tuple[Compiled, Compiled]:
    """Split off the parts of a score that read only the shared pile, which all holdings share."""
    reads_holding, inputs = set[Node](), dict[Node, Node]()
    for node in operands_first([score]):
        if place_of(node) == 0 if node.op == "total" else not reads_holding.isdisjoint(node.args):
            reads_holding.add(node)
            for shared in node.args:
                if not (shared in reads_holding or shared in inputs or is_constant(shared)):
                    # A program takes a "python" node as an input. Here C fills it in.
                    inputs[shared] = intern("python", (), len(inputs), shared.low, shared.high)
    own = Compiled(substitute_in([score], inputs))
    sources = {supplied: shared for shared, supplied in inputs.items()}
    return Compiled([sources[supplied] for supplied in own.inputs]), own
