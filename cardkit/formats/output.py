"""Sends deals to files and streams, each in its format."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import combinations
from operator import length_hint
from typing import IO, Any

from ..dealing.deals import Deals, as_batches, checked_deal
from ..model.batch import BatchData, batches_of
from ..model.deal import Deal
from ..model.plan import steps_until
from ..model.table import Table, require_same, table_data, viewers_of, with_piles
from ..model.until import with_stocks
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, NoMatchError, PluginError
from ..support.files import Path, is_same_file
from ..support.targets import Stream, writing
from ..support.translation import translate
from .base import Output
from .writer import Writer

STANDARD_OUTPUT = "-"
_EXTENSIONS = {"txt": "text", "htm": "html", "ndjson": "jsonl"}


def format_of(path: Path) -> str:
    """Return the name of the format that a path's extension stands for."""
    extension = os.path.splitext(path)[1][1:].lower()
    return _EXTENSIONS.get(extension, extension)


class _Sink:
    """One output, in its format."""

    def __init__(self, writer: Writer, stream: Stream) -> None:
        self._writer, self.stream = writer, stream
        # The opening waits for the first deals, so that a refusal comes before any output.
        with self._locating_errors():
            self._opening = writer.start()

    def write(self, batch: BatchData | None) -> None:
        """Write a batch, or the end of the output for `None`."""
        with self._locating_errors():
            text = self._writer.finish() if batch is None else self._writer.write(batch)
        self.stream.write(self._opening + text)
        self._opening = b""

    @contextmanager
    def _locating_errors(self) -> Iterator[None]:
        """Give this output's name to an `InputError` that has no location."""
        try:
            yield
        except InputError as error:
            if error.where or isinstance(error, PluginError):
                raise
            raise InputError(error.message, os.fspath(self.stream.name)) from None


def write(
    blueprint: Blueprint,
    deals: Iterable[Deal],
    outputs: Sequence[Path | IO[Any]],
    format: str | None = None,
    view: str | None = None,
    progress: Progress = None,
    until: str | None = None,
    width: int = Output.width,
) -> int:
    """Write the deals to each output, or to standard output, and return how many there were.

    `width` is the width of text everywhere but on standard output. If a search falls short, the
    deals that it found are written in full before its error is raised.
    """
    outputs, count, shortfall = _check_outputs(outputs or [STANDARD_OUTPUT]), 0, None
    pieces = _batches_to_write(blueprint.table, deals, until, view)
    table = _table_of(blueprint.table, deals, until)
    writers = [
        _writer_for(blueprint, table, output, format, Output(length_hint(deals), width))
        for output in outputs
    ]
    with writing(list(map(_destination, outputs))) as streams:
        sinks = list(map(_Sink, writers, streams))
        if progress:
            progress(0)
        try:
            for batch in pieces:
                require_same(table, batch.table)
                for sink in sinks:
                    sink.write(batch)
                if not (sinks := [sink for sink in sinks if not sink.stream.is_gone]):
                    raise BrokenPipeError("nobody reads the output any more")
                count += len(batch)
                if progress:
                    progress(len(batch))
        except NoMatchError as error:
            if not count:
                raise
            shortfall = error
        for sink in sinks:
            sink.write(None)
    if shortfall:
        raise shortfall
    return count


def _table_of(table: Table, deals: Iterable[Deal] | Deal, until: str | None) -> Table:
    """Return the table that the formats need for these deals.

    A deal that stops early, or that has been played from, may have more piles than its game.
    """
    first = deals[0] if isinstance(deals, Sequence) and deals else deals
    if (
        isinstance(first, Deal)
        and first.table.places[: len(table.places)] == table.places
        and first.table.deck[:] == table.deck[:]
        and _is_wider(first.table, table)
    ):
        table = with_piles(table, first.table.piles)
    if until is None:
        return table
    steps_until(table_data(table).plan, until)  # refuses an unknown step
    return with_stocks(table)


def _is_wider(one: Table, other: Table) -> bool:
    """Return whether one table has other places than another, or only it has face-up cards."""
    shows_more = table_data(one).codec.any_face_up > table_data(other).codec.any_face_up
    return shows_more or one.places != other.places


def _batches_to_write(
    table: Table, deals: Iterable[Deal] | Deal, until: str | None, view: str | None
) -> Iterator[BatchData]:
    """Return the deals in batches, stopped after the step `until` and as `view` sees them.

    That is done a deal at a time, since a batch does not know the order of dealing or who was shown
    what.
    """
    if view is not None:
        viewers_of(table, view)  # so that a wrong seat is refused before any output
    elif until is None:
        return as_batches(deals)

    def as_shown(deal: Deal) -> Deal:
        deal = deal if until is None else deal.until(until)
        return deal if view is None else deal.view(view)

    singles = deals if isinstance(deals, Iterable) else [deals]
    groups: Iterable[Iterable[Deal]] = as_batches(deals) if isinstance(deals, Deals) else [singles]
    return (
        batch for group in groups for batch in batches_of(map(as_shown, map(checked_deal, group)))
    )


def _check_outputs(outputs: Sequence[Path | IO[Any]]) -> Sequence[Path | IO[Any]]:
    """Return the outputs, unless one is invalid, repeated, or a secret or commitment."""
    if not all(
        isinstance(output, str | os.PathLike) or hasattr(output, "flush") for output in outputs
    ):
        raise InputError(
            translate("write takes the deals, and then each path or stream as an argument")
        )
    paths = [output for output in outputs if isinstance(output, str | os.PathLike)]
    if any(is_same_file(*pair) for pair in combinations(paths, 2)):
        raise InputError(translate("the same output file is named twice"))
    for path in paths:
        if {format_of(path), format_of(os.path.realpath(path))} & {"secret", "commitment"}:
            raise InputError(
                translate("a secret or a commitment is never overwritten"), os.fspath(path)
            )
    return outputs


def _destination(output: Path | IO[Any]) -> Path | Stream:
    """Return an output's path, or else its flushed stream, as bytes if it takes them."""
    if isinstance(output, str | os.PathLike) and output != STANDARD_OUTPUT:
        return output
    file, name = (
        (sys.stdout, "standard output") if isinstance(output, str | os.PathLike) else (output, "")
    )
    Stream(file, name).write(b"")  # what was printed before comes first
    return Stream(getattr(file, "buffer", file), name)


def _writer_for(
    blueprint: Blueprint,
    table: Table,
    output: Path | IO[Any],
    format: str | None,
    description: Output,
) -> Writer:
    """Return a writer of `format`, or else of the extension's format, or else of the game's."""
    rules, formats = blueprint.rules, blueprint.hooks.entries("formats")
    if isinstance(output, str | os.PathLike):
        format = format or format_of(output)
    if output == STANDARD_OUTPUT:
        description = _standard_output(description.count)
    with nullcontext() if format else rules.locating("format"):
        return Writer(formats, table, format or rules.settings.format, description)


def _standard_output(count: int) -> Output:
    """Return the width of standard output, and whether it takes colour."""
    if not sys.stdout.isatty():
        return Output(count, shutil.get_terminal_size().columns)
    from rich.console import Console

    console = Console()
    colour = console.color_system and not (console.no_color or console.legacy_windows)
    return Output(count, console.width, bool(colour))
