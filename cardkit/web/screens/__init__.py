"""The page's screens: its own two, and between them those of the installed plugins."""

import re

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ..forms import Screen
from . import ask, deal

_FIRST, _LAST = {"deal": Entry(deal.SCREEN)}, {"ask": Entry(ask.SCREEN)}


def all_screens() -> dict[str, Entry]:
    added = {
        name: entry
        for name, entry in installed_entries("screens")
        if isinstance(entry.value, Screen) and re.fullmatch("[a-z][a-z0-9_]*", name)
    }
    return _FIRST | {name: added[name] for name in added if name not in _FIRST | _LAST} | _LAST


def screen_named(name: str) -> Entry:
    """Return a screen. One of the page's own is found without loading any plugin."""
    if not (found := (_FIRST | _LAST).get(name) or all_screens().get(name)):
        raise InputError(unknown("screen", name, all_screens()))
    return found
