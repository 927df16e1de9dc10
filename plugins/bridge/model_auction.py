"""A lesson's model auction, fitted to each board."""

import re
from functools import lru_cache

from cardkit import InputError, translate

from .annotated import format_items
from .auction import read_auction
from .vocabulary import SEAT_WORDS, seat_after, steps_between, warn


def first_caller(text: str, usual_opener: str) -> tuple[str, str]:
    """Return the seat that makes the first call, as `E: 1H X` names it, and the calls alone."""
    if (found := re.match(r"\s*([A-Za-z]+)\s*:", text)) and found[1].lower() in SEAT_WORDS:
        return SEAT_WORDS[found[1].lower()], text[found.end() :]
    return usual_opener, text


@lru_cache(maxsize=1024)
def fit_auction(text: str, usual_opener: str, steps: int, dealer: str) -> str:
    """Return a model auction from the dealer on, for hands that have rotated by `steps` seats.

    Anyone who speaks before the `first_caller` passes.
    """
    opener, text = first_caller(text, usual_opener)
    text = text if '"' in text else re.sub("[“”]", '"', text)
    try:
        calls = read_auction(text)  # so that a fault is counted from the first written call
        if re.search("[-–—]", text) and calls[1:] and all(call.word[0].isdigit() for call in calls):
            warn(
                translate(
                    "the calls of {!r} go round the table; write a P for each pass", text[:40]
                )
            )
        return format_items(
            read_auction("Pass " * steps_between(dealer, seat_after(opener, steps)) + text)
        )
    except InputError as error:
        raise InputError(
            translate("cannot read this auction: {}", error.message), option="auction"
        ) from None
