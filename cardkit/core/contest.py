"""Compares and samples weighted lists of holdings. A holding has a bit for each of its cards."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain

from .._core import ffi, lib
from .cases import Cases
from .library import Owner, kernels, pointer, zeros
from .program import Program, program_array

MAX_LISTED_CARDS, MAX_SORTED = int(lib.CK_MAX_LISTED_CARDS), int(lib.CK_MAX_SORTED)
MAX_REPEATS, MAX_SCORE = int(lib.CK_MAX_REPEATS), 2**15 - 1
#: See ck_choice.
Choice = tuple[int, int, int, int]


class Duel(Owner):
    """A wrapper of ck_duel. It is never changed, so threads share it."""

    def __init__(
        self,
        groups: Sequence[tuple[int, int]],
        room: int,
        weights: dict[int, tuple[int, int]],
        shared: Program,
        score: Program,
        by_sorting: bool,
    ) -> None:
        """`weights` has, for each holding, its weight on each side."""
        super().__init__()
        self._cards, self._count = sum(size for size, _ in groups), len(weights)
        self._shared, self._score = shared, score
        ends = (((held & -held).bit_length() - 1, held.bit_length() - 1) for held in weights)
        pairs = self.new("uint8_t", list(chain.from_iterable(ends))) if by_sorting else ffi.NULL
        self._program = program_array([shared, score])
        self._c = ffi.new(
            "ck_duel *",
            (
                *(kernels(), self._cards, room, len(groups), len(weights)),
                self.new("ck_group_of_cards", groups),
                self.new("uint64_t", list(weights)),
                self.new("uint32_t", list(chain.from_iterable(weights.values()))),
                pairs,
                self._program,
                self._program + 1,
            ),
        )

    def compare(self, numbers: range, shards: int) -> "array[int]":
        """Return the tallies of some of the shards, which are numbered from 0."""
        tallies, scores = (
            zeros("Q", 6 * self._count),
            ffi.new("int16_t[]", self._count * lib.CK_LANES),
        )
        registers = max(self._shared.registers, self._score.registers)
        work = ffi.new("char[]", lib.ck_work_size(self._cards, 2, registers))
        inputs = ffi.new("int32_t[]", self._shared.outputs * lib.CK_LANES)
        buffers = (scores, inputs, pointer("uint64_t", tallies), work)
        lib.ck_compare(self._c, numbers.start, len(numbers), shards, *buffers)
        return tallies


class Weighted(Owner):
    """A wrapper of ck_weighted. The last of its choices is the one to start from."""

    def __init__(
        self,
        holdings: Sequence[Sequence[int]],
        choices: Sequence[Choice],
        free_cards: Sequence[int],
    ) -> None:
        super().__init__()
        listed = self.new("ck_choice", choices)
        self._c = ffi.new(
            "ck_weighted *",
            (
                len(holdings),
                self.new("uint64_t", list(chain.from_iterable(holdings))),
                self.new("size_t", list(accumulate(map(len, holdings), initial=0))),
                self.new("size_t", free_cards),
                listed,
                listed + len(choices) - 1,
            ),
        )

    def sample(self, cases: Cases, key: bytes, numbers: range, limit: int) -> bool:
        """Add random cases to their counts. Return False if one did not fit in `limit` tries."""
        counts = pointer("uint64_t", cases.counts)
        tries = (key, numbers.start, len(numbers), limit)
        return bool(lib.ck_sample_weighted(cases.c, self._c, *tries, counts, cases.work))
