"""Runs a simulation, here or spread over an executor."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..dealing.choice import MATCHING, TRYING
from ..dealing.job import MAX_NUMBER, job_for, seed_for
from ..dealing.methods import PARTIAL
from ..dealing.methods.direct import Direct
from ..dealing.request import DealSpec, Request, spec_for
from ..model.deal import Deal
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, whole_number
from .measuring import Measuring, name_of
from .restating import restated
from .sampling import Sampling
from .simulation import Simulation
from .totals import Gathered, gathered

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..conditions.formula import Formula

    Measure = str | Formula | Callable[[Deal], Any]


class Question(NamedTuple):
    """What a simulation asks, in a form that can go to another machine."""

    blueprint: Blueprint
    request: Request
    tries: int | None
    matches: int | None = None
    averages: Sequence[Measure] = ()
    frequencies: Sequence[Measure] = ()


class _Simulator:
    def __init__(self, question: Question, spec: DealSpec, seed: object, jobs: int | None) -> None:
        listed, self._averages = [*question.averages, *question.frequencies], len(question.averages)
        formulas = spec.parse(
            average=_written(question.averages), frequency=_written(question.frequencies)
        )
        written = ((formula.span.text, formula.value_names) for formula in formulas)
        titles = [(name_of(it), ()) if callable(it) else next(written) for it in listed]
        self._texts, self._value_names = [text for text, _ in titles], [it for _, it in titles]
        self._spec, self._formulas = spec, formulas
        self._lang = spec.blueprint.table.lang
        self.work: Sampling | Measuring
        if spec.is_partial and not (any(map(callable, listed)) or question.matches):
            self.seed, self._shuffle = seed_for(spec.blueprint, Direct(), seed), PARTIAL
            nodes = [formula.node for formula in formulas]
            self.work = Sampling(spec, nodes, self._averages, self.seed, jobs)
        else:
            job = job_for(spec, MATCHING if question.tries is None else TRYING)
            self.seed, self._shuffle = job.seed(seed), job.method.name
            self.work = Measuring(job, listed, formulas, self._averages, self.seed, jobs)

    def empty(self) -> Gathered:
        return gathered(0, 0, [{} for _ in self._texts], self._averages)

    def summary(self, total: Gathered) -> Simulation:
        share = float(self.work.share(total) * Fraction(total.matched, total.generated))
        heading = (total.generated, total.matched, share, self.seed.text, self._shuffle)
        results = total.results(self._texts, self._value_names)
        question, condition = restated(self._spec, self._formulas), self._spec.condition
        return Simulation(*heading, *results, self._lang, question, not condition.always)


def _written(measures: Sequence[Measure]) -> list[object]:
    return [it for it in measures if not callable(it)]


def _gather_elsewhere(question: Question, seed: Seed, numbers: range) -> Gathered:
    simulator = _Simulator(question, spec_for(question.blueprint, question.request), seed, 1)
    total = simulator.empty()
    for piece in simulator.work.pieces(numbers):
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
    spec: DealSpec,
    seed: object,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress,
) -> Simulation:
    """`spec` is the question's request, once it is settled."""
    tries, matches = question.tries, question.matches
    if matches is not None:
        matches = whole_number("matches", matches, 1, MAX_NUMBER)
    if tries is not None and matches is not None and executor:
        raise InputError("with an executor, give a number of tries or of matches, not both")
    count = whole_number("the number of tries", matches if tries is None else tries, 1, MAX_NUMBER)
    simulator, numbers = _Simulator(question, spec, seed, jobs), range(1, count + 1)
    total = simulator.empty()
    if tries and matches:
        assert isinstance(simulator.work, Measuring)  # as it is wherever matches count
        pieces = simulator.work.until(matches, numbers)
    elif executor:
        pieces = _spread(question, simulator.seed, numbers, executor)
    else:
        pieces = simulator.work.pieces(numbers)
    with closing(pieces):
        for piece in pieces:
            total.add(piece)
            if progress:
                progress(piece.generated if tries else piece.matched)
            if total.shortfall:
                total.shortfall.partial = simulator.summary(total)
                raise total.shortfall
    return simulator.summary(total)
