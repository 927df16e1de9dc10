"""`stacked`: counts the deals that meet as much of a condition as it can, and draws one of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ...conditions.nodes import TRUE, Node
from ...core.dealer import Dealer
from ...support.errors import InputError
from ...support.translation import translate
from .base import Method, Sampler, cost_of

if TYPE_CHECKING:
    from ...counting.by_block import BlockCount
    from ..request import DealSpec

#: The default and largest budget for counting one condition.
MOST_STEPS = 25_000_000
#: The smallest budget, which takes about a tenth of a second.
FEWEST_STEPS = 1_000_000


class Stacked(Method):
    name = "stacked"
    narrows = True
    pinned = False
    usual_tries = 1_000_000

    def __init__(
        self, counted: Mapping[DealSpec, BlockCount] | None = None, steps: int = MOST_STEPS
    ) -> None:
        """Take the counts already made for some kinds, and the budget for counting others."""
        self._counted, self._steps = counted or {}, steps

    def sampler(self, spec: DealSpec, target: Node) -> Sampler:
        from ...counting.walk import Walk

        count = self._counted.get(spec) or counted_part(spec, target, self._steps)
        dealer = Dealer(spec.setup, stack=Walk(count).stack)
        share = count.probability / counted_part(spec, TRUE, self._steps).probability
        # A draw costs far more than a record, and often matches, so none should be made twice.
        return Sampler(dealer.deal, None, cost_of(spec.setup, 5), share)


class ImpossibleError(Exception):
    """No deal meets the target."""


def counted_part(spec: DealSpec, target: Node, steps: int) -> BlockCount:
    """Count the deals that have the given holdings and meet the countable part of `target`.

    Raise `ImpossibleError` if no deal meets the target.
    """
    from ...counting.exact import is_impossible
    from ...counting.relax import countable_part

    if spec.problem is None:
        raise InputError(
            translate(
                "stacked needs one deck, hands of fixed sizes, no redeal, "
                "and no cards moved after the deal"
            )
        )
    count = countable_part(spec.problem, target, spec.holdings, steps)
    if count is None:
        raise InputError(
            translate("there are too many unnamed cards to count; name --shuffle direct")
        )
    if not count.matching or is_impossible(spec.problem, target, steps // 8):
        raise ImpossibleError(target)
    return count
