"""A lesson: each deal's number calls for one kind of deal, which has a search of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from ..core.stream import hook_random
from ..model.batch import Dealt, Fact
from ..model.randomness import Seed
from ..rulefiles.settings import MAX_LESSON
from ..support.errors import InputError
from .chunks import Checkpoint
from .facts import facts_of
from .job import Job
from .search import Search


class Lesson:
    """Every run through a lesson has the same order, so any stretch has the exact counts."""

    def __init__(self, job: Job, seed: Seed) -> None:
        self._job, self._seed, self._kinds = job, seed, job.blueprint.rules.settings.kinds
        if not 0 < sum(kind.count for kind in self._kinds) <= MAX_LESSON:
            location = job.blueprint.rules.locations["kinds"]
            raise InputError(f"a lesson has from 1 to {MAX_LESSON:,} deals", location)
        self._order = [at for at, kind in enumerate(self._kinds) for _ in range(kind.count)]
        hook_random(seed.key, 0, 0, "kinds", "chacha20").shuffle(self._order)

    def _kind_of(self, number: int) -> int:
        return self._order[(number - 1) % len(self._order)]

    def search_for(self, number: int) -> Search:
        return self._job.searches[self._kind_of(number)]

    def find(self, numbers: Sequence[int], checkpoint: Checkpoint) -> Dealt:
        """As `Search.find`, with each deal's kind among its facts."""
        by_kind: dict[int, list[int]] = {}
        for number in numbers:
            by_kind.setdefault(self._kind_of(number), []).append(number)
        found: dict[int, tuple[Dealt, int]] = {}
        for kind, own in by_kind.items():
            dealt = self._job.searches[kind].find(self._seed, own, checkpoint)
            found |= {number: (dealt, row) for row, number in enumerate(dealt.numbers)}
        rows = [found[number] for number in takewhile(found.__contains__, numbers)]
        blueprint, numbers = self._job.blueprint, numbers[: len(rows)]
        kinds = Fact("kind", [self._kinds[self._kind_of(number)].name for number in numbers])
        annotate = partial(facts_of, blueprint, self._job.method.generator, [kinds])
        return replace(dealt.with_rows(rows), annotate=annotate)
