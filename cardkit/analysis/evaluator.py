"""Evaluates expressions on deals that have already been made."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from ..conditions.expand import Scope
from ..conditions.formula import Formula
from ..conditions.graph import operands_first
from ..conditions.measures import Measures, measures_of
from ..conditions.nodes import Node
from ..conditions.parser import new_scope, parse
from ..dealing.deals import Deals, as_batches, checked_deal
from ..model.batch import Batch, BatchData
from ..model.deal import Deal, deal_data
from ..model.table import require_same, table_data
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from ..support.translation import translate


class MidPlay(NamedTuple):
    """How a position in a play differs from a new deal, which expressions are compiled for."""

    piles: tuple[str, ...]
    sizes: tuple[int, ...]
    facts: tuple[tuple[str, Any], ...]


class Evaluator:
    """A callable that takes deals, and returns a row of values for each expression."""

    def __init__(self, blueprint: Blueprint, expressions: Sequence[str | Formula]) -> None:
        self._blueprint, self._expressions = blueprint, expressions
        self._compiled = lru_cache(maxsize=256)(self._compile)
        self._count = len(self._compiled(None)[1](frozenset()).nodes)

    def __call__(self, deals: Batch | Deal | Iterable[Deal]) -> list["array[int]"]:
        rows = [array("i") for _ in range(self._count)]
        for mid_play, batch in self._pieces(deals):
            scope, measures = self._compiled(mid_play)
            require_same(scope.table, batch.table)
            compiled = measures(batch.rnd_uses)
            if batch.hidden:
                _refuse_hidden(compiled.nodes, batch)
            for row, values in zip(rows, compiled.evaluate(batch), strict=True):
                row += values
        return rows

    def _pieces(
        self, deals: Batch | Deal | Iterable[Deal]
    ) -> Iterator[tuple[MidPlay | None, BatchData]]:
        """Yield batches that can each share one compilation, with their state of play if any."""
        if isinstance(deals, Batch | Deals):
            return ((None, batch) for batch in as_batches(deals))
        singles = map(checked_deal, deals if isinstance(deals, Iterable) else [deals])
        return (
            (key, batch)
            for key, alike in groupby(singles, self._mid_play)
            for batch in as_batches(alike)
        )

    def _mid_play(self, deal: Deal) -> MidPlay | None:
        """Return how a deal differs from a new one, or None if it does not."""
        blueprint, places = self._blueprint, deal.table.places
        if places[: len(blueprint.table.places)] != blueprint.table.places:
            return None  # it is of another game, which `require_same` will refuse
        sizes = tuple(map(len, table_data(deal.table).codec.indices(deal_data(deal)[0])))
        usual = blueprint.upcards.sort_facts(blueprint.upcards.number(deal.facts))
        facts = {
            name: deal.facts[name]
            for name in ("trump", "level")
            if name in usual and name in deal.facts
        }
        fits = len(sizes) == len(blueprint.sizes) and all(
            fewest <= size <= most
            for size, (fewest, most) in zip(sizes, blueprint.sizes, strict=True)
        )
        if fits and facts.items() <= usual.items():
            return None
        return MidPlay(deal.table.piles, sizes, tuple(facts.items()))

    def _compile(
        self, mid_play: MidPlay | None
    ) -> tuple[Scope, Callable[[frozenset[int]], Measures]]:
        """Parse the expressions, and return their scope and a function that makes measures."""
        blueprint = self._blueprint
        if mid_play is None:
            scope = new_scope(blueprint)
        elif any(isinstance(expression, Formula) for expression in self._expressions):
            raise InputError(
                translate("a parsed formula fits only a whole new deal; give its text")
            )
        else:
            wider = blueprint.with_piles(mid_play.piles)
            scope = new_scope(
                wider, [(size, size) for size in mid_play.sizes], dict(mid_play.facts)
            )
        formulas = [parse(expression, "expression", scope) for expression in self._expressions]
        # What rnd() may draw depends on what the condition that chose the deals has drawn.
        return scope, lru_cache(maxsize=4)(partial(measures_of, formulas))


def _refuse_hidden(nodes: Sequence[Node], views: BatchData) -> None:
    """Raise `InputError` if some expressions depend on cards that the views hide."""
    places, read = views.table.places, set[str]()
    for node in operands_first(nodes):
        if node.op in ("total", "top"):
            read.add(places[node.data[0]])
        elif node.op == "python":
            read.update(places)
    if hidden := [place for place in places if place in read & views.hidden]:
        raise InputError(
            translate(
                "this view hides cards of {}, so the expression has no one value; use "
                "view.worlds() to count or draw the ways in which they may lie",
                hidden[0],
            )
        )
