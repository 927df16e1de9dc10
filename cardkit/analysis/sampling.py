"""Gathers statistics by the `partial` method, which draws only the cards that they read."""

from collections.abc import Generator, Sequence
from fractions import Fraction

from ..conditions.graph import needs_whole_deals
from ..conditions.nodes import TRUE, Node
from ..core.cases import MAX_SAMPLED
from ..counting.cases import MAX_VALUES, CaseSpace
from ..counting.reduced import reduced_problem
from ..dealing.chunks import Checkpoint, in_chunks, job_count
from ..dealing.methods import PARTIAL, Method
from ..dealing.request import DealSpec
from ..model.randomness import Seed
from ..support.errors import InputError, NoMatchError
from ..support.translation import translate
from .totals import Totals, totals_of

#: The method draws tries in rounds of this many, so pieces that are no smaller waste little.
_ROUND = 256


class PartialDealCounter:
    def __init__(
        self,
        spec: DealSpec,
        measures: Sequence[Node],
        averages: int,
        seed: Seed,
        jobs: int | None,
    ) -> None:
        nodes, name = [spec.condition.node, *measures], PARTIAL
        if spec.problem is None or spec.holdings is not TRUE:
            raise InputError(
                translate(
                    "{} needs one deck that is simply shared out, and given cards that are named",
                    name,
                )
            )
        if spec.function or needs_whole_deals(nodes):
            raise InputError(
                translate(
                    "{} makes no whole deals, which top(), rnd(), turned cards and Python need",
                    name,
                )
            )
        unknown = reduced_problem(spec.problem, nodes)
        if sum(unknown.rooms) > MAX_SAMPLED:
            raise InputError(
                translate("{} draws at most {} cards; for more, use direct", name, MAX_SAMPLED)
            )
        self._space = CaseSpace(unknown, has_rest=False)
        if not self._space.fits_bins:
            raise InputError(
                translate("with {}, the measures may span at most {:,} values", name, MAX_VALUES)
            )
        if self._space.is_impossible:
            raise NoMatchError(translate("the condition is impossible"))
        self._averages, self._key, self._jobs = averages, seed.key, job_count(jobs)
        self._limit = spec.max_tries or Method.usual_tries

    def pieces(self, numbers: range) -> Generator[Totals, None, None]:
        """Yield the totals of the numbered tries, a piece at a time."""
        return in_chunks(self._piece, numbers, self._jobs, 2**21, 4 * _ROUND)

    def _piece(self, numbers: range, checkpoint: Checkpoint) -> Totals:
        """Sample one case for each of `numbers`, and return the totals of the measures."""
        cases = self._space.cases()
        if (clashes := cases.sample(self._key, numbers, self._limit)) is None:
            raise NoMatchError(
                translate("these hands did not fit together once in {:,} tries", self._limit)
            )
        if (counted := self._space.tables(cases.counts)) is None:
            raise InputError(
                translate("some deal divides by zero or overflows; direct will say which")
            )
        piece = totals_of(len(numbers), *counted, self._averages)
        piece.clashes = clashes
        return piece

    def share(self, total: Totals) -> Fraction:
        """Estimate, from the clashes, the fraction of all deals that the tries are drawn from."""
        fitting = Fraction(total.generated, total.generated + total.clashes)
        return fitting * self._space.listed_ways / self._space.plain_ways
