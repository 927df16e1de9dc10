"""Opening users' files, with errors that name them."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, BinaryIO, Literal

from .errors import InputError, quote
from .translation import translate

Path = str | os.PathLike[str]
#: The only files that rules may name, with their texts, if the rules come from the page.
only_files: ContextVar[Mapping[str, str] | None] = ContextVar("only_files", default=None)
#: The operating system's messages that have a translation.
_COMMON_CAUSES = (
    "No such file or directory",
    "Permission denied",
    "Is a directory",
    "No space left on device",
)


@contextmanager
def reporting(path: Path, doing: Literal["read", "written"]) -> Iterator[None]:
    """Turn an `OSError` in the block into an `InputError` that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = translate(error.strerror) if error.strerror in _COMMON_CAUSES else error.strerror
        message = translate(
            "cannot be read: {}" if doing == "read" else "cannot be written: {}", cause
        )
        raise InputError(message, os.fspath(path)) from None


def reading(path: Path, encoding: str | None = None) -> BinaryIO:
    """Open a file for its bytes. If an `encoding` is given, convert them from that to UTF-8."""
    with reporting(path, "read"):
        if encoding is None:
            return open(path, "rb")
        try:
            "".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                translate("unknown encoding {}; try gbk, big5 or utf-16", quote(encoding))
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
            raise InputError(translate("this is not {} text", self._text.encoding)) from None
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
