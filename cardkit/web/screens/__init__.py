"""The page's screens: its own, and after the first those of the installed plugins."""

import re
from functools import cache
from importlib import import_module

from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ..forms import Screen

#: Each is imported only when it is used, so that the first deal need not wait for the others.
_OWN = {"deal": ".deal", "ask": ".ask", "fairness": ".fairness"}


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
    if name in _OWN:
        return Entry(import_module(_OWN[name], __package__).SCREEN)
    if name not in _added():
        raise InputError(unknown("screen", name, all_screens()))
    return _added()[name]
