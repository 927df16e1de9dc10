"""`partial`: draws only the cards that some statistics read. analysis/sampling.py runs it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...support.errors import InputError
from .base import Method, Sampler

if TYPE_CHECKING:
    from ...conditions.nodes import Node
    from ..request import DealSpec


class Partial(Method):
    name = "partial"
    makes_deals = False
    gives_way = True

    def sampler(self, spec: DealSpec, target: Node) -> Sampler:
        raise InputError(f"{self.name} makes no whole deals; it is only for `simulate -n`")
