"""A `where` over the worlds of a position: its condition, and how many worlds meet that."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from typing import NamedTuple

from ..conditions.condition import Condition
from ..conditions.graph import all_of, nodes_of, substitute_in
from ..conditions.nodes import Node, add, constant_node, negation, total
from ..conditions.parser import new_scope, parse
from ..counting.exact import exact_probability
from ..counting.problem import Problem, place_of
from ..model.table import table_data
from ..rulefiles.blueprint import Blueprint
from ..support.arithmetic import ways_to_choose
from ..support.errors import InputError
from ..support.translation import translate
from .belief import Belief, Case
from .fillings import TooManyError
from .position import Position
from .position_reader import PositionReader
from .weighted import Group, all_ways, divided_by, groups_of

#: Each case of a belief takes a count of its own.
_MOST_CASES = 200


class Tally(NamedTuple):
    """How many worlds meet a condition, and a number in proportion to their chance."""

    worlds: int
    weight: Fraction


def condition_of(reader: PositionReader, position: Position, wheres: Sequence[object]) -> Condition:
    """Return the condition that all of some `where` arguments make together."""
    scope = new_scope(reader.blueprint, [(size, size) for size in position.sizes()], reader.facts)
    listed = [
        part for where in wheres for part in (where if isinstance(where, list | tuple) else [where])
    ]
    formulas = [parse(part, "where", scope) for part in listed if not callable(part)]
    functions = list(filter(callable, listed))
    if not functions:
        return Condition(formulas)
    return Condition(formulas, lambda deal: all(function(deal) for function in functions))


def tally(blueprint: Blueprint, position: Position, condition: Condition) -> Tally:
    """Count the worlds that meet a condition, or raise `InputError` if that cannot be done."""
    try:
        if condition.function is not None:
            raise TooManyError
        if position.belief and (not position.is_even() or nodes_of("top", [condition.node])):
            return _tally_by_case(blueprint, position, position.belief, condition.node)
        count = _count_meeting(blueprint, position, condition.node)
    except TooManyError:
        message = translate(
            "the worlds that meet this `where` cannot be counted exactly; "
            "estimate from draw(), or give `where` to draw() alone"
        )
        raise InputError(message) from None
    return Tally(count, Fraction(count))


def _count_meeting(blueprint: Blueprint, position: Position, node: Node) -> int:
    problem = Problem(
        blueprint.deck, dict(enumerate([*position.known, position.gone])), position.rooms
    )
    share = exact_probability(problem, all_of([node, *_lacks(position, len(blueprint.deck))]))
    if share is None:
        raise TooManyError
    return int(share * ways_to_choose(len(position.unknown), position.rooms))


def _lacks(position: Position, cards: int) -> list[Node]:
    """Return, for each place that lacks some unknown cards, the condition that it does."""
    nodes, unknown = [], set(position.unknown)
    for place, size in enumerate(position.sizes()):
        allowed = position.allowed[place]
        absent = tuple(int(card in unknown and not allowed >> card & 1) for card in range(cards))
        if position.rooms[place] and any(absent):
            nodes.append(negation(total(place, size, size, absent)))
    return nodes


def _tally_by_case(blueprint: Blueprint, position: Position, belief: Belief, node: Node) -> Tally:
    """Count each case of a belief, with the slots that one lot has in one group as a place."""
    table, depths = blueprint.table, {place_of(read): list[int]() for read in _sums_in(node)}
    for top in nodes_of("top", [node]):
        if table.places[place_of(top)] in table_data(table).sorted_names:
            raise TooManyError
        depths[place_of(top)] = sorted([*depths[place_of(top)], top.data[2]])

    def band(place: int, depth: int) -> tuple[int, int] | None:
        """Return the place and how many of its `depths` are at most `depth`, or None if unread."""
        return (place, bisect(depths[place], depth)) if place in depths else None

    groups = groups_of(position, belief, band)
    if len(cases := divided_by(belief, groups).cases) > _MOST_CASES:
        raise TooManyError
    counts = {case: _count_case(blueprint, position, groups, case, node) for case in cases}
    weights = (Fraction(cases[case] * count, all_ways(case)) for case, count in counts.items())
    # The bands of one place told layouts apart that are one world.
    whole = groups_of(position, belief, lambda place, _: place)
    bands = (Counter(band(*slot) for slot in group.slots).values() for group in whole)
    repeats = prod(ways_to_choose(sum(sizes), sizes) for sizes in bands)
    count = -(-sum(counts.values()) * prod(group.orders() for group in groups) // repeats)
    return Tally(count, sum(weights, Fraction(0)) / sum(cases.values()))


def _count_case(
    blueprint: Blueprint, position: Position, groups: Sequence[Group], case: Case, node: Node
) -> int:
    cells = [
        (group, lot.cards, room)
        for lot in case
        for group, room in zip(groups, lot.counts, strict=True)
        if room
    ]
    hidden, replacements = position.hidden, {}
    for read in _sums_in(node):
        place, weights = read.data[:2]
        depth = read.data[2] if read.op == "top" else hidden
        known = sum(
            weights[max(slot, ~slot)] for slot in position.slots[place][:depth] if slot < hidden
        )
        totals = (
            total(cell, room, room, weights)
            for cell, (group, _, room) in enumerate(cells)
            if group.slots[0][0] == place and group.slots[0][1] < depth
        )
        replacements[read] = reduce(add, totals, constant_node(known))
    all_known = [card for cards in position.known for card in cards]
    rooms = [room for _, _, room in cells]
    allowed = [group.allowed & cards for group, cards, _ in cells]
    by_cell = Position([()] * len(cells), all_known, position.unknown, rooms, allowed)
    return _count_meeting(blueprint, by_cell, substitute_in([node], replacements)[0])


def _sums_in(node: Node) -> list[Node]:
    return [*nodes_of("total", [node]), *nodes_of("top", [node])]
