"""Deals as NumPy arrays, with no Python for each deal."""

from typing import TYPE_CHECKING, Any

from ..core.renderer import write_cards, write_owners
from ..model.record import Records
from ..support.errors import InputError, require, unknown
from ..support.translation import translate
from .pipeline import Run

if TYPE_CHECKING:
    from numpy import uint8, uint16
    from numpy.typing import NDArray

FORMS = ("cards", "owners", "one-hot")


def to_array(run: Run, numbers: range, form: str) -> "NDArray[uint8 | uint16]":
    """Return a run's deals as an array with a row for each, in one of the `FORMS`."""
    if form not in FORMS:
        raise InputError(unknown("form", form, FORMS))
    np, codec = require("numpy", "stats"), run.job.blueprint.codec
    is_wide = form == "cards" and codec.cards > 256
    shape = (codec.places, codec.cards) if form == "one-hot" else (codec.cards,)
    dtype, start = np.uint16 if is_wide else np.uint8, 0
    try:
        out: NDArray[uint8 | uint16] = np.empty((len(numbers), *shape), dtype)
    except MemoryError:
        message = translate(
            "{:,} deals do not fit in memory; ask for fewer at a time", len(numbers)
        )
        raise InputError(message) from None
    for batch in run.deals(numbers):
        rows = out[start : start + len(batch)]
        start += len(batch)
        if is_wide:
            rows[:] = batch.records.indices(np)
        elif form == "one-hot":
            rows[:] = owners_of(batch.records, np)[:, None] == np.arange(codec.places)[:, None]
        elif form == "cards":
            write_cards(batch.records, rows)
        else:
            write_owners(batch.records, rows)
    return out


def owners_of(records: Records, np: Any) -> Any:
    """Return an array with the index of the place that holds each card, for each whole deal."""
    owners = np.empty((len(records), records.codec.cards), np.uint8)
    write_owners(records, owners)
    return owners
