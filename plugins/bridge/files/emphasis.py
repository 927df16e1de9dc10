"""Reads the bold and italics that PBN editors put in comments. Other markup is only text."""

import re
from typing import NamedTuple

from ..vocabulary import one_line

_TAG_OR_BREAK = re.compile(r"(?i)(</?[bi]>|\n\s*\n)")


class Span(NamedTuple):
    text: str
    #: The names of the HTML elements that it stands in: b, i, both or neither.
    styles: tuple[str, ...]


class Paragraph(tuple[Span, ...]):
    """Some spans of text, which print without their styles."""

    def __str__(self) -> str:
        return "".join(span.text for span in self)


def paragraphs_of(comment: str) -> list[Paragraph]:
    """Split a comment into paragraphs of styled text. A tag that has no partner stays as text."""
    parts = _TAG_OR_BREAK.split(comment)
    last_place = {part.lower(): at for at, part in enumerate(parts)}
    paragraphs: list[list[Span]] = [[]]
    styles = set[str]()
    for at, part in enumerate(parts):
        tag = part.lower()
        if tag in ("<b>", "<i>") and last_place.get(f"</{tag[1]}>", 0) > at:
            styles.add(tag[1])
        elif tag in ("</b>", "</i>") and tag[2] in styles:
            styles.remove(tag[2])
        elif at % 2 and part.isspace():
            paragraphs.append([])
        elif part:
            paragraphs[-1].append(Span(one_line(part), tuple(sorted(styles))))
    return [Paragraph(spans) for spans in paragraphs if spans]
