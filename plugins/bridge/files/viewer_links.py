"""Converts a link to Bridge Base Online's viewer into LIN."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl, unquote

from .lin import LIN_SEATS
from .reading import WESTERN

_OWN_LIN = re.compile(r"(?<![^?&;])lin=([^&]*)")
_DEALERS = {"": "", **{seat[0]: str(digit) for digit, seat in enumerate(LIN_SEATS, 1)}}
#: A call's explanation is in round brackets, and braces in that are no comment.
_EXPLANATION_OR_COMMENT = re.compile(r"(\([^()]*+\))|\{([^}]*+)\}?")


def lin_of_link(link: str) -> str:
    """Return the board that a link shows, or an empty string if it has no cards."""
    query = parse_qsl(link.partition("?")[2].replace("&amp;", "&"), errors=WESTERN)
    fields = {name.lower(): value.replace("|", " ") for name, value in query}
    hands = [fields.get(seat[0], "") for seat in LIN_SEATS]
    if found := _OWN_LIN.search(link):
        cards = unquote(found[1], errors=WESTERN).removesuffix("|") + "|"
    elif any(hands):
        cards = f"md|{_DEALERS.get(fields.get('d', '')[:1].lower(), '?')}{','.join(hands)}|"
    else:
        return ""
    return cards + "".join(f"{key}|{value}|" for key, value in _pairs(fields) if value.strip(", "))


def _pairs(fields: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield LIN's key and value for each field of a link, other than the hands and the dealer."""
    yield "pn", ",".join(fields.get(f"{seat[0]}n", "").replace(",", " ") for seat in LIN_SEATS)
    yield "nt", re.sub(r"(?s)^\{(.*)\}$", r"\1", fields.get("i", "").strip())
    for name, key in (("b", "ah"), ("v", "sv"), ("c", "mc")):
        yield key, fields.get(name, "")
    for name, key in (("a", "mb"), ("p", "pc")):
        moves = fields.get(name, "")
        yield key, _EXPLANATION_OR_COMMENT.sub(r"\1", moves)
        yield from (("nt", comment) for _, comment in _EXPLANATION_OR_COMMENT.findall(moves))
