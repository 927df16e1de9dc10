"""Opens the commitments, secrets and plays that users have kept, in files or in memory."""

import json
import os
from collections.abc import Mapping
from typing import Any

from ..support.errors import InputError, quote
from ..support.files import Path, reading
from ..support.jsontext import loads
from .terms import VERSION

Stored = Path | Mapping[str, Any]
_MOST_MIB = {"commitment": 8, "secret": 8, "play": 512}


def name_of(stored: Stored, kind: str) -> str:
    """What an error calls it."""
    if not isinstance(stored, str | bytes | os.PathLike | Mapping):
        given = type(stored).__name__
        raise InputError(f"expected the {kind} as a dictionary or a file's name, not a {given}")
    return f"the {kind}" if isinstance(stored, Mapping) else os.fsdecode(stored)


def read_json(stored: Stored, kind: str) -> dict[str, Any]:
    name, limit = name_of(stored, kind), _MOST_MIB[kind] * 2**20
    if not isinstance(stored, Mapping):
        with reading(stored) as file:
            raw = file.read(limit + 1)
    try:
        if isinstance(stored, Mapping):
            raw = json.dumps(dict(stored)).encode()
        if len(raw) > limit:
            raise InputError(f"it is larger than the limit of {_MOST_MIB[kind]} MiB")
        content = loads(raw.decode(json.detect_encoding(raw)))
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"this is not a cardkit {kind}, or is damaged: {error}", name) from None
    if not isinstance(content, dict) or content.get("format") != f"cardkit {kind}":
        raise InputError(f"this is not a cardkit {kind}", name)
    return content


def opened(stored: Stored, kind: str) -> dict[str, Any]:
    """A commitment or a secret."""
    content, name = read_json(stored, kind), name_of(stored, kind)
    if content.get("version") != VERSION:
        message = f"this has format version {quote(content.get('version'))}; upgrade cardkit"
        raise InputError(message, name)
    terms, texts = content.get("terms"), ("digest", "secret") if kind == "secret" else ("digest",)
    if not isinstance(terms, dict) or not all(isinstance(content.get(it), str) for it in texts):
        raise InputError(f"this {kind} is damaged", name)
    return content
