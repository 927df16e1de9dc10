"""Expressions, worked out for deals that have already been made."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from ..conditions.formula import Formula
from ..conditions.measures import measures_of
from ..conditions.parser import new_scope, parse
from ..dealing.deals import in_bulk
from ..model.batch import Batch
from ..model.deal import Deal
from ..model.table import require_same
from ..rulefiles.blueprint import Blueprint


class Evaluator:
    def __init__(self, blueprint: Blueprint, expressions: Sequence[str | Formula]) -> None:
        scope, self._table = new_scope(blueprint), blueprint.table
        formulas = [parse(it, "expression", scope) for it in expressions]
        # What rnd() may draw depends on what the condition that chose the deals has drawn.
        self._measures = lru_cache(maxsize=4)(partial(measures_of, formulas))
        self._count = len(self._measures(frozenset()).nodes)

    def __call__(self, deals: Batch | Deal | Iterable[Deal]) -> list["array[int]"]:
        rows = [array("i") for _ in range(self._count)]
        for dealt in in_bulk(deals):
            require_same(self._table, dealt.table)
            for row, values in zip(
                rows, self._measures(dealt.rnd_uses).evaluate(dealt), strict=True
            ):
                row += values
        return rows
