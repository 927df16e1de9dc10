"""The page's screens: its own, and among them those of the installed plugins."""

import re
from functools import cache

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ..forms import Screen

_FIRST, _LAST = ("deal", "table"), ("ask", "fairness")


@cache
def _added() -> dict[str, Entry]:
    return {
        name: entry
        for name, entry in installed_entries("screens")
        if isinstance(entry.value, Screen) and re.fullmatch("[a-z][a-z0-9_]*", name)
    }


def all_screens() -> dict[str, Entry]:
    added = (name for name in _added() if name not in _FIRST + _LAST)
    return {name: screen_named(name) for name in (*_FIRST, *added, *_LAST)}


def screen_named(name: str) -> Entry:
    """Return a screen. Each is imported only when it is used, so that none holds up another."""
    if name == "deal":
        from .deal import SCREEN
    elif name == "table":
        from ..tabletop.screen import SCREEN
    elif name == "ask":
        from .ask import SCREEN
    elif name == "fairness":
        from .fairness import SCREEN
    elif name in _added():
        return _added()[name]
    else:
        raise InputError(unknown("screen", name, all_screens()))
    return Entry(SCREEN)
