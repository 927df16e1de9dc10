"""What the readers of boards share."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, BinaryIO

from cardkit import InputError, translate

from ..vocabulary import CODES, SEATS, Heading, warn

#: The number of a line, and the deal there, in the shape that `--format jsonl` writes.
DealAtLine = tuple[int, dict[str, Any]]
Hands = Mapping[str, Sequence[str]]
MAX_LINE = 2**20
#: The name of the handler that reads bytes as Western text where they are not UTF-8.
WESTERN = "cardkit-western"
_MOST_WARNINGS = 50
#: A hand of so many cards, beside a whole one, was meant to be whole too.
_NEARLY_WHOLE = 10
_NUMBER = re.compile("[1-9][0-9]{0,14}")
_ORDER = {code: at for at, code in enumerate(CODES)}


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# The standard says Western text, which Windows extends, and most programs now write UTF-8.
codecs.register_error(WESTERN, _as_western)


def codes_of(suits: Iterable[tuple[str, str]]) -> list[str]:
    """Return the codes of a hand's cards, from each suit's letter and ranks.

    Some programs put the letter before the ranks too.
    """
    return [
        rank + suit
        for suit, ranks in suits
        for rank in ranks.upper().removeprefix(suit).replace("10", "T").strip("-")
    ]


def start_of_next(names: Sequence[str], deal: str) -> int | None:
    """Return where a second board starts, in a run of keys whose last shows that there is one.

    It starts as the first board did, or else with the first key that comes again after the deal.
    """
    after = names.index(deal) + 1 if deal in names[:-1] else 1
    if names[0] in names[after:]:
        return names.index(names[0], after)
    return next((at for at in range(after, len(names)) if names[at] in names[:after]), None)


class BoardFile:
    """A file that is being read, with the warnings that it has earned so far."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._name = file, getattr(file, "name", "")
        self._warnings = self._position = 0
        #: The spaces that `lines` took from the start of the latest line.
        self.indent = ""
        #: For each thing that some boards do not state: the line of the first, and their count.
        self._supplied: dict[str, tuple[int, int]] = {}
        #: Why the first few fragments were left out, and how many there were in all.
        self._fragments: list[InputError] = []
        self._fragment_count = 0

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line's number and stripped text."""
        with io.TextIOWrapper(self._file, "utf-8", WESTERN) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    raise InputError(translate("a line may be at most 1 MiB"), str(number))
                if "\0" in line:
                    raise InputError(
                        translate(
                            "this is not UTF-8 or Western text; "
                            "save it as UTF-8, or name its encoding"
                        ),
                        str(number),
                    )
                self.indent = line.removesuffix(line.lstrip(" "))
                yield number, line.removeprefix("\ufeff").strip()

    def warn(self, line: int, message: str) -> None:
        self._warnings += 1
        if self._warnings <= _MOST_WARNINGS:
            warn(f"{self._name}:{line}: {message}")

    def close(self) -> None:
        """Give the warnings that waited for the end, or refuse a file of nothing but fragments."""
        if self._fragments and self._fragment_count == self._position:
            raise self._fragments[0]
        for fragment in self._fragments:
            self.warn(int(fragment.where), translate("{}; left out", fragment.message))
        self._warnings += self._fragment_count - len(self._fragments)
        if (more := self._warnings - _MOST_WARNINGS) > 0:
            warn(f"{self._name}: " + translate("{:,} more warnings are not shown", more))
        for what, (line, count) in self._supplied.items():
            boards = (
                translate("this board has")
                if count == 1
                else translate("{:,} boards, from this one on, have", count)
            )
            if what == "number":
                message = translate("{} no number; the board's place in the file gives it", boards)
            else:
                message = translate(
                    "{} no {}; the board's number gives it", boards, translate(what)
                )
            warn(f"{self._name}:{line}: {message}")

    def refusal(self, line: int, name: str, fault: str) -> InputError:
        """Return the error for a fault in the board whose written number is `name`."""
        return InputError(
            translate("board {}: {}", name[:20] or self._position + 1, fault), str(line)
        )

    def board(
        self, line: int, name: str, hands: Hands, facts: Mapping[str, Any], **fields: bool
    ) -> Iterator[DealAtLine]:
        """Yield the deal of some checked hands and facts, or only warn if it has no cards.

        `name` is its number as written, and the `fields` go beside its hands and facts.
        """
        if not any(hands.values()):
            board = translate(" (board {})", name[:20]) if name else ""
            self.warn(line, translate("the record at line {}{} has no deal; left out", line, board))
            return
        self._position += 1
        digits = _NUMBER.search(name)
        number = int(digits[0]) if digits else self._position
        stated = {key: value for key, value in facts.items() if value is not None}
        if not digits:
            self._count_supplied("number", line)
        if "dealer" not in stated:
            self._count_supplied(
                "dealer" if "vulnerable" in stated else "dealer or vulnerability", line
            )
        elif "vulnerable" not in stated:
            self._count_supplied("vulnerability", line)
        board_name = number if not name or name.lstrip("0") == str(number) else name
        facts = {"board": board_name, **Heading.usual(number).as_facts(), **stated}
        yield line, {"number": number, "hands": hands, "any_seats": True, "facts": facts, **fields}

    def _count_supplied(self, what: str, line: int) -> None:
        first, count = self._supplied.get(what, (line, 0))
        self._supplied[what] = (first, count + 1)

    def check_unless_fragment(
        self, line: int, name: str, hands: Hands
    ) -> dict[str, list[str]] | None:
        """Return the checked hands, or None for a fragment, which a warning will name."""
        try:
            return self.check_hands(line, name, hands)
        except InputError as refusal:
            if not _is_fragment(hands):
                raise
            if len(self._fragments) < _MOST_WARNINGS:
                self._fragments.append(refusal)
        self._position += 1
        self._fragment_count += 1
        return None

    def check_hands(self, line: int, name: str, hands: Hands) -> dict[str, list[str]]:
        """Return the hands sorted, with the remaining cards in any one that is left out.

        Raise `InputError` unless they are a whole deal, an ending or two equal hands.
        """
        if not any(hands.values()):
            return {}
        listed = list(chain.from_iterable(hands.values()))
        missing = sorted(_ORDER.keys() - listed, key=_ORDER.__getitem__)
        if len(listed) + len(missing) != len(CODES):
            raise self.refusal(line, name, _first_fault(listed))
        absent = [seat for seat in SEATS if not hands.get(seat)]
        sizes = {len(hand) for hand in hands.values() if hand}
        if len(absent) in (0, 2) and len(sizes) == 1 and max(sizes) <= 13:  # whole, or a part deal
            return {seat: sorted(hands.get(seat, ()), key=_ORDER.__getitem__) for seat in SEATS}
        if len(absent) > 2:
            raise self.refusal(
                line,
                name,
                translate(
                    "the hands of {} are missing", translate(" and ").join(map(translate, absent))
                ),
            )
        if missing and not absent and max(sizes) >= 13:
            fault = translate(
                "{} are missing" if len(missing) > 1 else "{} is missing", " ".join(missing)
            )
            raise self.refusal(line, name, fault)
        if max(sizes) < 13:
            held = ", ".join(str(len(hands.get(seat, ()))) for seat in SEATS)
            raise self.refusal(
                line, name, translate("an ending needs equal hands, and these have {} cards", held)
            )
        for seat in SEATS:
            if (size := len(hands.get(seat, ()))) not in (0, 13):
                raise self.refusal(
                    line, name, translate("{} has {} cards, not 13", translate(seat), size)
                )
        return {seat: sorted(hands.get(seat) or missing, key=_ORDER.__getitem__) for seat in SEATS}


def _is_fragment(hands: Hands) -> bool:
    """Return whether hands are a teacher's diagram, such as one hand or suit, and not damage."""
    named = [code for hand in hands.values() for code in hand if not code.startswith("X")]
    sizes = sorted(len(hand) for hand in hands.values() if hand)
    if len(_ORDER.keys() & named) < len(named) or sizes[-1] > 13:
        return False
    has_small_cards = len(named) < sum(sizes)
    is_hand_and_a_few = len(sizes) == 2 and sizes[0] < _NEARLY_WHOLE
    return has_small_cards or sizes[-1] < 13 or len(sizes) == 1 or is_hand_and_a_few


def _first_fault(codes: Sequence[str]) -> str:
    """Describe the first card that is repeated, unknown or only an x."""
    named = [code for code in codes if not code.startswith("X")]
    faulty = (code for at, code in enumerate(named) if code not in _ORDER or code in named[:at])
    if (code := next(faulty, None)) is None:
        return translate("a deal must name every card, so it cannot have an x")
    return (
        translate("{} is listed too often", code)
        if code in _ORDER
        else translate("{!r} is not a card", code)
    )
