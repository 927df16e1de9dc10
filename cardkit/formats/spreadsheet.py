"""CSV: a row for each deal, and a column for each seat and pile."""

import csv
import io
import json
from collections.abc import Iterable

from ..model.batch import Batch
from ..model.deal import Deal
from .base import Format

HIDDEN = "??"
OWN_COLUMNS = ("number", "seed", "shuffle", "face_up", "facts")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@", "'"))
    return f"'{value}" if is_formula else value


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
        *(" ".join(code or HIDDEN for code in codes) for codes in places),
        *(
            json.dumps(fields[it], ensure_ascii=False) if it in fields else ""
            for it in OWN_COLUMNS[3:]
        ),
    ]
