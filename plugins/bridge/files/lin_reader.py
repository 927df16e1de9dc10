"""Reads LIN, and links to Bridge Base Online's viewer."""

import re
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import BinaryIO

from cardkit import InputError

from .lin import LIN_SEATS
from .lin_written import WRITTEN, Pair, read_written
from .reading import MAX_LINE, BoardFile, DealAtLine, codes_of, start_of_next
from .viewer_links import lin_of_link

_VULNERABLE = {"o": "none", "0": "none", "-": "none", "n": "ns", "e": "ew", "b": "all"}
_HAND = re.compile(r"(?:[SHDC][^SHDC]*)*")
_HANDS = re.compile(r"(?i)[0-4]?(?:[SHDC][SHDC2-9AKQJT10]{13,},){2}")
_LINK = re.compile(r"(?i)(?:^|(?<=[\s:(<\"']))(?=https?://|www\.)")
_SUIT = re.compile("([SHDC])([^SHDC]*)")
_TITLED = re.compile(r"(?i)\bboard\W*(\d\w*)")
_NUMBER, _ONE_NUMBER = re.compile(r"(\d+)"), re.compile(r"^\D*(\d+)\D*$")
_NEEDED = ("qx", "md", "sv", "ah")
_USUAL_KEYS = (*_NEEDED, *WRITTEN)
_MAX_HEADINGS, _MAX_PAIRS = 1000, 20_000


def _stretches(source: BoardFile) -> Iterator[tuple[int, str, bool]]:
    """Lines of LIN, and whether each came from a link. Links may stand among other words."""
    for number, line in source.lines():
        before, *links = [line] if line[2:3] == "|" else _LINK.split(line)
        if "|" in before or not any("?" in it or not before for it in links):
            yield number, line, False
            continue
        for link in links:
            if not (lin := lin_of_link(link.strip())):
                source.warn(number, "this link has no cards in it; left out")
            yield number, lin, True


def _pairs(source: BoardFile) -> Iterator[Pair]:
    """A value may run over the end of a line."""
    key, start, pending = "", 0, StringIO()
    for number, line, is_link in _stretches(source):
        if is_link:
            yield from [Pair(start, key, pending.getvalue())] if key else []
            yield Pair(number)
            key = ""
        *fields, rest = line.split("|")
        if fields or not key:
            fields[:1] = [pending.getvalue() + it if key else it for it in fields[:1]]
            pending = StringIO()
        pending.write(rest)
        if pending.tell() > MAX_LINE:
            raise InputError("a value may be at most 1 MiB", str(start))
        for field in map(str.strip, fields):
            if len(field) > 26 and key != "md" and _HANDS.match(field):
                raise InputError("these hands have no md| before them", str(number))
            # Chat may have a | in it, and then a word of two letters looks like a key.
            if key and (key in _USUAL_KEYS or field.lower() not in _NEEDED):
                yield Pair(start, key, field)
                key = ""
            elif len(field) == 2:
                key, start = field.lower(), number
    if key:
        yield Pair(start, key, pending.getvalue())


def _records(source: BoardFile) -> Iterator[Sequence[Pair]]:
    run: list[Pair] = []
    headings: list[int] = []
    for pair in _pairs(source):
        keys = [run[at].key for at in headings] if pair.key in ("", "qx", "md") else []
        start = None
        if keys and (not pair.key or (pair.key == "qx" and {"qx", "md"} & set(keys))):
            start = len(run)
        elif pair.key == "md" and "md" in keys:
            start = [*headings, len(run)][start_of_next([*keys, "md"], "md") or 0]
        if start is not None:
            # In a file that names the players first, the last names are those of the next board.
            if pair.key and run[start - 1].key == "pn" and _names_come_first(run):
                start -= 1
            yield run[:start]
            run = run[start:]
            headings = [at for at, it in enumerate(run) if it.key in _NEEDED]
        if pair.key in _NEEDED:
            headings.append(len(run))
        if pair.key in _NEEDED or (pair.key in WRITTEN and len(run) < _MAX_PAIRS):
            run.append(pair)
        if len(headings) > _MAX_HEADINGS:
            raise InputError(f"a board may have at most {_MAX_HEADINGS:,} headings", str(pair.line))
    if headings:
        yield run


def _names_come_first(run: Sequence[Pair]) -> bool:
    return next(it.key for it in run if it.key in ("pn", "md", "qx")) == "pn"


def read(file: BinaryIO) -> Iterator[DealAtLine]:
    source, match = BoardFile(file), dict[str, Pair]()
    for pairs in _records(source):
        # A match has its title and the players of both rooms once, at its start.
        for it in pairs:
            if it.key == "vg" or (it.key == "pn" and it.value.count(",") > 3):
                match[it.key] = it
        yield from _board(source, [*pairs, *match.values()])
    source.close()


def _board(source: BoardFile, pairs: Sequence[Pair]) -> Iterator[DealAtLine]:
    values: dict[str, str] = {}
    for line, key, value in pairs:
        if value and key in _NEEDED and values.setdefault(key, value) != value:
            source.warn(line, f"this board has {key}| already, so this second one is ignored")
    line = next((it.line for it in pairs if it.key == "md"), pairs[0].line)
    name = _name(source, line, values)
    deal = values.get("md", "")
    sides = values.get("sv", "").lower()
    digit = deal[:1] if deal[:1] in "01234" else ""
    parts = "".join(deal[len(digit) :].upper().split()).removesuffix(",").split(",")
    if len(parts) > 4 or not all(map(_HAND.fullmatch, parts)) or sides not in ("", *_VULNERABLE):
        raise source.refusal(line, name, "cannot read its md or sv")
    listed = {
        seat: codes_of(_SUIT.findall(part)) for seat, part in zip(LIN_SEATS, parts, strict=False)
    }
    dealer = LIN_SEATS[int(digit) - 1] if digit not in ("", "0") else None
    if (hands := source.unless_fragment(line, name, listed)) is None:
        return iter(())
    facts = {"dealer": dealer, "vulnerable": _VULNERABLE.get(sides)}
    label = values.get("qx", "")
    if hands and (label[:1] in ("c", "C") or any(it.key in WRITTEN for it in pairs)):
        facts |= read_written(source, pairs, hands, dealer, label)
    return source.board(line, name, hands, facts)


def _name(source: BoardFile, line: int, values: dict[str, str]) -> str:
    """A heading may have other numbers in it, such as a round's, so `Board 5` counts for most."""
    heading, label = values.get("ah", ""), values.get("qx", "")
    titled, labelled = _sought(_TITLED, heading), _sought(_NUMBER, label)
    if titled.isdigit() and labelled and titled.lstrip("0") != labelled.lstrip("0"):
        source.warn(line, f"this is board {titled[:20]} by its heading, but {labelled[:20]} by qx|")
    return titled or labelled or _sought(_ONE_NUMBER, heading)


def _sought(pattern: re.Pattern[str], text: str) -> str:
    return found[1] if (found := pattern.search(text)) else ""
