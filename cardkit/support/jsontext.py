"""JSON that is safe to read from anyone, and safe to show in a terminal."""

import json
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .errors import InputError, quote
from .translation import translate
from .words import CONTROLS

MAX_DEPTH = 100
_UP_TO_A_BRACKET = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+")*+([][{}])', re.DOTALL)
_encode = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: object) -> str:
    """Return a value as JSON, with escapes for the characters that a terminal would obey."""
    text = _encode(value)
    return (
        text
        if text.isprintable()
        else re.sub(CONTROLS, lambda match: f"\\u{ord(match[0]):04x}", text)
    )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(translate("this is nested more than {} levels deep", MAX_DEPTH))


def end_of_brackets(text: str, at: int = 0) -> int | None:
    """Return the offset just after the first bracket closes, or None if it never does.

    This also checks the depth, so call it before the JSON parser, which recurses.
    """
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
    """Parse JSON whose depth `end_of_brackets` has already checked."""
    try:
        return _decode(text)
    except InputError:
        raise
    except ValueError as error:
        cause = getattr(error, "msg", None) or translate("a number is too long")
        raise InputError(translate("this is not JSON: {}", cause)) from None


def _unique_dict(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dict, but refuse a repeated key, since programs disagree on which value counts."""
    if len(found := dict(pairs)) < len(pairs):
        # The dict has the keys in the same order, up to the first one that is repeated.
        keys = zip(pairs, [*found, None], strict=False)
        repeated = next(key for (key, _), kept in keys if key != kept)
        raise InputError(translate("the key {} is given twice", quote(repeated)))
    return found


def _refuse_constant(constant: str) -> NoReturn:
    raise InputError(translate("this is not JSON: it has {}", constant))


_decode = json.JSONDecoder(object_pairs_hook=_unique_dict, parse_constant=_refuse_constant).decode
