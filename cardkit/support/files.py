"""Reading users' files, and writing files that are either whole or untouched."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from .errors import InputError

Path = str | os.PathLike[str]


@contextmanager
def reporting(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be {doing}: {error.strerror}", os.fspath(path)) from None


def reading(path: Path) -> BinaryIO:
    with reporting(path, "read"):
        return open(path, "rb")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only if the block ends well."""
    target = os.path.realpath(path)
    # A device or a pipe cannot be replaced; opening a folder gives the right error.
    in_place = os.path.exists(path) and not os.path.isfile(path)
    draft = os.path.join(os.path.dirname(target), f".cardkit-{os.urandom(6).hex()}.part")
    try:
        with reporting(path, "written"):
            with open(path if in_place else draft, "wb") as file:
                if os.path.isfile(target):
                    shutil.copymode(target, draft)
                yield file
            if not in_place:
                os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)
