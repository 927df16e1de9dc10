"""Many deals in one buffer, as the C library and the formats take them."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from .deal import Deal, redact, viewer
from .table import INDEX, Table


@dataclass(frozen=True)
class Fact:
    """One value for each deal of a batch: anything JSON can hold, or None for no value."""

    name: str
    values: Sequence[Any]
    #: Whether a view keeps it.
    public: bool = False


def _no_facts(batch: "Batch") -> Iterable[Fact]:
    return ()


@dataclass(frozen=True, eq=False)
class Batch:
    """Deals of one game. Iterate over it for `Deal` objects."""

    table: Table
    numbers: Sequence[int]
    seed: str | None
    shuffle: str | None
    _records: "array[int]" = field(repr=False)
    _annotate: Callable[["Batch"], Iterable[Fact]] = field(default=_no_facts, repr=False)
    # The streams of these deals, for hooks and for rnd().
    _key: bytes = field(default=bytes(32), repr=False)
    _attempts: Sequence[int] | None = field(default=None, repr=False)

    @cached_property
    def facts(self) -> Mapping[str, Fact]:
        """Worked out on first use, so that arrays and statistics never pay for them."""
        return {fact.name: fact for fact in self._annotate(self)}

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Deal]:
        columns = self.facts.values()
        public = frozenset(fact.name for fact in columns if fact.public)
        for row, (number, record) in enumerate(zip(self.numbers, self._rows(), strict=True)):
            facts = {f.name: f.values[row] for f in columns if f.values[row] is not None}
            yield Deal(self.table, record, number, self.seed, self.shuffle, facts, public)

    def _rows(self) -> Iterator[Sequence[int]]:
        size = self.table._record_size
        return (self._records[at : at + size] for at in range(0, len(self._records), size))

    def _with_facts(self, facts: Iterable[Fact]) -> "Batch":
        known = tuple(facts)
        return replace(self, _annotate=lambda batch: known)

    def _take(self, rows: Sequence[int]) -> "Batch":
        if len(rows) == len(self):
            return self
        size, records, attempts = self.table._record_size, array("H"), self._attempts
        for row in rows:
            records += self._records[row * size : (row + 1) * size]
        return replace(
            self,
            numbers=[self.numbers[row] for row in rows],
            _records=records,
            _attempts=None if attempts is None else [attempts[row] for row in rows],
        )

    def _without_seed(self) -> "Batch":
        return replace(self, seed=None, _key=bytes(32), _annotate=lambda _: self.facts.values())

    def _view(self, seat: str) -> "Batch":
        name, records = viewer(self.table, seat), array("H")
        for record in self._rows():
            records.extend(redact(self.table, record, name))
        public = (fact for fact in self.facts.values() if fact.public)
        return replace(self._without_seed(), _records=records)._with_facts(public)


def batch_of(deals: Sequence[Deal]) -> Batch:
    """Deals that share a table, a seed and a shuffle, as one batch."""
    first, records = deals[0], array("H")
    for deal in deals:
        _check(deal._record, len(first.table.deck), first.table._record_size)
        records.extend(deal._record)
    facts = [
        Fact(
            name,
            [deal.facts.get(name) for deal in deals],
            all(name in deal._public for deal in deals if name in deal.facts),
        )
        for name in dict.fromkeys(name for deal in deals for name in deal.facts)
    ]
    numbers = [deal.number for deal in deals]
    return Batch(first.table, numbers, first.seed, first.shuffle, records)._with_facts(facts)


def _check(record: Sequence[int], cards: int, size: int) -> None:
    """The C library trusts its records, and a deal might have been made by hand."""
    ends = list(record[cards:-1])
    in_order = len(record) == size and ends == sorted(ends) and ends[-1] == cards
    if not in_order or max(map(INDEX.__and__, record)) > cards:
        raise ValueError("this is not a deal of that game")
