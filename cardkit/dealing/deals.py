"""A stream of deals, made as they are asked for."""

from collections.abc import Callable, Iterable, Iterator

from ..model.batch import Batch, BatchData, batch_data, batches_of
from ..model.deal import Deal
from ..model.randomness import MAX_NUMBER
from ..support.activity import Progress, heartbeat
from ..support.errors import InputError, whole_number
from ..support.translation import translate
from .pipeline import Run


def deal_numbers(first: int, count: int) -> range:
    """Return the range of `count` numbers from `first`, after checking both."""
    first = whole_number("first", first, 1, MAX_NUMBER)
    return range(first, first + whole_number("the count", count, 0, MAX_NUMBER - first + 1))


class Deals:
    """An iterator over deals, which are made as you ask for them. A loop uses it up.

    If a search falls short, it gives the deals that it found and then raises `NoMatchError`.
    """

    def __init__(self, run: Run, pieces: Callable[[], Iterator[BatchData]], length: int) -> None:
        """Wrap a function that makes the batches. `length` is 0 if it cannot be known yet."""
        self._run, self._pieces, self._length = run, pieces, length
        self._started: Iterator[Deal] | None = None

    @property
    def seed(self) -> str | None:
        """The seed, which repeats these deals if you pass it again. It is `None` for a secret's."""
        return self._run.seed.text

    @property
    def shuffle(self) -> str:
        """The name of the shuffle that makes these deals."""
        return self._run.job.method.name

    def __length_hint__(self) -> int:
        return self._length

    def __iter__(self) -> "Deals":
        return self

    def __next__(self) -> Deal:
        if self._started is None:
            self._started = (deal for batch in self._pieces() for deal in batch)
        deal = next(self._started)
        self._length = max(self._length - 1, 0)
        return deal

    def batches(self) -> Iterator[Batch]:
        """Return an iterator over the same deals from the start, in batches of many at a time."""
        return (Batch(batch) for batch in self._pieces())


def deals_of_run(run: Run, numbers: range, progress: Progress = None) -> Deals:
    """Return the deals of a run that have these numbers."""
    return Deals(run, lambda: _with_progress(run.deals(numbers), progress), len(numbers))


def _with_progress(pieces: Iterator[BatchData], progress: Progress) -> Iterator[BatchData]:
    """Yield the batches, and report each to `progress`."""
    while True:
        # The heartbeat must stop before the yield, where the caller's own work goes on.
        with heartbeat(progress):
            if (batch := next(pieces, None)) is None:
                return
        if progress:
            progress(len(batch))
        yield batch


def as_batches(deals: Iterable[Deal] | Deal) -> Iterator[BatchData]:
    """Return a deal, a batch or any iterable of deals as batches. Unstarted `Deals` stay so."""
    if isinstance(deals, Deals) and deals._started is None:  # noqa: SLF001
        return map(batch_data, deals.batches())
    if isinstance(deals, Batch):
        return iter([batch_data(deals)])
    return batches_of(
        map(checked_deal, deals) if isinstance(deals, Iterable) else [checked_deal(deals)]
    )


def checked_deal(deal: object) -> Deal:
    """Return the argument if it is a `Deal`, and otherwise raise `InputError`."""
    if not isinstance(deal, Deal):
        raise InputError(translate("expected deals, not {}", type(deal).__name__))
    return deal
