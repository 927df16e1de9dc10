"""Cleans and compares names as people read them. JSON keys and card codes are never translated."""

import re

from .translation import OWN_FOLDER, catalogues

#: cardkit's own names for seats, piles and suits. They are read in any game, whatever its language.
CHINESE = catalogues(OWN_FOLDER, "names")["zh"]

CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Escape the characters that a terminal would obey instead of showing."""
    return (
        text if text.isprintable() else re.sub(CONTROLS, lambda match: ascii(match[0])[1:-1], text)
    )


def is_name(text: object, longest: int = 64) -> bool:
    """Return whether a value is short, printable text with no space at either end."""
    return isinstance(text, str) and 0 < len(text) <= longest and text == printable(text).strip()


def plain(name: str) -> str:
    """Normalise a name: fold its case, and turn each run of spaces, `-` and `_` into one `_`."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())
