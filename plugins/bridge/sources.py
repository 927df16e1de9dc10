"""Where a set's boards come from: files, typed deals, or deals that a program has."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import pairwise

from cardkit import Deal, Game, InputError

from .files.pbn_reader import typed
from .files.readers import READERS
from .files.reading import BoardFile
from .typed_deal import is_typed_deal, read_deal

Source = str | os.PathLike[str] | Iterable[Deal]
_NUMBERS = re.compile(r"([0-9]{1,14})(?:\s*[-–]\s*([0-9]{1,14}))?")


class Choice:
    """Some boards' numbers, in the order that they were asked for."""

    def __init__(self, boards: str | Iterable[int]) -> None:
        text = boards if isinstance(boards, str) else ",".join(map(str, boards))
        found = _NUMBERS.findall(text)
        self._runs = [range(int(first), int(last or first) + 1) for first, last in found]
        if (
            not found
            or _NUMBERS.sub("", text).strip(", ")
            or not all(it and it[0] for it in self._runs)
        ):
            raise InputError(f"cannot read the boards {text[:40]!r}; write them as 1-4,9")
        #: For each run: its first number that has not come yet, and later ones that came early.
        self._awaited = [run.start for run in self._runs]
        self._early = [set[int]() for _ in self._runs]
        self.is_rising = all(a[-1] < b[0] for a, b in pairwise(self._runs))

    def place_of(self, deal: Deal) -> int | None:
        """Which part of the choice asks for it, if any does."""
        places = [at for at, run in enumerate(self._runs) if deal.number in run]
        for at in (it for it in places if deal.number >= self._awaited[it]):
            self._early[at].add(deal.number)
            while self._awaited[at] in self._early[at]:
                self._early[at].remove(self._awaited[at])
                self._awaited[at] += 1
        return places[0] if places else None

    def picked(self, deals: Iterable[Deal]) -> Iterator[Deal]:
        placed = ((at, deal) for deal in deals if (at := self.place_of(deal)) is not None)
        in_order = placed if self.is_rising else sorted(placed, key=lambda it: it[0])
        return (deal for _, deal in in_order)

    def require_all(self, where: str) -> None:
        for number in (it for it, run in zip(self._awaited, self._runs, strict=True) if it in run):
            raise InputError(f"there is no board {number}", where)


def name_of(source: Source) -> str:
    if not isinstance(source, str | os.PathLike):
        return "the deals"
    return "the typed deal" if _is_typed(source) else file_of(source)


def _is_typed(source: str | os.PathLike[str]) -> bool:
    if not isinstance(source, str) or os.path.exists(file_of(source)):
        return False
    extension = os.path.splitext(file_of(source))[1][1:].lower()
    return extension not in (*READERS, "json", "jsonl", "csv") and is_typed_deal(source)


def file_of(source: str | os.PathLike[str]) -> str:
    """A file's name may end in the boards to take from it, as in monday.pbn:1-4,9."""
    name = os.fspath(source)
    return name if os.path.exists(name) else re.sub(r"(?<=.):[-,0-9]+$", "", name)


def boards_of(game: Game, source: Source, encoding: str | None) -> Iterator[Deal]:
    if not isinstance(source, str | os.PathLike):
        yield from [source] if isinstance(source, Deal) else source
    elif _is_typed(source):
        yield _typed(game, str(source))
    elif (path := file_of(source)) != os.fspath(source):
        choice = Choice(os.fspath(source).rpartition(":")[2])
        yield from choice.picked(game.read(path, encoding=encoding))
        choice.require_all(path)
    else:
        yield from game.read(source, encoding=encoding)


def _typed(game: Game, text: str) -> Deal:
    try:
        for _, fields in typed(BoardFile(BytesIO()), *read_deal(text)):
            return game.make_deal(fields["hands"], fields["number"], **fields["facts"])
    except InputError as error:
        raise InputError(error.message, "the typed deal", error.option) from None
    raise InputError("it has no cards", "the typed deal")


def place_of_board(source: Source, number: int) -> str:
    """Its file and line, as far as they can be found."""
    name = name_of(source)
    if (read := READERS.get(os.path.splitext(name)[1][1:].lower())) is None:
        return name
    with warnings.catch_warnings(action="ignore"), suppress(InputError), open(name, "rb") as file:
        return next((f"{name}:{line}" for line, it in read(file) if it["number"] == number), name)
    return name
