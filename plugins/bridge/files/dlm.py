"""DLM, the text file of Duplimate for Windows."""

import re
from collections.abc import Iterator
from functools import cached_property, reduce
from operator import xor
from typing import BinaryIO

from cardkit import Batch, InputError, Template, translate

from ..vocabulary import CODES, SEATS, Heading, one_line
from .machines import Machine
from .reading import BoardFile, DealAtLine

_MOST, _UNUSED = 99, "aaaaaabffffffkkkkkklpppppp"
#: The heading's checksum takes in the number of copies, and a 1 for the status Show.
_COPIES, _SHOWN = 1, 1
#: A board as the template gives it: the cards of each seat in turn, a byte each.
_FIRST_BYTE, _SIZE = ord("0"), len(CODES)


def _checksum(number: int, letters: str) -> int:
    return reduce(xor, letters.encode(), number)


def _letters(cards: bytes) -> str:
    """Return a board's 26 letters, each of which says who holds two cards."""
    owners = [cards.index(_FIRST_BYTE + card) // 13 for card in range(_SIZE)]
    return "".join(chr(ord("a") + 4 * owners[at] + owners[at + 1]) for at in range(0, _SIZE, 2))


class Dlm(Machine):
    """A DLM file. Its heading has the number of boards, so all of them wait for the last."""

    _highest_first = _MOST
    _boards, _headline = b"", ""

    @cached_property
    def _template(self) -> Template:
        template = Template(self.table)
        for seat in SEATS:
            template.held(
                self.seats[seat], self.pack, lambda card: chr(_FIRST_BYTE + CODES.index(card.code))
            )
        return template

    def write(self, batch: Batch) -> bytes:
        if "event" in batch.facts and not self._headline:
            self._headline = one_line(batch.facts["event"].values[0] or "")
        self._boards += super().write(batch)
        self._require_room(len(self._order))
        return b""

    def finish(self) -> bytes:
        cards, first = self._boards + super().finish(), self._order.first
        boards = [_letters(cards[at : at + _SIZE]) for at in range(0, len(cards), _SIZE)]
        self._require_room(last := first + len(boards) - 1)
        heading = {"Headline": self._headline, "Status": "Show", "Duplicates": _COPIES}
        heading |= {"From board": first, "To board": last, "Next board to duplimate": 0}
        heading |= {"PrintOuts": 0, "Crypto key": 0, "Checksum": _COPIES ^ first ^ last ^ _SHOWN}
        lines = ["[Document]", *(f"{key}={value}" for key, value in heading.items())]
        for number in range(1, _MOST + 1):
            letters = boards[number - first] if first <= number <= last else _UNUSED
            lines.append(f"Duplicates {number:02}=0")
            lines.append(f"Board {number:02}={letters}{_checksum(number, letters):03}")
        return "".join(f"{line}\r\n" for line in lines).encode()

    @staticmethod
    def _require_room(last: int) -> None:
        if last > _MOST:
            raise InputError(translate("a DLM file holds boards up to {}; use BRI or DGE", _MOST))


def read(file: BinaryIO) -> Iterator[DealAtLine]:
    source, values = BoardFile(file), dict[str, tuple[int, str]]()
    for line, text in source.lines():
        key, _, value = text.partition("=")
        key = re.sub(r"\s+0*", "", key.lower())
        is_used = re.fullmatch(r"headline|fromboard|toboard|cryptokey|board\d\d?", key)
        if is_used and values.setdefault(key, (line, value.strip()))[1] != value.strip():
            raise InputError(translate("this line has come before, with another value"), str(line))
    if _number(values, "cryptokey", 0):
        raise InputError(
            translate("this file is encrypted; save it with no key"), str(values["cryptokey"][0])
        )
    first, last = _number(values, "fromboard", 1), _number(values, "toboard", 0)
    for number in range(max(first, 1), min(last or _MOST, _MOST) + 1):
        line, text = values.get(f"board{number}", (0, ""))
        if last and not text:
            fault = translate("board {} is missing, though the boards run to {}", number, last)
            raise InputError(fault, str(values["toboard"][0]))
        if text and not text.lower().startswith(_UNUSED):
            hands = source.check_hands(
                line, str(number), _hands(source, line, number, text.lower())
            )
            facts = Heading.usual(number).as_facts() | {
                "event": values.get("headline", (0, ""))[1] or None
            }
            yield from source.board(line, str(number), hands, facts, numbered=first > 1)
        elif last:
            source.warn(line, translate("board {} is marked as unused; left out", number))
    source.close()


def _number(values: dict[str, tuple[int, str]], key: str, usual: int) -> int:
    line, text = values.get(key, (0, str(usual)))
    if not re.fullmatch("-?[0-9]{1,12}", text):
        raise InputError(translate("expected a number, not {!r}", text[:20]), str(line))
    return int(text)


def _hands(source: BoardFile, line: int, number: int, text: str) -> dict[str, list[str]]:
    if not re.fullmatch("[a-p]{26}[0-9]{3}", text):
        raise source.refusal(
            line, str(number), translate("expected 26 letters from a to p, and three digits")
        )
    if _checksum(number, text[:26]) != int(text[26:]):
        raise source.refusal(line, str(number), translate("its cards do not fit its checksum"))
    owners = [SEATS[at] for letter in text[:26] for at in divmod(ord(letter) - ord("a"), 4)]
    return {
        seat: [code for code, own in zip(CODES, owners, strict=True) if own == seat]
        for seat in SEATS
    }
