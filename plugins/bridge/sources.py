"""Where a set's boards come from: files, links, typed deals, or deals that a program has."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import pairwise

from cardkit import Deal, Game, InputError, load, translate

from .files.pbn_reader import read_typed
from .files.readers import READERS
from .files.reading import BoardFile
from .typed_deal import is_typed_deal, read_deal
from .vocabulary import warn

Source = str | os.PathLike[str] | Iterable[Deal]
_NUMBERS = re.compile(r"([0-9]{1,14})(?:\s*[-–]\s*([0-9]{1,14}))?")


class Selection:
    """The boards that were asked for, as runs of numbers such as 1-4,9, in their order."""

    def __init__(self, boards: str | Iterable[int]) -> None:
        text = boards if isinstance(boards, str) else ",".join(map(str, boards))
        found = _NUMBERS.findall(text)
        self.runs = [range(int(first), int(last or first) + 1) for first, last in found]
        if (
            not found
            or _NUMBERS.sub("", text).strip(", ")
            or not all(run and run.start > 0 for run in self.runs)
        ):
            raise InputError(
                translate("cannot read the boards {!r}; write them as 1-4,9", text[:40])
            )
        #: For each run: its first number that has not come yet, and later ones that came early.
        self._awaited = [run.start for run in self.runs]
        self._early = [set[int]() for _ in self.runs]
        self.is_rising = all(a[-1] < b[0] for a, b in pairwise(self.runs))

    def _take(self, deal: Deal) -> int | None:
        """Record that a deal has come, and return the index of the first run that asks for it."""
        places = [at for at, run in enumerate(self.runs) if deal.number in run]
        for at in places:
            if deal.number < self._awaited[at]:
                continue
            self._early[at].add(deal.number)
            while self._awaited[at] in self._early[at]:
                self._early[at].remove(self._awaited[at])
                self._awaited[at] += 1
        return places[0] if places else None

    def pick(self, deals: Iterable[Deal]) -> Iterator[Deal]:
        """Return the deals that were asked for, in the order of the runs."""
        placed = ((at, deal) for deal in deals if (at := self._take(deal)) is not None)
        in_order = placed if self.is_rising else sorted(placed, key=lambda pair: pair[0])
        return (deal for _, deal in in_order)

    def require_all(self, where: str) -> None:
        """Raise `InputError` if a board that was asked for never came."""
        for number, run in zip(self._awaited, self.runs, strict=True):
            if number in run:
                raise InputError(translate("there is no board {}", number), where)


def name_of(source: Source) -> str:
    """Return what messages call a source."""
    if not isinstance(source, str | os.PathLike):
        return translate("the deals")
    if _is_link(source):
        return translate("the link")
    return translate("the typed deal") if _is_typed(source) else file_of(source)


def _is_link(source: str | os.PathLike[str]) -> bool:
    return isinstance(source, str) and bool(re.match(r"(?i)\s*(?:https?://|www\.)", source))


def _is_typed(source: str | os.PathLike[str]) -> bool:
    """Return whether a source is a deal typed as text, and not the name of a file."""
    if not isinstance(source, str) or os.path.exists(file_of(source)):
        return False
    extension = os.path.splitext(file_of(source))[1][1:].lower()
    return extension not in (*READERS, "json", "jsonl", "csv") and is_typed_deal(source)


def file_of(source: str | os.PathLike[str]) -> str:
    """Return a source's file name, without any boards that follow it as in monday.pbn:1-4,9."""
    name = os.fspath(source)
    return name if os.path.exists(name) else re.sub(r"(?<=.):[-,0-9]+$", "", name)


def boards_of(game: Game, source: Source, encoding: str | None) -> Iterator[Deal]:
    """Yield the deals given as objects, a link, typed text, or a file with an optional :boards."""
    if not isinstance(source, str | os.PathLike):
        yield from [source] if isinstance(source, Deal) else source
    elif _is_link(source):
        yield from _read_link(game, str(source))
    elif _is_typed(source):
        yield read_typed_deal(game, str(source))
    elif (path := file_of(source)) != os.fspath(source):
        selection = Selection(os.fspath(source).rpartition(":")[2])
        yield from selection.pick(game.read(path, encoding=encoding))
        selection.require_all(path)
    else:
        yield from game.read(source, encoding=encoding)


def _read_link(game: Game, link: str) -> Iterator[Deal]:
    """Yield the boards that a link to a viewer holds. Nothing is fetched."""
    try:
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always")
            found = [
                fields for _, fields in READERS["links"](BytesIO(link.encode(errors="replace")))
            ]
        deals = [game.make_deal(each["hands"], each["number"], **each["facts"]) for each in found]
    except InputError as error:
        raise InputError(error.message, translate("the link")) from None
    if not deals:
        message = (
            "it holds no cards; open it in a browser, and copy the long address that it leads to"
        )
        raise InputError(translate(message), translate("the link"))
    for doubt in doubts:
        warn(str(doubt.message))
    yield from deals


def read_typed_deal(game: Game, text: str) -> Deal:
    try:
        if found := next(read_typed(BoardFile(BytesIO()), *read_deal(text)), None):
            _, fields = found
            return game.make_deal(fields["hands"], fields["number"], **fields["facts"])
    except InputError as error:
        raise InputError(error.message, translate("the typed deal"), error.option) from None
    raise InputError(translate("it has no cards"), translate("the typed deal"))


def locate_board(source: Source, number: int) -> str:
    """Return the file and line of a board, as far as they can be found."""
    name = name_of(source)
    if (read := READERS.get(os.path.splitext(name)[1][1:].lower())) is None:
        return name
    with warnings.catch_warnings(action="ignore"), suppress(InputError), open(name, "rb") as file:
        return next(
            (f"{name}:{line}" for line, deal in read(file) if deal["number"] == number), name
        )
    return name


@cache
def duplicate() -> Game:
    """Return the game that boards are read as."""
    return load("duplicate")
