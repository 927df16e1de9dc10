"""Deals that come from outside: our own files, plugins' formats, and lists of cards."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, BinaryIO

from ..dealing.outside import Importer
from ..model.deal import Deal
from ..plugging.blame import blaming
from ..plugging.discovery import find_entry
from ..plugging.registry import Entry
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, quote
from ..support.files import Path, reading
from .output import format_of
from .spreadsheet import OWN_COLUMNS

#: A place in a file, and the object that `--format jsonl` would have written there.
Record = tuple[str, Mapping[str, Any]]
MAX_RECORD = 2**20
_BETWEEN = re.compile(r"[\s,\[\]]*")


def _numbered(reader: Callable[[BinaryIO], Iterable[Record]], file: BinaryIO) -> Iterator[Record]:
    try:
        for count, (place, record) in enumerate(reader(file), 1):
            yield place, {"number": count, **record}
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save it as UTF-8") from None


def read_records(blueprint: Blueprint, path: Path) -> Iterator[Record]:
    own = {"json": Entry(_read_json), "jsonl": Entry(_read_json), "csv": Entry(_read_csv)}
    name, count = os.fspath(path), 0
    try:
        entry = find_entry("readers", format_of(path), own | blueprint.hooks.entries("readers"))
    except InputError as error:
        raise InputError(f"the extension tells the format: {error.message}", name) from None
    with reading(path) as file:
        records = _numbered(entry.value, file)
        while True:
            try:
                with blaming(entry.plugin, f"reading {name}"):
                    found = next(records, None)
            except InputError as error:
                raise InputError(error.message, f"{name}:{error.where}".rstrip(":")) from None
            if found is None:
                break
            count += 1
            yield f"{name}:{found[0]}", found[1]
    if not count:
        raise InputError("there are no deals in this file", name)


def deal_of(importer: Importer, record: Mapping[str, Any]) -> Deal:
    hands, piles, facts, face_up = (
        record.get(it) or {} for it in ("hands", "piles", "facts", "face_up")
    )
    if not hands or not all(isinstance(it, dict) for it in (hands, piles, facts, face_up)):
        raise InputError('a deal needs "hands", an object with a list of cards for each seat')
    if not all(isinstance(it, list) for part in (hands, piles, face_up) for it in part.values()):
        raise InputError("the cards of a seat or pile must be a list")
    seed, shuffle = (
        it if isinstance(it := record.get(key), str) else None for key in ("seed", "shuffle")
    )
    return importer.deal(hands | piles, record["number"], facts, face_up, seed, shuffle)


def read(blueprint: Blueprint, path: Path) -> Iterator[Deal]:
    importer = Importer(blueprint)
    for location, record in read_records(blueprint, path):
        try:
            yield deal_of(importer, record)
        except InputError as error:
            raise InputError(f"deal {record['number']}: {error.message}", location) from None


def _read_json(file: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Takes objects one at a time, whether they stand in an array or on lines of their own."""
    text, decode = io.TextIOWrapper(file, "utf-8-sig"), json.JSONDecoder().raw_decode
    buffer, at, line = "", 0, 1
    while True:
        if len(buffer) - at < MAX_RECORD:
            buffer, at = buffer[at:] + text.read(2 * MAX_RECORD), 0
        start = _BETWEEN.match(buffer, at).end()  # type: ignore[union-attr]
        if start == at == len(buffer):
            return
        line, at, skipped = line + buffer.count("\n", at, start), start, start > at
        if skipped:
            continue
        try:
            record, end = decode(buffer, at)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large or too deep")
            raise InputError(f"this is not JSON: {cause}", str(line)) from None
        if not isinstance(record, dict):
            raise InputError("expected a JSON object for each deal", str(line))
        yield line, record
        line, at = line + buffer.count("\n", at, end), end


def _read_csv(file: BinaryIO) -> Iterator[tuple[int, Any]]:
    rows = csv.reader(io.TextIOWrapper(file, "utf-8-sig", newline=""))
    filled = ([it.strip().removeprefix("'") for it in row] for row in rows if "".join(row).strip())
    try:
        header = [it.lower() if it.lower() in OWN_COLUMNS else it for it in next(filled, [])]
        if header and "number" not in header:
            raise InputError("the first row must name the columns, with commas: number, seed, ...")
        for row in filled:
            yield rows.line_num, _csv_record(dict(zip(header, row, strict=False)))
    except (InputError, csv.Error) as error:
        raise InputError(str(error), str(rows.line_num)) from None


def _csv_record(cells: dict[str, str]) -> dict[str, Any]:
    record: dict[str, Any] = {name: cells.pop(name, None) or None for name in OWN_COLUMNS}
    for name, wanted in (("number", "a whole number"), ("face_up", "JSON"), ("facts", "JSON")):
        try:
            record[name] = json.loads(record[name] or "null")
        except (ValueError, RecursionError):
            raise InputError(f"{name} must be {wanted}, not {quote(record[name])}") from None
    return record | {"hands": {name: cards.split() for name, cards in cells.items() if name}}
