"""Runs a format, and blames its plugin for any failure."""

from collections.abc import Mapping
from importlib import import_module

from ..model.batch import Batch, BatchData
from ..model.table import Table
from ..plugging.blame import blaming
from ..plugging.discovery import find_entry
from ..plugging.registry import Entry
from ..support.errors import InputError
from ..support.translation import translate
from .base import Format, Output

#: Each is the name of a module and a class, so that it is imported only when it is used.
BUILT_IN = {
    "text": Entry((".text", "Text")),
    "json": Entry((".jsonl", "Json")),
    "jsonl": Entry((".jsonl", "JsonLines")),
    "csv": Entry((".spreadsheet", "Csv")),
    "html": Entry((".page", "Page")),
}


class Writer:
    def __init__(self, added: Mapping[str, Entry], table: Table, name: str, output: Output) -> None:
        """Make the format called `name`. `added` has the formats of the game's own plugins."""
        make, plugin = find_entry("formats", name, {**BUILT_IN, **added})
        self._blame = (plugin, f"its format {name}")
        with blaming(*self._blame):
            if not plugin:
                make = getattr(import_module(make[0], __package__), make[1])
            self._format: Format = make(table, output)
            if not isinstance(self._format, Format):
                raise TypeError("a format is a subclass of cardkit.Format")

    def start(self) -> bytes:
        return self._call("start")

    def write(self, batch: BatchData) -> bytes:
        return self._call(
            "write", Batch(batch if self._format.keeps_seed else batch.without_seed())
        )

    def finish(self) -> bytes:
        return self._call("finish")

    def _call(self, method: str, *arguments: Batch) -> bytes:
        """Call a method of the format and return its output as bytes, blaming it for errors."""
        with blaming(*self._blame):
            try:
                text = getattr(self._format, method)(*arguments)
                if not isinstance(text, str | bytes):
                    raise TypeError(f"{method} must return text or bytes")
                return text.encode() if isinstance(text, str) else text
            except UnicodeEncodeError:
                raise InputError(translate("a deal has text that is not valid Unicode")) from None
