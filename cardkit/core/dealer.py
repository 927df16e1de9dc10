"""Dealing and searching in C."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from struct import Struct
from typing import Any, NamedTuple

from .._core import ffi, lib
from ..model.record import Codec, Records
from .library import (
    Addresses,
    Owner,
    constant,
    kernels,
    limbs_of,
    pointer,
    records_pointer,
    uninitialised,
    work_space,
)
from .program import Program, program_array


class Route(NamedTuple):
    """The way from the shuffled pack to the slots of a record. See ck_route."""

    blank: Sequence[int]
    slots: Sequence[int]
    room: Sequence[int]
    ordered: Sequence[bool]
    upcard_slots: Sequence[int]

    def sources(self) -> list[int]:
        """Return the position in the pack of the card that goes to each slot."""
        positions = [0] * len(self.blank)
        for position, slot in enumerate(self.slots):
            positions[slot] = position
        return positions


class DealerSetup(NamedTuple):
    """What every method deals from. See ck_dealer."""

    codec: Codec
    #: The cards of each deck that are not given.
    packs: Sequence[Sequence[int]]
    routes: Sequence[Route]
    sorted_places: Sequence[bool]
    orders: Sequence[Sequence[int]]
    order_of: Sequence[int]


class Stack(NamedTuple):
    """A count of deals, laid out for the stacked method. See ck_stack; its tables are flat here."""

    limbs: int
    numbers: bytes | bytearray
    quotas: bytes
    seats: Sequence[int]
    #: The classes of cards in each block, the last block first.
    blocks: Sequence[Sequence[Sequence[int]]]
    ends: Sequence[int]
    states: Sequence[int]
    marks: Sequence[int]
    edges: Sequence[int]
    rises: Sequence[int]
    shares: Sequence[int]


def _new_stack(owner: Owner, stack: Stack) -> Any:
    classes = [cards for block in stack.blocks for cards in block]
    fields = {
        "limbs": stack.limbs,
        "end_count": len(stack.ends) // 2,
        "block_count": len(stack.blocks),
        "seat_count": len(stack.seats),
        "numbers": owner.over("uint32_t", limbs_of(stack.numbers)),
        "quotas": owner.over("uint16_t", stack.quotas),
        "seats": owner.new("uint16_t", stack.seats),
        "block_sizes": owner.new("uint16_t", list(map(len, stack.blocks))),
        "class_sizes": owner.new("uint16_t", list(map(len, classes))),
        "class_cards": owner.new("uint16_t", [card for cards in classes for card in cards]),
    }
    for name in ("end", "state", "mark", "edge", "rise", "share"):
        fields[f"{name}s"] = owner.over(f"ck_{name}", array("I", getattr(stack, f"{name}s")))
    return owner.new("ck_stack", [fields])


class Dealer:
    """A wrapper of ck_dealer. It is never changed, so threads share it."""

    def __init__(
        self,
        setup: DealerSetup,
        generator: str = "chacha20",
        shuffles: Sequence[tuple[str, int, int]] = (),
        stack: Stack | None = None,
    ) -> None:
        self._codec, self._owner = setup.codec, Owner()
        cards, new = setup.codec.cards, self._owner.new
        routes = [
            (
                *(new("uint16_t", words) for words in (route.blank, route.slots, route.sources())),
                new("uint16_t", route.room),
                new("uint8_t", route.ordered),
                list(route.upcard_slots),
            )
            for route in setup.routes
        ]
        steps = [(constant(kind), parameter, repeats) for kind, parameter, repeats in shuffles]
        orders = [n for row in setup.orders for n in (len(row), *row, *[0] * (cards - len(row)))]
        self._c = ffi.new(
            "ck_dealer *",
            {
                "generator": constant(generator),
                "kernels": kernels(),
                "cards": cards,
                "places": setup.codec.places,
                "free_count": sum(map(len, setup.packs)),
                "free_cards": new("uint16_t", [card for pack in setup.packs for card in pack]),
                "deck_count": len(setup.packs),
                "deck_sizes": new("uint16_t", list(map(len, setup.packs))),
                "route_count": len(routes),
                "routes": new("ck_route", routes),
                "shuffle_count": len(steps),
                "shuffles": new("ck_shuffle", steps),
                "stack": ffi.NULL if stack is None else _new_stack(self._owner, stack),
                "sorted": new("uint8_t", setup.sorted_places),
                "orders": new("uint16_t", orders),
                "order_of": new("uint16_t", setup.order_of),
            },
        )

    def single_dealer(self) -> Callable[[bytes, int], Sequence[int]]:
        """Return a function that deals one record from a key and a number.

        It binds names in advance, since each look-up costs about a percent of a deal.
        """
        kind, new, buffer = ffi.typeof(f"uint16_t[{self._codec.size}]"), ffi.new, ffi.buffer
        deal, unpack = lib.ck_deal_one, Struct(f"{self._codec.size}H").unpack

        def deal_one(key: bytes, number: int) -> Sequence[int]:
            deal(self._c, key, number, record := new(kind))
            return unpack(buffer(record))

        return deal_one

    def deal(self, key: bytes, numbers: Sequence[int], attempts: Sequence[int] | None) -> Records:
        records, addresses = self._codec.empty(len(numbers)), Addresses(numbers, attempts)
        out = pointer("uint16_t", records.values)
        lib.ck_deal(self._c, key, addresses.c, out, work_space(self._codec, 0))
        return records

    def deal_packs(self, numbers: Sequence[int], packs: array[int]) -> Records:
        """Deal from packs that have already been shuffled, one for each number."""
        records, addresses = self._codec.empty(len(numbers)), Addresses(numbers)
        out = pointer("uint16_t", records.values)
        lib.ck_deal_packs(self._c, addresses.c, pointer("uint16_t", packs), out)
        return records

    def sorted(self, numbers: Sequence[int], as_dealt: Records) -> Records:
        records, addresses = Records(self._codec, as_dealt.values[:]), Addresses(numbers)
        lib.ck_sort(self._c, addresses.c, records_pointer(records, numbers))
        return records

    def scan(
        self, key: bytes, tests: Sequence[Program], measures: Program, numbers: range
    ) -> tuple[array[int], list[array[int]]]:
        """Return the numbers whose attempt 0 passes the tests, and a row for each measure."""
        count, rows = len(numbers), measures.outputs
        kept = uninitialised("uint64_t[]", count)
        values = uninitialised("int32_t[]", count * rows + 1)
        work = work_space(self._codec, max(program.registers for program in (*tests, measures)))
        programs = (program_array(tests), len(tests), program_array([measures]))
        matched = lib.ck_scan(self._c, key, *programs, numbers.start, count, kept, values, work)
        measured = [_copy_array("i", values + row * count, matched) for row in range(rows)]
        return _copy_array("Q", kept, matched), measured

    def search(
        self,
        key: bytes,
        tests: Sequence[Program],
        numbers: array[int],
        attempts: array[int],
        found: bytearray,
        limit: int,
        budget: int,
    ) -> int:
        """Raise each attempt until its deal passes the tests, and mark that deal in `found`.

        Return the index of the first deal not yet found, once it has used `limit` attempts or the
        call has made about `budget` tries.
        """
        state = (
            pointer("uint64_t", numbers),
            pointer("uint64_t", attempts),
            pointer("uint8_t", found),
            len(numbers),
        )
        work = work_space(self._codec, max((test.registers for test in tests), default=0))
        programs = program_array(tests)
        return int(lib.ck_search(self._c, key, programs, len(tests), *state, limit, budget, work))


def _copy_array(code: str, start: Any, count: int) -> array[int]:
    values = array(code)
    values.frombytes(ffi.buffer(start, count * values.itemsize))
    return values
