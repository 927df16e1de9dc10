"""The installed packages."""

import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

DISTRIBUTION = "cardkit"


def installed_state() -> tuple[tuple[str, int], ...]:
    """Return a key for caches, which changes whenever a package is installed."""
    paths = (os.path.abspath(path) for path in sys.path)
    return tuple((path, os.stat(path).st_mtime_ns) for path in paths if os.path.exists(path))


def entry_points(group: str = "cardkit") -> Sequence[Any]:
    return _entry_points(group, installed_state())


@lru_cache(maxsize=4)
def _entry_points(group: str, state: object) -> Sequence[Any]:
    from importlib import metadata

    found: list[Any] = list(metadata.entry_points(group=group))
    return sorted(
        found, key=lambda entry: (entry.dist.name != DISTRIBUTION, entry.name, entry.dist.name)
    )
