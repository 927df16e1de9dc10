"""Deals as NumPy arrays, with no Python for each deal."""

from typing import Any

from ..core import native
from ..model.table import INDEX, Table
from ..support.errors import InputError, require, unknown
from .deals import Deals

FORMS = ("cards", "owners", "one-hot")


def to_array(deals: Deals, table: Table, count: int, form: str) -> Any:
    if form not in FORMS:
        raise InputError(unknown("form", form, FORMS))
    np = require("numpy", "stats")
    cards, places = len(table.deck), len(table.places)
    narrow = cards <= 256 or form != "cards"
    shape = (count, places, cards) if form == "one-hot" else (count, cards)
    out = np.empty(shape, np.uint8 if narrow else np.uint16)
    start = 0
    for batch in deals.batches():
        rows = out[start : (start := start + len(batch))]
        if form == "cards" and narrow:
            native.narrow(batch._records, cards, places, rows)
            continue
        records = np.frombuffer(batch._records, np.uint16).reshape(len(batch), -1)
        held = records[:, :cards] & INDEX
        if form == "cards":
            rows[:] = held
            continue
        sizes = np.diff(records[:, cards:-1].astype(np.intp), prepend=0)
        by_slot = np.tile(np.arange(places, dtype=np.uint8), len(batch)).repeat(sizes.ravel())
        owners = np.empty(held.shape, np.uint8)
        np.put_along_axis(owners, held, by_slot.reshape(held.shape), axis=1)
        rows[:] = owners if form == "owners" else owners[:, None] == np.arange(places)[:, None]
    return out
