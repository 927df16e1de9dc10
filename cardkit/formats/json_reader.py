"""Reads our JSON an object at a time, whether they stand in an array or on lines of their own."""

import io
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, TextIO

from ..support.errors import InputError, abridge, warn
from ..support.jsontext import check_depth, end_of_brackets, loads_shallow
from ..support.translation import translate

#: The most characters that one deal may take, here and in CSV.
MAX_DEAL = 4 * 2**20
TOO_LARGE = "one deal may take at most 4 MiB"
_KEYS = ("number", "seed", "shuffle", "hands", "piles", "face_up", "facts")
_CHUNK = 2**16
_BETWEEN = re.compile(r"[\s,\ufeff]*")


class _Text:
    """The part of a file that has been read and not yet taken."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._buffer, self._at = file, "", 0
        self.line = 1

    def _read_more(self) -> bool:
        """Add more of the file to the buffer, and return whether there was any."""
        more = self._file.read(max(_CHUNK, len(self._buffer) - self._at))
        self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def take(self, size: int) -> str:
        text = self._buffer[self._at : self._at + size]
        self._at, self.line = self._at + size, self.line + text.count("\n")
        return text

    def peek(self) -> str:
        """Skip spaces and commas, and return the next character without taking it, or ""."""
        while gap := _BETWEEN.match(self._buffer, self._at):
            self.take(len(gap[0]))
            if self._at < len(self._buffer) or not self._read_more():
                break
        return self._buffer[self._at : self._at + 1]

    def size_of_object(self) -> int:
        """Read to the end of the object that starts here, and return its length."""
        while (end := end_of_brackets(self._buffer, self._at)) is None:
            if len(self._buffer) - self._at > MAX_DEAL:
                raise InputError(translate(TOO_LARGE))
            if not self._read_more():
                raise InputError(
                    translate("this is not JSON: the file ends in the middle of a deal")
                )
        if end - self._at > MAX_DEAL:
            raise InputError(translate(TOO_LARGE))
        return end - self._at


def read_json(file: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Yield each deal's line and fields, and then close the file."""
    with io.TextIOWrapper(file, "utf-8") as decoded:
        yield from _objects(_Text(decoded), getattr(file, "name", ""))


def _objects(text: _Text, name: str) -> Iterator[tuple[int, Any]]:
    """Yield each deal's line and fields. `name` is the file's, for warnings."""
    line = depth = 0
    left_out: set[str] = set()
    try:
        while char := text.peek():
            line = text.line
            if char in "[]":
                depth += 1 if text.take(1) == "[" else -1
                check_depth(depth)
                continue
            if char != "{":
                raise InputError(translate("expected a JSON object for each deal"))
            fields = loads_shallow(text.take(text.size_of_object()))
            if not left_out and (left_out := fields.keys() - _KEYS):
                keys = abridge(sorted(left_out), 6, ", ")
                warn(translate("{}:{}: left out: the keys {}", name, line, keys))
            yield line, {key: fields[key] for key in _KEYS if key in fields}
    except InputError as error:
        raise InputError(error.message, str(line)) from None
    if depth > 0:
        warn(
            translate(
                "{}:{}: the array never ends, so later deals may have been cut off", name, line
            )
        )
