"""Which board goes where in a dealing machine's file."""

from array import array
from typing import NamedTuple

from ..boards import Heading, warn

#: Boards are put in order so many at a time, which keeps a very long file out of memory.
_WINDOW = 4096
_MOST_SHOWN = 12


class Entry(NamedTuple):
    number: int
    #: The board as the file has it.
    cards: bytes
    dealer: str
    vulnerable: str


class RunningOrder:
    """Each board once, by number. A number that comes again with other cards starts a new set."""

    def __init__(self, format: str, highest_first: int) -> None:
        self._format, self._highest_first = format, highest_first
        #: The number that the machine gives the file's first board.
        self.first = 1
        self._waiting: dict[int, Entry] = {}
        #: A board that runs on from the first is known again by a hash, any other by its cards.
        self._start, self._hashes, self._displaced = 0, array("q"), set[tuple[int, bytes]]()
        #: Runs of boards that get other numbers: the first board, its new number, and how many.
        self._moves: list[list[int]] = []
        self._repeated: dict[int, None] = {}
        self._unusual: list[int] = []

    def __len__(self) -> int:
        return len(self._hashes) + len(self._waiting)

    def add(self, entry: Entry) -> bytes:
        """Whatever can be written by now."""
        board, at, rival = entry[:2], entry.number - self._start, self._waiting.get(entry.number)
        is_written = board in self._displaced or (
            0 <= at < len(self._hashes) and self._hashes[at] == hash(board)
        )
        if is_written or (rival and rival.cards == entry.cards):
            return b""
        if rival:
            self._repeated[entry.number] = None
        ready = self._flush() if rival or len(self._waiting) == _WINDOW else b""
        self._waiting[entry.number] = entry
        return ready

    def finish(self) -> bytes:
        rest, name = self._flush(), f"the {self._format} file"
        if self._repeated:
            boards = _listed([f"board {number}" for number in self._repeated])
            warn(f"the same number comes again with other cards, and {name} has both: {boards}")
        if self._moves:
            moves = _listed(
                [f"{_span(old, count)} as {_span(new, count)}" for old, new, count in self._moves]
            )
            warn(f"{name} cannot hold these numbers, so set them on the machine: it has {moves}")
        if self._unusual:
            boards = _listed([f"board {number}" for number in self._unusual])
            warn(f"{name} cannot hold a dealer or vulnerability that is not the usual: {boards}")
        return rest

    def _flush(self) -> bytes:
        entries, self._waiting = sorted(self._waiting.values()), {}
        if entries and not self._hashes:
            self._start = entries[0].number
            self.first = self._start if self._start <= self._highest_first else 1
        for entry in entries:
            self._place(entry, self.first + len(self._hashes))
        return b"".join(entry.cards for entry in entries)

    def _place(self, entry: Entry, place: int) -> None:
        number = entry.number
        if number != self._start + len(self._hashes):
            self._displaced.add(entry[:2])
        self._hashes.append(hash(entry[:2]))
        if entry[2:] != Heading.usual(number) and len(self._unusual) <= _MOST_SHOWN:
            self._unusual.append(number)
        if number == place:
            return
        old, new, count = self._moves[-1] if self._moves else (0, 0, 0)
        if (old + count, new + count) == (number, place):
            self._moves[-1][2] += 1
        else:
            self._moves.append([number, place, 1])


def _span(first: int, count: int) -> str:
    return f"board {first}" if count == 1 else f"boards {first} to {first + count - 1}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_MOST_SHOWN]) + (" and more" if items[_MOST_SHOWN:] else "")
