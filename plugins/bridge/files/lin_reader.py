"""Reads LIN, and links to Bridge Base Online's viewer."""

import re
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import BinaryIO, NamedTuple
from urllib.parse import parse_qsl, unquote

from cardkit import InputError

from .lin import LIN_SEATS
from .reading import MAX_LINE, Board, BoardFile, codes_of, start_of_next

_VULNERABLE = {"o": "none", "0": "none", "-": "none", "n": "ns", "e": "ew", "b": "all"}
_LEFT_OUT = {"mb": "auctions", "pc": "play", "pn": "players' names", "nt": "comments"}
_HAND = re.compile(r"(?:[SHDC][^SHDC]*)*")
_HANDS = re.compile(r"(?i)[0-4]?(?:[SHDC][SHDC2-9AKQJT10]{13,},){2}")
_LINK = re.compile(r"(?i)(?:^|(?<=[\s:(<\"']))(?=https?://|www\.)")
_NEEDED = ("qx", "md", "sv", "ah")
_USUAL_KEYS = (*_NEEDED, *_LEFT_OUT, "an", "at")
_MAX_PAIRS = 1000


class _Pair(NamedTuple):
    """A key of two letters and its value. With no key, it is the edge of a link."""

    line: int
    key: str = ""
    value: str = ""


def _lin_of_link(source: BoardFile, line: int, link: str) -> str:
    if "lin=" in link:
        return unquote(link.partition("lin=")[2].partition("&")[0]).removesuffix("|") + "|"
    query = link.partition("?")[2].replace("&amp;", "&")
    asked = {key.lower(): value.replace("|", " ") for key, value in parse_qsl(query)}
    hands = [asked.get(seat[0], "") for seat in LIN_SEATS]
    if not any(hands):
        source.warn(line, "this link has no cards in it; left out")
        return ""
    digits = {"": "", **{seat[0]: str(digit) for digit, seat in enumerate(LIN_SEATS, 1)}}
    values = {"md": digits.get(asked.get("d", "")[:1].lower(), "?") + ",".join(hands)}
    values |= {
        key: asked[name]
        for name, key in zip("bvap", ("ah", "sv", "mb", "pc"), strict=True)
        if name in asked
    }
    return "".join(f"{key}|{value}|" for key, value in values.items())


def _stretches(source: BoardFile) -> Iterator[tuple[int, str, bool]]:
    """Lines of LIN, and whether each came from a link. Links may stand among other words."""
    for number, line in source.lines():
        before, *links = _LINK.split(line)
        if "|" in before or not any("?" in it or not before for it in links):
            yield number, line, False
        else:
            yield from ((number, _lin_of_link(source, number, it.strip()), True) for it in links)


def _pairs(source: BoardFile) -> Iterator[_Pair]:
    """A value may run over the end of a line."""
    key, start, pending = "", 0, StringIO()
    for number, line, is_link in _stretches(source):
        if is_link:
            yield from [_Pair(start, key, pending.getvalue())] if key else []
            yield _Pair(number)
            key = ""
        *fields, rest = line.split("|")
        if fields or not key:
            fields[:1] = [pending.getvalue() + it if key else it for it in fields[:1]]
            pending = StringIO()
        pending.write(rest)
        if pending.tell() > MAX_LINE:
            raise InputError("a value may be at most 1 MiB", str(start))
        for field in map(str.strip, fields):
            if key != "md" and _HANDS.match(field):
                raise InputError("these hands have no md| before them", str(number))
            # Chat may have a | in it, and then a word of two letters looks like a key.
            if key and (key in _USUAL_KEYS or field.lower() not in _NEEDED):
                yield _Pair(start, key, field)
                key = ""
            elif len(field) == 2:
                key, start = field.lower(), number
    if key:
        yield _Pair(start, key, pending.getvalue())


def _records(source: BoardFile) -> Iterator[Sequence[_Pair]]:
    run: list[_Pair] = []
    for pair in _pairs(source):
        if pair.key in _LEFT_OUT and pair.value.strip(", "):
            source.leave_out(_LEFT_OUT[pair.key])
        keys = [it.key for it in run] if pair.key in ("", "qx", "md") else []
        if keys and (not pair.key or (pair.key == "qx" and {"qx", "md"} & set(keys))):
            yield run
            run = []
        elif pair.key == "md" and "md" in keys:
            start = start_of_next([*keys, "md"], "md")
            yield run[:start]
            run = run[start:]
        if pair.key in _NEEDED:
            run.append(pair)
        if len(run) > _MAX_PAIRS:
            raise InputError(f"a board may have at most {_MAX_PAIRS:,} headings", str(pair.line))
    if run:
        yield run


def read(file: BinaryIO) -> Iterator[Board]:
    source = BoardFile(file)
    for pairs in _records(source):
        yield from _board(source, pairs)
    source.close()


def _board(source: BoardFile, pairs: Sequence[_Pair]) -> Iterator[Board]:
    values: dict[str, str] = {}
    for line, key, value in pairs:
        if value and values.setdefault(key, value) != value:
            source.warn(line, f"this board has {key}| already, so this second one is ignored")
    line = next((it.line for it in pairs if it.key == "md"), pairs[0].line)
    name, deal, sides = (
        _name(source, line, values),
        values.get("md", ""),
        values.get("sv", "").lower(),
    )
    digit = deal[:1] if deal[:1] in "01234" else ""
    parts = "".join(deal[len(digit) :].upper().split()).removesuffix(",").split(",")
    if len(parts) > 4 or not all(map(_HAND.fullmatch, parts)) or sides not in ("", *_VULNERABLE):
        raise source.refusal(line, name, "cannot read its md or sv")
    hands = {
        seat: codes_of(re.findall("([SHDC])([^SHDC]*)", part))
        for seat, part in zip(LIN_SEATS, parts, strict=False)
    }
    dealer = LIN_SEATS[int(digit) - 1] if digit not in ("", "0") else None
    return source.board(line, name, hands, {"dealer": dealer, "vulnerable": _VULNERABLE.get(sides)})


def _name(source: BoardFile, line: int, values: dict[str, str]) -> str:
    """A heading may have other numbers in it, such as a round's, so `Board 5` counts for most."""
    heading, label = values.get("ah", ""), values.get("qx", "")
    sought = ((r"(?i)\bboard\W*(\d\w*)", heading), (r"(\d+)", label), (r"^\D*(\d+)\D*$", heading))
    titled, labelled, bare = (found[1] if (found := re.search(*it)) else "" for it in sought)
    if titled.isdigit() and labelled and titled.lstrip("0") != labelled.lstrip("0"):
        source.warn(line, f"this is board {titled[:20]} by its heading, but {labelled[:20]} by qx|")
    return titled or labelled or bare
