"""The primitives that functions are built from, and the functions that every game has."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import reduce
from operator import index

from ..model.cards import Card, Deck
from .expr import Expr
from .nodes import FALSE, Node, add

PARAMETERS = ("seat", "cards", "word", "text", "number")


@dataclass(frozen=True)
class Hand:
    """A seat, a pile, the top of one, or several joined with +, as a function's argument."""

    deck: Deck
    names: tuple[str, ...]
    # For each: a function from the weights of all the cards to its total.
    _totals: tuple[Callable[[tuple[int, ...]], Node], ...]

    def total(self, weight: Callable[[Card], int]) -> Expr:
        """The sum of the weights of the cards held. A true weight counts as 1."""
        weights = tuple(index(weight(card)) + 0 for card in self.deck)
        return Expr(reduce(add, (total(weights) for total in self._totals), FALSE))


@dataclass(frozen=True)
class Function:
    """A function of the language. `build` runs once, when an expression is compiled.

    Each parameter is "seat" (a Hand), "cards" (a set of cards), "word" (one word), "text" (all
    up to the bracket) or "number" (an Expr). One that ends in "?" may be left out.
    """

    parameters: tuple[str, ...]
    build: Callable[..., Expr | int]

    def __post_init__(self) -> None:
        if not self.parameters or any(it.rstrip("?") not in PARAMETERS for it in self.parameters):
            raise ValueError(f"a function has parameters from: {', '.join(PARAMETERS)}")


def _count(hand: Hand, cards: Collection[Card] | None = None) -> Expr:
    return hand.total(lambda card: cards is None or card in cards)


def _largest_group(hand: Hand, field: str) -> Expr:
    groups: dict[str, set[Card]] = {}
    for card in hand.deck:
        if name := getattr(card, field):
            groups.setdefault(name, set()).add(card)
    return reduce(Expr.maximum, (_count(hand, cards) for cards in groups.values()), Expr(FALSE))


CORE = {
    "count": Function(("seat", "cards?"), _count),
    "hascard": Function(("seat", "cards"), lambda hand, cards: _count(hand, cards) > 0),
    "of_a_kind": Function(("seat",), lambda hand: _largest_group(hand, "rank")),
    "longest_suit": Function(("seat",), lambda hand: _largest_group(hand, "suit")),
}
