"""Goes through every case, on all cores."""

from collections.abc import Sequence
from threading import get_ident

from ..core.cases import Cases
from ..counting.cases import CaseSpace
from ..dealing.chunks import Checkpoint, in_chunks
from ..support.activity import clear_status, report_status

MAX_CASES = 150_000_000
#: A shard takes about a fiftieth of a second.
_STEPS_FOR_EACH_SHARD = 200_000


def steps_to_enumerate(choices: CaseSpace) -> int:
    """In the steps of a counting budget, which are a thousand times a unit of `cost` here."""
    return choices.count * (choices.compiled.cost + 20) // 1000


def enumerated(choices: CaseSpace, jobs: int) -> Sequence[int]:
    """The count in each bin."""
    shards = 1 + steps_to_enumerate(choices) // _STEPS_FOR_EACH_SHARD
    depth, by_thread = choices.depth_for(16 * shards), dict[int, Cases]()

    def work(piece: range, checkpoint: Checkpoint) -> int:
        if get_ident() not in by_thread:
            by_thread[get_ident()] = choices.cases()
        by_thread[get_ident()].enumerate(depth, piece.start, shards)
        return piece.stop

    try:
        for done in in_chunks(work, range(shards), jobs, largest=1, smallest=1):
            report_status(f"going through {choices.count:,} cases: {done / shards:.0%}")
    finally:
        clear_status()
    return list(map(sum, zip(*(it.counts for it in by_thread.values()), strict=True)))
