"""The hooks. A hook may leave out the arguments that it does not need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pluggy

from ..model.batch import Batch, Fact
from ..model.cards import Card, Deck
from ..model.draft import Draft
from ..model.plan import KindPlan, Plan
from ..model.randomness import Random
from .registry import Registry

#: The decorator that marks a plugin's method as a hook.
hookimpl = pluggy.HookimplMarker("cardkit")
_hookspec = pluggy.HookspecMarker("cardkit")

SortKey = Callable[[Card], Any]


@_hookspec(firstresult=True)
def cardkit_build_deck() -> Sequence[Card] | None:
    """Return the game's cards, in their order before the shuffle. This runs once for each game."""


@_hookspec(firstresult=True)
def cardkit_plan_deal(deck: Deck) -> Plan | None:
    """Return the `Plan` that names the seats and says who gets which cards.

    This runs once for each game.
    """


@_hookspec(firstresult=True)
def cardkit_plan_kind(kind: Mapping[str, Any]) -> KindPlan | None:
    """Return the `KindPlan` for one kind of deal in a lesson, whose keys are in `kind`.

    This runs once for each kind. It came in release 1.2.
    """


@_hookspec(firstresult=True)
def cardkit_sort_key(deck: Deck, facts: Mapping[str, Any]) -> SortKey | None:
    """Return a function that gives each card the key by which hands are sorted.

    This runs once for each set of `facts`, such as each possible trump. Cards whose key is `None`
    follow the others, in the order in which they were dealt.
    """


@_hookspec
def cardkit_after_deal(draft: Draft, random: Random) -> None:
    """Change a deal by moving the cards of the `draft`, or ask for it to be dealt again.

    This runs for every deal, before any condition is tested. Take any randomness from `random`.
    """


@_hookspec
def cardkit_annotate(batch: Batch, random: Callable[[int], Random]) -> Iterable[Fact] | None:
    """Return facts about a batch of deals that have met the condition, if there is one.

    `random(i)` gives the source of randomness for the deal at index `i` of the batch.
    """


@_hookspec
def cardkit_register(registry: Registry) -> None:
    """Add things by name, such as formats, functions, commands and questions for the page.

    Call `registry.add` for each kind. This runs once for each game.
    """
