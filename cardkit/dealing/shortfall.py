"""Says why a search found nothing: which clause of its condition is met least."""

from collections.abc import Mapping

from ..conditions.nodes import TRUE, Node, both
from ..conditions.program import Compiled
from ..model.batch import BatchData
from ..model.randomness import FIXED_SEED, Seed
from ..support.errors import InputError, NoMatchError, quote
from ..support.translation import translate
from .methods import Method
from .methods.direct import Direct
from .methods.stacked import FEWEST_STEPS, MOST_STEPS, ImpossibleError, Stacked, counted_part
from .request import DealSpec
from .sample import Source
from .search import Search

_SMALL_SAMPLE, _LARGE_SAMPLE = 1024, 20_000


def is_counted_impossible(spec: DealSpec, steps: int) -> bool:
    """Return whether so many steps of counting show that a request is impossible.

    It counts only if a method was named, since the choice of a method has counted already.
    """
    if not (spec.named and spec.problem):
        return False
    try:
        counted_part(spec, spec.condition.screen, steps)
    except ImpossibleError:
        return True
    except InputError:
        pass  # the given holdings alone are too much to count
    return False


def no_match_error(search: Search, seed: Seed, number: int) -> NoMatchError:
    """Return the error for a deal that a search did not find."""
    spec = search.spec
    # Someone who limits the tries wants no long count either.
    steps = FEWEST_STEPS if spec.max_tries else MOST_STEPS
    if search.is_hopeless(search.limit) or search.is_counted_impossible(steps):
        return impossible_error(spec, search.kind)
    size = _LARGE_SAMPLE if search.source.in_c else _SMALL_SAMPLE
    size = min(size, 32 * search.source.largest_batch)
    sample = search.source.deal(seed, [number] * size, range(size))
    clauses = search.condition.clauses() | {spec.holdings: translate("the given holdings")}
    tried = sample.take(range(min(size, search.limit)))
    cause = _blame_python_clauses(spec, tried) or _blame_weakest_clause(spec, clauses, sample)
    return NoMatchError(
        translate(
            "deal {} found no match in {:,} tries{}{}. Loosen the condition, or raise --max-tries",
            number,
            search.limit,
            _for_kind(search.kind),
            cause,
        )
    )


def impossible_error(spec: DealSpec, kind: str) -> NoMatchError:
    """Return the error for a request that no deal meets, with the name of any lesson's kind."""
    method: Method = Stacked() if spec.holdings is not TRUE and spec.problem else Direct()
    try:
        source = Source(spec, method, method.sampler(spec, TRUE))
    except ImpossibleError:
        return NoMatchError(
            translate("the given holdings are impossible together{}", _for_kind(kind))
        )
    sample = source.deal(FIXED_SEED, range(1, _SMALL_SAMPLE + 1), None)
    cause = _blame_weakest_clause(spec, spec.condition.clauses(), sample)
    return NoMatchError(translate("the condition is impossible{}{}", _for_kind(kind), cause))


def _for_kind(kind: str) -> str:
    return translate(" for the kind {}", quote(kind)) if kind else ""


def _blame_python_clauses(spec: DealSpec, sample: BatchData) -> str:
    """Return the end of a sentence that blames the clauses which C cannot test.

    It is empty unless some of the failed tries passed all that C can test.
    """
    condition = spec.condition
    texts = [
        quote(text)
        for formula in condition.formulas
        for node, text in formula.clauses().items()
        if Compiled([node]).calls_python
    ]
    is_screened = condition.tests and not condition.function
    if texts and is_screened and any(condition.tests[0].evaluate(sample)[0]):
        return translate("; the tries that met the rest failed {}", translate(" or ").join(texts))
    return ""


def _blame_weakest_clause(spec: DealSpec, clauses: Mapping[Node, str], sample: BatchData) -> str:
    """Return the end of a sentence that names the clause met least, or "" if all always are."""
    from ..counting.exact import is_impossible

    matches = dict(zip(clauses, map(sum, Compiled(list(clauses)).evaluate(sample)), strict=True))
    if (fewest := min(matches.values(), default=len(sample))) == len(sample):
        return ""
    weakest = [clause for clause, count in matches.items() if count == fewest]
    # Of several that never matched, one that never can is more to blame than one that is rare.
    if not fewest and weakest[1:] and (problem := spec.problem):
        hopeless = (
            clause for clause in weakest[:8] if is_impossible(problem, both(clause, spec.holdings))
        )
        weakest.insert(0, next(hopeless, weakest[0]))
    text = quote(clauses[weakest[0]])
    return translate(
        "; the clause that matched least is {} ({:,} of {:,})", text, fewest, len(sample)
    )
