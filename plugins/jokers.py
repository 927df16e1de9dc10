"""A plugin that wraps the deck and the sort of whichever plugins it is stacked on."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any

from cardkit import Card, hookimpl, option

JOKERS = ("RJ", "BJ")
SortKey = Callable[[Card], Any]


@dataclass(frozen=True)
class Jokers:
    """Add jokers to whatever deck the other plugins build, and sort them first."""

    jokers: int = option(2, "How many jokers; big and small in turn", minimum=0, maximum=4096)

    @hookimpl(wrapper=True)
    def cardkit_build_deck(self) -> Generator[None, Sequence[Card], list[Card]]:
        deck = yield
        return [*deck, *(Card(JOKERS[number % 2]) for number in range(self.jokers))]

    @hookimpl(wrapper=True)
    def cardkit_sort_key(self) -> Generator[None, SortKey, SortKey]:
        inner = yield

        def key(card: Card) -> Any:
            if card.code in JOKERS:
                return (JOKERS.index(card.code),)
            return None if (place := inner(card)) is None else (len(JOKERS), place)

        return key
