"""`direct`: each card picks a seat or pile, for hundreds of deals side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.dealer import Dealer
from .base import Method, Sampler, cost_of

if TYPE_CHECKING:
    from ...conditions.nodes import Node
    from ..request import DealSpec


class Direct(Method):
    name = "direct"
    usual_tries = 100_000_000

    def sampler(self, spec: DealSpec, target: Node) -> Sampler:
        # A card cannot pick among all the places if some are dealt from another deck.
        shuffles = [("fisher-yates", 0, 1)] if spec.setup.packs[1:] else []
        dealer = Dealer(spec.setup, shuffles=shuffles)
        return Sampler(dealer.deal, dealer, cost_of(spec.setup, len(shuffles)))
