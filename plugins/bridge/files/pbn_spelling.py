"""Spells suit signs, backslashes and marks as PBN does, and reads them back."""

import re
from collections.abc import Iterable

from ..annotated import quote
from ..vocabulary import SYMBOLS

HEADER = ("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8")
#: Release 1.1 wrote comments with no escapes, under the bare header. This line tells ours apart.
ESCAPES_NOTICE = r"% In comments, \S \H \D and \C are the suits."
#: In a file with that notice, a comment's line that starts with this carries on the one above.
CONTINUATION = "  "
#: Before the first number of each section's marks: $1 is a good call, and $7 is a good card.
_GLYPH_OFFSETS = {"auction": 0, "play": 6}
_SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
_SUIT_LETTER = "[SHDC]|[shdc](?![a-z])"
_AS_ESCAPES = str.maketrans({sign: "\\" + letter for letter, sign in SYMBOLS.items()})


def write_string(text: str) -> str:
    """Quote a tag's value."""
    return quote(text).translate(_AS_ESCAPES)


def read_string(text: str) -> str:
    """Undo the escapes in what stands between a tag's quotation marks."""
    return re.sub(
        rf'\\([\\"]|{_SUIT_LETTER})', lambda found: SYMBOLS.get(found[1].upper(), found[1]), text
    )


def write_comment(text: str) -> str:
    """Escape the suit signs, and double only the backslashes that would be taken for a suit's."""
    return re.sub(rf"(?<!\\)(\\++)(?=[♠♥♦♣]|{_SUIT_LETTER})", r"\1\1", text).translate(_AS_ESCAPES)


def read_comment(text: str) -> str:
    """Undo the escapes of `write_comment`."""

    def unescape(found: re.Match[str]) -> str:
        pairs, is_suit = divmod(len(found[1]), 2)
        return "\\" * pairs + (SYMBOLS[found[2].upper()] if is_suit else found[2])

    return re.sub(rf"(?<!\\)(\\++)({_SUIT_LETTER})", unescape, text)


def write_marks(marks: Iterable[str], section: str) -> list[str]:
    """Return the marks of a call or card in export form: numbered glyphs, in rising order."""
    numbers, irregularities = set[int](), []
    for mark in re.findall(r"[!?]{1,2}|\$\d{1,9}|\^\w", " ".join(marks)):
        if mark in _SUFFIXES:
            numbers.add(_GLYPH_OFFSETS[section] + _SUFFIXES.index(mark) + 1)
        elif mark.startswith("$"):
            numbers.add(int(mark[1:]))
        else:
            irregularities.append(mark)
    return [*(f"${number}" for number in sorted(numbers)), *irregularities]


def read_marks(marks: Iterable[str], section: str) -> list[str]:
    """Return the marks in one spelling, however they were written, with ! or ? where one fits."""
    glyphs = write_marks(marks, section)
    for number, suffix in enumerate(_SUFFIXES, _GLYPH_OFFSETS[section] + 1):
        if f"${number}" in glyphs:
            return [suffix, *(glyph for glyph in glyphs if glyph != f"${number}")]
    return glyphs
