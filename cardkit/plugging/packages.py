"""The installed packages."""

import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

DISTRIBUTION = "cardkit"


def installed_state() -> tuple[tuple[str, int], ...]:
    """It changes when a package is installed, so what has been found out can be kept until then."""
    paths = (os.path.abspath(it) for it in sys.path)
    return tuple((it, os.stat(it).st_mtime_ns) for it in paths if os.path.exists(it))


def entry_points(group: str = "cardkit") -> Sequence[Any]:
    return _entry_points(group, installed_state())


@lru_cache(maxsize=4)
def _entry_points(group: str, state: object) -> Sequence[Any]:
    from importlib import metadata

    found: list[Any] = list(metadata.entry_points(group=group))
    return sorted(found, key=lambda it: (it.dist.name != DISTRIBUTION, it.name, it.dist.name))
