"""`stacked`: counts the deals that meet as much of a condition as it can, and draws one of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...conditions.nodes import TRUE, Node
from ...core.dealer import Dealer
from ...core.stream import Stream
from ...model.randomness import Random
from ...model.record import Records
from ...support.errors import InputError
from .base import Method, Sampler, cost_of

if TYPE_CHECKING:
    from ...counting.by_block import BlockCount
    from ..request import Wanted


class Stacked(Method):
    name = "stacked"
    narrows = True
    pinned = False

    def __init__(self, counted: Mapping[Node, BlockCount] | None = None) -> None:
        """Whoever chose this method may have counted some targets already."""
        self._counted = counted or {}

    def sampler(self, wanted: Wanted, target: Node) -> Sampler:
        count = self._counted.get(target) or counted_part(wanted, target)
        dealer = Dealer(wanted.setup)

        def records(key: bytes, numbers: Sequence[int], attempts: Sequence[int] | None) -> Records:
            addresses = zip(numbers, attempts or [0] * len(numbers), strict=True)
            quotas = b"".join(count.draw(Random(Stream(key, *it, "stacking"))) for it in addresses)
            packs = dealer.stack(key, numbers, attempts, count.classes, count.seats, quotas)
            return dealer.deal_packs(numbers, packs)

        share = count.probability / counted_part(wanted, TRUE).probability
        return Sampler(records, None, cost_of(wanted.setup, 0), share)


class ImpossibleError(Exception):
    """No deal meets the target."""


def counted_part(wanted: Wanted, target: Node) -> BlockCount:
    """The deals that have the given holdings, and meet as much of a target as can be counted."""
    from ...counting.exact import is_impossible
    from ...counting.relax import countable_part

    if wanted.problem is None:
        raise InputError("stacked needs hands of fixed sizes and no cards moved after the deal")
    count = countable_part(wanted.problem, target, wanted.holdings)
    if count is None:
        raise InputError("there are too many unnamed cards to count; name --shuffle direct")
    if not count.matching or is_impossible(wanted.problem, target):
        raise ImpossibleError(target)
    return count
