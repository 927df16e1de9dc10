"""Counting and drawing hidden hands in C."""

from array import array
from collections.abc import Sequence
from itertools import chain
from math import prod
from typing import Any, NamedTuple

from .._core import ffi, lib
from ..model.record import Codec, Records
from ..support.arithmetic import ways_to_choose
from .library import Addresses, kernels, pointer, uninitialised

MAX_GROUPS = 32


class Choices(NamedTuple):
    """Each item in turn takes a member of some group that allows it. See ck_pairing."""

    items_are_cards: bool
    items: Sequence[int]
    #: The members of each group, in rising order.
    groups: Sequence[Sequence[int]]
    #: For each group, a bit for each item that it allows, and for nothing else.
    sets: Sequence[int]

    def states(self) -> int:
        return prod(len(group) + 1 for group in self.groups)

    def limbs(self) -> int:
        """Return how many 32-bit words the count needs if every group allows every item."""
        most = ways_to_choose(len(self.items), map(len, self.groups))
        return max(2, -(-most.bit_length() // 32))


class Pairing:
    """Choices that have been counted. It is never changed, so threads share it."""

    def __init__(self, choices: Choices) -> None:
        items, groups, limbs = choices.items, choices.groups, choices.limbs()
        set_size, words = max(items, default=0) // 8 + 1, choices.states() * limbs
        self._kept = (
            ffi.new("uint16_t[]", items),
            ffi.new("uint16_t[]", list(map(len, groups))),
            ffi.new("uint16_t[]", list(chain.from_iterable(groups))),
            set_size,
            ffi.new(
                "uint8_t[]", b"".join([bits.to_bytes(set_size, "little") for bits in choices.sets])
            ),
            ffi.new("uint32_t[]", len(items)),
            ways := uninitialised("uint32_t[]", words),
        )
        heading = (kernels(), choices.items_are_cards, len(items), len(groups), limbs)
        self._c = ffi.new("ck_pairing *", heading + self._kept)
        lib.ck_count(self._c)
        #: In how many ways each item can have a group.
        self.ways: int = sum(ways[words - limbs + at] << 32 * at for at in range(limbs))

    def draw(self, key: bytes, addresses: Addresses, known: bytes | bytearray, out: Any) -> None:
        """Write a row of owners for each address to a buffer. There must be some way."""
        rows = (pointer("uint8_t", known), len(known), pointer("uint8_t", out))
        lib.ck_draw(self._c, key, addresses.c, *rows)


class Seating:
    """Turns rows of owners into records. See ck_seating."""

    def __init__(
        self, codec: Codec, order: Sequence[int], blank: Sequence[int], is_sorted: Sequence[bool]
    ) -> None:
        self._codec = codec
        self._kept = (
            pointer("uint16_t", array("H", order)),
            pointer("uint16_t", array("H", blank)),
            pointer("uint8_t", bytes(is_sorted)),
        )
        self._c = ffi.new("ck_seating *", (kernels(), codec.cards, codec.places, *self._kept))

    def records(self, key: bytes, addresses: Addresses, owners: bytearray) -> Records:
        records = self._codec.empty(len(owners) // self._codec.cards)
        buffers = (pointer("uint8_t", owners), pointer("uint16_t", records.values))
        lib.ck_seat(self._c, key, addresses.c, *buffers)
        return records
