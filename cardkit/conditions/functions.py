"""The primitives that functions are built from, and the functions that every game has."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial, reduce
from operator import index
from typing import Any, NamedTuple

from ..model.cards import MAX_CARDS, Card, Deck
from ..model.matching import column_values, require_numbers
from ..model.plan import Plan
from ..support.errors import InputError, unknown
from ..support.translation import translate
from .expr import Expr, node_of
from .nodes import FALSE, Node, add, is_constant
from .patterns import Patterns

PARAMETERS = ("seat", "cards", "word", "text", "number")
_LARGEST_CELL = 10**8


class Part(NamedTuple):
    """One seat or pile of a hand, or the top of one."""

    name: str
    most: int
    #: Takes a weight for each card of the deck, and returns the total of those in this part.
    total: Callable[[tuple[int, ...]], Node]


@dataclass(frozen=True, eq=False)
class Hand:
    """The cards that a `"seat"` argument of a `Function` stands for, in any deal.

    It may be a seat, a pile, the top of a pile, or several of those joined with `+`. It holds no
    actual cards, so its methods return an `Expr` that is worked out for each deal.
    """

    #: The game's deck.
    deck: Deck
    #: The facts that are known of every deal, such as its `trump` or `level`.
    facts: Mapping[str, Any]
    _plan: Plan
    _parts: tuple[Part, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the seats and piles that make up the hand."""
        return tuple(part.name for part in self._parts)

    @property
    def parts(self) -> tuple["Hand", ...]:
        """Each of the seats and piles that were joined, as a hand of its own."""
        return tuple(replace(self, _parts=(part,)) for part in self._parts)

    @property
    def size(self) -> int:
        """The most cards that the hand can hold."""
        return sum(part.most for part in self._parts)

    def total(self, weight: Callable[[Card], int]) -> Expr:
        """Return an expression for the sum of `weight(card)` over the cards held.

        A weight is a whole number, and `True` counts as 1.
        """
        weights = tuple(index(weight(card)) + 0 for card in self.deck)
        return Expr(reduce(add, (part.total(weights) for part in self._parts), FALSE))

    def groups(self, size: Expr | int, wild: Collection[Card] = ()) -> Expr:
        """Return an expression for the number of ranks of which it holds at least `size` cards.

        The cards in `wild` may stand in for missing ones.
        """
        return self._patterns(wild).groups(_constant_size(size, "the size of a group"))

    def run(self, width: Expr | int = 1, wild: Collection[Card] = ()) -> Expr:
        """Return an expression for the length of its longest run of consecutive ranks.

        Each rank must be held at least `width` times. The cards in `wild` may stand in for missing
        ones.
        """
        return self._patterns(wild).run(
            _constant_size(width, "the width of a run"), in_one_suit=False
        )

    def suited_run(self, wild: Collection[Card] = ()) -> Expr:
        """Return an expression for the length of its longest run in one suit.

        The cards in `wild` may stand in for missing ones.
        """
        return self._patterns(wild).run(1, in_one_suit=True)

    def _patterns(self, wild: Collection[Card]) -> Patterns:
        return Patterns(self.deck, self._plan, partial(_count, self), wild)


def _constant_size(number: Expr | int, name: str) -> int:
    if not is_constant(node := node_of(number)) or not 1 <= node.low <= MAX_CARDS:
        raise InputError(
            translate(
                "{} must be from 1 to {:,}, and not depend on the deal", translate(name), MAX_CARDS
            )
        )
    return node.low


@dataclass(frozen=True)
class Function:
    """A function for conditions, which a plugin adds to the registry under `"functions"`."""

    #: The kind of each parameter: `"seat"` (a `Hand`), `"cards"` (a set of cards), `"word"` (one
    #: word), `"text"` (everything up to the closing bracket) or `"number"` (an `Expr`). One that
    #: ends in `?` may be left out. A function with no parameters is written as a bare name.
    parameters: tuple[str, ...]
    #: Takes the arguments and returns the value, as an `Expr` or a whole number. It runs when an
    #: expression is compiled, and not for each deal.
    build: Callable[..., Expr | int]
    _: KW_ONLY
    #: Set this on a function that you add to a released plugin, so that no user's definition of
    #: that name can be taken for a mistyped call.
    gives_way: bool = False
    #: The names of the values 0, 1, 2 and so on, which tables and charts show in their place.
    value_names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if any(kind.rstrip("?") not in PARAMETERS for kind in self.parameters):
            raise ValueError(f"a function has parameters from: {', '.join(PARAMETERS)}")


def _count(hand: Hand, cards: Collection[Card] | None = None) -> Expr:
    return hand.total(lambda card: cards is None or card in cards)


def _total(hand: Hand, column: str, cards: Collection[Card] | None = None) -> Expr:
    """Return an expression for the sum of a column over a hand, in which an empty cell is 0."""
    rows = [card.columns for card in hand.deck]
    if (values := column_values(rows, column)) is None:
        raise InputError(unknown("column", column, {name: None for row in rows for name in row}))
    for card, value in zip(hand.deck, require_numbers(values, column), strict=True):
        if isinstance(value, float) or abs(value or 0) > _LARGEST_CELL:
            message = "total adds whole numbers up to {:,}, but the {} of {} is {}"
            raise InputError(translate(message, _LARGEST_CELL, column, card.code, value))
    return hand.total(lambda card: (values[card.index] or 0) * (cards is None or card in cards))


def _largest_group(hand: Hand, field: str) -> Expr:
    """Return an expression for the most cards held that have the same "rank" or "suit"."""
    groups: dict[str, set[Card]] = {}
    for card in hand.deck:
        if name := getattr(card, field):
            groups.setdefault(name, set()).add(card)
    return reduce(Expr.maximum, (_count(hand, cards) for cards in groups.values()), Expr(FALSE))


CORE = {
    "count": Function(("seat", "cards?"), _count),
    "total": Function(("seat", "word", "cards?"), _total),
    "hascard": Function(("seat", "cards"), lambda hand, cards: _count(hand, cards) > 0),
    "of_a_kind": Function(("seat",), lambda hand: _largest_group(hand, "rank")),
    "longest_suit": Function(("seat",), lambda hand: _largest_group(hand, "suit")),
    "groups": Function(("seat", "number", "cards?"), Hand.groups),
    "run": Function(("seat", "number?", "cards?"), Hand.run),
    "suited_run": Function(("seat", "cards?"), Hand.suited_run),
}
