"""Warnings about expressions that are valid, but seldom mean what their writers think."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from ..model.table import Table, names_places
from ..support.errors import InputError
from .arguments import Word, Words
from .nodes import Node, is_constant
from .tokens import Span

_PLAIN_NUMBER = re.compile(r"[-+*/%()\d\s]+")
_DIFFERENCE = re.compile(r"(\d+) ?- ?(\d+)")


def warn_if_not_a_test(node: Node, span: Span, names: Sequence[str], in_script: bool) -> None:
    """Warn if a number is used as a condition, as the 3 is in `spades(east) == 2 or 3`.

    `names` are those of its values, if they have any. Scripts often use a count to mean "at least
    one", so there only a plain number gets a warning.
    """
    text = span.text[:60]
    if is_constant(node) and (names or _PLAIN_NUMBER.fullmatch(text)):
        outcome = "always holds" if node.low else "never holds"
        message = f"the plain number `{text}` is used as a condition, and {outcome}"
        span.warn(f"{message}; compare something with it, as in `x == 2 or x == 3`")
    elif not (in_script or is_constant(node)) and (node.low < 0 or node.high > 1):
        span.warn(f"the number `{text}` is used as a condition, and is read as `{text} != 0`")


def warn_if_meant_as_a_range(span: Span) -> None:
    """Warn if something is compared with a subtraction such as `15-17`."""
    if found := _DIFFERENCE.fullmatch(span.text[:30]):
        first, second = map(int, found.groups())
        advice = f"for a range, write `in {min(first, second)}..{max(first, second)}`"
        span.warn(f"`{found[0]}` is a subtraction, which gives {first - second}; {advice}")


def warn_if_on_another_scale(named: Span, names: Sequence[str], other: Node, span: Span) -> None:
    """Warn if a named value is compared with a larger kind of number: `poker(p1) == flush`."""
    if names and other.high >= len(names) and not is_constant(other):
        scale = f"`{named.text[:60]}` is a number from 0 to {len(names) - 1}"
        span.warn(
            f"{scale}, but `{span.text[:60]}` goes up to {other.high:,}; is it the right function?"
        )


def warn_of_doubtful_cards(table: Table, words: Words) -> None:
    """Warn of words that may be meant as one card, such as `♠ K`, or as a seat, such as `S`."""
    deck = table.deck
    for word in words:
        if names_places(table, word.text) and (suit := _reading(deck.suit, word)):
            advice = f"write {suit} for the suit, or join seats with +"
            word.span.warn(f"`{word.text}` is read as a suit here, and not as a seat; {advice}")
    ranks = [_reading(deck.rank, word) for word in words]
    suits = [
        "" if rank else _reading(deck.suit, word) for rank, word in zip(ranks, words, strict=True)
    ]
    for left, right in pairwise(range(len(words))):
        pair = f"{words[left].text} {words[right].text}"
        rank, suit = ranks[left] or ranks[right], suits[left] or suits[right]
        if rank and suit and any((card.rank, card.suit) == (rank, suit) for card in deck):
            advice = (
                f"for one card, write `{rank} of {suit}`, and otherwise put a comma between them"
            )
            words[left].span.warn(f"`{pair}` means a whole suit and a whole rank; {advice}")
        elif ranks[left] and ranks[right] and [it.text for it in words[right + 1 :][:1]] == ["of"]:
            advice = "give each rank its own `of`, or put a comma between them"
            words[left].span.warn(f"in `{pair} of`, the `of` joins only the last rank; {advice}")


def _reading(read: Callable[[str], str], word: Word) -> str:
    with suppress(InputError):
        return read(word.text)
    return ""
