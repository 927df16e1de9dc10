"""The one way from a job to finished deals: sample, match, rotate, annotate, view.

`Source.deal` samples and `Search` matches. A `Run` takes them over a range of numbers, a piece at a
time, and `Run._finish` rotates. The facts are worked out when they are first read, and a view hides
what a seat may not see. Statistics leave after matching, since their expressions name the seats as
conditions do.
"""

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..conditions.measures import NO_MEASURES, Measures
from ..model.batch import BatchData
from ..model.plan import hand_rotation
from ..model.randomness import Seed
from ..model.record import Records
from ..support.activity import clear_status, report_status
from ..support.errors import NoMatchError, warn
from ..support.translation import translate
from .chunks import Checkpoint, in_chunks, job_count
from .job import Job
from .lesson import Lesson
from .shortfall import no_match_error

T = TypeVar("T")


class Found(NamedTuple):
    """The matches of a piece, and why there are no more, if the search fell short in it."""

    batch: BatchData
    shortfall: NoMatchError | None


class Run:
    """A job with its seed."""

    def __init__(self, job: Job, seed: Seed, jobs: int | None) -> None:
        self.job, self.seed, self._search = job, seed, job.searches[0]
        cores = job_count(jobs)
        self._threads = cores if all(search.in_c for search in job.searches) else 1
        self._lesson = Lesson(job, seed) if job.purpose.by_kind and job.spec.kinds else None
        if job.method.warning:
            warn(translate(job.method.warning))

    def deals(self, numbers: range) -> Generator[BatchData, None, None]:
        """Yield batches of each deal's first attempt that matches, or raise `NoMatchError`."""
        with closing(self.found(numbers, lambda found: found)) as pieces:
            for batch, shortfall in pieces:
                if len(batch):
                    yield self._finish(batch)
                if shortfall:
                    raise shortfall

    def tries(self, numbers: range, most: int) -> Generator[BatchData, None, None]:
        """Yield batches of the first `most` deals whose attempt 0 matches."""

        def work(piece: range, checkpoint: Checkpoint) -> tuple[int, Iterator[BatchData]]:
            return piece[-1], self._search.matches(self.seed, piece, most)

        with closing(in_chunks(work, numbers, self._threads, *self._search.scan_sizes())) as pieces:
            for tried, matches in pieces if most else ():
                report_status(translate("seeking: {:,} tries", tried))
                for batch in filter(len, matches):
                    clear_status()
                    yield self._finish(batch.take(range(min(most, len(batch)))))
                    if (most := most - len(batch)) <= 0:
                        return

    def found(
        self, numbers: range, use: Callable[[Found], T], measures: Measures = NO_MEASURES
    ) -> Generator[T, None, None]:
        """Search for each piece's deals, and yield what `use` makes of them on that thread.

        `measures` are those that `use` will evaluate. If they call Python, there is one thread.
        """

        def work(piece: range, checkpoint: Checkpoint) -> T:
            lesson, search = self._lesson, self._search
            batch = (
                lesson.find(piece, checkpoint)
                if lesson
                else search.find(self.seed, piece, checkpoint)
            )
            if len(batch) == len(piece):
                return use(Found(batch, None))
            number = piece[len(batch)]
            search = lesson.search_for(number) if lesson else search
            return use(Found(batch, no_match_error(search, self.seed, number)))

        largest = self._search.source.largest_batch
        return in_chunks(work, numbers, self._threads_for(measures), largest)

    def scanned(
        self,
        numbers: range,
        use: Callable[[range, Sequence[int], list["array[int]"]], T],
        measures: Measures = NO_MEASURES,
    ) -> Generator[T, None, None]:
        """Try each deal once, and yield what `use` makes of each piece on that thread.

        `use` gets the piece, the numbers that matched, and their measures.
        """

        def work(piece: range, checkpoint: Checkpoint) -> T:
            return use(piece, *self._search.scan(self.seed, piece, measures))

        sizes = self._search.scan_sizes(measures)
        return in_chunks(work, numbers, self._threads_for(measures), *sizes)

    def _threads_for(self, measures: Measures) -> int:
        return 1 if measures.compiled.calls_python else self._threads

    def _finish(self, batch: BatchData) -> BatchData:
        """Return a batch with its hands rotated, if the plan says so, and its uses of `rnd()`."""
        blueprint = self.job.blueprint
        kinds = blueprint.kind_plans if self._lesson else ()
        if blueprint.plan.turn is not None or any(kind.turn is not None for kind in kinds):
            turns = list(map(self._turn_of, batch.numbers))
            as_dealt = batch.as_dealt and _rotate(batch.as_dealt, turns)
            batch = replace(batch, records=_rotate(batch.records, turns), as_dealt=as_dealt)
        return replace(batch, rnd_uses=self.job.rnd_uses)

    def _turn_of(self, number: int) -> int:
        """Return by how many seats a deal's hands rotate."""
        turn = self._lesson.turn_of(number) if self._lesson else None
        return hand_rotation(self.job.blueprint.plan, number) if turn is None else turn


def _rotate(records: Records, turns: Sequence[int]) -> Records:
    return records.codec.gather(map(records.codec.rotate_hands, records, turns))
