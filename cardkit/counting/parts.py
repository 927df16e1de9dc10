"""Exact odds where it matters which slot of a place a card is in.

That is so for the top of a pile, an upcard, and the cards from one of several decks. Each such part
is counted as a place of its own.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ..conditions.graph import all_of, nodes_of, operands_first, substitute, substitute_in
from ..conditions.nodes import FALSE, TRUE, Node, add, both, constant_node, negation, total, within
from ..model.cards import Deck
from .exact import exact_probability
from .problem import Problem, place_of
from .reduced import places_read


class SlotOrigin(NamedTuple):
    """How one slot is filled."""

    deck: str
    given: int | None
    #: What each card adds to the deal's upcard code if it comes here. Most slots add nothing.
    adds: tuple[int, ...] = ()


class Parts:
    """A deal's places cut into parts, with the given `nodes` rewritten to read those parts."""

    def __init__(
        self, deck: Deck, layout: Sequence[Sequence[SlotOrigin]], nodes: Sequence[Node]
    ) -> None:
        cuts: list[set[int]] = [set() for _ in layout]
        for top in nodes_of("top", nodes):
            cuts[place_of(top)].add(top.data[2])
        parts: dict[object, list[SlotOrigin]] = {}
        #: For each part: its place, and the position there of its first slot.
        self._starts: list[tuple[int, int]] = []
        for place, (slots, depths) in enumerate(zip(layout, map(sorted, cuts), strict=True)):
            for at, slot in enumerate(slots):
                key = (place, bisect_right(depths, at), slot.deck, at if slot.adds else None)
                if key not in parts:
                    self._starts.append((place, at))
                parts.setdefault(key, []).append(slot)
        self._deck, self._slots = deck, list(parts.values())
        self._upcards = [
            (at, slots[0].adds) for at, slots in enumerate(self._slots) if slots[0].adds
        ]
        self.nodes = self._over_parts(nodes)
        read = places_read(self.with_upcard_totals(self.nodes))
        decks = {self._slots[part][0].deck for part in read}
        given = {
            at: [slot.given for slot in slots if slot.given is not None]
            for at, slots in enumerate(self._slots)
        }
        rooms = [len(slots) - len(given[at]) for at, slots in enumerate(self._slots)]
        given[len(rooms)] = [card.index for card in deck if card.deck not in decks]
        self.problem = Problem(deck, given, rooms)
        #: Decks are counted as one, among the deals in which each part has only its own cards.
        self.apart = all_of(negation(self._count_strays(part)) for part in read if len(decks) > 1)

    def _total(self, part: int, weights: Sequence[int]) -> Node:
        """Return a node for the sum of the weights of the cards in one part."""
        size, name = len(self._slots[part]), self._slots[part][0].deck
        if len(self._deck.decks) == 1:
            return total(part, size, size, tuple(weights))
        # Other decks' cards never come here, so they get a weight that makes no new class.
        usual = next(weights[card.index] for card in self._deck if card.deck == name)
        own = (weights[card.index] if card.deck == name else usual for card in self._deck)
        return total(part, size, size, tuple(own))

    def _over_parts(self, nodes: Sequence[Node]) -> list[Node]:
        """Rewrite each total of a place, or of its top, as a sum over its parts."""
        replacements = {}
        for whole in (node for node in operands_first(nodes) if node.op in ("total", "top")):
            place, weights = whole.data[:2]
            depth = whole.data[2] if whole.op == "top" else len(self._deck)
            own = (
                part
                for part, (owner, first) in enumerate(self._starts)
                if owner == place and first < depth
            )
            replacements[whole] = reduce(add, (self._total(at, weights) for at in own), FALSE)
        return substitute_in(nodes, replacements)

    def with_upcard_totals(self, nodes: Sequence[Node]) -> list[Node]:
        """Rewrite the upcard code in some expressions as a sum of totals."""
        if not self._upcards:
            return list(nodes)
        number = reduce(add, (self._total(*upcard) for upcard in self._upcards), FALSE)
        return substitute_in(nodes, dict.fromkeys(nodes_of("upcards", nodes), number))

    def chance(self, condition: Node, steps: int) -> Fraction | None:
        """Return the probability of a condition, or None if it cannot be counted in the steps.

        It is counted by seat or by block, once for each code that the upcards may give.
        """
        cases, chance = [condition], Fraction(0)
        for code in nodes_of("upcards", [condition]):
            cases = [
                both(shows, substitute(operands_first([condition]), {code: constant_node(number)}))
                for number, shows in self._upcard_outcomes()
            ]
        for case in cases:
            if (share := exact_probability(self.problem, case, steps // len(cases))) is None:
                return None
            chance += share
        return chance

    def _upcard_outcomes(self) -> list[tuple[int, Node]]:
        """Return each way for the upcards to fall, as its code and a test for it."""
        outcomes = [(0, TRUE)]
        for part, adds in self._upcards:
            shows = {
                code: self._total(part, [int(own == code) for own in adds]) for code in set(adds)
            }
            outcomes = [
                (number + more, both(so_far, within(shows[more], 1, 1)))
                for number, so_far in outcomes
                for more in sorted(shows)
            ]
        return outcomes

    def _count_strays(self, part: int) -> Node:
        """Return the number of cards in a part that belong to another deck."""
        size, name = len(self._slots[part]), self._slots[part][0].deck
        return total(part, size, size, tuple(int(card.deck != name) for card in self._deck))
