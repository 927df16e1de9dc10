"""Compiled expressions, and tallies of their values."""

from array import array
from collections.abc import Sequence
from typing import Any

from .._core import ffi, lib
from ..model.batch import BatchData
from ..model.record import Records
from .library import Addresses, kernels, pointer, records_pointer, work_space, zeros

#: Four neighbouring cards of one place, with their weights. See ck_term.
Term = tuple[int, int, list[int], bytes, bytes]


class Program:
    """Expressions that have been compiled for the C library. See ck_program."""

    def __init__(
        self,
        code: Sequence[tuple[int, ...]],
        terms: Sequence[Term],
        tables: bytes,
        outputs: Sequence[int],
        registers: int,
    ) -> None:
        self.outputs, self.registers = len(outputs), registers
        self.fields = (
            len(code),
            len(outputs),
            ffi.new("ck_instruction[]", list(code)),
            ffi.new("ck_term[]", list(terms)),
            pointer("int32_t", tables),
            ffi.new("int32_t[]", list(outputs)),
        )

    def evaluate(self, batch: BatchData, inputs: "array[int]") -> list["array[int]"]:
        """Return a row for each output, with a value for each deal of the batch."""
        count, codec = len(batch), batch.records.codec
        addresses = Addresses(batch.numbers, batch.attempts)
        values = zeros("i", count * self.outputs)
        lib.ck_evaluate(
            program_array([self]),
            codec.cards,
            codec.places,
            kernels(),
            batch.key,
            addresses.c,
            records_pointer(batch.records, batch.numbers),
            pointer("int32_t", inputs),
            pointer("int32_t", values),
            work_space(codec, self.registers),
        )
        return [values[row * count : (row + 1) * count] for row in range(self.outputs)]


def program_array(programs: Sequence[Program]) -> Any:
    return ffi.new("ck_program[]", [program.fields for program in programs])


def tally(values: "array[int]", low: int, size: int) -> "array[int]":
    """Count how often each of the `size` numbers from `low` occurs among the values."""
    counts = zeros("Q", size)
    lib.ck_tally(pointer("int32_t", values), len(values), low, size, pointer("uint64_t", counts))
    return counts


def weigh_top(records: Records, place: int, top: int, weights: Sequence[int]) -> "array[int]":
    """Return, for each record, the total weight of the first `top` cards of a place."""
    codec, out = records.codec, zeros("i", len(records))
    shape = (len(records), codec.cards, codec.places, place, top)
    buffers = (pointer("int32_t", array("i", weights)), pointer("int32_t", out))
    lib.ck_weigh_top(pointer("uint16_t", records.values), *shape, *buffers)
    return out
