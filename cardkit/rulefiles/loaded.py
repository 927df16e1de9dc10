"""The games of this process. A table is plain data, and this finds the plugins behind it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..model.table import Table, table_data
from ..plugging.hooks import Hooks
from ..support.errors import InputError
from .blueprint import Blueprint


class Loaded(NamedTuple):
    hooks: Hooks
    #: The same game with some more piles. The first blueprint would keep its entry alive for ever.
    twin: Callable[[tuple[str, ...]], Blueprint]


#: The key is a private part of a table that its wider tables share.
_LOADED: "WeakKeyDictionary[object, Loaded]" = WeakKeyDictionary()


def register(blueprint: Blueprint) -> None:
    """It is remembered for as long as it has deals."""
    if blueprint.upcards not in _LOADED:
        twin = lru_cache(maxsize=8)(partial(Blueprint, blueprint.rules, blueprint.table.lang))
        _LOADED[blueprint.upcards] = Loaded(blueprint.hooks, twin)


def loaded(table: Table) -> Loaded | None:
    """None for a table that was unpickled."""
    return _LOADED.get(table_data(table).upcards)


def require_loaded(table: Table) -> Loaded:
    if (found := loaded(table)) is None:
        raise InputError(
            "this needs the game's plugins, which a pickled deal leaves behind; "
            "deal it in this process, or send a play and not a deal"
        )
    return found
