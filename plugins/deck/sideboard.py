"""Decides whether the cards after a list's last empty line are a sideboard.

Some programs mark one only by that line, but people also use empty lines to group their cards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from cardkit import ListedCard, translate

from .card_line import CardLine
from .lines import warn

USUAL_SIZES, LARGEST_SIDEBOARD = (40, 60, 99, 100), 15


def size_of(lines: Iterable[CardLine | ListedCard]) -> int:
    """Return how many cards of some lines are dealt."""
    return sum(line.copies for line in lines if not line.left_out)


def mark_unmarked_sideboard(cards: list[ListedCard], lengths: Sequence[int]) -> list[ListedCard]:
    """Leave out the last paragraph if its size makes it a sideboard, and warn if that is in doubt.

    `lengths` has the number of lines in each paragraph.
    """
    rest = iter(cards)
    paragraphs = [
        paragraph for length in lengths if size_of(paragraph := list(islice(rest, length)))
    ]
    if len(paragraphs) < 2 or size_of(last := paragraphs[-1]) > LARGEST_SIDEBOARD:
        return cards
    count, deck = size_of(last), size_of(cards) - size_of(last)
    is_pair = len(paragraphs) == 2
    is_spaced_out = all(len(paragraph) == 1 for paragraph in paragraphs)
    if is_spaced_out and not (is_pair and deck >= min(USUAL_SIZES)):
        return cards
    if deck not in USUAL_SIZES and (deck, count) != (98, 2):
        if not is_pair or deck <= count:
            return cards
        if deck + count in USUAL_SIZES:
            if deck > min(USUAL_SIZES):
                message = translate(
                    "the {} cards after the empty line are read as part of the deck; "
                    "if they are a sideboard, write Sideboard above them",
                    count,
                )
                warn(last[0].where, message)
            return cards
    if not (
        is_pair
        and (deck in USUAL_SIZES or (deck > min(USUAL_SIZES) and count == LARGEST_SIDEBOARD))
    ):
        named = ", ".join(f"{card.copies} {card.name}" for card in last)
        message = translate(
            "the {} cards after the empty line are taken for a sideboard, and left out: {}; "
            "remove that line if they are in the deck",
            count,
            named,
        )
        warn(last[0].where, message)
    in_last = set(map(id, last))
    return [
        replace(card, left_out=card.left_out or "sideboard") if id(card) in in_last else card
        for card in cards
    ]
