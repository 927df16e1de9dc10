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
from ..model.earlier import table_before_the_end
from ..model.plan import steps_until
from ..model.table import Table, require_same, table_data, viewers_of, with_piles
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, NoMatchError, PluginError
from ..support.files import Path, is_same_file
from ..support.targets import Stream, writing
from .base import Output
from .writer import Writer

STANDARD_OUTPUT = "-"
_EXTENSIONS = {"txt": "text", "htm": "html", "ndjson": "jsonl"}


def format_of(path: Path) -> str:
    extension = os.path.splitext(path)[1][1:].lower()
    return _EXTENSIONS.get(extension, extension)


class _Sink:
    """One output, in its format."""

    def __init__(self, writer: Writer, stream: Stream) -> None:
        self._writer, self.stream = writer, stream
        # The opening waits for the first deals, so that a refusal comes before any output.
        with self._naming():
            self._opening = writer.start()

    def write(self, batch: BatchData | None) -> None:
        """None is the end."""
        with self._naming():
            text = self._writer.finish() if batch is None else self._writer.write(batch)
        self.stream.write(self._opening + text)
        self._opening = b""

    @contextmanager
    def _naming(self) -> Iterator[None]:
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
    """`width` is that of text for anything but standard output."""
    outputs, count, shortfall = _checked(outputs or [STANDARD_OUTPUT]), 0, None
    pieces = _pieces(blueprint.table, deals, until, view)
    table = _table_of(blueprint.table, deals, until)
    writers = [
        _writer(blueprint, table, it, format, Output(length_hint(deals), width)) for it in outputs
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
    """A deal that stops early, or that has been played from, may have more piles than its game."""
    first = deals[0] if isinstance(deals, Sequence) and deals else deals
    if isinstance(first, Deal) and first.table.places[: len(table.places)] == table.places:
        is_ours = first.table.deck[:] == table.deck[:]
        table = (
            with_piles(table, first.table.piles)
            if is_ours and _is_wider(first.table, table)
            else table
        )
    if until is None:
        return table
    steps_until(table_data(table).plan, until)
    return table_before_the_end(table)


def _is_wider(one: Table, other: Table) -> bool:
    shows_more = table_data(one).codec.any_face_up > table_data(other).codec.any_face_up
    return shows_more or one.places != other.places


def _pieces(
    table: Table, deals: Iterable[Deal] | Deal, until: str | None, view: str | None
) -> Iterator[BatchData]:
    """Single deals know their order of dealing and who was shown what, which a batch does not."""
    if view is not None:
        viewers_of(table, view)  # so that a wrong seat is refused before any output
    elif until is None:
        return as_batches(deals)

    def shown(deal: Deal) -> Deal:
        deal = deal if until is None else deal.until(until)
        return deal if view is None else deal.view(view)

    singles = deals if isinstance(deals, Iterable) else [deals]
    groups: Iterable[Iterable[Deal]] = as_batches(deals) if isinstance(deals, Deals) else [singles]
    return (it for group in groups for it in batches_of(map(shown, map(checked_deal, group))))


def _checked(outputs: Sequence[Path | IO[Any]]) -> Sequence[Path | IO[Any]]:
    if not all(isinstance(it, str | os.PathLike) or hasattr(it, "flush") for it in outputs):
        raise InputError("write takes the deals, and then each path or stream as an argument")
    paths = [it for it in outputs if isinstance(it, str | os.PathLike)]
    if any(is_same_file(*pair) for pair in combinations(paths, 2)):
        raise InputError("the same output file is named twice")
    for path in paths:
        if {format_of(path), format_of(os.path.realpath(path))} & {"secret", "commitment"}:
            raise InputError("a secret or a commitment is never overwritten", os.fspath(path))
    return outputs


def _destination(output: Path | IO[Any]) -> Path | Stream:
    if isinstance(output, str | os.PathLike) and output != STANDARD_OUTPUT:
        return output
    file, name = (
        (sys.stdout, "standard output") if isinstance(output, str | os.PathLike) else (output, "")
    )
    Stream(file, name).write(b"")  # what was printed before comes first
    return Stream(getattr(file, "buffer", file), name)


def _writer(
    blueprint: Blueprint,
    table: Table,
    output: Path | IO[Any],
    format: str | None,
    description: Output,
) -> Writer:
    rules, formats = blueprint.rules, blueprint.hooks.entries("formats")
    if isinstance(output, str | os.PathLike):
        format = format or format_of(output)
    if output == STANDARD_OUTPUT:
        description = _standard_output(description.count)
    with nullcontext() if format else rules.locating("format"):
        return Writer(formats, table, format or rules.settings.format, description)


def _standard_output(count: int) -> Output:
    if not sys.stdout.isatty():
        return Output(count, shutil.get_terminal_size().columns)
    from rich.console import Console

    console = Console()
    colour = console.color_system and not (console.no_color or console.legacy_windows)
    return Output(count, console.width, bool(colour))
