"""Reads our CSV, also after a spreadsheet has saved it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO, TextIO

from ..model.table import Table, is_place
from ..support.errors import InputError, abridge, quote, warn
from ..support.jsontext import loads
from ..support.translation import translate
from ..support.words import plain
from .json_reader import MAX_DEAL, TOO_LARGE
from .spreadsheet import HIDDEN, OWN_COLUMNS, cell_text

_NO_HEADING = "a row must name the columns: number, seed, shuffle, and then each seat and pile"
#: This much of the heading shows the separator, and `csv.Sniffer` is slow on more.
_SAMPLE = 1000


class _Lines:
    """Counts lines, and the size of a row, which may run over many of them."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.number = self.row_size = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(MAX_DEAL + 1):
            self.number, self.row_size = self.number + 1, self.row_size + len(line)
            if self.row_size > MAX_DEAL:
                raise InputError(translate(TOO_LARGE))
            yield line


def read_csv(table: Table, file: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Yield each deal's line and fields, and then close the file."""
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as decoded:
        yield from _rows(table, _Lines(decoded), getattr(file, "name", ""))


def _rows(table: Table, lines: _Lines, name: str) -> Iterator[tuple[int, Any]]:
    """Consume `lines`, and yield each deal's line and fields. Warnings call the file `name`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DEAL))
    try:
        heading, separator = _find_heading(lines, name)
        rows = csv.reader(chain([heading], lines), delimiter=separator)
        titles = list(map(cell_text, next(rows)))
        own, places = _columns(table, titles)
        used = {*own.values(), *places}
        if others := [title for at, title in enumerate(titles) if title and at not in used]:
            warn(
                translate(
                    "{}:{}: left out: the columns {}", name, lines.number, abridge(others, 6, ", ")
                )
            )
        for row in rows:
            lines.row_size, cells = 0, list(map(cell_text, row))
            if any(cells):
                cells += [""] * (len(titles) - len(cells))
                yield lines.number, _fields(table, cells, own, places)
    except (InputError, csv.Error) as error:
        raise InputError(str(error), str(lines.number)) from None


def _find_heading(lines: _Lines, name: str) -> tuple[str, str]:
    """Skip to the line that names the columns, and return it with its separator."""
    for line in lines:
        if re.search(r'(?i)(^|[,;\t])[ "]*number[ "]*([,;\t]|\s*$)', line):
            try:
                return line, csv.Sniffer().sniff(line[:_SAMPLE], ",;\t").delimiter
            except csv.Error:
                break
        if line.strip(' ,;"\t\r\n'):
            if lines.number > 10:
                break
            warn(
                translate(
                    "{}:{}: left out: a row above the names of the columns", name, lines.number
                )
            )
    raise InputError(translate(_NO_HEADING))


def _columns(table: Table, titles: Sequence[str]) -> tuple[dict[str, int], dict[int, str]]:
    """Return the index of each of the `OWN_COLUMNS`, and the seat or pile at other indices."""
    own = {}
    for name in OWN_COLUMNS:
        # A seat may have the same name. Three of ours come before the seats, and two after them.
        if found := [at for at, title in enumerate(titles) if plain(title) == name]:
            own[name] = found[0] if name in OWN_COLUMNS[:3] else found[-1]
    named = {at: title for at, title in enumerate(titles) if title and at not in own.values()}
    places = {at: table.place(title) for at, title in named.items() if is_place(table, title)}
    if "number" not in own or not places:
        raise InputError(translate(_NO_HEADING))
    repeated = [title for at, title in named.items() if at not in places and plain(title) in own]
    if repeated or len(set(places.values())) < len(places):
        raise InputError(translate("two columns have the same name; keep one"))
    return own, places


def _fields(
    table: Table, cells: Sequence[str], own: dict[str, int], places: dict[int, str]
) -> dict[str, Any]:
    """Return a row as the object that `--format jsonl` would write."""
    fields: dict[str, Any] = {name: cells[at] or None for name, at in own.items()}
    written = cells[own["number"]]
    if not (number := re.fullmatch(r"([0-9]{1,15})(\.0*)?", written)):
        raise InputError(translate("number must be a whole number, not {}", quote(written)))
    for name in OWN_COLUMNS[3:]:
        try:
            fields[name] = loads(fields.get(name) or "null")
        except InputError as error:
            raise InputError(f"{name}: {error.message}") from None
    hands = {
        place: [None if code == HIDDEN else code for code in table.deck.split(cells[at])]
        for at, place in places.items()
    }
    return fields | {"number": int(number[1]), "hands": hands}
