"""Runs a long job in pieces, in order, on several threads. The pieces never affect the result."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import chain, islice
from time import perf_counter
from typing import TypeVar

from ..support.activity import clear_status, report_status
from ..support.errors import whole_number
from ..support.translation import language

T = TypeVar("T")
#: Long work calls this now and then, with a status line. It raises once nobody wants the result.
Checkpoint = Callable[[str], None]
_SECONDS_BETWEEN_REPORTS = 0.1
#: Shorter work is done before threads would have started.
_WORTH_THREADS_SECONDS = 0.02


class _AbandonedError(Exception):
    pass


def job_count(jobs: int | None) -> int:
    """Return how many threads to use: `jobs`, or by default one for each available core."""
    if jobs is not None:
        return whole_number("jobs", jobs, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pieces(numbers: range, smallest: int, largest: int) -> Iterator[range]:
    """Yield consecutive pieces of `numbers`, each a quarter as long as all those before it.

    So no wait is long beside the time already spent. Hooks and formats see where a piece ends, so
    its size must never depend on the clock.
    """
    done = 0
    while piece := numbers[done : done + min(max(done // 4, smallest), largest)]:
        yield piece
        done += len(piece)


def in_chunks(
    work: Callable[[range, Checkpoint], T],
    numbers: range,
    jobs: int,
    largest: int,
    smallest: int = 4,
) -> Generator[T, None, None]:
    """Yield the result of `work` for each piece of `numbers`, in order, on up to `jobs` threads."""
    # More threads get smaller pieces, so that memory does not grow with them.
    pieces, seconds = _pieces(numbers, smallest, max(1, largest * 4 // max(jobs, 4))), 0.0
    for piece in pieces:
        if jobs > 1 and seconds > _WORTH_THREADS_SECONDS:
            yield from _on_threads(work, chain([piece], pieces), jobs)
            return
        began = perf_counter()
        try:
            result = work(piece, report_status)
        finally:
            clear_status()
        seconds += perf_counter() - began
        yield result


def _on_threads(
    work: Callable[[range, Checkpoint], T], pieces: Iterator[range], jobs: int
) -> Generator[T, None, None]:
    """Yield the result of `work` for each piece in order, while threads work on later pieces."""
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    abandoned = False

    def checkpoint(latest: list[str], status: str) -> None:
        if abandoned:
            raise _AbandonedError
        latest[:] = [status]

    running: deque[tuple[Future[T], list[str]]] = deque()
    pool = ThreadPoolExecutor(jobs, initializer=language.set, initargs=(language.get(),))
    try:
        while True:
            for piece in islice(pieces, 2 * jobs - len(running)):
                latest = [""]
                running.append((pool.submit(work, piece, partial(checkpoint, latest)), latest))
            if not running:
                return
            # Only the caller's thread may report, so it passes on the status of the oldest piece.
            oldest, latest = running.popleft()
            while not wait([oldest], _SECONDS_BETWEEN_REPORTS).done:
                report_status(latest[0])
            clear_status()
            yield oldest.result()
    finally:
        abandoned = True
        clear_status()
        pool.shutdown(cancel_futures=True)
