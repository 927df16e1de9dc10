"""A batch of a script's deals, and the base class of the actions that receive it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardkit import Batch, Formula, Output, Template

from ..files.writing import BoardFormat
from ..vocabulary import SEATS
from .reader import Reader

#: For each of an action's expressions, its value in each deal.
Values = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Heading:
    """What the script says of every board."""

    title: str | None = None
    dealer: str | None = None
    vulnerable: str | None = None


@dataclass
class Piece:
    batch: Batch
    #: How many deals were produced before these.
    before: int
    heading: Heading

    @property
    def numbers(self) -> range:
        return range(self.before + 1, self.before + len(self.batch) + 1)

    @cached_property
    def hands(self) -> list[list[str]]:
        """For each deal, four texts such as AKQ2.J85.93.Q974."""
        table = self.batch.table
        writer, template = BoardFormat(table, Output()), Template(table)
        for seat in SEATS:
            writer.add_hand(template, seat, (" ", ".", ".", "."))
        return [
            line.split() for line in template.text("\n").render(self.batch).decode().splitlines()
        ]


class Action:
    """One action of a script. Its constructor parses the arguments that follow its name."""

    #: Whether it shows deals, so that the script stops after 40 unless it says otherwise.
    prints = True
    #: Whether it must see each deal. If not, a simulation can answer it.
    needs_deals = True
    #: Whether a simulation should give it its expressions' averages, and not their frequencies.
    averages = False

    def __init__(self, reader: Reader) -> None:
        self.formulas: list[Formula | str] = []

    def take(self, piece: Piece, values: Values) -> Sequence[str] | None:
        """Process some deals, and return the text to print for each, if there is any."""
        raise NotImplementedError

    def take_results(self, results: Sequence[Any]) -> None:
        """Receive a simulation's results, one for each of the action's expressions."""

    def ending(self) -> str:
        """Return the text to print after the last deal."""
        return ""
