"""What a fact may be: anything that JSON can hold, with cards as their codes."""

from typing import Any

from ..support.errors import InputError
from ..support.translation import translate
from .cards import Card


def as_fact(value: object) -> Any:
    """Return a private copy of a value. Raise TypeError or ValueError if JSON cannot hold it."""
    if type(value) in (str, bool, type(None)) or (type(value) is int and abs(value) < 2**63):
        return value
    import json

    return json.loads(json.dumps(value, allow_nan=False, default=_card_code))


def copy_fact(name: str, value: object) -> Any:
    """Return a private copy of a fact's value, or raise `InputError` if JSON cannot hold it."""
    try:
        return as_fact(value)
    except (TypeError, ValueError, RecursionError):
        raise InputError(
            translate("the fact {} must be something that JSON can hold", name)
        ) from None


def _card_code(value: object) -> str:
    if not isinstance(value, Card):
        raise TypeError(f"a fact cannot be a {type(value).__name__}")
    return value.code
