"""Statistics over many deals. Everything is tallied in whole numbers, so pieces merge exactly."""

from array import array
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import TYPE_CHECKING, Any

from ..conditions.condition import Measures
from ..conditions.expand import Formula
from ..conditions.expr import Expr
from ..core import native
from ..dealing.chunks import Checkpoint, in_chunks, job_count
from ..dealing.deals import MAX_NUMBER
from ..dealing.job import Job, Purpose, Request
from ..dealing.search import largest_batch
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, NoMatchError, whole_number
from ..support.files import Path

if TYPE_CHECKING:
    from concurrent.futures import Executor

Expressions = Sequence[str | Formula]
#: Called with the number of tries, or of matches, done since the last call.
Progress = Callable[[int], object] | None
MAX_VALUES = 100_000
_NARROW = 4096


@dataclass(frozen=True)
class Average:
    expression: str
    #: None with no matches. The standard error needs two.
    mean: float | None
    error: float | None


@dataclass(frozen=True)
class Frequency:
    expression: str
    #: For each value that came up, in rising order.
    counts: Mapping[int, int]


@dataclass(frozen=True)
class Simulation:
    generated: int
    matched: int
    #: Of all deals. With `stacked` this is less than matched / generated.
    share: float
    seed: str | None
    shuffle: str
    averages: tuple[Average, ...]
    frequencies: tuple[Frequency, ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
        return vars(self) | {
            "averages": [dict(vars(average)) for average in self.averages],
            "frequencies": [
                {"expression": it.expression, "counts": {str(k): n for k, n in it.counts.items()}}
                for it in self.frequencies
            ],
        }

    def plot(self, path: Path) -> None:
        """Draw the frequencies and averages. The file's extension picks its type."""
        from .plots import plot_statistics

        plot_statistics(self.to_dict(), path)


@dataclass
class _Tally:
    generated: int
    matched: int
    #: For each average: the sum, then the sum of squares.
    sums: list[int]
    counts: list[Counter[int]]
    failure: NoMatchError | None = None

    def add(self, other: "_Tally") -> None:
        self.generated += other.generated
        self.matched += other.matched
        self.sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        self.failure = other.failure
        for counts, more in zip(self.counts, other.counts, strict=True):
            counts.update(more)
            if len(counts) > MAX_VALUES:
                raise InputError(f"a frequency table may have at most {MAX_VALUES:,} values")


class _Counter:
    def __init__(
        self, job: Job, seed: Seed, averages: Expressions, frequencies: Expressions
    ) -> None:
        self.job, self.seed, (self.search,) = job, seed, job.searches
        self.averages = [job.formula(it, "average") for it in averages]
        self.frequencies = [job.formula(it, "frequency") for it in frequencies]
        formulas = [*self.averages, *self.frequencies]
        self.measures = Measures([formula._expr for formula in formulas], formulas)

    def empty(self) -> _Tally:
        return _Tally(0, 0, [0, 0] * len(self.averages), [Counter() for _ in self.frequencies])

    def _tally(self, generated: int, matched: int, rows: Sequence["array[int]"]) -> _Tally:
        tables = [_histogram(*pair) for pair in zip(self.measures.exprs, rows, strict=True)]
        sums = [
            sum(value**power * count for value, count in table.items())
            for table in tables[: len(self.averages)]
            for power in (1, 2)
        ]
        return _Tally(generated, matched, sums, tables[len(self.averages) :])

    def tries(self, numbers: range, most: int | None = None) -> _Tally:
        kept, rows = self.search.scan(self.seed, numbers, self.measures, most)
        generated = kept[-1] - numbers.start + 1 if len(kept) == most else len(numbers)
        return self._tally(generated, len(kept), rows)

    def matches(self, numbers: range, checkpoint: Checkpoint) -> _Tally:
        batch = self.search.find(self.seed, numbers, checkpoint)
        generated = len(batch) + sum(batch._attempts or ())
        tally = self._tally(generated, len(batch), self.measures.evaluate(batch))
        if len(batch) < len(numbers):
            tally.generated += self.search.limit
            tally.failure = self.search.failure(self.seed, numbers[len(batch)])
        return tally

    def pieces(self, numbers: range, jobs: int) -> Generator[_Tally, None, None]:
        jobs = jobs if self.search.in_c and not self.measures.compiled.inputs else 1
        if self.job._purpose == "tries":
            largest = self.search.largest_scan(self.measures)
            return in_chunks(lambda piece, _: self.tries(piece), numbers, jobs, largest)
        return in_chunks(self.matches, numbers, jobs, largest_batch(self.search.source))


def _histogram(expr: Expr, values: "array[int]") -> Counter[int]:
    if (size := expr._high - expr._low + 1) > _NARROW:
        return Counter(values)
    counts = native.tally(values, expr._low, size)
    return Counter({expr._low + at: count for at, count in enumerate(counts) if count})


def _tally_elsewhere(
    blueprint: Blueprint,
    request: Request,
    purpose: Purpose,
    seed: Seed,
    expressions: tuple[Expressions, Expressions],
    numbers: range,
) -> _Tally:
    counter = _Counter(Job(blueprint, request, purpose), seed, *expressions)
    total = counter.empty()
    for tally in counter.pieces(numbers, 1):
        total.add(tally)
        if total.failure:
            break
    return total


def _spread(
    counter: _Counter,
    expressions: tuple[Expressions, Expressions],
    numbers: range,
    executor: "Executor",
) -> Generator[_Tally, None, None]:
    job = counter.job
    size = max(-(-len(numbers) // 256), 2**16 if job._purpose == "tries" else 2**8)
    task = (job.blueprint, job.request, job._purpose, counter.seed, expressions)
    futures = [
        executor.submit(_tally_elsewhere, *task, numbers[start : start + size])
        for start in range(0, len(numbers), size)
    ]
    try:
        yield from (future.result() for future in futures)
    finally:
        for future in futures:
            future.cancel()


def simulate(
    job: Job,
    seed: object,
    tries: int | None,
    matches: int | None,
    averages: Expressions,
    frequencies: Expressions,
    jobs: int | None,
    executor: "Executor | None",
    progress: Progress,
) -> Simulation:
    if matches is not None:
        matches = whole_number("matches", matches, 1, MAX_NUMBER)
    if tries is not None and matches is not None and executor:
        raise InputError("with an executor, give a number of tries or of matches, not both")
    count = whole_number("the number of tries", matches if tries is None else tries, 1, MAX_NUMBER)
    counter = _Counter(job, job.seed(seed), averages, frequencies)
    job.method.warn_if_biased()
    numbers, total = range(1, count + 1), counter.empty()
    if executor:
        pieces = _spread(counter, (averages, frequencies), numbers, executor)
    else:
        pieces = counter.pieces(numbers, job_count(jobs))
    with closing(pieces):
        for tally in pieces:
            if tries and matches and total.matched + tally.matched >= matches:
                last = numbers[total.generated : total.generated + tally.generated]
                total.add(counter.tries(last, matches - total.matched))
                break
            total.add(tally)
            if progress:
                progress(tally.generated if tries else tally.matched)
            if total.failure:
                total.failure.partial = _summary(counter, total)
                raise total.failure
    return _summary(counter, total)


def _summary(counter: _Counter, total: _Tally) -> Simulation:
    count, averages = total.matched, []
    for formula, first, second in zip(
        counter.averages, total.sums[::2], total.sums[1::2], strict=True
    ):
        error = None
        if count > 1:
            error = sqrt(Fraction(count * second - first**2, count**2 * (count - 1)))
        averages.append(Average(str(formula), first / count if count else None, error))
    frequencies = [
        Frequency(str(formula), dict(sorted(counts.items())))
        for formula, counts in zip(counter.frequencies, total.counts, strict=True)
    ]
    share = float(counter.job.share_drawn_from * Fraction(count, total.generated))
    method = counter.job.method.name
    return Simulation(
        total.generated,
        count,
        share,
        counter.seed.text,
        method,
        tuple(averages),
        tuple(frequencies),
    )
