"""Opening users' files, with errors that name them."""

import io
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, BinaryIO

from .errors import InputError, quote

Path = str | os.PathLike[str]
#: Where rules come from someone who is not at this machine: the only files that they may name.
only_files: ContextVar[Container[str] | None] = ContextVar("only_files", default=None)


@contextmanager
def reporting(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be {doing}: {error.strerror}", os.fspath(path)) from None


def reading(path: Path, encoding: str | None = None) -> BinaryIO:
    """A file that is said to have some encoding reads as if it had been saved as UTF-8."""
    with reporting(path, "read"):
        if encoding is None:
            return open(path, "rb")
        try:
            "".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                f"unknown encoding {quote(encoding)}; try gbk, big5 or utf-16"
            ) from None
        return io.BufferedReader(_AsUtf8(open(path, encoding=encoding, newline="")))


class _AsUtf8(io.RawIOBase):
    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text, self.name, self._waiting = text, text.name, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            content = self._waiting or self._text.read(len(buffer)).encode()
        except UnicodeError:
            raise InputError(f"this is not {self._text.encoding} text") from None
        size = min(len(buffer), len(content))
        buffer[:size], self._waiting = content[:size], content[size:]
        return size

    def close(self) -> None:
        self._text.close()
        super().close()


def is_same_file(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)
