"""The installed packages."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

DISTRIBUTION = "cardkit"


class EntryPoint(NamedTuple):
    """A plugin or a folder of rule files, as a package declares it."""

    name: str
    module: str
    load: Callable[[], Any]
    #: The name and the version of the package.
    distribution: str
    version: str


def installed_state() -> tuple[tuple[str, int], ...]:
    """Return a key for caches, which changes whenever a package is installed."""
    paths = (os.path.abspath(path) for path in sys.path)
    return tuple((path, os.stat(path).st_mtime_ns) for path in paths if os.path.exists(path))


def entry_points(group: str = "cardkit") -> Sequence[EntryPoint]:
    """Return the entry points of a group, with cardkit's own first."""
    return _entry_points(group, installed_state())


@lru_cache(maxsize=4)
def _entry_points(group: str, state: object) -> Sequence[EntryPoint]:
    from importlib import metadata

    found: list[Any] = list(metadata.entry_points(group=group))
    # Each look at a package's name or version would parse all of its metadata again.
    packages = {dist: dist.metadata for dist in {entry.dist for entry in found}}
    entries = (
        EntryPoint(entry.name, entry.module, entry.load, about["Name"], about["Version"])
        for entry in found
        for about in [packages[entry.dist]]
    )
    return sorted(
        entries,
        key=lambda entry: (entry.distribution != DISTRIBUTION, entry.name, entry.distribution),
    )
