"""The answer to a question, and the text in which the page stores it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any

from ..support.errors import InputError
from ..support.jsontext import loads


@dataclass(frozen=True)
class Result:
    """The answer to a question. It is plain text, which the page lays out and stores."""

    #: The answer in one plain sentence.
    headline: str
    #: What else is to be said, before any table.
    sentences: Sequence[str] = ()
    #: Rows of cells, of which the first has the headings. A cell's second line is printed small.
    table: Sequence[Sequence[str]] = ()
    #: A share from 0 to 1 to draw as a bar for each row, or for the figure if there is no table.
    bars: Sequence[float] = ()
    _: KW_ONLY
    #: The main number, to print large.
    figure: str = ""
    #: Text that is already laid out in lines.
    text: str = ""
    #: Anything that JSON can hold, which the question's method `show` draws under the table.
    details: Any = None
    #: How the question was understood.
    understood: Sequence[str] = ()
    #: The words after `cardkit` of a command that gives the same answer.
    command: Sequence[str] = ()
    #: The seed of any sample, which a link may then hold.
    seed: str | None = None


@dataclass(frozen=True)
class StoredResult:
    """A result, with what the page needs to show it again."""

    result: Result
    #: A digest of the form that asked for it.
    asked: str = ""
    #: The files that its command reads, and the warnings that came with it.
    files: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    #: Whether the work was stopped before its end.
    is_partial: bool = False

    def __str__(self) -> str:
        return json.dumps(asdict(self), default=float)

    @classmethod
    def parse(cls, text: str) -> "StoredResult | None":
        """Return the result that a field holds, or None if it is empty or not whole."""
        try:
            content = loads(text)
            return cls(**content | {"result": Result(**content["result"])})
        except (InputError, LookupError, TypeError, ValueError):
            return None
