"""Works out how likely a condition is: exactly if it can be counted, or else by simulation."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..conditions.formula import Formula, FormulaData
from ..conditions.graph import all_of
from ..conditions.nodes import TRUE
from ..dealing.choice import TRYING
from ..dealing.chunks import job_count
from ..dealing.job import job_for
from ..dealing.request import DealSpec, spec_for
from ..support.activity import Progress
from ..support.arithmetic import confidence_interval
from ..support.errors import InputError, NoMatchError
from ..support.translation import translate
from .chances import Distribution, Odds
from .exact import Chances, exact_chances
from .restating import restate
from .simulation import Average
from .statistics import Question, simulate


def odds(
    question: Question,
    assume: Sequence[object],
    seed: object,
    jobs: int | None,
    progress: Progress,
) -> Odds:
    """Answer a question of odds, among the deals that meet every condition in `assume`."""
    spec = spec_for(question.blueprint, question.request)
    condition, measures = spec.condition, [*question.averages, *question.frequencies]
    if condition.always and question.request.get("where") is None and not measures:
        raise InputError(translate("odds need a question; give --where, --frequency or --average"))
    if spec.named:
        spec.named.require_uniform(translate("counting the odds"))
    parsed = spec.parse(assume=assume, average=question.averages, frequency=question.frequencies)
    assumed, measured = parsed[: len(assume)], parsed[len(assume) :]
    among, averages = all_of(formula.test for formula in assumed), len(question.averages)
    nodes, jobs_used = [formula.node for formula in measured], job_count(jobs)
    if not condition.function and (
        exact := exact_chances(spec, among, condition.node, nodes, jobs_used)
    ):
        found = _exact_odds(exact, measured, averages)
    else:
        formulas = list(map(Formula, measured))
        question = question._replace(averages=formulas[:averages], frequencies=formulas[averages:])
        found = _estimate_odds(question, spec, assumed, seed, jobs, progress)
    named = zip(found.frequencies, measured[averages:], strict=True)
    return replace(
        found,
        frequencies=tuple(
            replace(table, _value_names=formula.value_names) for table, formula in named
        ),
        _lang=spec.blueprint.table.lang,
        _question=restate(spec, measured, assumed),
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


def _estimate_odds(
    question: Question,
    spec: DealSpec,
    assumed: Sequence[FormulaData],
    seed: object,
    jobs: int | None,
    progress: Progress,
) -> Odds:
    """Estimate the odds by simulation.

    If anything is assumed, the same tries are run twice: against every condition, and against the
    assumptions alone. The estimate is the ratio of the two counts.
    """
    combined = replace(spec, formulas=[*assumed, *spec.formulas])
    job = job_for(combined, TRYING)
    (search,) = job.searches
    if question.tries is None:
        is_quick = search.in_c and search.source.dealer and search.sieve
        # A lesson's kinds are rare, so few of its tries get as far as any Python.
        is_slow = combined.condition.calls_python and not spec.kinds
        tries = 10_000_000 if is_quick else 1000 if is_slow else 100_000
        question = question._replace(tries=tries)
    seed = job.seed(seed)
    result = simulate(question, combined, seed, jobs, None, progress)
    count, scale = result.generated, float(search.source.sampler.share)
    if assumed or spec.holdings is not TRUE:
        given = replace(combined, formulas=assumed, function=None, kinds=())
        plain = question._replace(averages=(), frequencies=())
        among = simulate(plain, given, seed, jobs, None, None)
        if not among.matched:
            raise NoMatchError(
                translate("none of {:,} tries met what is assumed; try more with -n", count)
            )
        count, scale = among.matched, 1.0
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
