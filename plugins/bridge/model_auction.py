"""A lesson's model auction, fitted to each board."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cardkit import InputError, translate

from .annotated import Item, format_items
from .auction import BIDS, read_auction
from .vocabulary import SEAT_WORDS, seat_after, steps_between, warn


def first_caller(text: str, usual_opener: str) -> tuple[str, str]:
    """Return the seat that makes the first call, as `E: 1H X` names it, and the calls alone."""
    if (found := re.match(r"\s*([A-Za-z]+)\s*:", text)) and found[1].lower() in SEAT_WORDS:
        return SEAT_WORDS[found[1].lower()], text[found.end() :]
    return usual_opener, text


def _warn_if_one_sided(text: str, calls: Sequence[Item]) -> None:
    """Warn if an auction seems to list only one side's bids, as `1S 2S 4S AP` does."""
    words = [call.word for call in calls]
    while words[-1:] == ["Pass"]:
        words.pop()
    if words[1:] and all(word in BIDS for word in words) and not re.match(r'[^"]*\(', text):
        message = (
            "the calls of {!r} go round the table; write a P for each pass, "
            "or put the other side's calls in brackets"
        )
        warn(translate(message, text[:40]))


@lru_cache(maxsize=1024)
def fit_auction(text: str, usual_opener: str, steps: int, dealer: str) -> str:
    """Return a model auction from the dealer on, for hands that have rotated by `steps` seats.

    Anyone who speaks before the `first_caller` passes.
    """
    opener, text = first_caller(text, usual_opener)
    text = text if '"' in text else re.sub("[“”]", '"', text)
    try:
        calls = read_auction(text)  # so that a fault is counted from the first written call
        _warn_if_one_sided(text, calls)
        return format_items(
            read_auction("Pass " * steps_between(dealer, seat_after(opener, steps)) + text)
        )
    except InputError as error:
        raise InputError(
            translate("cannot read this auction: {}", error.message), option="auction"
        ) from None
