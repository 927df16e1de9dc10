"""Says why a search found nothing: which clause of its condition is met least."""

from collections.abc import Mapping

from ..conditions.nodes import TRUE, Node, both
from ..conditions.program import Compiled
from ..model.batch import Dealt
from ..model.randomness import FIXED_SEED, Seed
from ..support.errors import NoMatchError, quote
from .methods import Method
from .methods.direct import Direct
from .methods.stacked import ImpossibleError, Stacked
from .request import Wanted
from .sample import Source
from .search import Search

_SMALL_SAMPLE, _LARGE_SAMPLE = 1024, 20_000


def out_of_tries(wanted: Wanted, search: Search, seed: Seed, number: int) -> NoMatchError:
    size = _LARGE_SAMPLE if search.source.in_c else _SMALL_SAMPLE
    size = min(size, 32 * search.source.largest_batch)
    sample = search.source.deal(seed, [number] * size, range(size))
    clauses = search.condition.clauses() | {wanted.holdings: "the given holdings"}
    return NoMatchError(
        f"deal {number} found no match in {search.limit:,} tries"
        f"{_weakest(wanted, clauses, sample)}. Loosen the condition, or raise --max-tries"
    )


def impossible(wanted: Wanted, clauses: Mapping[Node, str]) -> NoMatchError:
    """The clauses are tried on deals that have all that was given."""
    method: Method = Stacked() if wanted.holdings is not TRUE and wanted.problem else Direct()
    try:
        source = Source(wanted, method, method.sampler(wanted, TRUE))
    except ImpossibleError:
        return NoMatchError("the given holdings are impossible together")
    sample = source.deal(FIXED_SEED, range(1, _SMALL_SAMPLE + 1), None)
    return NoMatchError(f"the condition is impossible{_weakest(wanted, clauses, sample)}")


def _weakest(wanted: Wanted, clauses: Mapping[Node, str], sample: Dealt) -> str:
    """The end of a sentence."""
    from ..counting.exact import is_impossible

    matches = dict(zip(clauses, map(sum, Compiled(list(clauses)).evaluate(sample)), strict=True))
    if (fewest := min(matches.values(), default=len(sample))) == len(sample):
        return ""
    weakest = [clause for clause, count in matches.items() if count == fewest]
    # Of several that never matched, one that never can is more to blame than one that is rare.
    if not fewest and weakest[1:] and (problem := wanted.problem):
        hopeless = (it for it in weakest[:8] if is_impossible(problem, both(it, wanted.holdings)))
        weakest.insert(0, next(hopeless, weakest[0]))
    text = quote(clauses[weakest[0]])
    return f"; the clause that matched least is {text} ({fewest:,} of {len(sample):,})"
