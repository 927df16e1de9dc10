"""What some expressions leave to chance: the unknown cards, and the places that they read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..conditions.graph import nodes_of, operands_first, substitute_in
from ..conditions.nodes import FALSE, Node, is_constant, total
from .problem import Problem, place_of

#: For each place, the weights of a sum of its cards, packed into one number.
Sum = dict[int, int]


class ReducedProblem(NamedTuple):
    """Expressions over only the free cards and the places read, both numbered afresh from 0."""

    cards: int
    rooms: Sequence[int]
    nodes: Sequence[Node]

    def with_places(self, joined: Sequence[Sequence[int]]) -> "ReducedProblem":
        """Return the problem with each list of old places as one new place.

        The nodes must not be able to tell the places of one list apart.
        """
        rooms = [sum(self.rooms[place] for place in places) for places in joined]
        heirs = {places[0]: at for at, places in enumerate(joined)}
        replacements = {}
        for old in nodes_of("total", self.nodes):
            at = heirs.get(place_of(old))
            replacements[old] = (
                FALSE if at is None else total(at, rooms[at], rooms[at], old.data[1])
            )
        return ReducedProblem(self.cards, rooms, substitute_in(self.nodes, replacements))

    def simplify(self) -> "ReducedProblem":
        """Return the problem with places joined that are only ever added, as in p1+board."""
        sums, alike = _sums_read(self.nodes), dict[tuple[int, ...], list[int]]()
        for place in range(len(self.rooms)):
            if any(weights := tuple(by_place.get(place, 0) for by_place in sums)):
                alike.setdefault(weights, []).append(place)
        return self.with_places(list(alike.values()))


def reduced_problem(
    problem: Problem, nodes: Sequence[Node], places: Iterable[int] | None = None
) -> ReducedProblem:
    """Rewrite expressions without the given cards, over some `places` or else those they read."""

    def free_total(place: int, weights: Sequence[int]) -> Node:
        room = problem.rooms[place]
        return total(place, room, room, tuple(weights[card] for card in problem.cards))

    rewritten = problem.without_given_cards(nodes, free_total)
    whole = ReducedProblem(len(problem.cards), problem.rooms, rewritten)
    kept = places_read(rewritten) if places is None else places
    return whole.with_places([[place] for place in kept])


def places_read(nodes: Iterable[Node]) -> list[int]:
    return sorted(set(map(place_of, nodes_of("total", nodes))))


def _sums_read(roots: Sequence[Node]) -> list[Sum]:
    """Return the weighted sums of cards that are used other than as a term of a larger sum."""
    sums: dict[Node, Sum] = {}
    read = list(roots)
    for node in operands_first(roots):
        if node.op == "total":
            sums[node] = {place_of(node): sum(w << 64 * at for at, w in enumerate(node.data[1]))}
        elif factors := _factors(node):
            sums[node] = own = dict[int, int]()
            for factor, arg in zip(factors, node.args, strict=True):
                for place, weights in sums.get(arg, {}).items():
                    own[place] = own.get(place, 0) + factor * weights
        else:
            read += node.args
    return [sums[node] for node in dict.fromkeys(read) if node in sums]


def _factors(node: Node) -> tuple[int, ...]:
    """Return by how much a node multiplies each operand, or nothing if it is not linear."""
    if node.op == "multiply" and any(map(is_constant, node.args)):
        return node.args[1].low, node.args[0].low
    return {"add": (1, 1), "subtract": (1, -1)}.get(node.op, ())
