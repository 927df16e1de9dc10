"""The installed packages, and which of our names give way to theirs."""

import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..support.words import plain

DISTRIBUTION = "cardkit"
#: Games and plugins that release 1.0.0 did not bundle. Another package may have had such a name
#: first, so there the bundled one gives way, and is `cardkit:name`.
_NEWER = frozenset(
    [
        *("deck", "dominoes", "gongzhu", "hanabi", "indian_rummy", "niu_niu", "scopa", "uno"),
        *("chinese_mahjong", "flowers", "mahjong", "sanma", "sichuan_mahjong", "zha_jinhua"),
        *("poker", "transfers", "weak_twos", "takeout_doubles", "overcalls", "strong_two_clubs"),
        *("major_raises", "negative_doubles", "pre_empts", "slam_bidding"),
    ]
)


def is_newer(name: str) -> bool:
    return plain(name) in _NEWER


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
