"""Reads a CSV file, whose other columns become part of its cards."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from unicodedata import normalize

from cardkit import InputError, ListedCard, translate

from .lines import Where, part_named, warn

_NAMES = ("name", "card name", "cardname", "card", "名称", "卡名", "牌名")
_COUNTS = ("qty", "quantity", "count", "copies", "number of copies", "anzahl", "数量", "张数")
#: Headings that may be the count, or may be a card's own number.
_DOUBTFUL_COUNTS = ("#", "n", "no", "no.", "num", "number", "amount")
#: What parts several values in a cell. A slash does so only between words, and not in `N/A`.
_BETWEEN_VALUES = re.compile(r"[,;|、]|(?<=[^\W\d]{2}) ?/ ?(?=[^\W\d]{2})|(?<![ -~])/")
#: Columns that may put a card in a sideboard or the like.
_BOARDS = ("board", "section", "zone")
#: How far down the heading may be, under a title.
_MOST_TITLE_LINES = 10
_LONGEST_TAG = 40


def read_csv(text: str, where: Where) -> list[ListedCard] | None:
    """Read a deck list from CSV, or return None if no row of headings is found."""
    if not (heading := _find_heading(text)):
        return None
    skipped, separator = heading
    return list(
        _cards(text.split("\n", skipped)[-1], separator, lambda line: where(line + skipped))
    )


def _find_heading(text: str) -> tuple[int, str] | None:
    """Return how many lines stand above the row of headings, if any, and what parts its cells."""
    lines = ((skipped, line) for skipped, line in enumerate(text.split("\n")) if line.strip())
    for skipped, line in islice(lines, _MOST_TITLE_LINES):
        if not re.match(r"\s*(?://|#[^,;\t]|\d+x? )", line):  # a comment, or a card of a plain list
            for separator in ",;\t":
                if any(_key(cell.strip(' "')) in _NAMES for cell in line.split(separator)):
                    return skipped, separator
    return None


def _key(heading: str) -> str:
    return " ".join(heading.replace("_", " ").lower().split())


def _rows(text: str, separator: str, where: Where) -> Iterator[tuple[str, list[str]]]:
    """Yield each row that is not empty, with its place."""
    reader, start = (
        csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True),
        1,
    )
    try:
        for row in reader:
            if any(cells := [" ".join(cell.split()) for cell in row]):
                yield where(start), cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(translate("this CSV is damaged: {}", error), where(start)) from None


def _cards(text: str, separator: str, where: Where) -> Iterator[ListedCard]:
    """Yield a card for each row of CSV text that starts with its headings, skipping totals."""
    (top, headings), *rows = _rows(text, separator, where)
    keys, size = list(map(_key, headings)), 0
    if doubled := next((key for key, count in Counter(keys).items() if key and count > 1), None):
        raise InputError(translate("two columns are called {!r}", doubled), top)
    name_key, count_key = (_chosen(keys, known, top) for known in (_NAMES, _COUNTS))
    if not count_key and (doubtful := next(filter(_may_be_count, keys), None)):
        message = "each row is read as one card; if {!r} is the count, call it Qty"
        warn(top, translate(message, doubtful))
    # In Magic's `Artifact Creature` or `Basic Land - Mountain`, each word is a type.
    word_keys = [key for key in keys if re.search(r"\b(?:sub|super|card)?type(?:s|line)?\b", key)]
    for place, cells in rows:
        if any(cells[len(keys) :]):
            message = (
                "this row has more cells than the heading; put quotes round a name with a comma"
            )
            raise InputError(translate(message), place)
        row = {key: cell for key, cell in zip(keys, cells, strict=False) if key}
        name, count = row.pop(name_key, ""), row.pop(count_key, "") if count_key else "1"
        if cells == headings:
            continue
        if not (copies := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2}| ?[xX])?", count)):
            raise InputError(translate("{!r} is not a number of copies", count[:40]), place)
        if name.lower() in ("", "total", "sum", "合计") and int(copies[1]) == size:
            warn(place, translate("this row is read as the total, and not as a card"))
            continue
        if not name:
            raise InputError(translate("this row has no name"), place)
        part = next(filter(None, (part_named(row.get(key, "")) for key in _BOARDS)), "")
        size += int(copies[1])
        words = [word for key in word_keys for word in row.get(key, "").split()]
        yield ListedCard(
            name,
            int(copies[1]),
            place,
            left_out=part,
            tags=_tags([*row.values(), *words]),
            columns=row,
        )


def _may_be_count(key: str) -> bool:
    return key in _DOUBTFUL_COUNTS or not set(re.findall(r"\w+", key)).isdisjoint(_COUNTS)


def _chosen(keys: Sequence[str], known: Sequence[str], where: str) -> str:
    """Return the first of the known headings that the file has, and warn if it has several."""
    found = [key for key in known if key in keys]
    if found[1:]:
        warn(where, translate("the column {!r} is read, and not {!r}", *found[:2]))
    return found[0] if found else ""


def _tags(cells: Iterable[str]) -> list[str]:
    """Return the short texts among some cells. A cell such as `Elf, Druid` gives several."""
    texts = (normalize("NFKC", cell) for cell in cells if len(cell) <= _LONGEST_TAG)
    # A sentence is a card's rules, and no tag.
    short = (text.rstrip(".") for text in texts if not re.search(r" .*\.$|。", text))
    parts = (part.strip() for cell in short for part in _BETWEEN_VALUES.split(cell))
    return [part for part in parts if re.search(r"[^\W\d]", part) and part.isprintable()]
