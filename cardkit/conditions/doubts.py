"""Warnings about expressions that are valid, but seldom mean what their writers think."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from ..model.table import Table, names_places
from ..support.errors import InputError
from ..support.translation import translate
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
        message = translate(
            "the plain number `{}` is used as a condition, and always holds"
            if node.low
            else "the plain number `{}` is used as a condition, and never holds",
            text,
        )
        span.warn(translate("{}; compare something with it, as in `x == 2 or x == 3`", message))
    elif not (in_script or is_constant(node)) and (node.low < 0 or node.high > 1):
        span.warn(
            translate("the number `{0}` is used as a condition, and is read as `{0} != 0`", text)
        )


def warn_if_meant_as_a_range(span: Span) -> None:
    """Warn if something is compared with a subtraction such as `15-17`."""
    if found := _DIFFERENCE.fullmatch(span.text[:30]):
        first, second = map(int, found.groups())
        message = translate(
            "`{}` is a subtraction, which gives {}; for a range, write `in {}..{}`",
            found[0],
            first - second,
            *sorted((first, second)),
        )
        span.warn(message)


def warn_if_on_another_scale(named: Span, names: Sequence[str], other: Node, span: Span) -> None:
    """Warn if a named value is compared with a larger kind of number: `poker(p1) == flush`."""
    if names and other.high >= len(names) and not is_constant(other):
        scale = translate("`{}` is a number from 0 to {}", named.text[:60], len(names) - 1)
        larger = translate("`{}` goes up to {:,}", span.text[:60], other.high)
        span.warn(translate("{}, but {}; is it the right function?", scale, larger))


def warn_of_doubtful_cards(table: Table, words: Words) -> None:
    """Warn of words that may be meant as one card, such as `♠ K`, or as a seat, such as `S`."""
    deck = table.deck
    for word in words:
        if names_places(table, word.text) and (suit := _try_read(deck.suit, word)):
            message = translate(
                "`{}` is read as a suit here, and not as a seat; "
                "write {} for the suit, or join seats with +",
                word.text,
                suit,
            )
            word.span.warn(message)
    ranks = [_try_read(deck.rank, word) for word in words]
    suits = [
        "" if rank else _try_read(deck.suit, word) for rank, word in zip(ranks, words, strict=True)
    ]
    for left, right in pairwise(range(len(words))):
        pair = f"{words[left].text} {words[right].text}"
        rank, suit = ranks[left] or ranks[right], suits[left] or suits[right]
        is_before_of = right + 1 < len(words) and words[right + 1].text == "of"
        if rank and suit and any((card.rank, card.suit) == (rank, suit) for card in deck):
            message = translate(
                "`{}` means a whole suit and a whole rank; "
                "for one card, write `{} of {}`, and otherwise put a comma between them",
                pair,
                rank,
                suit,
            )
            words[left].span.warn(message)
        elif ranks[left] and ranks[right] and is_before_of:
            message = translate(
                "in `{} of`, the `of` joins only the last rank; "
                "give each rank its own `of`, or put a comma between them",
                pair,
            )
            words[left].span.warn(message)


def _try_read(read: Callable[[str], str], word: Word) -> str:
    """Return `read` of the word's text, or an empty string if it refuses the word."""
    with suppress(InputError):
        return read(word.text)
    return ""
