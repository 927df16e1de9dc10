"""Names what differs between two pieces of JSON."""

from collections.abc import Iterator
from typing import Any

from ..support.errors import quote


def changes(committed: Any, other: Any, path: str = "") -> Iterator[str]:
    if isinstance(committed, dict) and isinstance(other, dict):
        for key in dict.fromkeys([*committed, *other]):
            yield from changes(committed.get(key), other.get(key), f"{path} {key}".strip())
    elif committed != other or isinstance(committed, bool) != isinstance(other, bool):
        yield f"{path} ({quote(committed)} against {quote(other)})"
