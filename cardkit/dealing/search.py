"""Finds the deals that meet a condition."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..conditions.condition import Condition, Measures
from ..core import native
from ..model.batch import Batch
from ..model.randomness import Seed
from ..support.errors import NoMatchError
from .chunks import Checkpoint
from .source import Source

MAX_TRIES = 2**40
#: A call into C lasts about this long, so that Ctrl-C is soon noticed.
_CALL_NANOSECONDS = 40_000_000
_ROUND = 1024
_SAMPLE = 20_000


class Search(NamedTuple):
    source: Source
    condition: Condition
    #: Tries for each deal, if the user set that.
    max_tries: int | None = None

    @property
    def cost(self) -> int:
        return self.source.cost + sum(test.cost for test in self.condition.tests)

    @property
    def limit(self) -> int:
        """By default, a hopeless search gives up within about a minute."""
        if self.max_tries is not None:
            return self.max_tries
        if self.condition.calls_python or not self.source.is_native:
            return 1_000_000
        return 100_000_000 if self.source.method.name == "direct" else 10_000_000

    @property
    def in_c(self) -> bool:
        return self.source.is_native and not self.condition.calls_python

    @property
    def programs(self) -> list[native.Program]:
        return [test.program for test in self.condition.tests]

    def _measures_in_c(self, measures: Measures) -> bool:
        decides = self.source.is_native and self.condition.screen_decides
        return decides and not measures.compiled.inputs

    def find(self, seed: Seed, numbers: Sequence[int], checkpoint: Checkpoint) -> Batch:
        """The first matching attempt at each deal, up to the first deal that has none."""
        if self.condition.always:
            return self.source.deal(seed, numbers, None)
        attempts, found = native.zeros("Q", len(numbers)), bytearray(len(numbers))
        in_c = self.source.is_native and self.condition.tests
        count = (self._search_in_c if in_c else self._search)(
            seed, numbers, attempts, found, checkpoint
        )
        return self.source.deal(seed, numbers[:count], attempts[:count])

    def _search_in_c(
        self,
        seed: Seed,
        numbers: Sequence[int],
        attempts: "array[int]",
        found: bytearray,
        checkpoint: Checkpoint,
    ) -> int:
        tests = self.programs
        state = (
            array("Q", numbers),
            attempts,
            found,
            self.limit,
            _CALL_NANOSECONDS // self.cost + 1,
        )
        unchecked = list(range(len(numbers)))
        while True:
            checkpoint()
            count = self.source.dealer.search(seed.key, tests, *state)
            if count < len(numbers) and attempts[count] < self.limit:
                continue
            unchecked = [row for row in unchecked if row < count]
            if self.condition.screen_decides or not unchecked:
                return count
            batch = self.source.deal(
                seed, [numbers[row] for row in unchecked], [attempts[row] for row in unchecked]
            )
            matched = set(self.condition.matching(batch))
            unchecked = [row for at, row in enumerate(unchecked) if at not in matched]
            for row in unchecked:
                attempts[row] += 1
                found[row] = 0

    def _search(
        self,
        seed: Seed,
        numbers: Sequence[int],
        attempts: "array[int]",
        found: bytearray,
        checkpoint: Checkpoint,
    ) -> int:
        """As ck_search does, for deals or conditions that need Python."""
        waiting, limit = list(range(len(numbers))), self.limit
        while waiting and attempts[waiting[0]] < limit:
            checkpoint()
            rows: list[int] = []
            tried: list[int] = []
            for row in waiting:
                share = min(1 + attempts[row] // 8, limit - attempts[row], _ROUND - len(rows))
                rows += [row] * share
                tried += range(attempts[row], attempts[row] + share)
                attempts[row] += share
            batch = self.source.deal(seed, [numbers[row] for row in rows], tried)
            for at in reversed(self.condition.matching(batch)):
                attempts[rows[at]], found[rows[at]] = tried[at], 1
            waiting = [row for row in waiting if not found[row]]
        return waiting[0] if waiting else len(numbers)

    def scan(
        self, seed: Seed, numbers: range, measures: Measures, most: int | None = None
    ) -> tuple[Sequence[int], list["array[int]"]]:
        """The first `most` deals whose attempt 0 matches, and their measures."""
        condition, source = self.condition, self.source
        if not source.is_native:
            batch = source.deal(seed, numbers, None)
        else:
            in_c = self._measures_in_c(measures)
            program = (measures if in_c else NO_MEASURES).compiled.program
            kept, rows = source.dealer.scan(seed.key, self.programs, program, numbers)
            if in_c:
                return kept[:most], measures.checked([row[:most] for row in rows], kept)
            batch = source.deal(seed, kept, None)
        batch = batch._take(condition.matching(batch)[:most])
        return batch.numbers, measures.evaluate(batch)

    def largest_scan(self, measures: Measures) -> int:
        """How many tries one `scan` can hold in a few megabytes."""
        if self._measures_in_c(measures):
            return max(256, 2**20 // (2 + len(measures.exprs)))
        return largest_batch(self.source)

    def failure(self, seed: Seed, number: int) -> NoMatchError:
        size = _SAMPLE if self.source.is_native else _ROUND
        size = min(size, max(1, 2**22 // self.source.blueprint.table._record_size))
        sample = self.source.deal(seed, [number] * size, range(size))
        return NoMatchError(
            f"deal {number} found no match in {self.limit:,} tries"
            f"{self.condition.weakest_clause(sample)}. Loosen the condition, or raise --max-tries"
        )


NO_MEASURES = Measures([], [])


def largest_batch(source: Source) -> int:
    return max(1, 2**17 // source.blueprint.table._record_size)
