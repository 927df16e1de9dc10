"""Groups and runs, with wild cards.

Each is built as a chain along the game's sequence of ranks, with the wild cards first. Little then
has to be remembered from one rank to the next, which is what lets the odds be counted.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import groupby

from ..model.cards import Card, Deck
from ..model.plan import Plan
from ..support.errors import InputError, quote, warn
from ..support.translation import translate
from .expr import Expr, node_of
from .nodes import FALSE

#: A rank, and the suit if that matters.
Kind = tuple[str, str | None]
Count = Callable[[Collection[Card]], Expr]
_USUAL_SEQUENCE, _BREAK = tuple("23456789TJQKA"), "/"
_MOST_STEPS = 50_000
_NONE = Expr(FALSE)


class Patterns:
    """Builds the groups and runs of one hand. `count` gives how many of some cards it holds."""

    def __init__(self, deck: Deck, plan: Plan, count: Count, wild: Collection[Card]) -> None:
        self._deck, self._plan, self._count, self._wild = deck, plan, count, wild
        self._wild_held = count(wild)

    def groups(self, size: int) -> Expr:
        """Return an expression for how many kinds of card make a group of `size`, with wilds."""
        kinds = self._kinds(by_suit=bool(self._plan.running_suits))
        # A wild card cannot stand for a joker, unless no card of the deck has a suit.
        jokers = {(card.rank, None) for card in self._deck if self._deck.suits and not card.suit}
        held = {kind: self._count(kinds[kind]) for kind in self._in_sequence(kinds)}
        made, spare = _sum(count >= size for count in held.values()), self._wild_held
        # The groups that lack the fewest cards are filled first.
        for lacking in self._wild_counts(min(size, node_of(spare).high), len(held))[1:]:
            near = _sum(
                count.equals(size - lacking) for kind, count in held.items() if kind not in jokers
            )
            filled = _minimum(near, spare // lacking)
            made, spare = made + filled, (spare - filled * lacking).maximum(0)
        return made

    def run(self, width: int, in_one_suit: bool) -> Expr:
        """Return an expression for the length of the longest run, with `width` cards per rank."""
        by_suit = in_one_suit or bool(self._plan.running_suits)
        kinds, lines = self._kinds(by_suit), self._lines()
        suits = [suit for suit in self._deck.suits if suit in (self._plan.running_suits or [suit])]
        longest = _NONE
        for suit in suits if by_suit else [None]:
            for line in lines:
                longest = self._longest_along(
                    longest, [(rank, suit) for rank in line], kinds, width
                )
        return longest

    def _longest_along(
        self, longest: Expr, line: Sequence[Kind], kinds: Mapping[Kind, set[Card]], width: int
    ) -> Expr:
        """Return the larger of `longest` and the longest run along one line of ranks."""
        wild = self._wild_held
        most = min(node_of(wild).high, width * len(line))
        # `ending[n]` is the longest run that ends at this rank and takes at most n wild cards.
        ending = [_NONE for _ in self._wild_counts(most, len(line) * (1 + min(width, most)))]
        for at, kind in enumerate(line):
            held, before, ending = self._count(kinds.get(kind, ())), ending, []
            for allowed in range(most + 1):
                length = _NONE
                for lacking in range(min(allowed, width) if kind in kinds else -1, -1, -1):
                    length = (held >= width - lacking).choose(before[allowed - lacking] + 1, length)
                ending.append((wild >= allowed).choose(length, 0))
            # An ace may be at either end, but not at both.
            once = len(set(line[: at + 1]))
            longest = longest.maximum(_minimum(reduce(Expr.maximum, ending), once))
        return longest

    @staticmethod
    def _wild_counts(most: int, steps_for_each: int) -> range:
        """Return the numbers from 0 to `most`, unless trying each would take too many steps."""
        if (most + 1) * steps_for_each > _MOST_STEPS:
            raise InputError(translate("there are too many ways to use so many wild cards"))
        return range(most + 1)

    def _kinds(self, by_suit: bool) -> dict[Kind, set[Card]]:
        """Return the cards of each kind that are not wild."""
        kinds: dict[Kind, set[Card]] = {}
        for card in self._deck:
            cards = kinds.setdefault((card.rank, (by_suit and card.suit) or None), set())
            if card not in self._wild:
                cards.add(card)
        return kinds

    def _in_sequence(self, kinds: Iterable[Kind]) -> list[Kind]:
        ranks = [*self._plan.sequence, *_USUAL_SEQUENCE, *self._deck.ranks]
        suits = [None, *self._deck.suits]
        return sorted(kinds, key=lambda kind: (suits.index(kind[1]), ranks.index(kind[0])))

    def _lines(self) -> list[list[str]]:
        """Return the sequences of ranks along which a run may lie."""
        if not self._plan.sequence:
            ranks = dict.fromkeys(
                card.rank for card in self._deck if card.suit or not self._deck.suits
            )
            return [list(_USUAL_SEQUENCE if ranks.keys() <= set(_USUAL_SEQUENCE) else ranks)]
        parts = groupby(self._plan.sequence, _BREAK.__eq__)
        return [list(map(self._rank, words)) for is_break, words in parts if not is_break]

    def _rank(self, word: str) -> str:
        """Return the rank that a word of the sequence names, or warn and return the word."""
        with suppress(InputError):
            return self._deck.rank(word)
        warn(
            translate(
                "the sequence has the rank {} and the deck does not, so no run crosses it",
                quote(word),
            )
        )
        return word


def _sum(values: Iterable[Expr]) -> Expr:
    return sum(values, _NONE)


def _minimum(value: Expr, other: Expr | int) -> Expr:
    return -((-value).maximum(-other)) if node_of(value).high > node_of(other).low else value
