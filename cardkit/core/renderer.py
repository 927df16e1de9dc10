"""From records to text, and to bytes for arrays."""

from collections.abc import Sequence
from typing import Any

from .._core import ffi, lib
from ..model.batch import BatchData
from ..model.record import Codec, Records
from .library import Addresses, Owner, pointer, records_pointer, uninitialised

#: The C copies text 16 bytes at a time.
_SPARE = 16


def _shared_size(texts: Sequence[tuple[int, int, int]]) -> int:
    """Return the size that some texts all have, if one copy covers it, and else 0."""
    sizes = {size for _, size, _ in texts}
    return sizes.pop() if len(sizes) == 1 and max(sizes) <= _SPARE else 0


class Renderer:
    """A wrapper of ck_template. `longest` bounds the text of one deal, apart from its columns."""

    def __init__(
        self,
        codec: Codec,
        parts: Sequence[tuple[int, int, int, int]],
        variants: Sequence[int],
        texts: Sequence[tuple[int, int, int]],
        content: bytes,
        longest: int,
    ) -> None:
        self._owner, self._longest = Owner(), longest
        self._content = ffi.new("char[]", content + bytes(_SPARE))
        new = self._owner.new
        sized = [(*part, _shared_size(texts[part[2] : part[2] + part[3]])) for part in parts]
        tables = (new("ck_part", sized), new("uint32_t", variants), new("ck_text", texts))
        self._c = ffi.new("ck_template *", (codec.cards, codec.places, *tables, self._content))

    def render(self, batch: BatchData, choices: bytes | None, columns: Sequence[bytes]) -> bytes:
        records = records_pointer(batch.records, batch.numbers)
        out = uninitialised("char[]", len(batch) * self._longest + sum(map(len, columns)) + _SPARE)
        addresses, starts = (
            Addresses(batch.numbers),
            [pointer("char", column) for column in columns],
        )
        size = lib.ck_render(
            self._c,
            addresses.c,
            records,
            pointer("uint8_t", choices),
            ffi.new("const char *[]", starts),
            out,
        )
        return ffi.buffer(out, size)[:]  # type: ignore[no-any-return]


def write_cards(records: Records, out: Any) -> None:
    """Write the cards of each record to a buffer, a byte each."""
    _write(lib.ck_narrow, records, out)


def write_owners(records: Records, out: Any) -> None:
    """Write the place that holds each card to a buffer, a byte each."""
    _write(lib.ck_owners, records, out)


def _write(function: Any, records: Records, out: Any) -> None:
    codec, values = records.codec, pointer("uint16_t", records.values)
    function(values, len(records), codec.cards, codec.places, pointer("uint8_t", out))
