"""Counts exactly by going through every case, on all cores."""

from collections.abc import Sequence
from threading import get_ident

from ..core.cases import Cases
from ..counting.cases import CaseSpace
from ..dealing.chunks import Checkpoint, in_chunks
from ..support.activity import clear_status, report_progress
from ..support.translation import translate

MAX_CASES = 150_000_000
#: A shard takes about a fiftieth of a second.
_STEPS_FOR_EACH_SHARD = 200_000


def steps_to_enumerate(space: CaseSpace) -> int:
    """Estimate the work of going through every case, in the steps of a counting budget.

    One such step is worth a thousand units of a compiled program's `cost`.
    """
    return space.count * (space.compiled.cost + 20) // 1000


def count_cases(space: CaseSpace, jobs: int) -> Sequence[int]:
    """Go through every case on `jobs` threads, and return how many fall in each bin."""
    shards = 1 + steps_to_enumerate(space) // _STEPS_FOR_EACH_SHARD
    depth, by_thread = space.depth_for(16 * shards), dict[int, Cases]()

    def work(piece: range, checkpoint: Checkpoint) -> int:
        if get_ident() not in by_thread:
            by_thread[get_ident()] = space.cases()
        by_thread[get_ident()].enumerate(depth, piece.start, shards)
        return piece.stop

    try:
        for done in in_chunks(work, range(shards), jobs, largest=1, smallest=1):
            words = translate("going through {:,} cases: {:.0%}", space.count, done / shards)
            report_progress(words, done, shards)
    finally:
        clear_status()
    return list(map(sum, zip(*(cases.counts for cases in by_thread.values()), strict=True)))
