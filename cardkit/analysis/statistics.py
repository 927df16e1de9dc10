"""Runs a simulation, here or spread over an executor."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ..conditions.measures import measures_of
from ..conditions.nodes import Node
from ..core.program import tally
from ..dealing.choice import MATCHING, TRYING
from ..dealing.chunks import Checkpoint, in_chunks
from ..dealing.job import MAX_NUMBER, resolve, seed_for
from ..dealing.pipeline import Found, Run
from ..dealing.request import Request, Wanted, settle
from ..model.batch import Dealt
from ..model.cards import Card
from ..model.deal import Deal
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, whole_number
from .gathered import Gathered, gathered
from .sampling import Sampling
from .simulation import Simulation

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..conditions.formula import Formula

    Measure = str | Formula | Callable[[Deal], Any]

_NARROW = 4096


class Question(NamedTuple):
    """What a simulation asks, in a form that can go to another machine."""

    blueprint: Blueprint
    request: Request
    tries: int | None
    matches: int | None = None
    averages: Sequence[Measure] = ()
    frequencies: Sequence[Measure] = ()


class _Simulator:
    def __init__(self, question: Question, wanted: Wanted, seed: object, jobs: int | None) -> None:
        self._listed, self._averages = (
            [*question.averages, *question.frequencies],
            len(question.averages),
        )
        formulas = wanted.parse(
            average=_written(question.averages), frequency=_written(question.frequencies)
        )
        texts = (formula.span.text for formula in formulas)
        self._texts = [_name_of(it) if callable(it) else next(texts) for it in self._listed]
        self._calls_python = any(map(callable, self._listed))
        self._lang, self._sampling = wanted.blueprint.table.lang, None
        method = wanted.named
        if method and not (method.makes_deals or self._calls_python or question.matches):
            self.seed, self._method = seed_for(wanted.blueprint, method, seed), method
            nodes = [formula.node for formula in formulas]
            self._sampling = Sampling(wanted, method, nodes, self._averages, self.seed, jobs)
            return
        job = resolve(wanted, MATCHING if question.tries is None else TRYING)
        self.seed, self._method, (self._search,) = job.seed(seed), job.method, job.searches
        self._run = Run(job, self.seed, 1 if self._calls_python else jobs)
        self._measures = measures_of(formulas, job.rnd_uses)

    def empty(self) -> Gathered:
        return gathered(0, 0, [{} for _ in self._texts], self._averages)

    def pieces(self, numbers: range) -> Generator[Gathered, None, None]:
        if self._sampling:
            return self._sampling.pieces(numbers)
        if self._run.job.purpose.searches:
            return self._run.found(numbers, self._of_search, self._measures)
        if self._calls_python:
            return in_chunks(self._of_tries, numbers, 1, self._search.source.largest_batch)
        return self._run.scanned(numbers, self._of_scan, self._measures)

    def up_to(self, matches: int, numbers: range) -> Gathered:
        """A piece of tries that has at least so many matches, cut off after the last of them."""
        kept, rows = self._search.scan(self.seed, numbers, self._measures, matches)
        return self._of_scan(range(numbers.start, kept[-1] + 1), kept, rows)

    def _of_tries(self, numbers: range, checkpoint: Checkpoint) -> Gathered:
        return self._of_scan(numbers, *self._search.scan(self.seed, numbers, self._measures))

    def _of_scan(self, numbers: range, kept: Sequence[int], rows: list[array[int]]) -> Gathered:
        dealt = self._search.source.deal(self.seed, kept, None) if self._calls_python else None
        return self._gathered(len(numbers), len(kept), rows, dealt)

    def _of_search(self, found: Found) -> Gathered:
        dealt = found.dealt
        generated = len(dealt) + sum(dealt.attempts or ())
        counted = self._gathered(generated, len(dealt), self._measures.evaluate(dealt), dealt)
        if found.shortfall:
            counted.generated += self._search.limit
            counted.shortfall = found.shortfall
        return counted

    def _gathered(
        self, generated: int, matched: int, rows: Sequence[array[int]], dealt: Dealt | None
    ) -> Gathered:
        worked_out = map(_histogram, self._measures.nodes, rows)
        deals = list(dealt.candidates()) if dealt and self._calls_python else []
        tables = [
            _called(it, deals, at < self._averages) if callable(it) else next(worked_out)
            for at, it in enumerate(self._listed)
        ]
        return gathered(generated, matched, tables, self._averages)

    def summary(self, total: Gathered) -> Simulation:
        among = self._sampling.share(total) if self._sampling else self._search.source.sampler.share
        share = float(among * Fraction(total.matched, total.generated))
        heading = (total.generated, total.matched, share, self.seed.text, self._method.name)
        return Simulation(*heading, *total.results(self._texts), self._lang)


def _written(measures: Sequence[Measure]) -> list[object]:
    return [it for it in measures if not callable(it)]


def _name_of(function: object) -> str:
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
            raise InputError(f"{_name_of(function)} must give {wanted}, not {value!r:.40}")
        counts[value] += 1
    return counts


def _gather_elsewhere(question: Question, seed: Seed, numbers: range) -> Gathered:
    simulator = _Simulator(question, settle(question.blueprint, question.request), seed, 1)
    total = simulator.empty()
    for piece in simulator.pieces(numbers):
        total.add(piece)
        if total.shortfall:
            break
    return total


def _spread(
    question: Question, seed: Seed, numbers: range, executor: Executor
) -> Generator[Gathered, None, None]:
    size = max(-(-len(numbers) // 256), 2**8 if question.tries is None else 2**16)
    futures = [
        executor.submit(_gather_elsewhere, question, seed, numbers[start : start + size])
        for start in range(0, len(numbers), size)
    ]
    try:
        yield from (future.result() for future in futures)
    finally:
        for future in futures:
            future.cancel()


def simulate(
    question: Question,
    wanted: Wanted,
    seed: object,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress,
) -> Simulation:
    """`wanted` is the question's request, once it is settled."""
    tries, matches = question.tries, question.matches
    if matches is not None:
        matches = whole_number("matches", matches, 1, MAX_NUMBER)
    if tries is not None and matches is not None and executor:
        raise InputError("with an executor, give a number of tries or of matches, not both")
    count = whole_number("the number of tries", matches if tries is None else tries, 1, MAX_NUMBER)
    simulator, numbers = _Simulator(question, wanted, seed, jobs), range(1, count + 1)
    total = simulator.empty()
    spread = executor and _spread(question, simulator.seed, numbers, executor)
    with closing(spread or simulator.pieces(numbers)) as pieces:
        for piece in pieces:
            if tries and matches and total.matched + piece.matched >= matches:
                last = numbers[total.generated : total.generated + piece.generated]
                total.add(simulator.up_to(matches - total.matched, last))
                break
            total.add(piece)
            if progress:
                progress(piece.generated if tries else piece.matched)
            if total.shortfall:
                total.shortfall.partial = simulator.summary(total)
                raise total.shortfall
    return simulator.summary(total)
