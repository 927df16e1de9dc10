"""Runs a simulation, here or spread over an executor."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..dealing.choice import MATCHING, TRYING
from ..dealing.job import job_for, seed_for
from ..dealing.methods import PARTIAL
from ..dealing.methods.direct import Direct
from ..dealing.request import DealSpec, Request, spec_for
from ..model.deal import Deal
from ..model.randomness import MAX_NUMBER, Seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, whole_number
from ..support.translation import translate
from .measuring import WholeDealCounter, name_of
from .restating import restate
from .sampling import PartialDealCounter
from .simulation import Simulation
from .totals import Totals, totals_of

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
    """A question that is ready to run, with its seed and the counter that suits its method."""

    def __init__(self, question: Question, spec: DealSpec, seed: object, jobs: int | None) -> None:
        measures = [*question.averages, *question.frequencies]
        self._averages = len(question.averages)
        formulas = spec.parse(
            average=_expressions_among(question.averages),
            frequency=_expressions_among(question.frequencies),
        )
        written = ((formula.span.text, formula.value_names) for formula in formulas)
        titles = [
            (name_of(measure), ()) if callable(measure) else next(written) for measure in measures
        ]
        self._texts = [text for text, _ in titles]
        self._value_names = [names for _, names in titles]
        self._spec, self._formulas = spec, formulas
        self._lang = spec.blueprint.table.lang
        self.counter: PartialDealCounter | WholeDealCounter
        if spec.is_partial and not (any(map(callable, measures)) or question.matches):
            self.seed, self._shuffle = seed_for(spec.blueprint, Direct(), seed), PARTIAL
            nodes = [formula.node for formula in formulas]
            self.counter = PartialDealCounter(spec, nodes, self._averages, self.seed, jobs)
        else:
            job = job_for(spec, MATCHING if question.tries is None else TRYING)
            self.seed, self._shuffle = job.seed(seed), job.method.name
            self.counter = WholeDealCounter(
                job, measures, formulas, self._averages, self.seed, jobs
            )

    def empty(self) -> Totals:
        return totals_of(0, 0, [{} for _ in self._texts], self._averages)

    def summary(self, total: Totals) -> Simulation:
        share = float(self.counter.share(total) * Fraction(total.matched, total.generated))
        heading = (total.generated, total.matched, share, self.seed.text, self._shuffle)
        results = total.results(self._texts, self._value_names)
        question, condition = restate(self._spec, self._formulas), self._spec.condition
        return Simulation(*heading, *results, self._lang, question, not condition.always)


def _expressions_among(measures: Sequence[Measure]) -> list[object]:
    return [measure for measure in measures if not callable(measure)]


def _count_in_worker(question: Question, seed: Seed, numbers: range) -> Totals:
    simulator = _Simulator(question, spec_for(question.blueprint, question.request), seed, 1)
    total = simulator.empty()
    for piece in simulator.counter.pieces(numbers):
        total.add(piece)
        if total.shortfall:
            break
    return total


def _run_on_executor(
    question: Question, seed: Seed, numbers: range, executor: Executor
) -> Generator[Totals, None, None]:
    """Submit the numbers in at most 256 pieces, and yield the pieces' totals in order."""
    size = max(-(-len(numbers) // 256), 2**8 if question.tries is None else 2**16)
    futures = [
        executor.submit(_count_in_worker, question, seed, numbers[start : start + size])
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
    """Run the simulation that a question asks for. `spec` is made from the question's request."""
    tries, matches = question.tries, question.matches
    if matches is not None:
        matches = whole_number("matches", matches, 1, MAX_NUMBER)
    if tries is not None and matches is not None and executor:
        raise InputError(
            translate("with an executor, give a number of tries or of matches, not both")
        )
    count = whole_number(
        translate("the number of tries"), matches if tries is None else tries, 1, MAX_NUMBER
    )
    simulator, numbers = _Simulator(question, spec, seed, jobs), range(1, count + 1)
    total = simulator.empty()
    if tries and matches:
        assert isinstance(simulator.counter, WholeDealCounter)  # `partial` never counts to a match
        pieces = simulator.counter.pieces_until(matches, numbers)
    elif executor:
        pieces = _run_on_executor(question, simulator.seed, numbers, executor)
    else:
        pieces = simulator.counter.pieces(numbers)
    with closing(pieces):
        for piece in pieces:
            total.add(piece)
            if progress:
                progress(piece.generated if tries else piece.matched)
            if total.shortfall:
                total.shortfall.partial = simulator.summary(total)
                raise total.shortfall
    return simulator.summary(total)
