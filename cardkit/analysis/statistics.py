"""Runs a simulation. Everything is tallied in whole numbers, so pieces merge exactly."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from ..conditions.measures import measures_of
from ..conditions.nodes import Node
from ..core.program import tally
from ..dealing.choice import MATCHING, TRYING
from ..dealing.job import MAX_NUMBER, Job, resolve
from ..dealing.pipeline import Found, Run
from ..dealing.request import Request, settle
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, NoMatchError, whole_number
from .simulation import Average, Frequency, Simulation

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..conditions.formula import Formula

MAX_VALUES = 100_000
_NARROW = 4096


class Question(NamedTuple):
    """What a simulation asks, in a form that can go to another machine."""

    blueprint: Blueprint
    request: Request
    tries: int | None
    matches: int | None = None
    averages: Sequence[str | Formula] = ()
    frequencies: Sequence[str | Formula] = ()

    def job(self) -> Job:
        return resolve(
            settle(self.blueprint, self.request), MATCHING if self.tries is None else TRYING
        )


@dataclass
class _Tally:
    generated: int
    matched: int
    #: For each average: the sum, then the sum of squares.
    sums: list[int]
    counts: list[Counter[int]]
    shortfall: NoMatchError | None = None

    def add(self, other: _Tally) -> None:
        self.generated += other.generated
        self.matched += other.matched
        self.sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        self.shortfall = other.shortfall
        for counts, more in zip(self.counts, other.counts, strict=True):
            counts.update(more)
            if len(counts) > MAX_VALUES:
                raise InputError(f"a frequency table may have at most {MAX_VALUES:,} values")


class _Counter:
    def __init__(self, question: Question, run: Run) -> None:
        self._run, (self._search,), self._averages = run, run.job.searches, len(question.averages)
        formulas = run.job.wanted.parse(average=question.averages, frequency=question.frequencies)
        self._texts = [formula.span.text for formula in formulas]
        self._measures = measures_of(formulas, run.job.rnd_uses)

    def empty(self) -> _Tally:
        return self._tally(0, 0, [array("i") for _ in self._texts])

    def pieces(self, numbers: range) -> Generator[_Tally, None, None]:
        if self._run.job.purpose.searches:
            return self._run.found(numbers, self._of_search, self._measures)
        return self._run.scanned(numbers, self._of_scan, self._measures)

    def up_to(self, matches: int, numbers: range) -> _Tally:
        """A piece of tries that has at least so many matches, cut off after the last of them."""
        kept, rows = self._search.scan(self._run.seed, numbers, self._measures, matches)
        return self._tally(kept[-1] - numbers.start + 1, matches, rows)

    def _of_scan(self, numbers: range, kept: Sequence[int], rows: list[array[int]]) -> _Tally:
        return self._tally(len(numbers), len(kept), rows)

    def _of_search(self, found: Found) -> _Tally:
        dealt = found.dealt
        generated = len(dealt) + sum(dealt.attempts or ())
        counted = self._tally(generated, len(dealt), self._measures.evaluate(dealt))
        if found.shortfall:
            counted.generated += self._search.limit
            counted.shortfall = found.shortfall
        return counted

    def _tally(self, generated: int, matched: int, rows: Sequence[array[int]]) -> _Tally:
        tables = [_histogram(*pair) for pair in zip(self._measures.nodes, rows, strict=True)]
        sums = [
            sum(value**power * count for value, count in table.items())
            for table in tables[: self._averages]
            for power in (1, 2)
        ]
        return _Tally(generated, matched, sums, tables[self._averages :])

    def summary(self, total: _Tally) -> Simulation:
        count, averages = total.matched, []
        for text, first, second in zip(
            self._texts, total.sums[::2], total.sums[1::2], strict=False
        ):
            error = None
            if count > 1:
                error = sqrt(Fraction(count * second - first**2, count**2 * (count - 1)))
            averages.append(Average(text, first / count if count else None, error))
        frequencies = [
            Frequency(text, dict(sorted(counts.items())))
            for text, counts in zip(self._texts[self._averages :], total.counts, strict=True)
        ]
        share = float(self._search.source.sampler.share * Fraction(count, total.generated))
        heading = (total.generated, count, share, self._run.seed.text, self._run.job.method.name)
        lang = self._run.job.blueprint.table.lang
        return Simulation(*heading, tuple(averages), tuple(frequencies), lang)


def _histogram(node: Node, values: array[int]) -> Counter[int]:
    if (size := node.high - node.low + 1) > _NARROW:
        return Counter(values)
    counts = tally(values, node.low, size)
    return Counter({node.low + at: count for at, count in enumerate(counts) if count})


def _tally_elsewhere(question: Question, seed: Seed, numbers: range) -> _Tally:
    counter = _Counter(question, Run(question.job(), seed, 1))
    total = counter.empty()
    for piece in counter.pieces(numbers):
        total.add(piece)
        if total.shortfall:
            break
    return total


def _spread(
    question: Question, seed: Seed, numbers: range, executor: Executor
) -> Generator[_Tally, None, None]:
    size = max(-(-len(numbers) // 256), 2**8 if question.tries is None else 2**16)
    futures = [
        executor.submit(_tally_elsewhere, question, seed, numbers[start : start + size])
        for start in range(0, len(numbers), size)
    ]
    try:
        yield from (future.result() for future in futures)
    finally:
        for future in futures:
            future.cancel()


def simulate(
    question: Question, run: Run, executor: Executor | None, progress: Progress
) -> Simulation:
    """`run` is that of the question's job."""
    tries, matches = question.tries, question.matches
    if matches is not None:
        matches = whole_number("matches", matches, 1, MAX_NUMBER)
    if tries is not None and matches is not None and executor:
        raise InputError("with an executor, give a number of tries or of matches, not both")
    count = whole_number("the number of tries", matches if tries is None else tries, 1, MAX_NUMBER)
    counter, numbers = _Counter(question, run), range(1, count + 1)
    total = counter.empty()
    pieces = _spread(question, run.seed, numbers, executor) if executor else counter.pieces(numbers)
    with closing(pieces):
        for piece in pieces:
            if tries and matches and total.matched + piece.matched >= matches:
                last = numbers[total.generated : total.generated + piece.generated]
                total.add(counter.up_to(matches - total.matched, last))
                break
            total.add(piece)
            if progress:
                progress(piece.generated if tries else piece.matched)
            if total.shortfall:
                total.shortfall.partial = counter.summary(total)
                raise total.shortfall
    return counter.summary(total)
