"""The standard streams: notes, progress and pipes."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from ..support.activity import listening, meter
from ..support.errors import InputError
from ..support.targets import Stream, is_closed_pipe
from ..support.translation import translate
from ..support.words import printable

_PATIENCE_SECONDS, _REFRESH_SECONDS = 0.5, 0.03


def note(text: str) -> None:
    """Tell the user something on standard error, so that it stays out of a command's result."""
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def report(lines: Iterable[str]) -> None:
    """Print the lines of a command's result. If nobody reads them, the command still goes on."""
    if isinstance(lines, str):
        lines = [lines]
    parts = (part for line in lines for part in line.split("\n"))
    report_verbatim("".join(f"{printable(part)}\n" for part in parts))


def report_verbatim(text: str) -> None:
    """Write text to standard output without escaping its control characters."""
    Stream(getattr(sys.stdout, "buffer", sys.stdout), "standard output").write(text.encode())


class _Notes(io.FileIO):
    """Standard error that ignores failures, since an unread note is no reason to stop."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError:
            return len(content)


def take_over_streams() -> None:
    """Make sure that all three standard streams exist, and that writing a note never fails."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            # Fill the descriptor, or a file could take it. It is read-only, so writing still fails.
            os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
            setattr(sys, name, open(descriptor, "w" if descriptor else "r", closefd=False))  # noqa: SIM115
    if not sys.stderr.isatty():
        sys.stderr = io.TextIOWrapper(_Notes(2, "w", closefd=False), write_through=True)


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and must not meet the same fault again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_closed_pipe(error):
            raise InputError(
                translate("cannot be written: {}", error.strerror), "standard output"
            ) from None


def widen_pipe() -> None:
    """Enlarge the output pipe to hold a batch, so that its reader works while the next is dealt."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # not a pipe
            fcntl.fcntl(sys.stdout.fileno(), fcntl.F_SETPIPE_SZ, 2**20)


class StatusLine:
    """Shows the status of long work on one line, which is erased before any result is printed."""

    def __init__(self) -> None:
        self._next, self._width = monotonic() + _PATIENCE_SECONDS, 0

    def __call__(self, words: str) -> None:
        if words and monotonic() < self._next:
            return
        if words or self._width:
            print(f"\r{words:{self._width}}\r", end="", file=sys.stderr, flush=True)
        if words:
            self._next = monotonic() + _REFRESH_SECONDS
        self._width = len(words)


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount of work that is done, out of `total` if known.

    A bar appears in the terminal only if the work takes a while.
    """
    if not sys.stderr.isatty():
        show, so_far = meter.get(), 0

        def advance(done: int) -> None:
            nonlocal so_far
            so_far += done
            if show and done:
                show(so_far, total)

        yield advance
        return
    from threading import Timer

    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "{task.description}",
    )
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task, timer = bar.add_task("", total=total), Timer(_PATIENCE_SECONDS, bar.start)
    timer.start()
    try:
        with listening(lambda words: bar.update(task, description=words), alone=True):
            yield lambda done: bar.advance(task, done)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
