"""Reads BRI, DGE and DUP."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

from cardkit import translate

from ..vocabulary import CODES, SEATS, Heading
from .machines import DIGITS, LETTERS, SUIT_BYTES
from .reading import BoardFile, DealAtLine, Hands, codes_of

#: After two flags: the first board's number, the number of copies, and the number of boards.
_DUP_ENDING = re.compile(r"..([ 0-9]{3})..([ 0-9]{3})", re.DOTALL)


def _from_digits(text: str) -> Hands:
    if not re.fullmatch(r"(0[1-9]|[1-4][0-9]|5[0-2]){39}", text[:DIGITS]):
        raise ValueError(translate("expected 39 card numbers from 01 to 52"))
    codes = [CODES[int(text[at : at + 2]) - 1] for at in range(0, DIGITS, 2)]
    return {seat: codes[13 * at : 13 * at + 13] for at, seat in enumerate(SEATS[:3])}


def _from_letters(text: str) -> Hands:
    suits = re.findall(f"([{SUIT_BYTES}])([^{SUIT_BYTES}]*)", text[:LETTERS])
    if "".join(mark for mark, _ in suits) != SUIT_BYTES * 4:
        raise ValueError(translate("expected four hands of four suits"))
    return {
        seat: codes_of(zip("SHDC", (ranks for _, ranks in suits[4 * at :]), strict=False))
        for at, seat in enumerate(SEATS)
    }


def _from_both(text: str) -> Hands:
    """Return the hands of a DUP board, which has them both as digits and as letters."""
    digits = _from_digits(text)
    if not text[DIGITS : DIGITS + LETTERS].strip(" \0"):  # a blind file, which shows no hands
        return digits
    hands = _from_letters(text[DIGITS:])
    if any(sorted(hands[seat]) != sorted(codes) for seat, codes in digits.items()):
        raise ValueError(translate("its two copies of the hands differ"))
    return hands


def _first_and_count(source: BoardFile, ending: str) -> tuple[int, int]:
    """Return the first board's number and the count of boards in a DUP, or 0 for no count."""
    found = _DUP_ENDING.fullmatch(ending)
    first, count = (
        (int(text.split()[0]) if text.strip() else 0 for text in found.groups())
        if found
        else (0, 0)
    )
    if not first:
        source.warn(1, translate("cannot read the first board's number, so the boards run from 1"))
    return first or 1, count


def _read(size: int, hands_of: Callable[[str], Hands], file: BinaryIO) -> Iterator[DealAtLine]:
    """Yield the deals of a file that has `size` bytes for each board."""
    source, first, promised, count = BoardFile(file), 1, 0, 0
    for content in iter(partial(file.read, size), b""):
        if len(content) < size and not content.strip(b"\r\n\x1a \0"):
            break
        text, count = content.decode("latin-1"), count + 1
        if count == 1 and len(text) > DIGITS + LETTERS:
            first, promised = _first_and_count(source, text[DIGITS + LETTERS :])
        number, ending = first + count - 1, _DUP_ENDING.fullmatch(text[DIGITS + LETTERS :])
        if (
            count > 1
            and ending
            and ending[1].strip(" 0")
            and int(ending[1].split()[0]) not in (first, number)
        ):
            source.warn(
                count, translate("board {} has another first board's number than the rest", number)
            )
        try:
            if len(text) < size:
                raise ValueError(
                    translate("the file ends after {} of its {} bytes", len(text), size)
                )
            hands = hands_of(text)
        except ValueError as error:
            raise source.refusal(count, str(number), str(error)) from None
        hands = source.check_hands(count, str(number), hands)
        if any(len(hand) != 13 for hand in hands.values()):
            raise source.refusal(count, str(number), translate("a hand does not have 13 cards"))
        facts = Heading.usual(number).as_facts()
        # Programs write 1 whatever the boards are, so only another number says anything.
        yield from source.board(count, str(number), hands, facts, numbered=first > 1)
    if promised not in (0, count):
        source.warn(
            1, translate("the file says that it has {} boards, but it has {}", promised, count)
        )
    source.close()


READERS = {
    "bri": partial(_read, 128, _from_digits),
    "dge": partial(_read, 128, _from_letters),
    "dup": partial(_read, 156, _from_both),
}
