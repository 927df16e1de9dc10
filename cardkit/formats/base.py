"""The base class of the formats."""

from dataclasses import dataclass

from ..model.batch import Batch
from ..model.table import Table


@dataclass(frozen=True)
class Output:
    """What a format knows about the output that it is writing."""

    #: How many deals were asked for, or 0 if that is not known. A search may find fewer.
    count: int = 1
    #: The width of the output, in columns of text.
    width: int = 80
    #: Whether the text may be coloured for a terminal.
    colour: bool = False


class Format:
    """The base class of output formats.

    Subclass it, override `write`, and add the class to the registry under `"formats"`.
    """

    #: Whether batches reach this format with their seed. By default they do not, because a player
    #: who saw the seed could work out every hand.
    keeps_seed = False

    def __init__(self, table: Table, output: Output) -> None:
        #: These are the game's seats, piles and deck, and what is known about the output.
        self.table, self.output = table, output

    def start(self) -> str | bytes:
        """Return the text or bytes that come before the first deal. By default there are none."""
        return ""

    def write(self, batch: Batch) -> str | bytes:
        """Return the text or bytes for a batch of deals. Every format must override this."""
        raise NotImplementedError("a format needs a write method")

    def finish(self) -> str | bytes:
        """Return the text or bytes that come after the last deal. By default there are none."""
        return ""
