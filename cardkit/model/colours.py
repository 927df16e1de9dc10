"""The colours that a card may have."""

import re

from ..support.errors import InputError, unknown

#: Inks that can be read on a white card, and on a dark or a light terminal.
COLOURS = {
    "red": "#c1121f",
    "orange": "#c75b00",
    "yellow": "#8a6a00",
    "green": "#1a7f37",
    "blue": "#1f5fd0",
    "purple": "#8250df",
    "pink": "#d1338b",
    "brown": "#8a5a2b",
    "white": "#7d8590",
    "grey": "#6e7781",
    "black": "#161616",
}


def parse_colour(text: str) -> str:
    """Return a known colour name or `#rrggbb`, since only those are safe in pages and terminals."""
    colour = str(text).strip().lower().replace("gray", "grey")
    if colour not in COLOURS and not re.fullmatch("#[0-9a-f]{6}", colour):
        raise InputError(unknown("colour", colour, [*COLOURS, "#1a7f37"]))
    return colour
