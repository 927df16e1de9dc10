"""Exact odds where it matters which slot of a place a card is in: the top of a pile, a turned
card, or the cards from one of several decks. Each such part is counted as a place of its own."""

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
from .unknown import places_read


class SlotOrigin(NamedTuple):
    """How one slot is filled."""

    deck: str
    given: int | None
    #: What each card adds to the deal's turned number if it comes here. Most slots add nothing.
    adds: tuple[int, ...] = ()


class Parts:
    """`nodes` are the expressions that were given, over the parts."""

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
        self._upcards = [(at, it[0].adds) for at, it in enumerate(self._slots) if it[0].adds]
        self.nodes = self._over_parts(nodes)
        read = places_read(self.with_upcard_totals(self.nodes))
        decks = {self._slots[part][0].deck for part in read}
        given = {
            at: [it.given for it in slots if it.given is not None]
            for at, slots in enumerate(self._slots)
        }
        rooms = [len(slots) - len(given[at]) for at, slots in enumerate(self._slots)]
        given[len(rooms)] = [card.index for card in deck if card.deck not in decks]
        self.problem = Problem(deck, given, rooms)
        #: Decks are counted as one, among the deals in which each part has only its own cards.
        self.apart = all_of(negation(self._strays(part)) for part in read if len(decks) > 1)

    def _total(self, part: int, weights: Sequence[int]) -> Node:
        size, name = len(self._slots[part]), self._slots[part][0].deck
        if len(self._deck.decks) == 1:
            return total(part, size, size, tuple(weights))
        # Other decks' cards never come here. With one of its own weights they make no new class.
        usual = next(weights[card.index] for card in self._deck if card.deck == name)
        own = (weights[card.index] if card.deck == name else usual for card in self._deck)
        return total(part, size, size, tuple(own))

    def _over_parts(self, nodes: Sequence[Node]) -> list[Node]:
        replacements = {}
        for whole in (it for it in operands_first(nodes) if it.op in ("total", "top")):
            place, weights = whole.data[:2]
            depth = whole.data[2] if whole.op == "top" else len(self._deck)
            own = (at for at, it in enumerate(self._starts) if it[0] == place and it[1] < depth)
            replacements[whole] = reduce(add, (self._total(at, weights) for at in own), FALSE)
        return substitute_in(nodes, replacements)

    def with_upcard_totals(self, nodes: Sequence[Node]) -> list[Node]:
        """The same, with nothing but totals to read."""
        if not self._upcards:
            return list(nodes)
        number = reduce(add, (self._total(*it) for it in self._upcards), FALSE)
        return substitute_in(nodes, dict.fromkeys(nodes_of("upcards", nodes), number))

    def chance(self, condition: Node, steps: int) -> Fraction | None:
        """Counted by seat or by block, once for each thing that the turned cards may say."""
        cases, chance = [condition], Fraction(0)
        for turned in nodes_of("upcards", [condition]):
            cases = [
                both(
                    shows, substitute(operands_first([condition]), {turned: constant_node(number)})
                )
                for number, shows in self._outcomes()
            ]
        for case in cases:
            if (share := exact_probability(self.problem, case, steps // len(cases))) is None:
                return None
            chance += share
        return chance

    def _outcomes(self) -> list[tuple[int, Node]]:
        outcomes = [(0, TRUE)]
        for part, adds in self._upcards:
            shows = {it: self._total(part, [int(own == it) for own in adds]) for it in set(adds)}
            outcomes = [
                (number + more, both(so_far, within(shows[more], 1, 1)))
                for number, so_far in outcomes
                for more in sorted(shows)
            ]
        return outcomes

    def _strays(self, part: int) -> Node:
        size, name = len(self._slots[part]), self._slots[part][0].deck
        return total(part, size, size, tuple(int(card.deck != name) for card in self._deck))
