"""Files that are read whole, and so have a limit."""

import sys
from contextlib import nullcontext

from cardkit import InputError, translate

MAX_BYTES = 2**20


def read_whole(name: str, kind: str) -> bytes:
    """Return the bytes of a file, or of standard input for `-`. An error calls it by its `kind`."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(translate("cannot be read: {}", error.strerror), name) from None
    if len(content) > MAX_BYTES:
        raise InputError(translate("{} may be at most 1 MiB", kind), name)
    return content
