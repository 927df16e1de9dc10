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
    """Return rows as CSV that is safe to open in a spreadsheet."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_escape, row) for row in rows)
    return out.getvalue()


def _escape(value: object) -> object:
    """Return a cell's value with formulas and terminal escapes made harmless."""
    if not isinstance(value, str):
        return value
    text = dumps(value) if _needs_quotes(value) else value
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "'")) else text


def cell_text(cell: str) -> str:
    """Return the text that `csv_text` was given for a cell."""
    return _unquote(cell.strip().removeprefix("'"))


def _needs_quotes(text: str) -> bool:
    """Return whether text must be written as a JSON string in order to be read back."""
    return text != printable(text).strip() or _unquote(text) != text


def _unquote(text: str) -> str:
    """Return the text inside a JSON string that `_escape` wrote, or any other text unchanged."""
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
    """Return the cells of a deal's row in the spreadsheet."""
    fields = deal.to_dict()
    places = {**fields["hands"], **fields["piles"]}.values()
    return [
        *(fields[name] for name in OWN_COLUMNS[:3]),
        *(" ".join(quoted(code) if code else HIDDEN for code in codes) for codes in places),
        *(dumps(fields[name]) if name in fields else "" for name in OWN_COLUMNS[3:]),
    ]
