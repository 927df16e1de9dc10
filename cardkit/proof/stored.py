"""Opens the commitments, secrets and plays that users have kept, in files or in memory."""

import json
import os
from collections.abc import Mapping
from typing import Any

from ..support.errors import InputError, quote
from ..support.files import Path, reading
from ..support.jsontext import loads
from ..support.translation import translate
from .terms import VERSION

Stored = Path | Mapping[str, Any]
_MOST_MIB = {"commitment": 8, "secret": 8, "play": 512}


def name_of(stored: Stored, kind: str) -> str:
    """Return what errors call a commitment, secret or play: its path, or else its kind."""
    if not isinstance(stored, str | bytes | os.PathLike | Mapping):
        given = type(stored).__name__
        raise InputError(
            translate(
                "expected the {} as a dictionary or a file's name, not a {}", translate(kind), given
            )
        )
    return f"the {kind}" if isinstance(stored, Mapping) else os.fsdecode(stored)


def read_json(stored: Stored, kind: str) -> dict[str, Any]:
    """Return the content of a "commitment", "secret" or "play", from a file or a dictionary."""
    name, limit = name_of(stored, kind), _MOST_MIB[kind] * 2**20
    if not isinstance(stored, Mapping):
        with reading(stored) as file:
            raw = file.read(limit + 1)
    try:
        if isinstance(stored, Mapping):
            raw = json.dumps(dict(stored)).encode()
        if len(raw) > limit:
            raise InputError(translate("it is larger than the limit of {} MiB", _MOST_MIB[kind]))
        content = loads(raw.decode(json.detect_encoding(raw)))
    except (ValueError, TypeError, RecursionError) as error:
        message = translate("this is not a cardkit {}, or is damaged: {}", translate(kind), error)
        raise InputError(message, name) from None
    if not isinstance(content, dict) or content.get("format") != f"cardkit {kind}":
        raise InputError(translate("this is not a cardkit {}", translate(kind)), name)
    return content


def read_with_terms(stored: Stored, kind: str) -> dict[str, Any]:
    """Return the content of a commitment or a secret, after checking its version and keys."""
    content, name = read_json(stored, kind), name_of(stored, kind)
    if content.get("version") != VERSION:
        version = quote(content.get("version"))
        raise InputError(translate("this has format version {}; upgrade cardkit", version), name)
    text_keys = ("digest", "secret") if kind == "secret" else ("digest",)
    has_texts = all(isinstance(content.get(key), str) for key in text_keys)
    if not (has_texts and isinstance(content.get("terms"), dict)):
        raise InputError(translate("this {} is damaged", translate(kind)), name)
    return content
