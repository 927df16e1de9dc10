"""The page's screens: its own, and among them those of the installed plugins."""

import re
from functools import cache

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown, warn
from ..forms import Screen

_FIRST, _LAST = ("deal", "table"), ("ask", "fairness")
#: A screen's name is also the id of its form and of its record, so it cannot be one of these.
_TAKEN = "announcer dialog language main open paper redo share sheet shelf undo words work"


@cache
def _added() -> dict[str, Entry]:
    screens = {}
    for name, entry in installed_entries("screens"):
        is_free = re.fullmatch("[a-z][a-z0-9_]*", name) and name not in _TAKEN.split()
        if is_free and isinstance(entry.value, Screen):
            screens[name] = entry
        else:
            fault = "it is not a Screen" if is_free else "a screen cannot have that name"
            warn(f"plugin {entry.plugin!r}: the screen {name!r} is left out, since {fault}")
    return screens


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
