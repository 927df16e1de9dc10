"""The second stage: the deals that meet a condition."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..conditions.condition import Condition
from ..conditions.measures import NO_MEASURES, Measures
from ..core.dealer import Dealer
from ..core.library import zeros
from ..core.program import Program
from ..model.batch import Dealt
from ..model.randomness import Seed
from .chunks import Checkpoint
from .sample import Source

#: A call into C lasts about this long, so that Ctrl-C is soon noticed.
_CALL_NANOSECONDS = 40_000_000
_ROUND = 1024


class Search(NamedTuple):
    source: Source
    condition: Condition
    #: Tries for each deal, if the user set that.
    max_tries: int | None = None

    @property
    def cost(self) -> int:
        return self.source.sampler.cost + sum(test.cost for test in self.condition.tests)

    @property
    def limit(self) -> int:
        """By default, a hopeless search gives up within about a minute."""
        return self.max_tries or (self.source.method.usual_tries if self.in_c else 1_000_000)

    @property
    def in_c(self) -> bool:
        """Whether it needs no Python for each try, and so gains from threads."""
        return self.source.dealer is not None and not self.condition.calls_python

    @property
    def _programs(self) -> list[Program]:
        return [test.program for test in self.condition.tests]

    def measures_in_c(self, measures: Measures) -> bool:
        return self.in_c and self.condition.screen_decides and not measures.compiled.inputs

    def find(self, seed: Seed, numbers: Sequence[int], checkpoint: Checkpoint) -> Dealt:
        """The first matching attempt at each deal, up to the first deal that has none."""
        if self.condition.always:
            return self.source.deal(seed, numbers, None)
        attempts = zeros("Q", len(numbers))
        if (dealer := self.source.dealer) and self.condition.tests:
            count = self._search_in_c(dealer, seed, numbers, attempts, checkpoint)
        else:
            count = self._search(seed, numbers, attempts, checkpoint)
        return self.source.deal(seed, numbers[:count], attempts[:count])

    def _search_in_c(
        self,
        dealer: Dealer,
        seed: Seed,
        numbers: Sequence[int],
        attempts: "array[int]",
        checkpoint: Checkpoint,
    ) -> int:
        tests, found = self._programs, bytearray(len(numbers))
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
            count = dealer.search(seed.key, tests, *state)
            if count < len(numbers) and attempts[count] < self.limit:
                continue
            unchecked = [row for row in unchecked if row < count]
            if self.condition.screen_decides or not unchecked:
                return count
            dealt = self.source.deal(
                seed, [numbers[row] for row in unchecked], [attempts[row] for row in unchecked]
            )
            matched = set(self.condition.matching(dealt))
            unchecked = [row for at, row in enumerate(unchecked) if at not in matched]
            for row in unchecked:
                attempts[row] += 1
                found[row] = 0

    def _search(
        self,
        seed: Seed,
        numbers: Sequence[int],
        attempts: "array[int]",
        checkpoint: Checkpoint,
    ) -> int:
        """As ck_search does, for deals or conditions that need Python."""
        waiting, found, limit = list(range(len(numbers))), bytearray(len(numbers)), self.limit
        while waiting and attempts[waiting[0]] < limit:
            checkpoint()
            rows: list[int] = []
            tried: list[int] = []
            for row in waiting:
                share = min(1 + attempts[row] // 8, limit - attempts[row], _ROUND - len(rows))
                rows += [row] * share
                tried += range(attempts[row], attempts[row] + share)
                attempts[row] += share
            dealt = self.source.deal(seed, [numbers[row] for row in rows], tried)
            for at in reversed(self.condition.matching(dealt)):
                attempts[rows[at]], found[rows[at]] = tried[at], 1
            waiting = [row for row in waiting if not found[row]]
        return waiting[0] if waiting else len(numbers)

    def scan(
        self, seed: Seed, numbers: range, measures: Measures = NO_MEASURES, most: int | None = None
    ) -> tuple[Sequence[int], list["array[int]"]]:
        """The first `most` deals whose attempt 0 matches, and their measures."""
        screened: Sequence[int] = numbers
        if dealer := self.source.dealer:
            whole = self.measures_in_c(measures)
            program = (measures if whole else NO_MEASURES).compiled.program
            screened, rows = dealer.scan(seed.key, self._programs, program, numbers)
            if whole:
                return screened[:most], measures.checked([row[:most] for row in rows], screened)
        dealt = self.source.deal(seed, screened, None)
        dealt = dealt.take(self.condition.matching(dealt)[:most])
        return dealt.numbers, measures.evaluate(dealt)

    def scan_sizes(self, measures: Measures = NO_MEASURES) -> tuple[int, int]:
        """How many tries one `scan` can hold in a few megabytes, and how many it is worth."""
        if self.measures_in_c(measures):
            return max(256, 2**20 // (2 + len(measures.nodes))), 4 + 10**6 // self.cost
        return self.source.largest_batch, 4
