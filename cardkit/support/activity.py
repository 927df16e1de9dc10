"""Status reports from long work with no result to show yet, such as a count or a search."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

#: A function that is given a short status, and an empty one when the work is over.
Listener = Callable[[str], object]
#: A caller's function, which is told how much has been done since it was last called.
Progress = Callable[[int], object] | None

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


def report_status(words: str) -> None:
    for listener in _listeners.get():
        listener(words)


def report_progress(words: str, done: int, total: int) -> None:
    """Report a status, and show on any meter how far the work has got."""
    report_status(words)
    if show := meter.get():
        show(done, total)


def clear_status() -> None:
    report_status("")


@contextmanager
def listening(listener: Listener, alone: bool = False) -> Iterator[None]:
    """Send status reports to a listener during the block. With `alone`, send them to no other."""
    before = _listeners.set((listener,) if alone else (*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(before)


def heartbeat(progress: Progress) -> AbstractContextManager[None]:
    """Call `progress(0)` at each status report, so that a caller can show activity or raise."""
    return listening(lambda words: words and progress(0)) if progress else nullcontext()


#: A function that is given the amount of a command's work that is done, and the total if known.
Meter = Callable[[int, int | None], object]
#: The meter that replaces the progress bar when a command has no terminal.
meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
