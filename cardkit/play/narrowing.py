"""A `where` over the worlds of a position: its condition, and how many worlds meet that."""

from collections.abc import Sequence
from fractions import Fraction

from ..conditions.condition import Condition
from ..conditions.graph import all_of
from ..conditions.nodes import Node, negation, total
from ..conditions.parser import new_scope, parse
from ..counting.exact import exact_probability
from ..counting.problem import Problem
from ..rulefiles.blueprint import Blueprint
from ..support.arithmetic import ways_to_choose
from ..support.errors import InputError
from .position import Position, PositionReader


def condition_of(reader: PositionReader, position: Position, wheres: Sequence[object]) -> Condition:
    scope = new_scope(reader.blueprint, [(size, size) for size in position.sizes()], reader.facts)
    listed = [
        it for where in wheres for it in (where if isinstance(where, list | tuple) else [where])
    ]
    formulas = [parse(it, "where", scope) for it in listed if not callable(it)]
    functions = [it for it in listed if callable(it)]
    if not functions:
        return Condition(formulas)
    return Condition(formulas, lambda deal: all(function(deal) for function in functions))


def count_meeting(blueprint: Blueprint, position: Position, condition: Condition) -> int:
    known = dict(enumerate([*position.known, position.gone]))
    problem = Problem(blueprint.deck, known, position.rooms)
    share: Fraction | None = None
    if condition.function is None:
        node = all_of([condition.node, *_lacks(position, len(blueprint.deck))])
        share = exact_probability(problem, node)
    if share is None:
        raise InputError(
            "the worlds that meet this `where` cannot be counted exactly; "
            "estimate from draw(), or give `where` to draw() alone"
        )
    return int(share * ways_to_choose(len(position.unknown), position.rooms))


def _lacks(position: Position, cards: int) -> list[Node]:
    nodes, unknown = [], set(position.unknown)
    for place, size in enumerate(position.sizes()):
        allowed = position.allowed[place]
        absent = tuple(int(it in unknown and not allowed >> it & 1) for it in range(cards))
        if position.rooms[place] and any(absent):
            nodes.append(negation(total(place, size, size, absent)))
    return nodes
