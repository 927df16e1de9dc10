"""The reader for each extension."""

from collections.abc import Callable, Iterator, Mapping
from typing import BinaryIO

from . import dlm, lin_reader, machine_readers, pbn_reader
from .reading import DealAtLine

READERS: Mapping[str, Callable[[BinaryIO], Iterator[DealAtLine]]] = {
    "pbn": pbn_reader.read,
    "lin": lin_reader.read,
    "links": lin_reader.read,
    "dlm": dlm.read,
    **machine_readers.READERS,
}
