"""What a fact may be: anything that JSON can hold, with cards as their codes."""

from typing import Any

from ..support.errors import InputError
from .cards import Card


def as_fact(value: object) -> Any:
    """A copy that nobody else can change. It raises TypeError or ValueError if there is none."""
    if type(value) in (str, bool, type(None)) or (type(value) is int and abs(value) < 2**63):
        return value
    import json

    return json.loads(json.dumps(value, allow_nan=False, default=_code))


def checked_value(name: str, value: object) -> Any:
    try:
        return as_fact(value)
    except (TypeError, ValueError, RecursionError):
        raise InputError(f"the fact {name} must be something that JSON can hold") from None


def _code(value: object) -> str:
    if not isinstance(value, Card):
        raise TypeError(f"a fact cannot be a {type(value).__name__}")
    return value.code
