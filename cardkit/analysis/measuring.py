"""Gathers statistics from whole deals, as every method but `partial` makes them."""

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
from ..support.translation import translate
from .totals import Totals, totals_of

#: An expression with no more values than this is tallied in C.
_MOST_BINS = 4096


class WholeDealCounter:
    def __init__(
        self,
        job: Job,
        measures: Sequence[object],
        formulas: Sequence[FormulaData],
        averages: int,
        seed: Seed,
        jobs: int | None,
    ) -> None:
        """Prepare to count `measures`, of which the first `averages` are to be averaged.

        Each measure is an expression or a Python function. `formulas` are the expressions, parsed.
        """
        self._requested, self._averages, self._seed = measures, averages, seed
        self._calls_python, (self._search,) = any(map(callable, measures)), job.searches
        self._run = Run(job, seed, 1 if self._calls_python else jobs)
        self._measures = measures_of(formulas, job.rnd_uses)

    def pieces(self, numbers: range) -> Generator[Totals, None, None]:
        """Yield the totals of the numbered tries or deals, a piece at a time."""
        if self._run.job.purpose.searches:
            return self._run.found(numbers, self._count_search, self._measures)
        if self._calls_python:
            return in_chunks(self._count_tries, numbers, 1, self._search.source.largest_batch)
        return self._run.scanned(numbers, self._count_scan, self._measures)

    def _count_up_to(self, matches: int, numbers: range) -> Totals:
        """Return the totals of some tries, stopping early at the last of so many matches."""
        kept, rows = self._search.scan(self._seed, numbers, self._measures, matches)
        tried = range(numbers.start, kept[-1] + 1) if len(kept) == matches else numbers
        return self._count_scan(tried, kept, rows)

    def pieces_until(self, matches: int, numbers: range) -> Generator[Totals, None, None]:
        """Yield pieces of tries, and stop at the try that gives the last of so many matches."""
        search, done = self._search, 0

        def work(piece: range, checkpoint: Checkpoint) -> Totals:
            return self._count_up_to(matches, piece)

        # Python code may be as slow as a solver, so it sees no try twice, and few spare ones.
        is_slow = self._calls_python or self._measures.compiled.calls_python or not search.in_c
        sizes = search.source.largest_batch, max(matches, 4)
        pieces = in_chunks(work, numbers, 1, *sizes) if is_slow else self.pieces(numbers)
        with closing(pieces):
            for piece in pieces:
                if piece.matched >= matches:
                    last = numbers[done : done + piece.generated]
                    yield piece if is_slow else self._count_up_to(matches, last)
                    return
                yield piece
                matches, done = matches - piece.matched, done + piece.generated

    def _count_tries(self, numbers: range, checkpoint: Checkpoint) -> Totals:
        return self._count_scan(numbers, *self._search.scan(self._seed, numbers, self._measures))

    def _count_scan(self, numbers: range, kept: Sequence[int], rows: list[array[int]]) -> Totals:
        batch = self._search.source.deal(self._seed, kept, None) if self._calls_python else None
        return self._count(len(numbers), len(kept), rows, batch)

    def _count_search(self, found: Found) -> Totals:
        batch = found.batch
        generated = len(batch) + sum(batch.attempts or ())
        totals = self._count(generated, len(batch), self._measures.evaluate(batch), batch)
        if found.shortfall:
            totals.generated += self._search.limit
            totals.shortfall = found.shortfall
        return totals

    def _count(
        self, generated: int, matched: int, rows: Sequence[array[int]], batch: BatchData | None
    ) -> Totals:
        """Return the totals of a batch, from the compiled measures' `rows` and the Python ones."""
        histograms = map(_histogram, self._measures.nodes, rows)
        deals = list(batch.candidates()) if batch and self._calls_python else []
        tables = [
            _tally_function(measure, deals, index < self._averages)
            if callable(measure)
            else next(histograms)
            for index, measure in enumerate(self._requested)
        ]
        return totals_of(generated, matched, tables, self._averages)

    def share(self, total: Totals) -> Fraction:
        """Return the fraction of all deals that the tries are drawn from."""
        return Fraction(self._search.source.sampler.share)


def name_of(function: object) -> str:
    """Return a function's name, or the name of its class if it has none."""
    return str(getattr(function, "__name__", type(function).__name__))


def _histogram(node: Node, values: array[int]) -> Counter[int]:
    if (size := node.high - node.low + 1) > _MOST_BINS:
        return Counter(values)
    counts = tally(values, node.low, size)
    return Counter({node.low + at: count for at, count in enumerate(counts) if count})


def _tally_function(
    function: Callable[[Deal], Any], deals: Iterable[Deal], averaged: bool
) -> Counter[Any]:
    """Call a user's function on each deal, and count how often it returns each value."""
    counts: Counter[Any] = Counter()
    for value in map(function, deals):
        if isinstance(value, Integral):
            value = int(value)
        elif averaged and isinstance(value, Real) and isfinite(value):
            value = Fraction(float(value))  # so that the order of adding makes no difference
        elif isinstance(value, Card) and not averaged:
            value = value.code
        elif averaged or not isinstance(value, str | Real | tuple):
            message = translate(
                "{} must give a number, not {!r:.40}"
                if averaged
                else "{} must give a number, a text or a tuple, not {!r:.40}",
                name_of(function),
                value,
            )
            raise InputError(message)
        counts[value] += 1
    return counts
