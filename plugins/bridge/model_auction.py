"""A lesson's model auction, fitted to each board."""

import re
from functools import lru_cache

from cardkit import InputError

from .annotated import text_of
from .auction import read_auction
from .boards import SEAT_WORDS, seat_after, steps_between, warn


@lru_cache(maxsize=1024)
def model_auction(text: str, usual_opener: str, steps: int, dealer: str) -> str:
    """From the dealer on, once the hands have turned by so many steps.

    The text may start with the seat that makes its first call, as in `E: 1H X`. Anyone who
    speaks before that seat passes.
    """
    opener = usual_opener
    if (found := re.match(r"\s*([A-Za-z]+)\s*:", text)) and found[1].lower() in SEAT_WORDS:
        opener, text = SEAT_WORDS[found[1].lower()], text[found.end() :]
    text = text if '"' in text else re.sub("[“”]", '"', text)
    try:
        calls = read_auction(text)  # so that a fault is counted from the first written call
        if re.search("[-–—]", text) and calls[1:] and all(it.word[0].isdigit() for it in calls):
            warn(f"the calls of {text[:40]!r} go round the table; write a P for each pass")
        return text_of(
            read_auction("Pass " * steps_between(dealer, seat_after(opener, steps)) + text)
        )
    except InputError as error:
        raise InputError(f"cannot read this auction: {error.message}", option="auction") from None
