"""The standard streams: notes, progress and pipes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..support.words import printable

_PATIENCE_SECONDS = 0.5


def note(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def widen_pipe() -> None:
    """With room for a whole batch, the reader works while the next one is dealt."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # not a pipe
            fcntl.fcntl(sys.stdout.fileno(), fcntl.F_SETPIPE_SZ, 2**20)


@contextmanager
def progress_bar(total: int | None, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A function to call with the work done. The bar appears only if that takes a while."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from threading import Timer

    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task, timer = bar.add_task("", total=total), Timer(_PATIENCE_SECONDS, bar.start)
    timer.start()
    try:
        yield lambda done: bar.advance(task, done)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
