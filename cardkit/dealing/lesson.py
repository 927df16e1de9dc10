"""A lesson: each deal's number calls for one kind of deal, which has a search of its own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ..core.stream import hook_random
from ..model.batch import BatchData, Fact
from ..model.randomness import Seed
from ..rulefiles.settings import MAX_LESSON
from ..support.errors import InputError
from ..support.translation import translate
from .chunks import Checkpoint
from .facts import facts_of
from .job import Job
from .search import Search


class Lesson:
    """The kinds of a lesson in a shuffled order.

    That order repeats, so any stretch of deals as long as the lesson has the exact counts.
    """

    def __init__(self, job: Job, seed: Seed) -> None:
        self._job, self._seed, self._kinds = job, seed, job.blueprint.rules.settings.kinds
        if not 0 < sum(kind.count for kind in self._kinds) <= MAX_LESSON:
            location = job.blueprint.rules.locations["kinds"]
            raise InputError(translate("a lesson has from 1 to {:,} deals", MAX_LESSON), location)
        self._order = [at for at, kind in enumerate(self._kinds) for _ in range(kind.count)]
        hook_random(seed.key, 0, 0, "kinds", "chacha20").shuffle(self._order)

    def _kind_of(self, number: int) -> int:
        return self._order[(number - 1) % len(self._order)]

    def turn_of(self, number: int) -> int | None:
        """Return by how many seats a deal's kind rotates its hands, or None to follow the plan."""
        return self._job.blueprint.kind_plans[self._kind_of(number)].turn

    def search_for(self, number: int) -> Search:
        return self._job.searches[self._kind_of(number)]

    def find(self, numbers: Sequence[int], checkpoint: Checkpoint) -> BatchData:
        """Return each deal, found by its kind's search, up to the first that has no match."""
        by_kind: dict[int, list[int]] = {}
        for number in numbers:
            by_kind.setdefault(self._kind_of(number), []).append(number)
        found: dict[int, tuple[BatchData, int]] = {}
        end = max(numbers) + 1
        for kind, own in by_kind.items():
            needed = [number for number in own if number < end]
            if not needed:
                break
            batch = self._job.searches[kind].find(self._seed, needed, checkpoint)
            found |= {number: (batch, row) for row, number in enumerate(batch.numbers)}
            if len(batch) < len(needed):
                end = needed[len(batch)]  # nothing after a deal that is not found is given out
        rows = [found[number] for number in takewhile(found.__contains__, numbers)]
        return replace(batch.with_rows(rows), annotate=self._annotate)

    def _annotate(self, batch: BatchData) -> list[Fact]:
        """Return a batch's facts. If a kind's own fact is refused, point at its line."""
        try:
            return self._facts_with_kinds(batch)
        except InputError as error:
            if error.option not in self._kinds[0].facts:
                raise
            for row, number in enumerate(batch.numbers):  # to find the kind that is at fault
                key = f"kinds/{self._kind_of(number)}/{error.option}"
                with self._job.blueprint.rules.locating(key):
                    self._facts_with_kinds(batch.take([row]))
            raise

    def _facts_with_kinds(self, batch: BatchData) -> list[Fact]:
        """Return a batch's facts, including those of each deal's kind."""
        facts = [kind.facts for kind in self._kinds]
        own = [
            Fact(name, [facts[self._kind_of(number)][name] or None for number in batch.numbers])
            for name in facts[0]
            if any(kind[name] for kind in facts)
        ]
        return facts_of(self._job.blueprint, self._job.method.generator, own, batch)
