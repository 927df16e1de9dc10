"""Counts exactly how often a hand meets a condition after each of its draws, with mulligans.

The deck is taken one class of cards at a time. A *state* is what is left of a condition once the
cards held from the classes so far are known. Each state has a polynomial, whose coefficient of x^d
is the number of ways to draw d more cards from those classes and reach it. A polynomial is packed
into one whole number, so that multiplying two of them is one multiplication. Turns that want
different things have blocks of their own in that number.

With cards on the bottom, every hand is gone through with every choice of them, since the best
choice differs from hand to hand. Without, hands that reach the same state are counted together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

from ..conditions.graph import nodes_of, operands_first, substitute
from ..conditions.nodes import FALSE, Node, add, constant_node, is_constant, total
from ..support.errors import InputError
from ..support.translation import translate
from .problem import Budget, classes_of, weight_of

#: What one multiplication of polynomials and one rebuilt node cost, in the steps of a `Budget`.
_PRODUCT_STEPS, _NODE_STEPS = 15, 40
States = dict[Node, int]


class TurnProblem(NamedTuple):
    """A deck, a hand, and the conditions on it."""

    deck_size: int
    hand_size: int
    keep: Node
    #: For each turn: what is wanted, and how many cards have been drawn by then.
    wants: Sequence[Node]
    draws: Sequence[int]


class TurnChances(NamedTuple):
    """For each turn, the chance of what is wanted with one opening hand."""

    #: Counting only hands that are kept by choice, and counting every hand.
    kept: list[Fraction]
    forced: list[Fraction]


class TurnCount:
    """Counts the openings in which so many cards of the hand go to the `bottom`."""

    def __init__(self, problem: TurnProblem, bottom: int, budget: Budget) -> None:
        self._bottom, merges_hands = bottom, not bottom
        self._problem, self._budget, self._most = problem, budget, max(problem.draws)
        totals = nodes_of("total", [problem.keep, *problem.wants])
        classes = classes_of(range(problem.deck_size), totals)
        # Once the classes that most depends on are in, the turns' states tend to become one.
        self._classes = sorted(classes, key=lambda cards: -_dependents(problem.wants, cards[0]))
        self._later = [sum(map(len, self._classes[index + 1 :])) for index in range(len(classes))]
        unseen = problem.deck_size - problem.hand_size
        # A coefficient is some of the ways to draw, times those of the hand unless it is alone.
        most_ways = comb(unseen, min(self._most, unseen // 2))
        most_ways *= comb(problem.deck_size, problem.hand_size) if merges_hands else 1
        self._width = most_ways.bit_length()
        block = self._width * (2 * self._most + 2) + self._most.bit_length()  # room for a product
        self._starts = {
            want: index * block for index, want in enumerate(dict.fromkeys(problem.wants))
        }
        self._mask = sum(
            ((1 << self._width * (self._most + 1)) - 1) << start for start in self._starts.values()
        )
        turns = zip(problem.wants, problem.draws, strict=True)
        self._shifts = [self._starts[want] + self._width * draws for want, draws in turns]
        hands = comb(problem.deck_size, problem.hand_size)
        self._all_ways = [hands * comb(unseen, draws) for draws in problem.draws]
        self._product_steps = (
            _PRODUCT_STEPS + self._mask.bit_length() * self._width * self._most // 100_000
        )
        self._after, self._moves = cache(self._state_after), cache(self._find_moves)

    def chance_to_keep(self) -> Fraction:
        problem = self._problem
        hands = Counter({(problem.keep, 0): 1})
        for index, cards in enumerate(self._classes):
            before, hands = hands, Counter()
            for (state, used), ways in before.items():
                for held in self._holdings(index, used):
                    hands[self._after(state, index, held), used + held] += ways * comb(
                        len(cards), held
                    )
        kept = sum(ways for (state, _), ways in hands.items() if _holds(state))
        return Fraction(kept, comb(problem.deck_size, problem.hand_size))

    def chances(self) -> TurnChances:
        kept, forced = [0] * len(self._shifts), [0] * len(self._shifts)
        for keep, ways in self._best_choices(self._bottom) if self._bottom else self._all_hands():
            forced = list(map(int.__add__, forced, ways))
            kept = list(map(int.__add__, kept, ways)) if _holds(keep) else kept
        return TurnChances(*(list(map(Fraction, ways, self._all_ways)) for ways in (kept, forced)))

    def choices(self) -> int:
        """Return how many pairs there are of a hand and a choice of cards for the bottom."""
        pairs, bottom = Counter({(0, 0): 1}), self._bottom
        for index in range(len(self._classes)):
            before, pairs = pairs, Counter()
            for (used, buried), count in before.items():
                for held in self._holdings(index, used):
                    for more in range(min(held, bottom - buried) + 1):
                        pairs[used + held, buried + more] += count
        return pairs[self._problem.hand_size, bottom]

    def _all_hands(self) -> Iterator[tuple[Node, list[int]]]:
        """Yield each outcome of the test for keeping, with the ways to succeed on each turn."""
        hands = {(self._problem.keep, 0): self._first_states()}
        for index, cards in enumerate(self._classes):
            before, hands = hands, {}
            for (keep, used), states in before.items():
                for held in self._holdings(index, used):
                    merged = hands.setdefault((self._after(keep, index, held), used + held), {})
                    for state, ways in self._advance(states, index, held, held).items():
                        merged[state] = merged.get(state, 0) + ways * comb(len(cards), held)
        for (keep, _), states in hands.items():
            yield keep, self._successes(states)

    def _best_choices(self, bottom: int) -> Iterator[tuple[Node, list[int]]]:
        """Yield each hand's outcome of the test for keeping, and its ways to succeed by turn.

        Each turn's figure puts on the bottom the `bottom` cards that are best for that turn.
        """
        last, size = len(self._classes) - 1, self._problem.hand_size
        # Each entry has the states of every way to bury some cards of the hand so far.
        waiting = [(0, 0, self._problem.keep, 1, [(0, self._first_states())])]
        while waiting:
            index, used, keep, hands, choices = waiting.pop()
            if index > last:
                columns = zip(*(self._successes(states) for _, states in choices), strict=True)
                yield keep, [hands * best for best in map(max, columns)]
                continue
            for held in self._holdings(index, used):
                later = [
                    (buried + more, self._advance(states, index, held, held - more))
                    for buried, states in choices
                    for more in range(
                        max(bottom - buried - (size - used - held), 0),
                        min(held, bottom - buried) + 1,
                    )
                ]
                ways = hands * comb(len(self._classes[index]), held)
                waiting.append(
                    (index + 1, used + held, self._after(keep, index, held), ways, later)
                )

    def _holdings(self, index: int, used: int) -> range:
        """Return how many cards of a class a hand may have, if it has `used` of earlier ones."""
        room, later = self._problem.hand_size - used, self._later[index]
        return range(max(room - later, 0), min(room, len(self._classes[index])) + 1)

    def _first_states(self) -> States:
        return {want: 1 << start for want, start in self._starts.items() if want is not FALSE}

    def _advance(self, states: States, index: int, held: int, kept: int) -> States:
        """Take in a class, of which the opening hand had `held` cards and `kept` some."""
        after: States = {}
        products, mask = 1, self._mask
        for state, ways in states.items():
            for following, polynomial in self._moves(state, index, held, kept):
                after[following] = after.get(following, 0) + (ways * polynomial & mask)
                products += 1
        self._budget.spend(products * self._product_steps)
        return after

    def _find_moves(self, state: Node, index: int, held: int, kept: int) -> list[tuple[Node, int]]:
        """Return each state that may follow, with the polynomial of the draws that lead there."""
        left, moves = len(self._classes[index]) - held, Counter[Node]()
        for drawn in range(min(left, self._most) + 1):
            moves[self._after(state, index, kept + drawn)] += (
                comb(left, drawn) << self._width * drawn
            )
        return [move for move in moves.items() if move[0] is not FALSE]

    def _state_after(self, state: Node, index: int, count: int) -> Node:
        """Return what is left of a condition once the hand has `count` cards of a class."""
        cards, order = self._classes[index], operands_first([state])
        replacements = {
            node: add(
                _without(node, tuple(cards)), constant_node(weight_of(node, cards[0]) * count)
            )
            for node in order
            if node.op == "total" and weight_of(node, cards[0])
        }
        self._budget.spend(_NODE_STEPS * len(order) if replacements else len(order))
        return substitute(order, replacements) if replacements else state

    def _successes(self, states: States) -> list[int]:
        """Return the ways to succeed on each turn, from the states after the last class."""
        ways, coefficient = 0, (1 << self._width) - 1
        for state, polynomial in states.items():
            if is_constant(state):
                ways += polynomial
            elif any(polynomial >> shift & coefficient for shift in self._shifts):
                raise fault()
        return [ways >> shift & coefficient for shift in self._shifts]


def _dependents(roots: Sequence[Node], card: int) -> int:
    """Return how many nodes of some expressions depend on whether a card is held."""
    found: set[Node] = set()
    for node in operands_first(roots):
        if weight_of(node, card) if node.op == "total" else not found.isdisjoint(node.args):
            found.add(node)
    return len(found)


def _without(node: Node, cards: tuple[int, ...]) -> Node:
    """Return a total that no longer weighs some cards."""
    weights = list(node.data[1])
    for card in cards:
        weights[card] = 0
    return total(node.data[0], 0, len(weights), tuple(weights))


def _holds(state: Node) -> bool:
    """Return whether a fully decided condition is true, and raise if it is not a constant."""
    if not is_constant(state):
        raise fault()
    return state is not FALSE


def fault() -> InputError:
    return InputError(translate("this divides by zero or overflows for some hands"))
