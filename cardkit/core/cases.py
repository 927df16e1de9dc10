"""Counts a program's outputs over every way to fill some places, or over random ways."""

from array import array
from collections.abc import Sequence
from itertools import chain

from .._core import ffi, lib
from .library import Owner, kernels, pointer, zeros
from .program import Program, program_array

MAX_WALKED, MAX_SAMPLED = int(lib.CK_MAX_WALKED), int(lib.CK_MAX_SAMPLED)
#: A place's room, and the only holdings that it may have, if those are listed.
Place = tuple[int, Sequence[Sequence[int]]]


class Cases(Owner):
    """A wrapper of ck_cases. Every call adds to its `counts`, so each thread needs its own."""

    def __init__(
        self, cards: int, places: Sequence[Place], has_rest: bool, program: Program, bins: int
    ) -> None:
        super().__init__()
        self.counts = zeros("Q", bins)
        self._program = program_array([program]), program
        rows = [
            (room, len(listed), self.over("uint16_t", array("H", chain.from_iterable(listed))))
            for room, listed in places
        ]
        shape = (kernels(), cards, len(places), bins, self.new("ck_place", rows), has_rest)
        self.c = ffi.new("ck_cases *", (*shape, self._program[0]))
        self.work = ffi.new("char[]", lib.ck_work_size(cards, len(places) + 1, program.registers))

    def enumerate(self, depth: int, shard: int, shards: int) -> None:
        """Count one shard of all the cases. The first `depth` choices decide the shard."""
        lib.ck_enumerate(self.c, depth, shard, shards, pointer("uint64_t", self.counts), self.work)

    def sample(self, key: bytes, numbers: range, limit: int) -> int | None:
        """Count random cases. Return how often holdings clashed, or None if a try hit `limit`."""
        counts = pointer("uint64_t", self.counts)
        clashes = lib.ck_sample(self.c, key, numbers.start, len(numbers), limit, counts, self.work)
        return None if clashes == 2**64 - 1 else int(clashes)
