"""The one way from a job to finished deals: sample, match, turn, annotate, view.

`Source.deal` samples and `Search` matches; a run here takes them over a range of numbers, a piece
at a time. `Run._finish` turns. The facts are worked out when they are first read, and `Dealt.view`
hides what a seat may not see. Statistics leave after matching, since their expressions name the
seats as conditions do.
"""

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..conditions.measures import NO_MEASURES, Measures
from ..model.batch import Dealt
from ..model.plan import Plan, seats_turned
from ..model.randomness import Seed
from ..model.record import Records
from ..support.activity import tell, tell_done
from ..support.errors import NoMatchError, warn
from .chunks import Checkpoint, in_chunks, job_count
from .job import Job
from .lesson import Lesson
from .shortfall import no_match

T = TypeVar("T")


class Found(NamedTuple):
    """The matches of a piece, and why there are no more, if the search fell short in it."""

    dealt: Dealt
    shortfall: NoMatchError | None


class Run:
    """A job with its seed."""

    def __init__(self, job: Job, seed: Seed, jobs: int | None) -> None:
        self.job, self.seed, self._search = job, seed, job.searches[0]
        cores = job_count(jobs)
        self._threads = cores if all(search.in_c for search in job.searches) else 1
        self._lesson = Lesson(job, seed) if job.purpose.by_kind and job.wanted.kinds else None
        if job.method.warning:
            warn(job.method.warning)

    def deals(self, numbers: range) -> Generator[Dealt, None, None]:
        """Each deal's first attempt that matches."""
        with closing(self.found(numbers, lambda found: found)) as pieces:
            for dealt, shortfall in pieces:
                if len(dealt):
                    yield self._finish(dealt)
                if shortfall:
                    raise shortfall

    def tries(self, numbers: range, most: int) -> Generator[Dealt, None, None]:
        """The first `most` deals whose attempt 0 matches."""

        def work(piece: range, checkpoint: Checkpoint) -> tuple[int, Iterator[Dealt]]:
            return piece[-1], self._search.matches(self.seed, piece, most)

        with closing(in_chunks(work, numbers, self._threads, *self._search.scan_sizes())) as pieces:
            for tried, matches in pieces if most else ():
                tell(f"seeking: {tried:,} tries")
                for dealt in filter(len, matches):
                    tell_done()
                    yield self._finish(dealt.take(range(min(most, len(dealt)))))
                    if (most := most - len(dealt)) <= 0:
                        return

    def found(
        self, numbers: range, use: Callable[[Found], T], measures: Measures = NO_MEASURES
    ) -> Generator[T, None, None]:
        """Search for each piece, and `use` it on the same thread, as with these measures."""

        def work(piece: range, checkpoint: Checkpoint) -> T:
            lesson, search = self._lesson, self._search
            dealt = (
                lesson.find(piece, checkpoint)
                if lesson
                else search.find(self.seed, piece, checkpoint)
            )
            if len(dealt) == len(piece):
                return use(Found(dealt, None))
            number = piece[len(dealt)]
            search = lesson.search_for(number) if lesson else search
            return use(Found(dealt, no_match(search, self.seed, number)))

        largest = self._search.source.largest_batch
        return in_chunks(work, numbers, self._threads_for(measures), largest)

    def scanned(
        self,
        numbers: range,
        use: Callable[[range, Sequence[int], list["array[int]"]], T],
        measures: Measures = NO_MEASURES,
    ) -> Generator[T, None, None]:
        """Try each piece once, and `use` it, its matches and their measures on the same thread."""

        def work(piece: range, checkpoint: Checkpoint) -> T:
            return use(piece, *self._search.scan(self.seed, piece, measures))

        sizes = self._search.scan_sizes(measures)
        return in_chunks(work, numbers, self._threads_for(measures), *sizes)

    def _threads_for(self, measures: Measures) -> int:
        return 1 if measures.compiled.calls_python else self._threads

    def _finish(self, dealt: Dealt) -> Dealt:
        if (plan := self.job.blueprint.plan).turn is not None:
            records = _turned(dealt.records, dealt.numbers, plan)
            as_dealt = dealt.as_dealt and _turned(dealt.as_dealt, dealt.numbers, plan)
            dealt = replace(dealt, records=records, as_dealt=as_dealt)
        return replace(dealt, rnd_uses=self.job.rnd_uses)


def _turned(records: Records, numbers: Sequence[int], plan: Plan) -> Records:
    each = zip(records, numbers, strict=True)
    return records.codec.gather(
        records.codec.turn(it, seats_turned(plan, number)) for it, number in each
    )
