"""Statistics by the partial method, which draws only the cards that they read."""

from collections.abc import Generator, Sequence
from fractions import Fraction

from ..conditions.graph import operands_first
from ..conditions.nodes import SUPPLIED, TRUE, Node
from ..core.cases import MAX_SAMPLED
from ..counting.cases import MAX_VALUES, CaseSpace
from ..counting.unknown import reduced_problem
from ..dealing.chunks import Checkpoint, in_chunks, job_count
from ..dealing.methods import PARTIAL, Method
from ..dealing.request import DealSpec
from ..model.randomness import Seed
from ..support.errors import InputError, NoMatchError
from .totals import Gathered, gathered

#: The method draws tries in rounds of this many, so pieces that are no smaller waste little.
_ROUND = 256


class Sampling:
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
                f"{name} needs one deck that is simply shared out, and given cards that are named"
            )
        if spec.function or any(it.op in ("random", *SUPPLIED) for it in operands_first(nodes)):
            raise InputError(
                f"{name} makes no whole deals, which top(), rnd(), turned cards and Python need"
            )
        if sum((unknown := reduced_problem(spec.problem, nodes)).rooms) > MAX_SAMPLED:
            raise InputError(f"{name} draws at most {MAX_SAMPLED} cards; for more, use direct")
        self._choices = CaseSpace(unknown, has_rest=False)
        if not self._choices.has_room:
            raise InputError(f"with {name}, the measures may span at most {MAX_VALUES:,} values")
        if self._choices.is_impossible:
            raise NoMatchError("the condition is impossible")
        self._averages, self._key, self._jobs = averages, seed.key, job_count(jobs)
        self._limit = spec.max_tries or Method.usual_tries

    def pieces(self, numbers: range) -> Generator[Gathered, None, None]:
        return in_chunks(self._piece, numbers, self._jobs, 2**21, 4 * _ROUND)

    def _piece(self, numbers: range, checkpoint: Checkpoint) -> Gathered:
        cases = self._choices.cases()
        if (clashes := cases.sample(self._key, numbers, self._limit)) is None:
            raise NoMatchError(f"these hands did not fit together once in {self._limit:,} tries")
        if (counted := self._choices.tables(cases.counts)) is None:
            raise InputError("some deal divides by zero or overflows; direct will say which")
        piece = gathered(len(numbers), *counted, self._averages)
        piece.clashes = clashes
        return piece

    def share(self, total: Gathered) -> Fraction:
        """The part of all deals that the tries are drawn from, as their clashes suggest."""
        fitting = Fraction(total.generated, total.generated + total.clashes)
        return fitting * self._choices.listed_ways / self._choices.plain_ways
