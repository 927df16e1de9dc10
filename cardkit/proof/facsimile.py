"""Checks a file that cannot be read back, such as a page or a view, by writing it again."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import chain, combinations, islice, product
from typing import IO, Any, BinaryIO, cast

from rich.cells import cell_len

from ..dealing.deals import Deals
from ..dealing.job import job_for
from ..dealing.pipeline import Run
from ..formats.base import Output
from ..formats.output import format_of, write
from ..formats.writer import BUILT_IN
from ..model.plan import step_names
from ..model.table import PUBLIC, Table
from ..rulefiles.blueprint import Blueprint
from ..support.errors import CardkitWarning, InputError, warn
from ..support.files import Path, reading
from ..support.translation import translate

#: The width of a text is guessed from its longest line in this many bytes, plus some padding.
_SAMPLE_BYTES, _WIDEST_PADDING = 2**16, 12
#: How many groups of seats are tried as views. Six seats have this many.
_MOST_SIDES = 57
#: A format with a width, a view, and the step at which the deals stop.
Guess = tuple[tuple[str, int], str | None, str | None]


class _DiffersError(Exception):
    pass


class _Matcher:
    """Takes the place of an output, and stops the writing at the first difference from a file."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, content: bytes) -> None:
        if self._file.read(len(content)) != content:
            raise _DiffersError

    def flush(self) -> None:
        pass


def matches_any_output(run: Run, numbers: range, path: Path) -> bool:
    """Return whether a file is all the deals, byte for byte, in some format, language and view."""
    blueprint = run.job.blueprint
    steps = [None, *step_names(blueprint.plan)]
    layouts = list(_layouts(blueprint, path))
    likely = {format for format in dict(layouts) if _starts_alike(run, numbers, path, format)}
    guesses = product(
        [layout for layout in layouts if layout[0] in likely], _views(blueprint.table), steps
    )
    return _matches_a_guess(run, numbers, path, guesses)


def _starts_alike(run: Run, numbers: range, path: Path, format: str) -> bool:
    """Return whether a file's first byte allows it to be in a format.

    Our own formats start with the same byte in any view and width, which spares most guesses.
    """
    if format not in BUILT_IN or format in run.job.blueprint.hooks.entries("formats"):
        return True
    starts = set()
    for version in _in_each_language(run):
        written = BytesIO()
        write(*_with_first_deal_kept(version, numbers[:1]), [written], format)
        starts.add(written.getvalue()[:1])
    with reading(path) as file:
        return file.read(1) in starts


def matches_earlier_step(run: Run, numbers: range, path: Path) -> bool:
    """Return whether a file is all the deals, byte for byte, as they stood after some step."""
    layout, steps = (format_of(path), Output.width), step_names(run.job.blueprint.plan)
    return bool(steps) and _matches_a_guess(run, numbers, path, product([layout], [None], steps))


def _matches_a_guess(run: Run, numbers: range, path: Path, guesses: Iterable[Guess]) -> bool:
    """Return whether any of the guesses, in any language, writes exactly this file."""
    versions = [_with_first_deal_kept(version, numbers) for version in _in_each_language(run)]
    for ((format, width), view, step), (blueprint, deals) in product(guesses, versions):
        with reading(path) as file, suppress(_DiffersError, InputError):
            with warnings.catch_warnings(action="ignore", category=CardkitWarning):
                matcher = cast(IO[Any], _Matcher(file))
                write(blueprint, deals, [matcher], format, view, until=step, width=width)
            if not file.read(1):
                if view:
                    name = os.fspath(path)
                    warn(
                        translate(
                            "{} is the view of {}, so hidden cards are not checked", name, view
                        )
                    )
                return True
    return False


def _layouts(blueprint: Blueprint, path: Path) -> Iterator[tuple[str, int]]:
    """Yield each format with a width of text that the file may have, the likeliest first."""
    for format in dict.fromkeys([format_of(path), *BUILT_IN, *blueprint.hooks.entries("formats")]):
        yield format, Output.width
    with reading(path) as file:
        lines = file.read(_SAMPLE_BYTES).decode(errors="replace").splitlines()
    longest = max(map(cell_len, lines), default=0)
    yield from (("text", width) for width in range(longest, longest + _WIDEST_PADDING))


def _views(table: Table) -> Iterator[str | None]:
    """Yield each view that a file may show: None for all, a seat, the public, or several seats."""
    yield from (None, *table.seats, PUBLIC)
    sides = (
        side for size in range(2, len(table.seats) + 1) for side in combinations(table.seats, size)
    )
    yield from map("+".join, islice(sides, _MOST_SIDES))


def _with_first_deal_kept(run: Run, numbers: range) -> tuple[Blueprint, Deals]:
    """Return a run's blueprint and deals, with the first deal made once and kept.

    Nearly every guess fails on the first deal, so this saves searching for it again.
    """
    first = list(run.deals(numbers[:1]))
    return run.job.blueprint, Deals(run, lambda: chain(first, run.deals(numbers[1:])), len(numbers))


def _in_each_language(run: Run) -> Iterator[Run]:
    """Yield the run, and then the same run in each other language of its game."""
    yield run
    blueprint = run.job.blueprint
    for lang in blueprint.languages.keys() - {blueprint.table.lang}:
        spec = replace(run.job.spec, blueprint=blueprint.in_language(lang))
        yield Run(job_for(spec, run.job.purpose), run.seed, None)
