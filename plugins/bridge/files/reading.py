"""What the readers of boards share."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from cardkit import CardkitWarning, InputError

from ..boards import CODES, SEATS, dealer_of, vulnerability_of

#: A line, and a deal in the shape that `--format jsonl` writes.
Record = tuple[int, dict[str, Any]]
MAX_LINE = 2**20
_ORDER = {code: at for at, code in enumerate(CODES)}


def lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """PBN's standard says ISO 8859-1 and most programs now write UTF-8, even in one file."""
    text, number = io.TextIOWrapper(file, "latin-1"), 0
    while line := text.readline(MAX_LINE):
        number += 1
        if len(line) == MAX_LINE:
            raise InputError("a line may be at most 1 MiB", str(number))
        if "\0" in line:
            raise InputError("this is not UTF-8 or Latin-1 text; save it as UTF-8", str(number))
        try:
            yield number, line.encode("latin-1").decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            yield number, line.removeprefix("ï»¿").strip()


def warn(message: str) -> None:
    warnings.warn(message, CardkitWarning, stacklevel=2)


def codes_of(suits: Iterable[tuple[str, str]]) -> list[str]:
    """From each suit's letter and ranks."""
    return [
        rank + suit.upper()
        for suit, ranks in suits
        for rank in ranks.upper().replace("10", "T").strip("-")
    ]


def board_record(
    line: int,
    name: str,
    position: int,
    hands: Mapping[str, Sequence[str]],
    facts: Mapping[str, Any],
) -> Record:
    """Checks the cards, and gives one hand that is left out whatever remains."""

    def refuse(fault: str) -> InputError:
        return InputError(f"board {name[:20] or position}: {fault}", str(line))

    seen: set[str] = set()
    for code in (code for hand in hands.values() for code in hand):
        if code not in _ORDER or code in seen:
            raise refuse(f"{code} is doubled" if code in seen else f"{code!r} is not a card")
        seen.add(code)
    missing = [code for code in CODES if code not in seen]
    absent = [seat for seat in SEATS if not hands.get(seat)]
    if len(absent) > 1:
        raise refuse(f"the hands of {' and '.join(absent)} are missing")
    if missing and not absent:
        raise refuse(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    for seat in SEATS:
        if (size := len(hands.get(seat, ()))) not in (0, 13):
            raise refuse(f"{seat} has {size} cards, not 13")
    whole = {seat: sorted(hands.get(seat) or missing, key=_ORDER.__getitem__) for seat in SEATS}

    digits = re.search(r"\d{1,9}", name)
    number = int(digits[0]) if digits and int(digits[0]) else position
    board = number if not name or name.lstrip("0") == str(number) else name
    usual = {"board": board, "dealer": dealer_of(number), "vulnerable": vulnerability_of(number)}
    return line, {
        "number": number,
        "hands": whole,
        "facts": usual | {k: v for k, v in facts.items() if v is not None},
    }
