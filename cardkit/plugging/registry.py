"""Things that plugins add by name."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, get_args

from ..support.errors import InputError, NoMatchError, PluginError, unknown

Kind = Literal[
    "shuffles", "formats", "readers", "functions", "notations", "translations", "commands"
]
Entries = Mapping[str, Any]
#: For code that a plugin hands over now and that runs later.
running_plugin = ContextVar("running_plugin", default="")
_MACHINERY = {"cardkit", "pluggy", *sys.stdlib_module_names}


class Entry(NamedTuple):
    value: Any
    #: Who is to blame if it fails; empty for cardkit's own.
    plugin: str = ""


@contextmanager
def blaming(plugin: str, doing: str, also_exits: bool = True) -> Iterator[None]:
    """Turn a plugin's exception into an error that names it."""
    entered = running_plugin.set(plugin)
    try:
        yield
    except (InputError, NoMatchError, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        if not plugin or (isinstance(error, SystemExit) and not also_exits):
            raise
        cause = f"{type(error).__name__}: {error}{_line_in_plugin(error)}"
        raise PluginError(f"plugin {plugin!r} failed in {doing}: {cause}") from error
    finally:
        running_plugin.reset(entered)


def _line_in_plugin(error: BaseException) -> str:
    from traceback import walk_tb

    lines = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _MACHINERY
    ]
    return lines[-1] if lines else ""


class Registry:
    """Passed to `cardkit_register`. Where two plugins add one name, the later wins."""

    def __init__(self) -> None:
        self._plugin = ""
        self._added: list[tuple[str, str, Entries | Callable[[], Entries]]] = []

    def add(self, kind: Kind, entries: Entries | Callable[[], Entries]) -> None:
        """Add entries by name. A function that returns them is called only if they are needed."""
        if kind not in get_args(Kind):
            raise ValueError(unknown("kind of entry", kind, get_args(Kind)))
        self._added.append((kind, self._plugin, entries))

    def _entries(self, kind: Kind) -> dict[str, Entry]:
        found: dict[str, Entry] = {}
        for added_kind, plugin, entries in self._added:
            if added_kind == kind:
                with blaming(plugin, f"registering its {kind}"):
                    named = entries() if callable(entries) else entries
                    found |= {name.lower(): Entry(value, plugin) for name, value in named.items()}
        return found
