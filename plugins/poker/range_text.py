"""Writes a range in the usual notation, as briefly as runs of kinds allow."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from cardkit import Deck

from .kinds import Holding, holdings_by_kind, name_of
from .ranges import Range
from .ranking import RANKS

_FALLING = RANKS[::-1]
#: The kinds that a `+` or a `-` can join, from the strongest of each line.
_LINES = [
    [rank + rank for rank in _FALLING],
    *(
        [high + low + suits for low in _FALLING[at + 1 :]]
        for suits in "so"
        for at, high in enumerate(_FALLING[:-1])
    ),
]


def format_range(weights: Range, deck: Deck) -> str:
    """Return a text such as `QQ+, A5s-A2s:0.5, AsKd`, which `parse_range` reads back."""
    by_kind = holdings_by_kind(tuple(deck))
    items = (item for line in _LINES for item in _items(line, weights, by_kind))
    return ", ".join(
        text if weight == 1 else f"{text}:{Decimal(weight.numerator) / weight.denominator:f}"
        for text, weight in items
    )


def _items(
    line: Sequence[str], weights: Range, by_kind: Mapping[str, Sequence[Holding]]
) -> Iterator[tuple[str, Fraction]]:
    def shared_weight(kind: str) -> Fraction | None:
        """Return the weight of all of a kind's hands, or None if they differ."""
        found = {weights.get(holding, Fraction(0)) for holding in by_kind[kind]}
        return None if len(found) > 1 else found.pop()

    for weight, group in groupby(filter(by_kind.__contains__, line), shared_weight):
        kinds = list(group)
        first, last = kinds[0], kinds[-1]
        if weight is None:
            held = (holding for kind in kinds for holding in by_kind[kind] if holding in weights)
            yield from ((name_of(holding), weights[holding]) for holding in held)
        elif weight:
            run = f"{last}+" if first == line[0] else f"{first}-{last}"
            yield first if first == last else run, weight
