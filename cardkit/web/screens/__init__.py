"""The page's screens: its own, and after the first those of the installed plugins."""

import re
from functools import cache

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ..forms import Screen

_OWN = ("deal", "ask", "fairness")


@cache
def _added() -> dict[str, Entry]:
    return {
        name: entry
        for name, entry in installed_entries("screens")
        if isinstance(entry.value, Screen) and re.fullmatch("[a-z][a-z0-9_]*", name)
    }


def all_screens() -> dict[str, Entry]:
    first, *others = _OWN
    added = (name for name in _added() if name not in _OWN)
    return {name: screen_named(name) for name in (first, *added, *others)}


def screen_named(name: str) -> Entry:
    """Return a screen. Each is imported only when it is used, so that none holds up another."""
    if name == "deal":
        from .deal import SCREEN
    elif name == "ask":
        from .ask import SCREEN
    elif name == "fairness":
        from .fairness import SCREEN
    elif name in _added():
        return _added()[name]
    else:
        raise InputError(unknown("screen", name, all_screens()))
    return Entry(SCREEN)
