"""Sends deals to files and streams, each in its format."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from importlib import import_module
from itertools import groupby, islice
from operator import length_hint
from typing import BinaryIO, cast

from ..dealing.deals import Deals
from ..model.batch import Batch, batch_of
from ..model.deal import Deal, viewer
from ..plugging.discovery import find_entry
from ..plugging.registry import Entry, blaming
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, NoMatchError
from ..support.files import Path, replacing
from .base import Format, Output

#: Named, not imported, so that each is loaded only when it is used.
BUILT_IN = {
    "text": (".text", "Text"),
    "json": (".jsonl", "Json"),
    "jsonl": (".jsonl", "JsonLines"),
    "csv": (".spreadsheet", "Csv"),
    "html": (".page", "Page"),
}
_EXTENSIONS = {"txt": "text", "htm": "html", "ndjson": "jsonl"}


def format_of(path: Path) -> str:
    extension = os.path.splitext(path)[1][1:].lower()
    return _EXTENSIONS.get(extension, extension)


class _Writer:
    """A format at work, with its plugin held to account."""

    def __init__(self, blueprint: Blueprint, name: str, output: Output) -> None:
        known = {key: Entry(path) for key, path in BUILT_IN.items()} | blueprint.entries("formats")
        entry = find_entry("formats", name, known)
        self._blame = (entry.plugin, f"its format {name}")
        with blaming(*self._blame):
            make = entry.value
            if not entry.plugin:
                make = getattr(import_module(make[0], __package__), make[1])
            self._format: Format = make(blueprint.table, output)
            if not isinstance(self._format, Format):
                raise TypeError("a format is a subclass of cardkit.Format")

    def call(self, method: str, batch: Batch | None = None) -> bytes:
        if batch is not None and not self._format.keeps_seed:
            batch = batch._without_seed()
        with blaming(*self._blame):
            text = getattr(self._format, method)(*([] if batch is None else [batch]))
            if not isinstance(text, str | bytes):
                raise TypeError(f"{method} must return text or bytes")
            return text.encode(errors="replace") if isinstance(text, str) else text


def _describe(is_stdout: bool, count: int) -> Output:
    if not is_stdout:
        return Output(count)
    if not sys.stdout.isatty():
        return Output(count, shutil.get_terminal_size().columns)
    from rich.console import Console

    console = Console()
    colour = console.color_system and not (console.no_color or console.legacy_windows)
    return Output(count, console.width, bool(colour))


def batches_of(deals: Iterable[Deal]) -> Iterator[Batch]:
    if isinstance(deals, Deals) and "_deals" not in vars(deals):
        yield from deals.batches()
        return
    for _, alike in groupby(deals, lambda deal: (deal.table, deal.seed, deal.shuffle)):
        while some := list(islice(alike, 256)):
            yield batch_of(some)


def _emit(stream: BinaryIO | io.TextIOBase, content: bytes) -> None:
    if isinstance(stream, io.TextIOBase):  # as in a notebook
        stream.write(content.decode(errors="replace"))
    else:
        stream.write(content)
    stream.flush()


def write(
    blueprint: Blueprint,
    deals: Iterable[Deal],
    outputs: Sequence[Path | BinaryIO],
    format: str | None,
    view: str | None,
    progress: Callable[[int], object] | None,
) -> int:
    table, count, shortfall = blueprint.table, 0, None
    if view is not None:
        viewer(table, view)
    deals = [deals] if isinstance(deals, Deal) else deals
    if not all(isinstance(it, str | os.PathLike) or hasattr(it, "flush") for it in outputs):
        raise InputError("write takes the deals, and then each path or stream as an argument")
    paths = [os.path.realpath(it) for it in outputs if isinstance(it, str | os.PathLike)]
    if len(set(paths)) < len(paths):
        raise InputError("the same output file is named twice")
    for path in paths:
        if format_of(path) in ("secret", "commitment"):
            raise InputError("a secret or a commitment is never overwritten", path)
    with ExitStack() as stack:
        targets = []
        for output in outputs or [cast(BinaryIO, sys.stdout)]:
            description = _describe(not outputs, length_hint(deals))
            if isinstance(output, str | os.PathLike):
                name = format or format_of(output) or blueprint.rules.settings.format
                writer, stream = (
                    _Writer(blueprint, name, description),
                    stack.enter_context(replacing(output)),
                )
            else:
                with blueprint.rules.locating("format") if format is None else ExitStack():
                    writer = _Writer(
                        blueprint, format or blueprint.rules.settings.format, description
                    )
                output.flush()
                stream = getattr(output, "buffer", output)
            targets.append((writer, stream, [writer.call("start")]))
        if progress:
            progress(0)
        try:
            for batch in batches_of(deals):
                table._require_same(batch.table)
                shown = batch if view is None else batch._view(view)
                for writer, stream, opening in targets:
                    # The opening waits for the first deals, so a refusal comes before any output.
                    _emit(stream, b"".join([*opening, writer.call("write", shown)]))
                    opening.clear()
                count += len(batch)
                if progress:
                    progress(len(batch))
        except NoMatchError as error:
            if not count:
                raise
            shortfall = error
        for writer, stream, opening in targets:
            _emit(stream, b"".join([*opening, writer.call("finish")]))
    if shortfall:
        raise shortfall
    return count


def show(blueprint: Blueprint, deal: Deal) -> str:
    output = Output(1, shutil.get_terminal_size().columns)
    writer = _Writer(blueprint, blueprint.rules.settings.format, output)
    text = writer.call("start") + writer.call("write", batch_of([deal])) + writer.call("finish")
    return text.decode(errors="replace").removesuffix("\n")
