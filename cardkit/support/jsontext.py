"""JSON that is safe to read from anyone, and safe to show in a terminal."""

import json
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .errors import InputError, quote
from .words import CONTROLS

MAX_DEPTH = 100
_UP_TO_A_BRACKET = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+")*+([][{}])', re.DOTALL)
_encode = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: object) -> str:
    text = _encode(value)
    return text if text.isprintable() else re.sub(CONTROLS, lambda it: f"\\u{ord(it[0]):04x}", text)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"this is nested more than {MAX_DEPTH} levels deep")


def end_of_brackets(text: str, at: int = 0) -> int | None:
    """Where the first bracket closes, if it does. The parser recurses, so this comes before it."""
    depth = 0
    while found := _UP_TO_A_BRACKET.match(text, at):
        depth, at = depth + (1 if found[1] in "[{" else -1), found.end()
        if depth <= 0:
            return at
        check_depth(depth)
    return None


def loads(text: str) -> Any:
    end_of_brackets(text)
    return loads_shallow(text)


def loads_shallow(text: str) -> Any:
    """For text that `end_of_brackets` has been over."""
    try:
        return _decode(text)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(
            f"this is not JSON: {getattr(error, 'msg', 'a number is too long')}"
        ) from None


def _object(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two values counts, so such a file says no one thing."""
    if len(found := dict(pairs)) < len(pairs):
        twice = next(
            key for key, first in zip(pairs, [*found, None], strict=False) if key[0] != first
        )
        raise InputError(f"the key {quote(twice[0])} is given twice")
    return found


def _refuse(constant: str) -> NoReturn:
    raise InputError(f"this is not JSON: it has {constant}")


_decode = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_refuse).decode
