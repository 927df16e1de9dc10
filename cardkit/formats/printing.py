"""`str(deal)`. A deal knows its game's format only by name, and this finds it."""

import shutil
from contextlib import suppress

from ..model.batch import batches_of
from ..model.deal import Deal
from ..model.table import Table, table_data
from ..plugging.discovery import default_entries, find_plugin
from ..plugging.registry import Entry
from ..rulefiles.loaded import loaded
from ..support.errors import InputError
from .base import Output
from .writer import Writer


def printed(deal: Deal) -> str:
    table, output = deal.table, Output(1, shutil.get_terminal_size().columns)
    if game := loaded(table):
        formats = game.hooks.entries("formats")
        writer = Writer(formats, table, table_data(table).printer.format, output)
    else:
        writer = _without_its_game(table, output)
    text = writer.start() + writer.write(next(batches_of([deal]))) + writer.finish()
    return text.decode(errors="replace").removesuffix("\n")


def _without_its_game(table: Table, output: Output) -> Writer:
    """An unpickled deal has the installed plugins to go by, and else prints as plain text."""
    printer, formats = table_data(table).printer, dict[str, Entry]()
    for name in printer.plugins:
        with suppress(InputError):
            formats |= default_entries(find_plugin(name), "formats")
    with suppress(InputError):
        return Writer(formats, table, printer.format, output)
    return Writer({}, table, "text", output)
