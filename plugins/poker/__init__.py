"""Poker: the strength of hands, ranges, and equity."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from cardkit import Registry, hookimpl, option

if TYPE_CHECKING:
    from .shares import equity

__all__ = ["equity"]

_PATTERNS = {
    "poker_class({} + board)": "{} as a poker hand by the river",
    "poker_class({} + top(board, 4))": "{} as a poker hand by the turn",
    "poker_class({} + top(board, 3))": "{} as a poker hand on the flop",
    "poker_class({})": "{} as a poker hand of its own cards",
}


def __getattr__(name: str) -> Any:
    if name != "equity":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .shares import equity

    return equity


# These import what they register, so that a plain deal loads none of it.
def _functions(rules: "Poker") -> Mapping[str, Any]:
    from .functions import functions

    return functions(rules.from_hand, rules.flush_beats_full_house, rules.low)


def _commands() -> Mapping[str, Any]:
    from .commands import poker

    return {"poker": poker}


def _questions() -> Mapping[str, Any]:
    from .page import PokerEquity

    return {"equity": PokerEquity}


@dataclass(frozen=True)
class Poker:
    """Functions that rank poker hands. It leaves the deal to other plugins."""

    from_hand: int | None = option(
        None, "How many of the five cards must be a player's own", minimum=0, maximum=5, example="2"
    )
    flush_beats_full_house: bool = option(False, "A flush beats a full house, as in short deck")
    low: Literal["none", "split", "only"] = option(
        "none", "A low of eight or better takes half the pot (split), or the lowest wins (only)"
    )

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("functions", partial(_functions, self))
        registry.add("commands", _commands)
        registry.add("questions", _questions)
        registry.add("patterns", _PATTERNS)
