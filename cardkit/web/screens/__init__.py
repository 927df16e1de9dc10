"""The page's screens: its own two, and between them those of the installed plugins."""

import re
from functools import cache

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ..forms import Screen
from . import deal

_FIRST = {"deal": Entry(deal.SCREEN)}


@cache
def all_screens() -> dict[str, Entry]:
    from . import ask  # the first deal need not wait for it

    last = {"ask": Entry(ask.SCREEN)}
    added = {
        name: entry
        for name, entry in installed_entries("screens")
        if isinstance(entry.value, Screen) and re.fullmatch("[a-z][a-z0-9_]*", name)
    }
    return _FIRST | {name: added[name] for name in added if name not in _FIRST | last} | last


def screen_named(name: str) -> Entry:
    """Return a screen. The first is found without loading any plugin."""
    if not (found := _FIRST.get(name) or all_screens().get(name)):
        raise InputError(unknown("screen", name, all_screens()))
    return found
