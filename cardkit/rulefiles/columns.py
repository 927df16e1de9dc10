"""Decides which columns of a deck list hold numbers."""

import re
from collections.abc import Mapping, Sequence

from ..support.errors import InputError
from ..support.translation import translate

Cell = int | float | str
_MOST_COLUMNS = 200
#: A comma before three digits might also group thousands, so that is not taken as a number.
_NUMBER = re.compile(r"[-+−]?\d{1,15}(?:\.\d{1,17}|,(?!\d{3}$)\d{1,17})?")


def typed_columns(rows: Sequence[Mapping[str, str]], location: str) -> list[dict[str, Cell]]:
    """Return the rows without empty cells, and with numbers in the columns that have no text."""
    filled = [{name: cell.strip() for name, cell in row.items() if cell.strip()} for row in rows]
    if len({name for row in filled for name in row}) > _MOST_COLUMNS:
        raise InputError(
            translate("a deck list may have at most {} columns", _MOST_COLUMNS), location
        )
    texts = {name for row in filled for name, cell in row.items() if not _NUMBER.fullmatch(cell)}
    return [
        {name: cell if name in texts else _number(cell) for name, cell in row.items()}
        for row in filled
    ]


def _number(text: str) -> int | float:
    number = float(text.replace(",", ".").replace("−", "-"))
    return int(number) if number.is_integer() else number
