"""Estimates the odds by turn, where there are too many kinds of hand to count."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, islice

from ..conditions.graph import nodes_of, operands_first, substitute
from ..conditions.nodes import FALSE, Node, constant_node, is_constant
from ..core.stream import Stream, fair_shuffle
from ..counting.by_turn import TurnProblem, fault
from ..counting.problem import weight_of

#: How many orders of the rest of the deck judge the cards for the bottom, and how many then score.
_JUDGING, _SCORING = 40, 10
_MOST_CHOICES, _MOST_KEPT = 200, 200_000
#: The bits for one total in a hand's key.
_FIELD = 40


class _Verdicts(dict[int, bool]):
    """Whether a condition holds, by the key of a hand. It is worked out when first asked for."""

    def __init__(self, condition: Node, totals: Sequence[Node]) -> None:
        self._order, self._totals = operands_first([condition]), totals

    def __missing__(self, key: int) -> bool:
        values, rest = {}, key
        for total in self._totals:
            rest, field = divmod(rest + (1 << _FIELD - 1), 1 << _FIELD)
            values[total] = constant_node(field - (1 << _FIELD - 1))
        if not is_constant(result := substitute(self._order, values)):
            raise fault()
        if len(self) > _MOST_KEPT:
            self.clear()
        self[key] = result is not FALSE
        return self[key]


class TurnSampler:
    """Plays out openings. A card's key packs its weights, so that a hand's key is their sum."""

    def __init__(self, problem: TurnProblem, bottoms: Sequence[int], key: bytes) -> None:
        """`bottoms` has how many cards go to the bottom after each number of mulligans."""
        self._problem, self._bottoms, self._key = problem, bottoms, key
        self._keep, self._keep_keys = self._judges([problem.keep])
        self._wants, self._want_keys = self._judges(problem.wants)

    def _judges(self, conditions: Sequence[Node]) -> tuple[list[_Verdicts], list[int]]:
        """Return the verdicts of some conditions, and the key that they give each card."""
        totals = nodes_of("total", conditions)
        verdicts = {condition: _Verdicts(condition, totals) for condition in conditions}
        keys = [
            sum(weight_of(total, card) << _FIELD * index for index, total in enumerate(totals))
            for card in range(self._problem.deck_size)
        ]
        return [verdicts[condition] for condition in conditions], keys

    def play(self, number: int) -> tuple[int, list[float]]:
        """Return how many mulligans one try takes, and its share of successes on each turn."""
        problem, stream = self._problem, Stream(self._key, number, 0, "playing")
        for mulligans in range(len(self._bottoms)):  # noqa: B007
            pack = fair_shuffle(stream, range(problem.deck_size))
            hand, rest = pack[: problem.hand_size], pack[problem.hand_size :]
            if self._keep[0][sum(self._keep_keys[card] for card in hand)]:
                break
        keys = [self._want_keys[card] for card in hand]
        buried = islice(combinations(keys, self._bottoms[mulligans]), _MOST_CHOICES)
        choices = sorted({sum(keys) - sum(cards) for cards in buried})
        # Fresh draws score the choice, so that its luck in the judging does not count.
        judging = self._draws(stream, rest, _JUDGING if choices[1:] else 1)
        shares = []
        for verdicts, judged, scored in zip(
            self._wants, judging, self._draws(stream, rest, _SCORING), strict=True
        ):
            successes = [_successes(verdicts, kept, judged) for kept in choices]
            best = choices[successes.index(max(successes))]
            shares.append(_successes(verdicts, best, scored) / _SCORING)
        return mulligans, shares

    def _draws(self, stream: Stream, rest: Sequence[int], count: int) -> Iterator[tuple[int, ...]]:
        """Yield, for each turn, the keys of the cards drawn by then in `count` random orders."""
        draws, orders = self._problem.draws, []
        for _ in range(count):
            top = fair_shuffle(stream, rest)[: draws[-1]]
            orders.append(
                list(accumulate(map(self._want_keys.__getitem__, top), initial=0))[draws[0] :]
            )
        return zip(*orders, strict=True)


def _successes(verdicts: _Verdicts, kept: int, drawn: Sequence[int]) -> int:
    return sum(map(verdicts.__getitem__, map(kept.__add__, drawn)))
