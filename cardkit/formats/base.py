"""What a format is."""

from dataclasses import dataclass

from ..model.batch import Batch
from ..model.table import Table


@dataclass(frozen=True)
class Output:
    """Where a format's text is going."""

    #: How many deals were asked for, or 0 if that is not known. A search may find fewer.
    count: int = 1
    width: int = 80
    colour: bool = False


class Format:
    """Subclass it and register the class. Each method returns the text or bytes to write."""

    #: Players must never see the seed, so batches come without it unless this is set.
    keeps_seed = False

    def __init__(self, table: Table, output: Output) -> None:
        self.table, self.output = table, output

    def start(self) -> str | bytes:
        return ""

    def write(self, batch: Batch) -> str | bytes:
        raise NotImplementedError("a format needs a write method")

    def finish(self) -> str | bytes:
        return ""
