"""Sends deals to files and streams, each in its format."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from operator import length_hint
from typing import BinaryIO, cast

from ..dealing.deals import in_bulk
from ..model.deal import Deal
from ..model.table import places_seen, require_same
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, NoMatchError
from ..support.files import Path, replacing
from .base import Output
from .writer import Writer

_EXTENSIONS = {"txt": "text", "htm": "html", "ndjson": "jsonl"}


def format_of(path: Path) -> str:
    extension = os.path.splitext(path)[1][1:].lower()
    return _EXTENSIONS.get(extension, extension)


def _describe(is_stdout: bool, count: int) -> Output:
    if not is_stdout:
        return Output(count)
    if not sys.stdout.isatty():
        return Output(count, shutil.get_terminal_size().columns)
    from rich.console import Console

    console = Console()
    colour = console.color_system and not (console.no_color or console.legacy_windows)
    return Output(count, console.width, bool(colour))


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
    seen = None if view is None else places_seen(table, view)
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
                    Writer(blueprint.hooks.entries("formats"), table, name, description),
                    stack.enter_context(replacing(output)),
                )
            else:
                with blueprint.rules.locating("format") if format is None else ExitStack():
                    writer = Writer(
                        blueprint.hooks.entries("formats"),
                        table,
                        format or blueprint.rules.settings.format,
                        description,
                    )
                output.flush()
                stream = getattr(output, "buffer", output)
            targets.append((writer, stream, [writer.start()]))
        if progress:
            progress(0)
        try:
            for dealt in in_bulk(deals):
                require_same(table, dealt.table)
                shown = dealt if seen is None else dealt.view(seen)
                for writer, stream, opening in targets:
                    # The opening waits for the first deals, so a refusal comes before any output.
                    _emit(stream, b"".join([*opening, writer.write(shown)]))
                    opening.clear()
                count += len(dealt)
                if progress:
                    progress(len(dealt))
        except NoMatchError as error:
            if not count:
                raise
            shortfall = error
        for writer, stream, opening in targets:
            _emit(stream, b"".join([*opening, writer.finish()]))
    if shortfall:
        raise shortfall
    return count
