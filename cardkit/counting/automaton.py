"""Follows a part of a condition from block to block, with as few states as tell its fate."""

from collections.abc import Callable, Sequence
from operator import add, sub

from ..conditions.graph import nodes_of
from ..conditions.nodes import FALSE, Node
from .blocks import Move
from .problem import Budget

#: What a part sees of a move: its seats' counts, and its totals' values.
Label = tuple[tuple[int, ...], tuple[tuple[Node, int], ...]]


class Automaton:
    """`steps[block][state]` maps a move's label to the next state. `accepted[state]` has a bit for
    each value of the sums with which the part holds. `start` is None if it never does."""

    def __init__(
        self,
        part: Node,
        seats: Sequence[int],
        rooms: Sequence[int],
        blocks: Sequence[tuple[Sequence[Move], int]],
        sums_allowed: Callable[[Node], int],
        budget: Budget,
    ) -> None:
        """`seats` index the moves' counts. A block comes with the number of cards after it."""
        own = set(nodes_of("total", [part]))
        states: dict[tuple[Node, tuple[int, ...]], int] = {(part, (0,) * len(seats)): 0}
        room = [rooms[seat] for seat in seats]
        self.labels: list[list[int]] = []
        forward: list[list[dict[int, int]]] = []
        for moves, cards_after in blocks:
            labels: dict[Label, int] = {}
            seen = (
                (
                    tuple(it.counts[s] for s in seats),
                    tuple(p for p in it.values.items() if p[0] in own),
                )
                for it in moves
            )
            self.labels.append([labels.setdefault(label, len(labels)) for label in seen])
            budget.spend(10 * len(states) * len(labels))
            following: dict[tuple[Node, tuple[int, ...]], int] = {}
            settled: dict[tuple[Node, object], Node] = {}
            forward.append([{} for _ in states])
            for (rest, used), step in zip(states, forward[-1], strict=True):
                for (counts, values), label in labels.items():
                    now = tuple(map(add, used, counts))
                    wanted = list(map(sub, room, now))
                    if min(wanted, default=0) < 0 or sum(wanted) > cards_after:
                        continue
                    if (rest, values) not in settled:
                        settled[rest, values] = budget.substitute_totals(rest, values)
                    if (after := settled[rest, values]) is not FALSE:
                        step[label] = following.setdefault((after, now), len(following))
            states = following

        # Backwards: drop states that lead nowhere, and merge those that lead to the same.
        ends: dict[int, int] = {}
        allowed = [sums_allowed(rest) for rest, _ in states]
        merged = [ends.setdefault(bits, len(ends)) if bits else None for bits in allowed]
        self.accepted = list(ends)
        self.steps: list[list[dict[int, int]]] = []
        for layer in reversed(forward):
            kinds: dict[tuple[tuple[int, int], ...], int] = {}
            live = [
                tuple((label, to) for label, at in step.items() if (to := merged[at]) is not None)
                for step in layer
            ]
            merged = [kinds.setdefault(edges, len(kinds)) if edges else None for edges in live]
            self.steps.insert(0, [dict(edges) for edges in kinds])
        self.start = merged[0]
