"""Files that are read whole, and so have a limit."""

import sys
from contextlib import nullcontext

from cardkit import InputError

MAX_BYTES = 2**20


def read_whole(name: str, kind: str) -> bytes:
    """The name - is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", name) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{kind} may be at most 1 MiB", name)
    return content
