"""Gives up on work that turns out to be slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ..support.activity import listening, meter


class _OutOfTime(BaseException):
    """Unwinds the work as Ctrl-C would, past any handler of errors."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Leave the block quietly at the first report of progress that comes after so many seconds."""
    deadline, signal, show = monotonic() + seconds, _OutOfTime(), meter.get()

    def check(status: str) -> None:
        if status and monotonic() >= deadline:  # an empty one says that the work is over
            raise signal

    def advance(done: int, total: int | None) -> None:
        check(f"{done} done")
        if show:
            show(done, total)

    before = meter.set(advance)
    try:
        with listening(check):
            yield
    except _OutOfTime as raised:
        if raised is not signal:  # it is for a limit round this one
            raise
    finally:
        meter.reset(before)
