"""Many deals in one buffer: `BatchData` for the engine, and `Batch` in front of it for plugins."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, islice
from typing import Any

from .deal import Candidate, Deal, deal_data, hidden_places
from .randomness import play_key
from .record import Records
from .table import Table, table_data

_NO_KEY = bytes(32)


@dataclass(frozen=True)
class Fact:
    """Something that a plugin knows about each deal of a batch, such as who the dealer is."""

    #: The fact's key in `deal.facts`.
    name: str
    #: One value for each deal of the batch: anything that JSON can hold, or `None` for no value.
    values: Sequence[Any]
    #: Whether every player may know the fact. A view keeps only the public facts.
    public: bool = False


def _no_facts(batch: "BatchData") -> Iterable[Fact]:
    return ()


@dataclass(eq=False, repr=False)
class BatchData:
    """Records with their numbers. Each stage of the pipeline makes a new one."""

    table: Table
    numbers: Sequence[int]
    seed: str | None
    shuffle: str | None
    records: Records
    #: The key, attempts and numbers name the deals' random streams, for hooks and for rnd().
    key: bytes = _NO_KEY
    attempts: Sequence[int] | None = None
    #: The uses of rnd() that chose these deals, and so are no longer random.
    rnd_uses: frozenset[int] = frozenset()
    annotate: Callable[["BatchData"], Iterable[Fact]] = _no_facts
    hidden: frozenset[str] = frozenset()
    #: The same deals before they were sorted, where `until` needs that.
    as_dealt: Records | None = None

    @cached_property
    def facts(self) -> Mapping[str, Fact]:
        """The facts by name. They are computed on first use, since many callers need none."""
        return {fact.name: fact for fact in self.annotate(self)}

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Deal]:
        columns = self.facts.values()
        public = frozenset(fact.name for fact in columns if fact.public)
        is_secret = self.seed is None and self.key != _NO_KEY
        for row, (number, record) in enumerate(zip(self.numbers, self.records, strict=True)):
            facts = {f.name: f.values[row] for f in columns if f.values[row] is not None}
            as_dealt = None if self.as_dealt is None else self.as_dealt[row]
            key = play_key(self.key, number) if is_secret else None
            yield Deal(
                self.table, record, number, self.seed, self.shuffle, facts, public, as_dealt, key
            )

    def candidates(self) -> Iterator[Deal]:
        """Yield the deals, each of which computes its facts only if they are read."""
        for row, (number, record) in enumerate(zip(self.numbers, self.records, strict=True)):
            annotated = partial(self._deal_with_facts, row)
            yield Candidate(self.table, record, number, self.seed, self.shuffle, annotated)

    def _deal_with_facts(self, row: int) -> Deal:
        return next(iter(self.take([row])))

    def attempt(self, row: int) -> int:
        return self.attempts[row] if self.attempts else 0

    def with_facts(self, facts: Iterable[Fact]) -> "BatchData":
        known = tuple(facts)
        return replace(self, annotate=lambda batch: known)

    def take(self, rows: Sequence[int]) -> "BatchData":
        """Return a batch of some rows, given in rising order. Use it before facts are added."""
        if len(rows) == len(self):
            return self
        return replace(
            self,
            numbers=[self.numbers[row] for row in rows],
            records=self.records.take(rows),
            attempts=self.attempts and [self.attempts[row] for row in rows],
            as_dealt=self.as_dealt and self.as_dealt.take(rows),
        )

    def with_rows(self, rows: Sequence[tuple["BatchData", int]]) -> "BatchData":
        """Return a copy that holds other rows, taken from pieces of the same run."""
        gather = self.records.codec.gather
        kept = [part.as_dealt[row] for part, row in rows if part.as_dealt]
        return replace(
            self,
            numbers=[part.numbers[row] for part, row in rows],
            records=gather(part.records[row] for part, row in rows),
            attempts=[part.attempt(row) for part, row in rows],
            as_dealt=gather(kept) if kept else None,
        )

    def without_seed(self) -> "BatchData":
        return replace(self, seed=None, key=_NO_KEY, annotate=lambda _: self.facts.values())


class Batch:
    """Several deals of one game. It has a length, and iterating over it gives `Deal` objects."""

    def __init__(self, batch: BatchData) -> None:
        self._data = batch

    @property
    def table(self) -> Table:
        """The seats, piles and deck of the game."""
        return self._data.table

    @property
    def numbers(self) -> Sequence[int]:
        """The number of each deal, in order."""
        return self._data.numbers

    @property
    def seed(self) -> str | None:
        """The seed that repeats these deals, or `None` if that is hidden or not known."""
        return self._data.seed

    @property
    def shuffle(self) -> str | None:
        """The name of the shuffle that made these deals, or `None` if that is not known."""
        return self._data.shuffle

    @property
    def facts(self) -> Mapping[str, Fact]:
        """The facts about these deals, by name. Each `Fact` has one value for each deal."""
        return self._data.facts

    @property
    def hidden(self) -> frozenset[str]:
        """The seats and piles in which a view hides any card. It is empty for whole deals."""
        return self._data.hidden

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[Deal]:
        return iter(self._data)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} deals>"


def batch_data(batch: Batch) -> BatchData:
    return batch._data  # noqa: SLF001


def batches_of(deals: Iterable[Deal]) -> Iterator[BatchData]:
    """Group consecutive deals into batches, if their table, seed, shuffle and view agree."""
    for _, alike in groupby(
        deals, lambda deal: (deal.table, deal.seed, deal.shuffle, hidden_places(deal))
    ):
        while some := list(islice(alike, 256)):
            yield _batch_of(some)


def _batch_of(deals: Sequence[Deal]) -> BatchData:
    """Join deals into a batch that has the first one's table, seed, shuffle and hidden places."""
    first, codec = deals[0], table_data(deals[0].table).codec
    records, public = zip(*map(deal_data, deals), strict=True)
    facts = []
    for name in dict.fromkeys(name for deal in deals for name in deal.facts):
        values = [deal.facts.get(name) for deal in deals]
        rows = zip(public, values, strict=True)
        is_public = all(name in names for names, value in rows if value is not None)
        facts.append(Fact(name, values, is_public))
    numbers, checked = [deal.number for deal in deals], codec.gather(map(codec.checked, records))
    batch = BatchData(
        first.table, numbers, first.seed, first.shuffle, checked, hidden=hidden_places(first)
    )
    return batch.with_facts(facts)
