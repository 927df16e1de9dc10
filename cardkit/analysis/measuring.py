"""Statistics by the methods that make whole deals."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import Any

from ..conditions.formula import FormulaData
from ..conditions.measures import measures_of
from ..conditions.nodes import Node
from ..core.program import tally
from ..dealing.chunks import Checkpoint, in_chunks
from ..dealing.job import Job
from ..dealing.pipeline import Found, Run
from ..model.batch import BatchData
from ..model.cards import Card
from ..model.deal import Deal
from ..model.randomness import Seed
from ..support.errors import InputError
from .totals import Gathered, gathered

_NARROW = 4096


class Measuring:
    def __init__(
        self,
        job: Job,
        listed: Sequence[object],
        formulas: Sequence[FormulaData],
        averages: int,
        seed: Seed,
        jobs: int | None,
    ) -> None:
        """`listed` has the averages and then the frequencies. `formulas` are the written ones."""
        self._listed, self._averages, self._seed = listed, averages, seed
        self._calls_python, (self._search,) = any(map(callable, listed)), job.searches
        self._run = Run(job, seed, 1 if self._calls_python else jobs)
        self._measures = measures_of(formulas, job.rnd_uses)

    def pieces(self, numbers: range) -> Generator[Gathered, None, None]:
        if self._run.job.purpose.searches:
            return self._run.found(numbers, self._of_search, self._measures)
        if self._calls_python:
            return in_chunks(self._of_tries, numbers, 1, self._search.source.largest_batch)
        return self._run.scanned(numbers, self._of_scan, self._measures)

    def up_to(self, matches: int, numbers: range) -> Gathered:
        """Gather a piece of tries, and cut it off after so many matches if it has them."""
        kept, rows = self._search.scan(self._seed, numbers, self._measures, matches)
        tried = range(numbers.start, kept[-1] + 1) if len(kept) == matches else numbers
        return self._of_scan(tried, kept, rows)

    def until(self, matches: int, numbers: range) -> Generator[Gathered, None, None]:
        """Yield pieces of tries, and stop at the try that gives the last of so many matches."""
        search, done = self._search, 0

        def work(piece: range, checkpoint: Checkpoint) -> Gathered:
            return self.up_to(matches, piece)

        # Python may be a solver, so it is asked about no piece twice, nor far past the last match.
        is_slow = self._calls_python or self._measures.compiled.calls_python or not search.in_c
        sizes = search.source.largest_batch, max(matches, 4)
        pieces = in_chunks(work, numbers, 1, *sizes) if is_slow else self.pieces(numbers)
        with closing(pieces):
            for piece in pieces:
                if piece.matched >= matches:
                    last = numbers[done : done + piece.generated]
                    yield piece if is_slow else self.up_to(matches, last)
                    return
                yield piece
                matches, done = matches - piece.matched, done + piece.generated

    def _of_tries(self, numbers: range, checkpoint: Checkpoint) -> Gathered:
        return self._of_scan(numbers, *self._search.scan(self._seed, numbers, self._measures))

    def _of_scan(self, numbers: range, kept: Sequence[int], rows: list[array[int]]) -> Gathered:
        batch = self._search.source.deal(self._seed, kept, None) if self._calls_python else None
        return self._gathered(len(numbers), len(kept), rows, batch)

    def _of_search(self, found: Found) -> Gathered:
        batch = found.batch
        generated = len(batch) + sum(batch.attempts or ())
        counted = self._gathered(generated, len(batch), self._measures.evaluate(batch), batch)
        if found.shortfall:
            counted.generated += self._search.limit
            counted.shortfall = found.shortfall
        return counted

    def _gathered(
        self, generated: int, matched: int, rows: Sequence[array[int]], batch: BatchData | None
    ) -> Gathered:
        worked_out = map(_histogram, self._measures.nodes, rows)
        deals = list(batch.candidates()) if batch and self._calls_python else []
        tables = [
            _called(it, deals, at < self._averages) if callable(it) else next(worked_out)
            for at, it in enumerate(self._listed)
        ]
        return gathered(generated, matched, tables, self._averages)

    def share(self, total: Gathered) -> Fraction:
        """The part of all deals that the tries are drawn from."""
        return Fraction(self._search.source.sampler.share)


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def _histogram(node: Node, values: array[int]) -> Counter[int]:
    if (size := node.high - node.low + 1) > _NARROW:
        return Counter(values)
    counts = tally(values, node.low, size)
    return Counter({node.low + at: count for at, count in enumerate(counts) if count})


def _called(function: Callable[[Deal], Any], deals: Iterable[Deal], averaged: bool) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for value in map(function, deals):
        if isinstance(value, Integral):
            value = int(value)
        elif averaged and isinstance(value, Real) and isfinite(value):
            value = Fraction(float(value))  # so that the order of adding makes no difference
        elif isinstance(value, Card) and not averaged:
            value = value.code
        elif averaged or not isinstance(value, str | Real | tuple):
            wanted = "a number" if averaged else "a number, a text or a tuple"
            raise InputError(f"{name_of(function)} must give {wanted}, not {value!r:.40}")
        counts[value] += 1
    return counts
