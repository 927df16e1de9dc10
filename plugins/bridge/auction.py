"""Auctions and contracts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardkit import InputError

from .annotated import Item, read_items
from .boards import STRAINS, SYMBOLS, in_letters, seat_after, seat_named

STRAIN_LETTERS = dict(zip(STRAINS, ("NT", "S", "H", "D", "C"), strict=True))
_STRAINS = {letter[0]: strain for strain, letter in STRAIN_LETTERS.items()}
_BIDS = [f"{level}{letter}" for level in range(1, 8) for letter in ("C", "D", "H", "S", "NT")]
_CALLS = {bid: bid for bid in _BIDS} | {bid[:2]: bid for bid in _BIDS}
_CALLS |= {"P": "Pass", "PASS": "Pass", "AP": "AP", "*": "*", "+": "+", "ALL": "All"}
_CALLS |= dict.fromkeys(("X", "D", "DBL", "DOUBLE"), "X")
_CALLS |= dict.fromkeys(("XX", "R", "RDBL", "REDOUBLE"), "XX")
#: PBN ends an auction that breaks off with one of these.
UNFINISHED = ("*", "+")
#: A level, a strain and any double, in capitals. The first letter of the strain says which it is.
_BID = re.compile(
    r"([1-7])\s*(NO[\s-]?TRUMPS?|NT?|无将|SPADES?|HEARTS?|DIAMONDS?|CLUBS?|[SHDC])"
    r"\s*(?P<double>REDOUBLED|DOUBLED|RDBL|DBL|X{0,2})"
)
_DECLARER = re.compile(r"[-\s/]*(?:BY\s*)?\(?([^\W\dX]+)\)?\s*(X{0,2})")
_DOUBLES = {"": 0, "X": 1, "DBL": 1, "DOUBLED": 1, "XX": 2, "RDBL": 2, "REDOUBLED": 2}


class Contract(NamedTuple):
    level: int
    strain: str
    #: 0, or 1 if doubled, or 2 if redoubled.
    doubled: int
    declarer: str

    @property
    def bid(self) -> str:
        """As PBN writes it."""
        return f"{self.level}{STRAIN_LETTERS[self.strain]}{'X' * self.doubled}"

    @property
    def in_words(self) -> str:
        """Such as "4♥ doubled by North"."""
        letter = STRAIN_LETTERS[self.strain]
        double = ("", " doubled", " redoubled")[self.doubled]
        return f"{self.level}{SYMBOLS.get(letter, letter)}{double} by {self.declarer.capitalize()}"

    def __str__(self) -> str:
        return f"{self.bid[:2]}{'x' * self.doubled}{self.declarer[0].upper()}"


def read_bid(text: str) -> tuple[int, str, int] | None:
    """Return the level, strain and double of a bid such as `4♠x`, or None if it is no bid."""
    found = _BID.fullmatch(in_letters(text).strip())
    return found and _bid_of(found)


def _bid_of(found: re.Match[str]) -> tuple[int, str, int]:
    return int(found[1]), _STRAINS.get(found[2][0], "notrump"), _DOUBLES[found["double"]]


def read_contract(text: str) -> Contract:
    """Read a bid, any double and then the declarer: `3NS`, `3NT by South` or `4♠x W`."""
    typed = in_letters(text).strip()
    if (bid := _BID.match(typed)) and (rest := _DECLARER.fullmatch(typed, bid.end())):
        level, strain, doubled = _bid_of(bid)
        with suppress(InputError):
            if not (doubled and rest[2]):
                return Contract(level, strain, doubled or len(rest[2]), seat_named(rest[1]))
    advice = "write the bid and then the declarer, as 3NS, 3NT by South or 4HxN"
    raise InputError(f"{text.strip()[:30]!r} is not a contract; {advice}", option="contract")


def read_contracts(text: str) -> list[Contract]:
    """Read several contracts, which may have spaces in them. Each starts with its level."""
    parts = re.split(r"(?i)(?:[\s,，;]|\b(?:vs?|or)\b\.?)++(?=\d|$)", text.strip())
    return [read_contract(part) for part in parts if part]


def _calls(word: str) -> Iterator[str]:
    """People put dashes or commas between calls, and brackets round the other side's."""
    for part in re.findall(r"[^-,;()]+", in_letters(word)):
        if part not in _CALLS:
            raise InputError(f"{part[:20]!r} is not a call")
        yield _CALLS[part]


def read_auction(text: str) -> list[Item]:
    """The calls from the dealer on, once they are known to be legal."""
    calls = read_items(text, _calls)
    if [it.word for it in calls[-2:]] == ["All", "Pass"]:
        calls[-2:] = [Item("AP")]
    if "AP" in (words := [it.word for it in calls]):
        end = words.index("AP") + 1
        calls[end - 1] = calls[end - 1]._replace(word="Pass")
        while not _is_over([it.word for it in calls[:end]]):
            calls.insert(end, Item("Pass"))
            end += 1
    words = [it.word for it in calls]
    for at, word in enumerate(words[:-1] if words[-1:] and words[-1] in UNFINISHED else words):
        if fault := _fault(words[:at], word):
            raise InputError(f"its call {at + 1}, {word}, {fault}")
    return calls


def _is_over(words: Sequence[str]) -> bool:
    return len(words) > 3 and set(words[-3:]) == {"Pass"}


def _fault(before: Sequence[str], word: str) -> str:
    if _is_over(before) or word in (*UNFINISHED, "AP", "All"):
        return "comes after the end" if _is_over(before) else "must be the last"
    actions = [(at, it) for at, it in enumerate(before) if it != "Pass"]
    if word in ("X", "XX"):
        at, last = actions[-1] if actions else (len(before), "")
        fits = (len(before) - at) % 2 and (last in _BIDS if word == "X" else last == "X")
        return "" if fits else "cannot be made there"
    bids = [_BIDS.index(it) for it in (*before, word) if it in _BIDS]
    return "is too low" if bids[1:] and bids[-1] <= bids[-2] else ""


def contract_of(calls: Sequence[Item], dealer: str) -> Contract | None:
    """None if the auction is not over, or was passed out."""
    words = [it.word for it in calls if it.word not in UNFINISHED]
    bids = [at for at, it in enumerate(words) if it in _BIDS]
    if not (bids and _is_over(words)):
        return None
    level, letter = words[last := bids[-1]][0], words[bids[-1]][1]
    first = next(at for at in bids if words[at][1] == letter and (last - at) % 2 == 0)
    doubled = sum(it in ("X", "XX") for it in words[last:])
    return Contract(int(level), _STRAINS[letter], doubled, seat_after(dealer, first))


def contract_facts(calls: Sequence[Item], dealer: str) -> dict[str, str]:
    """Return the `contract` and `declarer` that an auction leads to, if it is over."""
    if contract := contract_of(calls, dealer):
        return {"contract": contract.bid, "declarer": contract.declarer[0].upper()}
    words = [call.word for call in calls if call.word not in UNFINISHED]
    return {"contract": "Pass"} if words == ["Pass"] * 4 else {}


def strain_of(contract: str) -> str | None:
    """From a contract as a file has it, such as 4HX."""
    found = _BID.match(in_letters(contract))
    return found and _bid_of(found)[1]
