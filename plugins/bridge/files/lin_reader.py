"""Reads LIN, and links to Bridge Base Online's viewer."""

import re
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import BinaryIO

from cardkit import InputError, translate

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


def _lin_lines(source: BoardFile) -> Iterator[tuple[int, str, bool]]:
    """Yield each line's number, its LIN, and whether that came from a link.

    Links may stand among other words.
    """
    for number, line in source.lines():
        before, *links = [line] if line[2:3] == "|" else _LINK.split(line)
        has_links = any("?" in link or not before for link in links)
        if "|" in before or not has_links:
            yield number, line, False
            continue
        for link in links:
            if not (lin := lin_of_link(link.strip())):
                source.warn(number, translate("this link has no cards in it; left out"))
            yield number, lin, True


def _pairs(source: BoardFile) -> Iterator[Pair]:
    """Yield each key with its value, which may run over the end of a line."""
    key, start, pending = "", 0, StringIO()
    for number, line, is_link in _lin_lines(source):
        if is_link:
            if key:
                yield Pair(start, key, pending.getvalue())
            yield Pair(number)
            key = ""
        *fields, rest = line.split("|")
        if fields and key:
            fields[0] = pending.getvalue() + fields[0]
        if fields or not key:
            pending = StringIO()
        pending.write(rest)
        if pending.tell() > MAX_LINE:
            raise InputError(translate("a value may be at most 1 MiB"), str(start))
        for field in map(str.strip, fields):
            if len(field) > 26 and key != "md" and _HANDS.match(field):
                raise InputError(translate("these hands have no md| before them"), str(number))
            # Chat may have a | in it, and then a word of two letters looks like a key.
            if key and (key in _USUAL_KEYS or field.lower() not in _NEEDED):
                yield Pair(start, key, field)
                key = ""
            elif len(field) == 2:
                key, start = field.lower(), number
    if key:
        yield Pair(start, key, pending.getvalue())


def _records(source: BoardFile) -> Iterator[Sequence[Pair]]:
    """Yield the pairs of each board."""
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
            headings = [at for at, kept in enumerate(run) if kept.key in _NEEDED]
        if pair.key in _NEEDED:
            headings.append(len(run))
        if pair.key in _NEEDED or (pair.key in WRITTEN and len(run) < _MAX_PAIRS):
            run.append(pair)
        if len(headings) > _MAX_HEADINGS:
            raise InputError(
                translate("a board may have at most {:,} headings", _MAX_HEADINGS), str(pair.line)
            )
    if headings:
        yield run


def _names_come_first(run: Sequence[Pair]) -> bool:
    return next(pair.key for pair in run if pair.key in ("pn", "md", "qx")) == "pn"


def read(file: BinaryIO) -> Iterator[DealAtLine]:
    source, match = BoardFile(file), dict[str, Pair]()
    for pairs in _records(source):
        # A match has its title and the players of both rooms once, at its start.
        for pair in pairs:
            if pair.key == "vg" or (pair.key == "pn" and pair.value.count(",") > 3):
                match[pair.key] = pair
        yield from _board(source, [*pairs, *match.values()])
    source.close()


def _board(source: BoardFile, pairs: Sequence[Pair]) -> Iterator[DealAtLine]:
    """Yield the deal that one board's pairs describe, unless it has no cards or is a fragment."""
    values: dict[str, str] = {}
    for line, key, value in pairs:
        if value and key in _NEEDED and values.setdefault(key, value) != value:
            source.warn(
                line, translate("this board has {}| already, so this second one is ignored", key)
            )
    line = next((pair.line for pair in pairs if pair.key == "md"), pairs[0].line)
    name = _name(source, line, values)
    deal = values.get("md", "")
    sides = values.get("sv", "").lower()
    digit = deal[:1] if deal[:1] in "01234" else ""
    parts = "".join(deal[len(digit) :].upper().split()).removesuffix(",").split(",")
    if len(parts) > 4 or not all(map(_HAND.fullmatch, parts)) or sides not in ("", *_VULNERABLE):
        raise source.refusal(line, name, translate("cannot read its md or sv"))
    listed = {
        seat: codes_of(_SUIT.findall(part)) for seat, part in zip(LIN_SEATS, parts, strict=False)
    }
    dealer = LIN_SEATS[int(digit) - 1] if digit not in ("", "0") else None
    if (hands := source.check_unless_fragment(line, name, listed)) is None:
        return iter(())
    facts = {"dealer": dealer, "vulnerable": _VULNERABLE.get(sides)}
    label = values.get("qx", "")
    if hands and (label[:1] in ("c", "C") or any(pair.key in WRITTEN for pair in pairs)):
        facts |= read_written(source, pairs, hands, dealer, label)
    return source.board(line, name, hands, facts)


def _name(source: BoardFile, line: int, values: dict[str, str]) -> str:
    """Return a board's number as it is written.

    A heading may have other numbers in it, such as a round's, so `Board 5` counts for most.
    """
    heading, label = values.get("ah", ""), values.get("qx", "")
    titled, labelled = _first_group(_TITLED, heading), _first_group(_NUMBER, label)
    if titled.isdigit() and labelled and titled.lstrip("0") != labelled.lstrip("0"):
        source.warn(
            line,
            translate("this is board {} by its heading, but {} by qx|", titled[:20], labelled[:20]),
        )
    return titled or labelled or _first_group(_ONE_NUMBER, heading)


def _first_group(pattern: re.Pattern[str], text: str) -> str:
    return found[1] if (found := pattern.search(text)) else ""
