"""Follows a part of a condition from block to block, with as few states as can decide it."""

from collections.abc import Callable, Sequence
from operator import add, sub

from ..conditions.graph import nodes_of
from ..conditions.nodes import FALSE, Node
from .blocks import Move
from .problem import Budget

#: What a part sees of a move: its seats' counts, and its totals' values.
Label = tuple[tuple[int, ...], tuple[tuple[Node, int], ...]]


class Automaton:
    """A state machine that reads one move for each block, and says whether a part can hold.

    `labels[block]` has the number of each move's label, and `steps[block][state]` maps that to the
    next state. `accepted[state]` has a bit for each level of the sums at which the part holds.
    `start` is None if it never does.
    """

    def __init__(
        self,
        part: Node,
        seats: Sequence[int],
        rooms: Sequence[int],
        blocks: Sequence[tuple[Sequence[Move], int]],
        sums_allowed: Callable[[Node], int],
        budget: Budget,
    ) -> None:
        """Build the states of a part that reads these `seats`, which index the moves' counts.

        `blocks` has the moves of each block, and the number of cards after it.
        """
        own = set(nodes_of("total", [part]))

        def label_of(move: Move) -> Label:
            values = tuple((total, value) for total, value in move.values.items() if total in own)
            return tuple(move.counts[seat] for seat in seats), values

        # Forwards: a state is what remains of the part, and how many cards its seats have.
        states: dict[tuple[Node, tuple[int, ...]], int] = {(part, (0,) * len(seats)): 0}
        room = [rooms[seat] for seat in seats]
        self.labels: list[list[int]] = []
        forward: list[list[dict[int, int]]] = []
        for moves, cards_after in blocks:
            labels: dict[Label, int] = {}
            self.labels.append([labels.setdefault(label_of(move), len(labels)) for move in moves])
            budget.spend(10 * len(states) * len(labels))
            following: dict[tuple[Node, tuple[int, ...]], int] = {}
            remainders: dict[tuple[Node, object], Node] = {}
            forward.append([{} for _ in states])
            for (rest, used), step in zip(states, forward[-1], strict=True):
                for (counts, values), label in labels.items():
                    now = tuple(map(add, used, counts))
                    wanted = list(map(sub, room, now))
                    if min(wanted, default=0) < 0 or sum(wanted) > cards_after:
                        continue
                    if (rest, values) not in remainders:
                        remainders[rest, values] = budget.substitute_totals(rest, values)
                    if (after := remainders[rest, values]) is not FALSE:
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
