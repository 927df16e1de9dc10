"""Checks a file that cannot be read back, such as a page or a view, by writing it again."""

import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import IO, Any, BinaryIO, cast

from ..dealing.deals import numbered
from ..dealing.job import resolve
from ..dealing.pipeline import Run
from ..formats.output import format_of, write
from ..model.table import PUBLIC
from ..rulefiles.blueprint import Blueprint
from ..support.errors import CardkitWarning, InputError, warn
from ..support.files import Path, reading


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


def is_as_written(run: Run, numbers: range, path: Path) -> bool:
    """Whether it is all of the deals, byte for byte, in some language and for some seat."""
    table = run.job.blueprint.table
    for view, speaking in product([None, *table.seats, PUBLIC], list(_in_each_language(run))):
        with reading(path) as file, suppress(_DiffersError, InputError):
            with warnings.catch_warnings(action="ignore", category=CardkitWarning):
                matcher, deals = cast(IO[Any], _Matcher(file)), numbered(speaking, numbers)
                write(speaking.job.blueprint, deals, [matcher], format_of(path), view)
            if not file.read(1):
                if view:
                    warn(
                        f"{os.fspath(path)} is the view of {view}, so hidden cards are not checked"
                    )
                return True
    return False


def _in_each_language(run: Run) -> Iterator[Run]:
    yield run
    blueprint = run.job.blueprint
    for lang in blueprint.languages.keys() - {blueprint.table.lang}:
        wanted = replace(run.job.wanted, blueprint=Blueprint(blueprint.rules, lang))
        yield Run(resolve(wanted, run.job.purpose), run.seed, None)
