"""Names what differs between two pieces of JSON."""

from collections.abc import Iterator
from typing import Any

from ..support.errors import quote
from ..support.translation import translate


def changes(committed: Any, other: Any, path: str = "") -> Iterator[str]:
    """Yield the path and both values of each difference, looking inside dictionaries."""
    if isinstance(committed, dict) and isinstance(other, dict):
        for key in dict.fromkeys([*committed, *other]):
            yield from changes(committed.get(key), other.get(key), f"{path} {key}".strip())
    elif committed != other or isinstance(committed, bool) != isinstance(other, bool):
        yield translate("{} ({} against {})", path, quote(committed), quote(other))
