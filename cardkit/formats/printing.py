"""Prints one deal in its game's own format, for `str(deal)`."""

import shutil
from collections.abc import Iterable
from contextlib import suppress

from ..model.batch import batches_of
from ..model.deal import Deal
from ..model.table import Table
from ..plugging.discovery import default_entries, find_plugin
from ..plugging.registry import Entry
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from .base import Output
from .writer import Writer


def format_deal(
    deal: Deal, format: str, blueprint: Blueprint | None, installed: Iterable[str]
) -> str:
    """Return a deal as text. With no blueprint, look for the format in some installed plugins."""
    table, output = deal.table, Output(1, shutil.get_terminal_size().columns)
    if blueprint:
        writer = Writer(blueprint.hooks.entries("formats"), table, format, output)
    else:
        writer = _writer_among(installed, table, format, output)
    text = writer.start() + writer.write(next(batches_of([deal]))) + writer.finish()
    return text.decode(errors="replace").removesuffix("\n")


def _writer_among(plugins: Iterable[str], table: Table, format: str, output: Output) -> Writer:
    """Return a writer of the format if one of the plugins has it, or else of plain text."""
    formats = dict[str, Entry]()
    for name in plugins:
        with suppress(InputError):
            formats |= default_entries(find_plugin(name), "formats")
    with suppress(InputError):
        return Writer(formats, table, format, output)
    return Writer({}, table, "text", output)
