"""The hooks. A hook may leave out the arguments that it does not need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pluggy

from ..model.batch import Batch, Fact
from ..model.cards import Card, Deck
from ..model.draft import Draft
from ..model.plan import Plan
from ..model.randomness import Random
from .registry import Registry

hookimpl = pluggy.HookimplMarker("cardkit")
_hookspec = pluggy.HookspecMarker("cardkit")

SortKey = Callable[[Card], Any]


@_hookspec(firstresult=True)
def cardkit_build_deck() -> Sequence[Card] | None:
    """The cards, in their starting order. Once for each game."""


@_hookspec(firstresult=True)
def cardkit_plan_deal(deck: Deck) -> Plan | None:
    """The seats, and who gets which cards. Once for each game."""


@_hookspec(firstresult=True)
def cardkit_sort_key(deck: Deck, facts: Mapping[str, Any]) -> SortKey | None:
    """A key that sorts a hand. Once for each set of facts.

    Cards whose key is None follow the others, in the order in which they were dealt.
    """


@_hookspec
def cardkit_after_deal(draft: Draft, random: Random) -> None:
    """Move cards or ask for a redeal. For every deal, before any condition is tested."""


@_hookspec
def cardkit_annotate(batch: Batch, random: Callable[[int], Random]) -> Iterable[Fact] | None:
    """Facts about deals that are kept. `random(i)` is the stream of the batch's i-th deal."""


@_hookspec
def cardkit_register(registry: Registry) -> None:
    """Add shuffles, formats, readers, functions, tokens, notations, translations or commands."""
