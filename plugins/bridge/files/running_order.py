"""Which board goes where in a dealing machine's file."""

from array import array
from typing import NamedTuple

from cardkit import translate

from ..vocabulary import Heading, warn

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
    """Sorts boards by number, once each. A number repeated with other cards starts a new set."""

    def __init__(self, format: str, highest_first: int) -> None:
        self._format, self._highest_first = format, highest_first
        #: The number that the machine gives the file's first board.
        self.first = 1
        self._waiting: dict[int, Entry] = {}
        #: To know a written board again: a hash if its number follows on from the first board's,
        #: and otherwise its number and cards.
        self._start, self._hashes, self._displaced = 0, array("q"), set[tuple[int, bytes]]()
        #: Runs of boards that get other numbers: the first board, its new number, and how many.
        self._moves: list[list[int]] = []
        self._repeated: dict[int, None] = {}
        self._unusual: list[int] = []

    def __len__(self) -> int:
        return len(self._hashes) + len(self._waiting)

    def add(self, entry: Entry) -> bytes:
        """Take a board, and return the bytes of any boards that can now be written."""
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
        """Return the bytes of the remaining boards, and warn of what the file cannot hold."""
        rest, name = self._flush(), translate("the {} file", self._format)
        if self._repeated:
            boards = _abridge([translate("board {}", number) for number in self._repeated])
            warn(
                translate(
                    "the same number comes again with other cards, and {} has both: {}",
                    name,
                    boards,
                )
            )
        if self._moves:
            moves = _abridge(
                [
                    translate("{} as {}", _name_boards(old, count), _name_boards(new, count))
                    for old, new, count in self._moves
                ]
            )
            warn(
                translate(
                    "{} cannot hold these numbers, so set them on the machine: it has {}",
                    name,
                    moves,
                )
            )
        if self._unusual:
            boards = _abridge([translate("board {}", number) for number in self._unusual])
            warn(
                translate(
                    "{} cannot hold a dealer or vulnerability that is not the usual: {}",
                    name,
                    boards,
                )
            )
        return rest

    def _flush(self) -> bytes:
        """Sort the waiting boards, give them the machine's numbers, and return their bytes."""
        entries, self._waiting = sorted(self._waiting.values()), {}
        if entries and not self._hashes:
            self._start = entries[0].number
            self.first = self._start if self._start <= self._highest_first else 1
        for entry in entries:
            self._place(entry, self.first + len(self._hashes))
        return b"".join(entry.cards for entry in entries)

    def _place(self, entry: Entry, place: int) -> None:
        """Record that a board is written where the machine will give it the number `place`."""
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


def _name_boards(first: int, count: int) -> str:
    return (
        translate("board {}", first)
        if count == 1
        else translate("boards {} to {}", first, first + count - 1)
    )


def _abridge(items: list[str]) -> str:
    shown = ", ".join(items[:_MOST_SHOWN])
    return translate("{} and more", shown) if len(items) > _MOST_SHOWN else shown
