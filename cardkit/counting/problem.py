"""A condition as totals over the cards that are still to be dealt."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ..conditions.graph import nodes_of, operands_first, substitute, substitute_in
from ..conditions.nodes import Node, add, bounds, constant_node, intern
from ..model.cards import Deck
from ..support.activity import clear_status, report_progress
from ..support.translation import translate

#: What rebuilding one node of an expression costs, in steps.
_NODE_STEPS = 25
_STEPS_BETWEEN_REPORTS = 250_000


class TooLargeError(Exception):
    """The count would go over its budget."""


class Budget:
    """The work that a count may still do, in steps of about a tenth of a microsecond.

    Steps are counted, not timed, so that every machine draws the line at the same place.
    """

    def __init__(self, steps: int, within: "Budget | None" = None) -> None:
        self.left, self._within, self._steps = steps, within, steps
        self._orders: dict[Node, list[Node]] = {}

    def __enter__(self) -> "Budget":
        return self

    def __exit__(self, *error: object) -> None:
        clear_status()

    def spend(self, steps: int) -> None:
        """Take steps from this budget and any that it is within, or raise `TooLargeError`."""
        if steps > self.left:
            raise TooLargeError
        if self._within:
            self._within.spend(steps)
        elif self.left // _STEPS_BETWEEN_REPORTS != (self.left - steps) // _STEPS_BETWEEN_REPORTS:
            spent = self._steps - self.left
            words = translate("counting: {:.0%} of the budget used", spent / self._steps)
            report_progress(words, spent, self._steps)
        self.left -= steps

    def substitute_totals(self, node: Node, values: Iterable[tuple[Node, int]]) -> Node:
        """Return what remains of an expression once some totals are known, and pay for that."""
        if node not in self._orders:
            self._orders[node] = operands_first([node])
        self.spend(_NODE_STEPS * len(self._orders[node]))
        return substitute(
            self._orders[node], {total: constant_node(value) for total, value in values}
        )


def place_of(total: Node) -> int:
    """Return the index of the place whose cards a total adds up."""
    return int(total.data[0])


def weight_of(total: Node, card: int) -> int:
    """Return what a card adds to a total."""
    return int(total.data[1][card])


class Problem:
    """A deck, the cards given to each place, and each place's room for the other `cards`."""

    def __init__(
        self, deck: Deck, given: Mapping[int, Sequence[int]], rooms: Sequence[int]
    ) -> None:
        self.deck, self.rooms, self.given = deck, rooms, given
        self._taken = {card for cards in given.values() for card in cards}
        self.cards = [card for card in range(len(deck)) if card not in self._taken]

    def without_given_cards(
        self, nodes: Sequence[Node], free_total: Callable[[int, Sequence[int]], Node]
    ) -> list[Node]:
        """Split each total in some expressions into a constant and a total of the free cards.

        `free_total` builds the latter, from a place and the weights of the whole deck.
        """
        replacements = {}
        for total in nodes_of("total", nodes):
            place, weights = total.data
            known = sum(weights[card] for card in self.given.get(place, ()))
            replacements[total] = add(free_total(place, weights), constant_node(known))
        return substitute_in(nodes, replacements)

    def over_free_cards(self, node: Node) -> Node:
        """Rewrite an expression so that its totals weigh only free cards, and none below 0."""

        def free_total(place: int, weights: Sequence[int]) -> Node:
            room, least = self.rooms[place], min((weights[card] for card in self.cards), default=0)
            free = tuple(
                0 if at in self._taken else weight - least for at, weight in enumerate(weights)
            )
            limits = bounds([free[card] for card in self.cards], room, room)
            return add(intern("total", (), (place, free), *limits), constant_node(least * room))

        return self.without_given_cards([node], free_total)[0]


def classes_of(cards: Iterable[int], totals: Sequence[Node]) -> list[list[int]]:
    """Group cards into classes, within which every total gives each card the same weight."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for card in cards:
        groups.setdefault(tuple(weight_of(total, card) for total in totals), []).append(card)
    return list(groups.values())
