"""Works out how likely a condition is: exactly if it can be counted, or else by simulation."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ..conditions.formula import Formula, FormulaData
from ..conditions.graph import all_of
from ..conditions.nodes import TRUE
from ..dealing.choice import TRYING
from ..dealing.chunks import job_count
from ..dealing.job import Job, job_for
from ..dealing.request import DealSpec, spec_for
from ..support.activity import Progress
from ..support.arithmetic import confidence_interval
from ..support.errors import InputError, NoMatchError
from ..support.translation import translate
from .exact import Chances, exact_chances
from .odds import Distribution, Odds
from .restating import restate
from .simulating import Question, simulate
from .simulation import Average, Simulation


class OddsQuestion:
    """A question of odds, among the deals that meet every condition in `assume`."""

    def __init__(self, question: Question, assume: Sequence[object]) -> None:
        self._question, self._spec = question, spec_for(question.blueprint, question.request)
        measures, is_asked = (
            (question.averages, question.frequencies),
            question.request.get("where"),
        )
        if self._spec.condition.always and is_asked is None and not any(measures):
            raise InputError(
                translate("odds need a question; give --where, --frequency or --average")
            )
        if self._spec.named:
            self._spec.named.require_uniform(translate("counting the odds"))
        parsed = self._spec.parse(assume=assume, average=measures[0], frequency=measures[1])
        self._assumed, self._measured = parsed[: len(assume)], parsed[len(assume) :]
        self._averages = len(question.averages)

    def counted(self, jobs: int | None) -> Odds | None:
        """Return the exact odds, or None if the deals cannot be counted."""
        condition, jobs_used = self._spec.condition, job_count(jobs)
        if condition.function:
            return None
        among = all_of(formula.test for formula in self._assumed)
        nodes = [formula.node for formula in self._measured]
        exact = exact_chances(self._spec, among, condition.node, nodes, jobs_used)
        return exact and self._described(_exact_odds(exact, self._measured, self._averages))

    @cached_property
    def _combined(self) -> DealSpec:
        return replace(self._spec, formulas=[*self._assumed, *self._spec.formulas])

    @cached_property
    def _job(self) -> Job:
        return job_for(self._combined, TRYING)

    @property
    def tries(self) -> int:
        """How many tries an estimate is to make: those asked for, or as many as are quick."""
        if self._question.tries is not None:
            return self._question.tries
        (search,) = self._job.searches
        if search.in_c and search.source.dealer and search.sieve:
            return 10_000_000
        # A lesson's kinds are rare, so few of its tries get as far as any Python.
        return 1000 if self._combined.condition.calls_python and not self._spec.kinds else 100_000

    def estimated(self, tries: int, seed: object, jobs: int | None, progress: Progress) -> Odds:
        """Estimate the odds by simulation.

        If anything is assumed, the same tries are run twice: against every condition, and against
        the assumptions alone. The estimate is the ratio of the two counts.
        """
        formulas, seed = list(map(Formula, self._measured)), self._job.seed(seed)
        question = self._question._replace(
            tries=tries, averages=formulas[: self._averages], frequencies=formulas[self._averages :]
        )
        result = simulate(question, self._combined, seed, jobs, None, progress)
        count, scale = result.generated, float(self._job.searches[0].source.sampler.share)
        if self._assumed or self._spec.holdings is not TRUE:
            given = replace(self._combined, formulas=self._assumed, function=None, kinds=())
            plain = question._replace(averages=(), frequencies=())
            among = simulate(plain, given, seed, jobs, None, None)
            if not among.matched:
                raise NoMatchError(
                    translate("none of {:,} tries met what is assumed; try more with -n", count)
                )
            count, scale = among.matched, 1.0
        return self._described(_estimated_odds(result, count, scale))

    def _described(self, odds: Odds) -> Odds:
        """Return some odds with the names of their values, and with the question restated."""
        named = zip(odds.frequencies, self._measured[self._averages :], strict=True)
        return replace(
            odds,
            frequencies=tuple(
                replace(table, _value_names=formula.value_names) for table, formula in named
            ),
            _lang=self._spec.blueprint.table.lang,
            _question=restate(self._spec, self._measured, self._assumed),
        )


def _exact_odds(exact: Chances, measured: Sequence[FormulaData], averages: int) -> Odds:
    tables = [
        (formula.span.text, table) for formula, table in zip(measured, exact.tables, strict=True)
    ]
    means = []
    for text, table in tables[:averages]:
        mean = sum((value * chance for value, chance in table.items()), Fraction(0))
        means.append(Average(text, float(mean), None, mean) if table else Average(text, None, None))
    frequencies = tuple(Distribution(text, table) for text, table in tables[averages:])
    return Odds(
        True, float(exact.chance), exact.chance, averages=tuple(means), frequencies=frequencies
    )


def _estimated_odds(result: Simulation, count: int, scale: float) -> Odds:
    """Return the odds of a simulation's matches among `count` tries, multiplied by `scale`."""
    share = result.matched / count
    low, high = confidence_interval(min(share, 1), count)
    frequencies = [
        Distribution(
            table.expression, {value: n / result.matched for value, n in table.counts.items()}
        )
        for table in result.frequencies
    ]
    return Odds(
        exact=False,
        probability=share * scale,
        interval=(low * scale, high * scale),
        generated=count,
        matched=result.matched,
        seed=result.seed,
        shuffle=result.shuffle,
        averages=result.averages,
        frequencies=tuple(frequencies),
    )
