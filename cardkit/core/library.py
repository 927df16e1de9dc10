"""The compiled module, the kernels that are in use, and what the wrappers share."""

import os
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import count, repeat, takewhile
from typing import Any

from .._core import ffi, lib
from ..model.record import Codec, Records

#: The rows of the kernel table that this processor can run, fastest first.
KERNELS = {
    ffi.string(lib.ck_kernel_name(row)).decode(): row
    for row in takewhile(bool, map(lib.ck_kernel_row, count()))
}
_ASKED = "portable" if os.environ.get("CARDKIT_PORTABLE") else os.environ.get("CARDKIT_KERNELS", "")
IN_USE = _ASKED if _ASKED in KERNELS else next(iter(KERNELS))

uninitialised = ffi.new_allocator(should_clear_after_alloc=False)


def kernels() -> Any:
    return KERNELS[IN_USE]


def constant(name: str) -> int:
    """Return the value of a constant in the header, such as CK_FISHER_YATES for "fisher-yates"."""
    return int(getattr(lib, "CK_" + name.upper().replace("-", "_")))


def zeros(code: str, count: int) -> "array[int]":
    return array(code, [0]) * count


def limbs_of(little_endian: bytes | bytearray) -> "array[int]":
    """Convert little-endian bytes to 32-bit words in this machine's byte order."""
    words = array("I", little_endian)
    if sys.byteorder == "big":
        words.byteswap()
    return words


def pointer(kind: str, buffer: Any) -> Any:
    return ffi.NULL if buffer is None else ffi.from_buffer(f"{kind}[]", buffer)


def work_space(codec: Codec, registers: int) -> Any:
    return ffi.new("char[]", lib.ck_work_size(codec.cards, codec.places, registers))


def records_pointer(records: Records, numbers: Sequence[int]) -> Any:
    """Return a pointer to records, after checking that no plugin has changed their count."""
    if len(records) != len(numbers):
        raise ValueError("the batch does not have a deal for each of its numbers")
    return pointer("uint16_t", records.values)


class Owner:
    """Keeps a C structure's buffers alive, since cffi frees each with its Python object."""

    def __init__(self) -> None:
        self._kept: list[Any] = []

    def new(self, kind: str, values: Sequence[Any]) -> Any:
        """Copy values into a new C array, and keep it."""
        self._kept.append(ffi.new(f"{kind}[]", list(values)))
        return self._kept[-1]

    def over(self, kind: str, buffer: Any) -> Any:
        """Return a pointer into an existing buffer, and keep it."""
        self._kept.append(pointer(kind, buffer))
        return self._kept[-1]


class Addresses:
    """The numbers and attempts of some deals. See ck_addresses."""

    def __init__(self, numbers: Sequence[int], attempts: Sequence[int] | None = None) -> None:
        in_a_row = isinstance(numbers, range) and numbers.step == 1
        self._numbers = pointer("uint64_t", None if in_a_row else array("Q", numbers))
        self._attempts = pointer("uint64_t", None if attempts is None else array("Q", attempts))
        first = numbers[0] if numbers else 0
        self.c = ffi.new("ck_addresses *", (first, self._numbers, self._attempts, len(numbers)))
        self._listed = (numbers, attempts)

    def __len__(self) -> int:
        return len(self._listed[0])

    def __iter__(self) -> Iterator[tuple[int, int]]:
        numbers, attempts = self._listed
        return zip(numbers, attempts or repeat(0), strict=False)
