"""Deals as NumPy arrays, with no Python for each deal."""

from typing import TYPE_CHECKING, Any

from ..core.renderer import write_cards, write_owners
from ..model.record import Records
from ..support.errors import InputError, require, unknown
from .pipeline import Run

if TYPE_CHECKING:
    from numpy import uint8, uint16
    from numpy.typing import NDArray

FORMS = ("cards", "owners", "one-hot")


def to_array(run: Run, numbers: range, form: str) -> "NDArray[uint8 | uint16]":
    if form not in FORMS:
        raise InputError(unknown("form", form, FORMS))
    np, codec = require("numpy", "stats"), run.job.blueprint.codec
    is_wide = form == "cards" and codec.cards > 256
    shape = (codec.places, codec.cards) if form == "one-hot" else (codec.cards,)
    kind, start = np.uint16 if is_wide else np.uint8, 0
    out: NDArray[uint8 | uint16] = np.empty((len(numbers), *shape), kind)
    for batch in run.deals(numbers):
        rows = out[start : (start := start + len(batch))]
        if is_wide:
            rows[:] = batch.records.indices(np)
        elif form == "one-hot":
            rows[:] = owners_of(batch.records, np)[:, None] == np.arange(codec.places)[:, None]
        else:
            (write_cards if form == "cards" else write_owners)(batch.records, rows)
    return out


def owners_of(records: Records, np: Any) -> Any:
    """For each whole deal, the place that holds each card."""
    write_owners(records, owners := np.empty((len(records), records.codec.cards), np.uint8))
    return owners
