"""Things that plugins add by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args

from ..support.errors import unknown
from ..support.translation import speaking
from .blame import blaming

Kind = Literal[
    "shuffles",
    "formats",
    "readers",
    "functions",
    "tokens",
    "notations",
    "translations",
    "commands",
    "deck_lists",
    "questions",
    "screens",
    "patterns",
]
Entries = Mapping[str, Any]
#: A kind of entry, the plugin that added some, and those entries or a function that gives them.
Addition = tuple[str, str, Entries | Callable[[], Entries]]


class Entry(NamedTuple):
    value: Any
    #: Who is to blame if it fails; empty for cardkit's own.
    plugin: str = ""


class Registry:
    """Collects what a plugin adds by name. It is passed to `cardkit_register`.

    If two plugins add the same name, the later plugin wins. But a bundled function that is newer
    than release 1.0 gives way to an outside plugin's.
    """

    def __init__(self, plugin: str, added: list[Addition]) -> None:
        self._plugin, self._added = plugin, added

    def add(self, kind: Kind, entries: Entries | Callable[[], Entries]) -> None:
        """Add entries of one kind, given as a mapping from their names to their values.

        To put off slow imports, pass a function that returns the mapping. It is called only if
        entries of that kind are needed.
        """
        if kind not in get_args(Kind):
            with speaking("en"):
                raise ValueError(unknown("kind of entry", kind, get_args(Kind)))
        self._added.append((kind, self._plugin, entries))


def entries_among(added: Iterable[Addition], kind: Kind) -> Iterator[tuple[str, Entry]]:
    """Yield the entries of a kind in the plugins' order, so that in a dict the later one wins."""
    for added_kind, plugin, entries in added:
        if added_kind == kind:
            with blaming(plugin, f"registering its {kind}"):
                named = entries() if callable(entries) else entries
                found = [(name.lower(), Entry(value, plugin)) for name, value in named.items()]
            yield from found
