"""Word from long work that has nothing to show yet, such as a count or the search for one deal."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

#: Gets a few words on what is going on, and no words once that is over.
Listener = Callable[[str], object]
#: A caller's function, which is told how much has been done since it was last called.
Progress = Callable[[int], object] | None

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


def report_status(words: str) -> None:
    for listener in _listeners.get():
        listener(words)


def clear_status() -> None:
    report_status("")


@contextmanager
def listening(listener: Listener, alone: bool = False) -> Iterator[None]:
    """With `alone`, those who listened before hear nothing for the time being."""
    before = _listeners.set((listener,) if alone else (*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(before)


def heartbeat(progress: Progress) -> AbstractContextManager[None]:
    """Such work calls `progress(0)`, so that a caller can show life, or raise to stop it."""
    return listening(lambda words: words and progress(0)) if progress else nullcontext()


#: Is told how much of a command's work is done, and how much there is if that is known.
Meter = Callable[[int, int | None], object]
#: What stands in for a command's progress bar where the command has no terminal.
meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
