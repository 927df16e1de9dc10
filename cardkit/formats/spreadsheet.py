"""CSV: a row for each deal, and a column for each seat and pile."""

import csv
import io
from collections.abc import Iterable
from contextlib import suppress

from ..model.batch import Batch
from ..model.deal import Deal
from ..model.phrases import quoted
from ..support.errors import InputError
from ..support.jsontext import dumps, loads
from ..support.words import printable
from .base import Format

HIDDEN = "??"
OWN_COLUMNS = ("number", "seed", "shuffle", "face_up", "facts")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that looks like a formula, and a terminal obeys escapes."""
    if not isinstance(value, str):
        return value
    text = dumps(value) if _needs_quotes(value) else value
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "'")) else text


def text_in(cell: str) -> str:
    """What `csv_text` was given for a cell."""
    return _unquoted(cell.strip().removeprefix("'"))


def _needs_quotes(text: str) -> bool:
    """Such text is written as a JSON string, since it could not be read back otherwise."""
    return text != printable(text).strip() or _unquoted(text) != text


def _unquoted(text: str) -> str:
    with suppress(InputError):
        if text.startswith('"') and _needs_quotes(inner := str(loads(text))):
            return inner
    return text


class Csv(Format):
    keeps_seed = True

    def start(self) -> str:
        return csv_text([[*OWN_COLUMNS[:3], *self.table.places, *OWN_COLUMNS[3:]]])

    def write(self, batch: Batch) -> str:
        return csv_text(map(_row, batch))


def _row(deal: Deal) -> list[object]:
    fields = deal.to_dict()
    places = {**fields["hands"], **fields["piles"]}.values()
    return [
        *(fields[name] for name in OWN_COLUMNS[:3]),
        *(" ".join(quoted(code) if code else HIDDEN for code in codes) for codes in places),
        *(dumps(fields[it]) if it in fields else "" for it in OWN_COLUMNS[3:]),
    ]
