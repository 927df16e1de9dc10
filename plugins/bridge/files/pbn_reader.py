"""Reads PBN, a board at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

from cardkit import translate

from ..auction import STRAIN_LETTERS
from ..vocabulary import SEAT_WORDS, SEATS, STRAINS, VULNERABLE_WORDS, dotted_date
from .pbn_sections import read_sections
from .pbn_tags import Tag, Tags, games
from .pbn_writer import TABLE_ORDER, TAGS
from .reading import BoardFile, DealAtLine, Hands, codes_of

_STRAINS = {letter: strain for strain, letter in STRAIN_LETTERS.items()} | {"N": "notrump"}
_TEXTS = {tag.lower(): fact for tag, fact in TAGS.items() if tag not in ("Board", "Deal")}
_TEXTS |= {"description": "kind", "parcontract": "par", "session": "session"}
_KNOWN = {*_TEXTS, "board", "deal", "optimumresulttable", "doubledummytricks", "optimumscore"}
_SCORE = r"([-+]?\d{1,5})"
_MOST_REMEMBERED = 1000


def read(file: BinaryIO) -> Iterator[DealAtLine]:
    source = BoardFile(file)
    previous: Tags = {}
    lasting: Tags = {}
    for game in games(source):
        tags, comments = dict(game), [text for tag in game.values() for text in tag.comments]
        for name, tag in game.items():
            if tag.value == "#":  # the value is that of the board before
                tags[name] = replace(tag, value=previous[name].value if name in previous else "")
                tags[name].section = tag.section or previous.get(name, tag).section
            elif tag.value.startswith("##"):  # the value holds for all later boards too
                tags[name] = lasting[name] = replace(tag, value=tag.value[2:].strip())
        tags = lasting | tags
        previous |= tags
        if len(previous) > _MOST_REMEMBERED:
            previous = {name: previous[name] for name in previous if name in _KNOWN} | tags
        yield from _board(source, tags, comments, next(iter(game.values())).line)
    source.close()


def read_typed(source: BoardFile, board: str, deal: str) -> Iterator[DealAtLine]:
    """Read a board from the value of a Deal tag alone, and refuse one that cannot be used."""
    hands = source.check_hands(1, board, _hands(source, board, Tag("deal", deal, 1)))
    return source.board(1, board, hands, {})


def _board(source: BoardFile, every: Tags, comments: list[str], line: int) -> Iterator[DealAtLine]:
    """Yield the deal that one board's tags describe, unless it has no cards or is a fragment."""
    tags = {
        name: tag for name, tag in every.items() if name in _KNOWN and tag.value not in ("", "?")
    }
    name = tags["board"].value if "board" in tags else ""
    if "deal" not in tags:
        return source.board(line, name, {}, {})
    hands = source.check_unless_fragment(
        tags["deal"].line, name, _hands(source, name, tags["deal"])
    )
    if hands is None:
        return iter(())
    facts: dict[str, Any] = {fact: tags[tag].value for tag, fact in _TEXTS.items() if tag in tags}
    if facts.get("date", "").isdigit():
        facts["date"] = dotted_date(facts["date"])
    if re.fullmatch("[1-9][0-9]{0,8}", facts.get("session", "")):
        facts["session"] = int(facts["session"])
    for fact, spellings in (("dealer", SEAT_WORDS), ("vulnerable", VULNERABLE_WORDS)):
        if fact in facts and hands:
            if (written := facts[fact].lower()) not in spellings:
                fault = translate("{!r} cannot be the {} tag", written[:20], fact.capitalize())
                raise source.refusal(tags[fact].line, name, fault)
            facts[fact] = spellings[written]
    facts["tricks"] = _tricks(source, tags)
    if "optimumscore" in tags:
        facts["par_score"], contracts = _par(source, tags["optimumscore"])
        facts.setdefault("par", contracts or None)
    others = {name: tag for name, tag in every.items() if name not in _KNOWN}
    if hands and (others or comments):
        facts |= read_sections(source, others, comments, hands, facts.get("dealer"))
    return source.board(tags["deal"].line, name, hands, facts)


def _hands(source: BoardFile, name: str, deal: Tag) -> Hands:
    first, _, written = deal.value.partition(":")
    seat, parts = SEAT_WORDS.get(first.strip().lower()), written.split()
    if not re.search(r"[^-.\s]", written if seat else deal.value):
        return {}
    if (
        seat is None
        or len(parts) > 4
        or any(part != "-" and part.count(".") != 3 for part in parts)
    ):
        fault = translate("a deal is a seat, a colon, and four hands such as AKQ2.J85.93.Q974")
        raise source.refusal(deal.line, name, fault)
    return {
        SEATS[(SEATS.index(seat) + at) % 4]: codes_of(zip("SHDC", part.split("."), strict=False))
        for at, part in enumerate(parts)
    }


def _tricks(source: BoardFile, tags: Tags) -> dict[str, dict[str, int]] | None:
    """Return the double-dummy tricks from either tag that may hold them, if all 20 are there."""
    cells: dict[tuple[str, str], int] = {}
    digits, table = tags.get("doubledummytricks"), tags.get("optimumresulttable")
    if digits and re.fullmatch("[0-9a-dA-D]{20}", digits.value):
        order = [(seat, strain) for seat in TABLE_ORDER for strain in STRAINS]
        cells = {cell: int(digit, 16) for cell, digit in zip(order, digits.value, strict=True)}
    if table:
        cells |= _table(table)
    if len(cells) == 20:
        return {seat: {strain: cells[seat, strain] for strain in STRAINS} for seat in SEATS}
    if flawed := table or digits:
        source.warn(flawed.line, translate("this table of tricks is not whole, so it is left out"))
    return None


def _table(tag: Tag) -> Iterator[tuple[tuple[str, str], int]]:
    """Yield the declarer and strain of each row of an OptimumResultTable, with its tricks."""
    columns = re.findall("declarer|denomination|result", tag.value.lower())
    if not len(columns) == len(set(columns)) == 3:
        columns = ["declarer", "denomination", "result"]
    words = " ".join(tag.section).split()[:60]
    for start in range(0, len(words) - 2, 3):
        row = dict(zip(columns, words[start : start + 3], strict=False))
        seat = SEAT_WORDS.get(row["declarer"].lower())
        strain = _STRAINS.get(row["denomination"].upper())
        if seat and strain and re.fullmatch("1[0-3]|[0-9]", row["result"]):
            yield (seat, strain), int(row["result"])


def _par(source: BoardFile, tag: Tag) -> tuple[int | None, str]:
    """Return North-South's score and any contracts, from an OptimumScore tag.

    It may be `EW 620`, `NS -620 EW 620`, or `EW 4S; -620`, in which the score is North-South's.
    """
    contracts, _, score = (part.strip() for part in tag.value.rpartition(";"))
    found = re.fullmatch(rf"(NS|EW)?[ :]*{_SCORE}(?:[ ,]+(?:NS|EW)[ :]*{_SCORE})?", score.upper())
    if not found:
        source.warn(tag.line, translate("cannot read this OptimumScore, so it is left out"))
        return None, ""
    return int(found[2]) * (-1 if found[1] == "EW" else 1), contracts
