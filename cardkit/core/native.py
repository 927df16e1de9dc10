"""The only module that touches cffi. Callers pass plain values that they have checked."""

import os
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import Any, NamedTuple

from .._core import ffi, lib

AVX2 = bool(lib.ck_has_avx2()) and not os.environ.get("CARDKIT_PORTABLE")

# cffi frees a buffer when its Python object dies, so structures keep theirs in a list.
Owned = list[Any]
_uninitialised = ffi.new_allocator(should_clear_after_alloc=False)


def constant(name: str) -> int:
    """The header's value for a name: "fisher-yates" is CK_FISHER_YATES."""
    return int(getattr(lib, "CK_" + name.upper().replace("-", "_")))


def zeros(code: str, count: int) -> "array[int]":
    return array(code, [0]) * count


def _new(owned: Owned, kind: str, values: Sequence[Any]) -> Any:
    owned.append(ffi.new(f"{kind}[]", list(values)))
    return owned[-1]


def _pointer(kind: str, buffer: Any) -> Any:
    return ffi.NULL if buffer is None else ffi.from_buffer(f"{kind}[]", buffer)


def _work(cards: int, piles: int, registers: int) -> Any:
    return ffi.new("char[]", lib.ck_work_size(cards, piles, registers))


def _check_size(records: "array[int]", count: int, shape: tuple[int, int]) -> None:
    """Plugins get hold of batches, and could change their numbers."""
    if len(records) != count * (sum(shape) + 1):
        raise ValueError("the batch does not have a deal for each of its numbers")


class _Addresses:
    def __init__(self, numbers: Sequence[int], attempts: Sequence[int] | None) -> None:
        in_a_row = isinstance(numbers, range) and numbers.step == 1
        self._numbers = _pointer("uint64_t", None if in_a_row else array("Q", numbers))
        self._attempts = _pointer("uint64_t", None if attempts is None else array("Q", attempts))
        first = numbers[0] if numbers else 0
        self.c = ffi.new("ck_addresses *", (first, self._numbers, self._attempts, len(numbers)))


class Stream:
    def __init__(
        self, key: bytes, number: int, attempt: int, purpose: str, generator: str = "chacha20"
    ) -> None:
        self._c = ffi.new("ck_stream *")
        lib.ck_open(self._c, constant(generator), AVX2, key, number, attempt, constant(purpose), 0)

    def word(self) -> int:
        return int(lib.ck_word(self._c))

    def below(self, bound: int) -> int:
        return int(lib.ck_below(self._c, bound))

    def shuffled(self, pack: Sequence[int], kind: str, parameter: int, repeats: int) -> list[int]:
        cards = array("H", pack)
        shuffle = ffi.new("ck_shuffle *", (constant(kind), parameter, repeats))
        lib.ck_apply(shuffle, self._c, _pointer("uint16_t", cards), len(cards))
        return cards.tolist()


@dataclass(eq=False, repr=False)
class Program:
    """See ck_program."""

    code: Sequence[tuple[int, ...]]
    terms: Sequence[tuple[int, int, bytes, bytes]]
    tables: bytes
    outputs: Sequence[int]
    registers: int

    @cached_property
    def _fields(self) -> tuple[Any, ...]:
        return (
            len(self.code),
            len(self.outputs),
            ffi.new("ck_instruction[]", list(self.code)),
            ffi.new("ck_term[]", list(self.terms)),
            _pointer("int32_t", self.tables),
            ffi.new("int32_t[]", list(self.outputs)),
        )

    def evaluate(
        self,
        shape: tuple[int, int],
        key: bytes,
        numbers: Sequence[int],
        attempts: Sequence[int] | None,
        records: "array[int]",
        inputs: "array[int]",
    ) -> list["array[int]"]:
        """A row of values for each output. `shape` is the number of cards and of piles."""
        count, addresses = len(numbers), _Addresses(numbers, attempts)
        _check_size(records, count, shape)
        values = zeros("i", count * len(self.outputs))
        lib.ck_evaluate(
            _programs([self]),
            *shape,
            AVX2,
            key,
            addresses.c,
            _pointer("uint16_t", records),
            _pointer("int32_t", inputs),
            _pointer("int32_t", values),
            _work(*shape, self.registers),
        )
        return [values[row * count : (row + 1) * count] for row in range(len(self.outputs))]


def _programs(programs: Sequence[Program]) -> Any:
    return ffi.new("ck_program[]", [program._fields for program in programs])


class Layout(NamedTuple):
    """See ck_layout."""

    blank: Sequence[int]
    slots: Sequence[int]
    room: Sequence[int]
    ordered: Sequence[bool]
    trump_slot: int


class Dealer:
    """See ck_dealer. It is never changed, so threads share it."""

    def __init__(
        self,
        *,
        generator: str,
        free_cards: Sequence[int],
        layouts: Sequence[Layout],
        shuffles: Sequence[tuple[str, int, int]],
        sorted_places: Sequence[bool],
        orders: Sequence[Sequence[int]],
        order_of: Sequence[int],
    ) -> None:
        self._owned: Owned = []
        self._shape = cards, piles = len(order_of), len(sorted_places)
        self._size = cards + piles + 1
        self._free = len(free_cards)

        def words(values: Sequence[int]) -> Any:
            return _new(self._owned, "uint16_t", values)

        def flags(values: Sequence[bool]) -> Any:
            return _new(self._owned, "uint8_t", values)

        layout_fields = [
            (words(it.blank), words(it.slots), words(it.room), flags(it.ordered), it.trump_slot)
            for it in layouts
        ]
        steps = [(constant(kind), parameter, repeats) for kind, parameter, repeats in shuffles]
        padded = [n for order in orders for n in (len(order), *order, *[0] * (cards - len(order)))]
        self._c = ffi.new(
            "ck_dealer *",
            {
                "generator": constant(generator),
                "avx2": AVX2,
                "cards": cards,
                "piles": piles,
                "free_count": len(free_cards),
                "free_cards": words(free_cards),
                "layout_count": len(layouts),
                "layouts": _new(self._owned, "ck_layout", layout_fields),
                "shuffle_count": len(steps),
                "shuffles": _new(self._owned, "ck_shuffle", steps),
                "sorted": flags(sorted_places),
                "orders": words(padded),
                "order_of": words(order_of),
            },
        )

    def one_at_a_time(self) -> Callable[[bytes, int], Sequence[int]]:
        """A function of a key and a number. Each look-up that it saves is a percent of a deal."""
        kind, new, buffer = ffi.typeof(f"uint16_t[{self._size}]"), ffi.new, ffi.buffer
        deal, unpack = lib.ck_deal_one, Struct(f"{self._size}H").unpack

        def deal_one(key: bytes, number: int) -> Sequence[int]:
            deal(self._c, key, number, record := new(kind))
            return unpack(buffer(record))

        return deal_one

    def deal(
        self, key: bytes, numbers: Sequence[int], attempts: Sequence[int] | None
    ) -> "array[int]":
        records, addresses = zeros("H", len(numbers) * self._size), _Addresses(numbers, attempts)
        lib.ck_deal(
            self._c, key, addresses.c, _pointer("uint16_t", records), _work(*self._shape, 0)
        )
        return records

    def deal_packs(self, numbers: Sequence[int], packs: "array[int]") -> "array[int]":
        records, addresses = zeros("H", len(numbers) * self._size), _Addresses(numbers, None)
        lib.ck_deal_packs(
            self._c, addresses.c, _pointer("uint16_t", packs), _pointer("uint16_t", records)
        )
        return records

    def stack(
        self,
        key: bytes,
        numbers: Sequence[int],
        attempts: Sequence[int] | None,
        classes: Sequence[Sequence[int]],
        seats: Sequence[int],
        quotas: bytes,
    ) -> "array[int]":
        owned: Owned = []
        members = _new(owned, "uint16_t", [card for cards in classes for card in cards])
        sizes = _new(owned, "uint16_t", [len(cards) for cards in classes])
        fields = (len(classes), len(seats), members, sizes, _new(owned, "uint16_t", seats))
        packs, addresses = zeros("H", len(numbers) * self._free), _Addresses(numbers, attempts)
        lib.ck_stack(
            self._c,
            key,
            addresses.c,
            ffi.new("ck_classes *", fields),
            _pointer("uint16_t", quotas),
            _pointer("uint16_t", packs),
        )
        return packs

    def scan(
        self, key: bytes, tests: Sequence[Program], measures: Program, numbers: range
    ) -> tuple["array[int]", list["array[int]"]]:
        """The deals whose attempt 0 passes, and a row of values for each measure."""
        count, rows = len(numbers), len(measures.outputs)
        kept = _uninitialised("uint64_t[]", count)
        values = _uninitialised("int32_t[]", count * rows + 1)
        work = _work(*self._shape, max(program.registers for program in (*tests, measures)))
        programs = (_programs(tests), len(tests), _programs([measures]))
        matched = lib.ck_scan(self._c, key, *programs, numbers.start, count, kept, values, work)
        return _copy("Q", kept, matched), [
            _copy("i", values + row * count, matched) for row in range(rows)
        ]

    def search(
        self,
        key: bytes,
        tests: Sequence[Program],
        numbers: "array[int]",
        attempts: "array[int]",
        found: bytearray,
        limit: int,
        budget: int,
    ) -> int:
        """See ck_search."""
        state = (
            _pointer("uint64_t", numbers),
            _pointer("uint64_t", attempts),
            _pointer("uint8_t", found),
            len(numbers),
        )
        work = _work(*self._shape, max((test.registers for test in tests), default=0))
        programs = _programs(tests)
        return int(lib.ck_search(self._c, key, programs, len(tests), *state, limit, budget, work))


def _copy(code: str, pointer: Any, count: int) -> "array[int]":
    values = array(code)
    values.frombytes(ffi.buffer(pointer, count * values.itemsize))
    return values


def narrow(records: "array[int]", cards: int, piles: int, out: Any) -> None:
    """Write the cards of each record to `out`, a byte each."""
    count = len(records) // (cards + piles + 1)
    lib.ck_narrow(_pointer("uint16_t", records), count, cards, piles, _pointer("uint8_t", out))


def tally(values: "array[int]", low: int, size: int) -> "array[int]":
    counts = zeros("Q", size)
    lib.ck_tally(_pointer("int32_t", values), len(values), low, size, _pointer("uint64_t", counts))
    return counts


class Renderer:
    """See ck_template. `longest` bounds the text of one deal, columns aside."""

    def __init__(
        self,
        shape: tuple[int, int],
        parts: Sequence[tuple[int, int, int, int]],
        variants: Sequence[int],
        texts: Sequence[tuple[int, int, int]],
        content: bytes,
        longest: int,
    ) -> None:
        self._owned: Owned = [ffi.new("char[]", content + bytes(16))]
        self._shape, self._longest = shape, longest
        self._c = ffi.new(
            "ck_template *",
            (
                *shape,
                _new(self._owned, "ck_part", parts),
                _new(self._owned, "uint32_t", variants),
                _new(self._owned, "ck_text", texts),
                self._owned[0],
            ),
        )

    def render(
        self,
        numbers: Sequence[int],
        records: "array[int]",
        choices: bytes | None,
        columns: Sequence[bytes],
    ) -> bytes:
        _check_size(records, len(numbers), self._shape)
        out = _uninitialised("char[]", len(numbers) * self._longest + sum(map(len, columns)) + 16)
        addresses = _Addresses(numbers, None)
        starts = [_pointer("char", column) for column in columns]
        size = lib.ck_render(
            self._c,
            addresses.c,
            _pointer("uint16_t", records),
            _pointer("uint8_t", choices),
            ffi.new("const char *[]", starts),
            out,
        )
        return ffi.buffer(out, size)[:]  # type: ignore[no-any-return]
