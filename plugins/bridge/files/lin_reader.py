"""Reads LIN, and links to Bridge Base Online's viewer."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple
from urllib.parse import parse_qsl, unquote

from cardkit import InputError

from .lin import LIN_SEATS
from .reading import MAX_LINE, Board, BoardFile, codes_of, start_of_next

_VULNERABLE = {"o": "none", "0": "none", "-": "none", "n": "ns", "e": "ew", "b": "all"}
_LEFT_OUT = {"mb": "auctions", "pc": "play", "pn": "players' names", "nt": "comments"}
_HAND = re.compile(r"(?:[SHDC][^SHDC]*)*")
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


def _pairs(source: BoardFile) -> Iterator[_Pair]:
    """A key or a value may run over the end of a line."""
    key, pending, start = "", "", 0
    for number, line in source.lines():
        if is_link := bool(re.match(r"(?i)(https?://|www\.)\S*\?|https?://\S*$", line)) and not key:
            line = _lin_of_link(source, number, line)
            yield _Pair(number)
        *fields, pending = (pending + line if key else line).split("|")
        if len(pending) > MAX_LINE:
            raise InputError("a value may be at most 1 MiB", str(start))
        for field in map(str.strip, fields):
            if key != "md" and re.match(r"(?i)[1-4](S[2-9AKQJT10]*H[^,]*,){2}", field):
                raise InputError("these hands have no md| before them", str(number))
            if key:
                yield _Pair(start, key, field)
                key = ""
            elif len(field) == 2:  # anything else is chat with a | in it
                key, start = field.lower(), number
        if is_link and key:
            yield _Pair(start, key, pending)
            key = ""
    if key:
        yield _Pair(start, key, pending)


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
        if pair.key in ("qx", "md", "sv", "ah"):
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
    name, deal, sides = _name(values), values.get("md", ""), values.get("sv", "").lower()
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


def _name(values: dict[str, str]) -> str:
    """A heading may have other numbers in it, such as a year, so `Board 5` counts for most."""
    heading, label = values.get("ah", ""), values.get("qx", "")
    sought = ((r"(?i)\bboard\W*(\d\w*)", heading), (r"^\D*(\d+)\D*$", heading), (r"(\d+)", label))
    return next((found[1] for it in sought if (found := re.search(*it))), "")
