"""Reads files of deals, each with the reader that its extension names."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from ..dealing.outside import Importer
from ..model.deal import Deal
from ..model.table import Table
from ..plugging.blame import blaming
from ..plugging.discovery import find_entry
from ..plugging.registry import Entry
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, warn
from ..support.files import Path, reading, reporting
from ..support.translation import translate
from .csv_reader import read_csv
from .json_reader import read_json
from .output import format_of

#: What a file says of one deal, as the object that `--format jsonl` would write.
Fields = Mapping[str, Any]


class SavedDeal(NamedTuple):
    """A deal from a file, with the fields that the file gave for it."""

    fields: Fields
    deal: Deal


def reader_for(blueprint: Blueprint, format: str) -> Entry:
    json, csv = Entry(read_json), Entry(partial(read_csv, blueprint.table))
    known = {"json": json, "jsonl": json, "csv": csv} | blueprint.hooks.entries("readers")
    return find_entry("readers", format, known)


def read(blueprint: Blueprint, path: Path, encoding: str | None = None) -> Iterator[SavedDeal]:
    """Yield the deals in a file, whose extension tells its format."""
    name = os.fspath(path)
    try:
        reader = reader_for(blueprint, format_of(path))
    except InputError as error:
        message = translate("the extension tells the format: {}", error.message)
        raise InputError(message, name) from None
    with reading(path, encoding) as file:
        yield from read_from(blueprint, reader, file, name)


def read_from(
    blueprint: Blueprint, reader: Entry, file: BinaryIO, name: str
) -> Iterator[SavedDeal]:
    """Yield the deals that a reader finds in an open file. Errors call the file `name`."""
    importer, count, warned = Importer(blueprint), 0, False
    for count, (line, fields) in enumerate(_read_with_blame(reader, file, name), 1):
        if (number := fields.get("number")) is None:
            if not warned:
                warn(
                    translate(
                        "{}:{}: this deal has no number; its place in the file gives it", name, line
                    )
                )
            number, warned = count, True
        try:
            yield SavedDeal(fields, _deal_of(blueprint, importer, fields, number))
        except InputError as error:
            message = translate("deal {}: {}", number, error.message)
            raise InputError(message, f"{name}:{line}") from None
    if not count:
        raise InputError(translate("there are no deals in this file"), name)


def _read_with_blame(reader: Entry, file: BinaryIO, name: str) -> Iterator[tuple[int, Fields]]:
    """Yield each deal's line and fields, naming the file or the reader's plugin in any error."""
    listed = _read_fields(reader.value, file)
    while True:
        try:
            with blaming(reader.plugin, f"reading {name}"):
                found = next(listed, None)
        except InputError as error:
            raise InputError(error.message, f"{name}:{error.where}".removesuffix(":")) from None
        if found is None:
            return
        yield found


def _read_fields(
    reader: Callable[[BinaryIO], Iterable[tuple[int, Fields]]], file: BinaryIO
) -> Iterator[tuple[int, Fields]]:
    """Yield each deal's line and fields, raising `InputError` if the file cannot be read."""
    try:
        with reporting("", "read"):
            yield from ((line, {**fields}) for line, fields in reader(file))
    except UnicodeDecodeError:
        raise InputError(
            translate("this is not UTF-8 text; save it as UTF-8, or name its encoding")
        ) from None


def _deal_of(blueprint: Blueprint, importer: Importer, fields: Fields, number: int) -> Deal:
    """Check a file's fields for one deal, and return that deal."""
    hands, piles, facts, face_up = (
        fields.get(key) or {} for key in ("hands", "piles", "facts", "face_up")
    )
    if not hands or not all(isinstance(part, dict) for part in (hands, piles, facts, face_up)):
        raise InputError(
            translate('a deal needs "hands", an object with a list of cards for each seat')
        )
    if not all(
        isinstance(cards, list) for part in (hands, piles, face_up) for cards in part.values()
    ):
        raise InputError(translate("the cards of a seat or pile must be a list"))
    if both := hands.keys() & piles.keys():
        raise InputError(translate("{} is listed both as a hand and as a pile", next(iter(both))))
    if fields.get("any_seats"):
        hands = _rename_seats(blueprint.table, hands)
    seed, shuffle = (
        fields[key] if isinstance(fields.get(key), str) else None for key in ("seed", "shuffle")
    )
    # Where hooks move cards, a deal that lists none as face up may really have none.
    shown = face_up if face_up or blueprint.moves_cards else None
    held = hands | piles
    return importer.for_places(held).deal(held, number, facts, shown, seed, shuffle)


def _rename_seats(table: Table, hands: dict[str, Any]) -> dict[str, Any]:
    """Return the hands keyed by the game's seats in order, if a format has other names for them."""
    if len(hands) != len(table.seats) or hands.keys() == set(map(str.lower, table.seats)):
        return hands
    return dict(zip(table.seats, hands.values(), strict=True))
