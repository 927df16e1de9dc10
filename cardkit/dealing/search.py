"""The second stage: finds the deals that meet a condition."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..conditions.condition import Condition
from ..conditions.measures import NO_MEASURES, Measures
from ..core.dealer import Dealer
from ..core.library import zeros
from ..core.program import Program
from ..model.batch import BatchData
from ..model.randomness import Seed
from ..support.translation import translate
from .chunks import Checkpoint
from .methods.stacked import FEWEST_STEPS, MOST_STEPS
from .request import DealSpec
from .sample import Source

#: A call into C lasts about this long, so that Ctrl-C is soon noticed.
_CALL_NANOSECONDS = 40_000_000
#: The most tries that `first_matches` deals at once.
_ROUND = 1024
#: If a search drags on, counting may show that it is hopeless. These budgets are tried in order.
_BUDGETS = (FEWEST_STEPS, 4 * FEWEST_STEPS, MOST_STEPS)
#: A count starts once one deal's tries have cost this much for each step, and so taken as long.
_COST_OF_A_STEP = 160
#: Python in a condition may be a slow solver, so it gets only this many deals if few are needed.
_SMALL_BATCH = 32
#: A lesson may ask for boards that take tens of millions of tries, and must work with any seed.
_LESSON_PATIENCE = 20


class Search(NamedTuple):
    """The search for one kind of deal."""

    source: Source
    condition: Condition
    #: What is sought, and the name of its kind in a lesson. Several kinds may share one source.
    spec: DealSpec
    kind: str
    #: The tests that C runs, one after another.
    sieve: Sequence[Program]
    #: Returns whether so many steps of counting show that nothing matches. It is cached.
    is_counted_impossible: Callable[[int], bool]

    @property
    def cost(self) -> int:
        """The rough time of one try, in nanoseconds."""
        return self.source.sampler.cost + sum(test.cost for test in self.condition.tests)

    @property
    def limit(self) -> int:
        """The most tries for one deal. By default, they take at most about a minute."""
        source, is_lesson = self.source, bool(self.source.blueprint.rules.settings.kinds)
        # A lesson's kinds are rare, so its sieve leaves few tries for any Python in its condition.
        in_c = source.in_c if is_lesson else self.in_c
        is_quick = in_c and (self.sieve or not source.dealer)
        usual = source.method.usual_tries * (_LESSON_PATIENCE if is_lesson else 1)
        return self.spec.max_tries or (usual if is_quick else 1_000_000)

    def is_hopeless(self, tries: int) -> bool:
        """Return whether a count, about as long as `tries` took, shows that nothing matches."""
        spent = tries * self.source.sampler.cost * (1 if self.source.in_c else 100)
        affordable = (steps for steps in _BUDGETS if steps * _COST_OF_A_STEP <= spent)
        return any(map(self.is_counted_impossible, affordable))

    @property
    def _sieve_decides(self) -> bool:
        return self.condition.screen_decides and not self.source.redeal

    @property
    def in_c(self) -> bool:
        """Whether it needs no Python for each try, and so gains from threads."""
        return self.source.in_c and not self.condition.calls_python

    def measures_in_c(self, measures: Measures) -> bool:
        """Return whether C alone can deal a try, accept or reject it, and evaluate `measures`."""
        decides = self.source.dealer is not None and self._sieve_decides
        return decides and not measures.compiled.inputs

    def find(self, seed: Seed, numbers: Sequence[int], checkpoint: Checkpoint) -> BatchData:
        """Return each deal's first attempt that matches, up to the first deal that has none."""
        if self.condition.always:
            return self.source.deal(seed, numbers, None)
        if not (self.source.dealer and self.sieve):
            deal = partial(self.source.deal, seed)
            return first_matches(
                deal, self.condition, numbers, self.limit, checkpoint, self.is_hopeless
            )
        attempts = zeros("Q", len(numbers))
        count = self._search_in_c(self.source.dealer, seed, numbers, attempts, checkpoint)
        return self.source.deal(seed, numbers[:count], attempts[:count])

    def _search_in_c(
        self,
        dealer: Dealer,
        seed: Seed,
        numbers: Sequence[int],
        attempts: "array[int]",
        checkpoint: Checkpoint,
    ) -> int:
        """Fill in each deal's first matching attempt, and return how many in a row have one.

        C pauses now and then for a checkpoint. If the sieve is not the whole condition, Python
        checks what it lets through, and C goes on from any attempt that fails.
        """
        tests, found = self.sieve, bytearray(len(numbers))
        state = (
            array("Q", numbers),
            attempts,
            found,
            self.limit,
            _CALL_NANOSECONDS // self.cost + 1,
        )
        unchecked = list(range(len(numbers)))
        while True:
            count = dealer.search(seed.key, tests, *state)
            is_paused = count < len(numbers) and attempts[count] < self.limit
            if is_paused and not self.is_hopeless(attempts[count]):
                checkpoint(_status_line(numbers[count], attempts[count]))
                continue
            unchecked = [row for row in unchecked if row < count]
            if self._sieve_decides or not unchecked:
                return count
            batch = self.source.deal(
                seed, [numbers[row] for row in unchecked], [attempts[row] for row in unchecked]
            )
            matched = set(self.condition.matching(batch))
            unchecked = [row for at, row in enumerate(unchecked) if at not in matched]
            if unchecked:
                checkpoint(_status_line(numbers[unchecked[0]], attempts[unchecked[0]]))
            for row in unchecked:
                attempts[row] += 1
                found[row] = 0

    def scan(
        self, seed: Seed, numbers: range, measures: Measures = NO_MEASURES, most: int | None = None
    ) -> tuple[Sequence[int], list["array[int]"]]:
        """Return the numbers and measures of the first `most` deals whose attempt 0 matches."""
        if (dealer := self.source.dealer) and self.measures_in_c(measures):
            kept, rows = dealer.scan(seed.key, self.sieve, measures.compiled.program, numbers)
            return kept[:most], measures.checked([row[:most] for row in rows], kept)
        batch = self._matching_batch(seed, numbers, most)
        return batch.numbers, measures.evaluate(batch)

    def matches(self, seed: Seed, numbers: range, most: int) -> Iterator[BatchData]:
        """Return the first `most` deals whose attempt 0 matches, to be dealt as they are needed."""
        if not self.measures_in_c(NO_MEASURES):
            return iter([self._matching_batch(seed, numbers, most)])
        kept, size = self.scan(seed, numbers, most=most)[0], self.source.largest_batch
        return (
            self.source.deal(seed, kept[at : at + size], None) for at in range(0, len(kept), size)
        )

    def _matching_batch(self, seed: Seed, numbers: range, most: int | None = None) -> BatchData:
        """Return one batch of the first `most` deals whose attempt 0 matches."""
        screened: Sequence[int] = numbers
        if self.sieve and (dealer := self.source.dealer):
            screened, _ = dealer.scan(seed.key, self.sieve, NO_MEASURES.compiled.program, numbers)
        batch = self.source.deal(seed, screened, None)
        if most is None or not self.condition.calls_python:
            return batch.take(self.condition.matching(batch)[:most])
        rows, untested = list[int](), range(len(batch))
        while untested and len(rows) < most:
            some = untested[: max(most - len(rows), _SMALL_BATCH)]
            rows += (some[row] for row in self.condition.matching(batch.take(some)))
            untested = untested[len(some) :]
        return batch.take(rows[:most])

    def scan_sizes(self, measures: Measures = NO_MEASURES) -> tuple[int, int]:
        """Return the most tries for one `scan`, to fit a few megabytes, and the fewest worth it."""
        if self.measures_in_c(measures):
            return max(256, 2**20 // (2 + len(measures.nodes))), 4 + 10**6 // self.cost
        return self.source.largest_batch, 4 + (10**5 // self.cost if self.in_c else 0)


def first_matches(
    deal: Callable[[Sequence[int], Sequence[int]], BatchData],
    condition: Condition,
    numbers: Sequence[int],
    limit: int,
    checkpoint: Checkpoint,
    is_hopeless: Callable[[int], bool] = lambda tries: False,
) -> BatchData:
    """Return each deal's first attempt that matches, up to the first deal that has none.

    This does what `ck_search` does, but makes a record of every try and keeps those that match.
    """
    attempts, waiting = zeros("Q", len(numbers)), list(range(len(numbers)))
    found: dict[int, tuple[BatchData, int]] = {}
    while waiting and attempts[waiting[0]] < limit and not is_hopeless(attempts[waiting[0]]):
        if attempts[waiting[0]]:
            checkpoint(_status_line(numbers[waiting[0]], attempts[waiting[0]]))
        rows: list[int] = []
        tried: list[int] = []
        for row in waiting:
            share = min(1 + attempts[row] // 8, limit - attempts[row], _ROUND - len(rows))
            rows += [row] * share
            tried += range(attempts[row], attempts[row] + share)
            attempts[row] += share
            if len(rows) == _ROUND:
                break
        batch = deal([numbers[row] for row in rows], tried)
        matching = condition.matching(batch)
        kept = batch.take(matching)
        for at in reversed(range(len(matching))):  # backwards, so that the first attempt wins
            found[rows[matching[at]]] = (kept, at)
        waiting = [row for row in waiting if row not in found]
    count = waiting[0] if waiting else len(numbers)
    return deal([], []).with_rows([found[row] for row in range(count)])


def _status_line(number: int, tries: int) -> str:
    return translate("seeking deal {}: {:,} tries", number, tries)
