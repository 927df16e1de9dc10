"""Finds what would be lost by writing a file over itself."""

import re
from codecs import BOM_UTF8
from collections import Counter

from ..vocabulary import SYMBOLS

#: What a format always keeps or works out again, but release 1.1 spelt in another way.
_RESPELT = {
    "pbn": rb'(?m)^\[(?:Declarer|Contract) "\?"\]|\\|(?<=[\w*+-])[!?]+| (?:\$\d+|\^[ISRL])',
    "dlm": rb"(?m)^Checksum=\d+",
}


def first_lost_line(original: bytes, rewritten: bytes, format: str) -> int | None:
    """Return the line number, from 1, of the first line that the new version lacks, if any.

    Blank lines, the order of lines and what the format merely respells do not count.
    """
    kept = Counter(_comparable_lines(rewritten, format))
    for number, line in enumerate(_comparable_lines(original.removeprefix(BOM_UTF8), format), 1):
        kept[line] -= 1
        if line and kept[line] < 0:
            return number
    return None


def _comparable_lines(content: bytes, format: str) -> list[bytes]:
    if format == "pbn":
        for letter, sign in SYMBOLS.items():
            content = content.replace(sign.encode(), letter.encode())
        content = re.sub(rb"(?m)^\{[^{}]*+\}", _unwrap, content)
    if format in _RESPELT:
        content = re.sub(_RESPELT[format], b"", content)
    return [line.strip() for line in content.splitlines()]


def _unwrap(comment: re.Match[bytes]) -> bytes:
    """Put a comment on its first line, and leave its other lines empty."""
    return b"".join(comment[0].split()) + b"\n" * comment[0].count(b"\n")
