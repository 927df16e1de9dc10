"""A stream of deals, made as they are asked for."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial

from ..model.batch import Batch, Fact
from ..model.deal import Deal, join_record, split_record
from ..model.randomness import Seed, hook_random
from ..rulefiles.settings import MAX_LESSON
from ..support.errors import InputError, NoMatchError, whole_number
from .chunks import Checkpoint, in_chunks, job_count
from .job import Job
from .search import NO_MEASURES, largest_batch

MAX_NUMBER = 2**48 - 1


def deal_numbers(first: int, count: int) -> range:
    first = whole_number("first", first, 1, MAX_NUMBER)
    return range(first, first + whole_number("the count", count, 0, MAX_NUMBER - first + 1))


class Deals:
    """An iterator of deals. A search that falls short raises NoMatchError after those it found."""

    def __init__(self, job: Job, seed: Seed, numbers: range, jobs: int | None) -> None:
        self._job, self._seed, self._numbers = job, seed, numbers
        self._jobs = (
            job_count(jobs) if all(it.in_c for it in job.searches) else min(job_count(jobs), 1)
        )
        job.method.warn_if_biased()

    @property
    def seed(self) -> str | None:
        """Pass it again to repeat these deals. None where they come from a secret."""
        return self._seed.text

    @property
    def shuffle(self) -> str:
        return self._job.method.name

    def __length_hint__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> "Deals":
        return self

    def __next__(self) -> Deal:
        return next(self._deals)

    @cached_property
    def _deals(self) -> Iterator[Deal]:
        return (deal for batch in self.batches() for deal in batch)

    def batches(self) -> Iterator[Batch]:
        """The same deals from the start, many at a time."""
        largest = largest_batch(self._job.searches[0].source)
        with closing(in_chunks(self._piece, self._numbers, self._jobs, largest)) as pieces:
            for batch, failure in pieces:
                if len(batch):
                    yield batch
                if failure:
                    raise failure

    def _piece(self, numbers: range, checkpoint: Checkpoint) -> tuple[Batch, NoMatchError | None]:
        searches = self._job.searches
        if self._job.blueprint.rules.settings.kinds and self._job._purpose == "deals":
            batch = self._lesson(numbers, checkpoint)
        else:
            batch = searches[0].find(self._seed, numbers, checkpoint)
        failure = None
        if len(batch) < len(numbers):
            number = numbers[len(batch)]
            failure = searches[self._kind_of(number) if len(searches) > 1 else 0].failure(
                self._seed, number
            )
        turn = self._job.blueprint.plan.turn
        return batch if turn is None else _turned(batch, turn), failure

    @cached_property
    def _kinds(self) -> list[int]:
        """Every run through a lesson has the same order, so any stretch has the exact counts."""
        kinds = self._job.blueprint.rules.settings.kinds
        if not 0 < sum(kind.count for kind in kinds) <= MAX_LESSON:
            where = self._job.blueprint.rules.places["kinds"]
            raise InputError(f"a lesson has from 1 to {MAX_LESSON:,} deals", where)
        order = [at for at, kind in enumerate(kinds) for _ in range(kind.count)]
        hook_random(self._seed.key, 0, 0, "kinds", "chacha20").shuffle(order)
        return order

    def _kind_of(self, number: int) -> int:
        return self._kinds[(number - 1) % len(self._kinds)]

    def _lesson(self, numbers: range, checkpoint: Checkpoint) -> Batch:
        blueprint, searches = self._job.blueprint, self._job.searches
        by_kind: dict[int, list[int]] = {}
        for number in numbers:
            by_kind.setdefault(self._kind_of(number), []).append(number)
        found: dict[int, tuple[Sequence[int], int]] = {}
        for kind, own in by_kind.items():
            batch = searches[kind].find(self._seed, own, checkpoint)
            attempts = batch._attempts or [0] * len(batch)
            found |= zip(batch.numbers, zip(batch._rows(), attempts, strict=True), strict=True)
        numbers = range(numbers[0], next((it for it in numbers if it not in found), numbers.stop))
        names = [blueprint.rules.settings.kinds[self._kind_of(it)].name for it in numbers]
        return replace(
            batch,
            numbers=numbers,
            _records=array("H", (value for it in numbers for value in found[it][0])),
            _attempts=[found[it][1] for it in numbers],
            _annotate=partial(blueprint.annotate, "chacha20", [Fact("kind", names)]),
        )


class Tries(Deals):
    """The matches among attempt 0 of some deals. Each keeps the number of its try."""

    def __init__(
        self, job: Job, seed: Seed, numbers: range, jobs: int | None, most: int | None
    ) -> None:
        super().__init__(job, seed, numbers, jobs)
        self._most = len(numbers) if most is None else whole_number("matches", most, 0, MAX_NUMBER)

    def __length_hint__(self) -> int:
        return 0

    def batches(self) -> Iterator[Batch]:
        search, wanted = self._job.searches[0], self._most

        def scan(numbers: range, checkpoint: Checkpoint) -> Sequence[int]:
            return search.scan(self._seed, numbers, NO_MEASURES)[0]

        size, largest = largest_batch(search.source), search.largest_scan(NO_MEASURES)
        with closing(in_chunks(scan, self._numbers, self._jobs, largest)) as pieces:
            for kept in pieces:
                kept = kept[:wanted]
                for start in range(0, len(kept), size):
                    yield search.source.deal(self._seed, kept[start : start + size], None)
                if not (wanted := wanted - len(kept)):
                    return


def _turned(batch: Batch, turn: int) -> Batch:
    seats, records = len(batch.table.seats), array("H")
    for number, record in zip(batch.numbers, batch._rows(), strict=True):
        places = list(split_record(batch.table, record).values())
        cut = -(number - 1 + turn) % seats
        records.extend(join_record(places[cut:seats] + places[:cut] + places[seats:], record[-1]))
    return replace(batch, _records=records)
