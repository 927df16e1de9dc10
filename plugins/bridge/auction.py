"""Auctions and contracts."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardkit import InputError, translate

from .annotated import Item, read_items
from .vocabulary import STRAINS, SYMBOLS, normalise_typed, seat_after, seat_named

STRAIN_LETTERS = dict(zip(STRAINS, ("NT", "S", "H", "D", "C"), strict=True))
_STRAINS = {letter[0]: strain for strain, letter in STRAIN_LETTERS.items()}
BIDS = [f"{level}{letter}" for level in range(1, 8) for letter in ("C", "D", "H", "S", "NT")]
_CALLS = {bid: bid for bid in BIDS} | {bid[:2]: bid for bid in BIDS}
_CALLS |= dict.fromkeys(("P", "PASS", "NO", "NB"), "Pass")
_CALLS |= {"AP": "AP", "*": "*", "+": "+", "ALL": "All"}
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
        """The bid and any double as PBN writes them, such as 4HX."""
        return f"{self.level}{STRAIN_LETTERS[self.strain]}{'X' * self.doubled}"

    @property
    def in_words(self) -> str:
        """The contract as a phrase, such as "4♥ doubled by North"."""
        letter = STRAIN_LETTERS[self.strain]
        bid = f"{self.level}{SYMBOLS.get(letter, letter)}"
        wording = ("{} by {}", "{} doubled by {}", "{} redoubled by {}")[self.doubled]
        return translate(wording, bid, translate(self.declarer.capitalize()))

    def __str__(self) -> str:
        return f"{self.bid[:2]}{'x' * self.doubled}{self.declarer[0].upper()}"


def read_bid(text: str) -> tuple[int, str, int] | None:
    """Return the level, strain and double of a bid such as `4♠x`, or None if it is no bid."""
    found = _BID.fullmatch(normalise_typed(text).strip())
    return found and _bid_of(found)


def _bid_of(found: re.Match[str]) -> tuple[int, str, int]:
    return int(found[1]), _STRAINS.get(found[2][0], "notrump"), _DOUBLES[found["double"]]


def read_contract(text: str) -> Contract:
    """Read a bid, any double and then the declarer: `3NS`, `3NT by South` or `4♠x W`."""
    typed = normalise_typed(text).strip()
    if (bid := _BID.match(typed)) and (rest := _DECLARER.fullmatch(typed, bid.end())):
        level, strain, doubled = _bid_of(bid)
        with suppress(InputError):
            if not (doubled and rest[2]):
                return Contract(level, strain, doubled or len(rest[2]), seat_named(rest[1]))
    raise InputError(
        translate(
            "{!r} is not a contract; write the bid and then the declarer, as 3NS, "
            "3NT by South or 4HxN",
            text.strip()[:30],
        ),
        option="contract",
    )


def read_contracts(text: str) -> list[Contract]:
    """Read several contracts, which may have spaces in them. Each starts with its level."""
    parts = re.split(r"(?i)(?:[\s,，;]|\b(?:vs?|or)\b\.?)++(?=\d|$)", text.strip())
    return [read_contract(part) for part in parts if part]


def _spell_calls(word: str) -> Iterator[str]:
    """Yield the usual spelling of each call in a word.

    People put dashes or commas between calls, and brackets round the other side's.
    """
    for part in re.findall(r"[^-,;()]+", normalise_typed(word)):
        if part not in _CALLS:
            message = translate("{!r} is not a call", part[:20])
            if part.isalpha() and len(part) > 3:
                message = translate("{}; put double quotes round an explanation", message)
            raise InputError(message)
        yield _CALLS[part]


def read_auction(text: str) -> list[Item]:
    """Return the calls from the dealer on, or raise `InputError` if they are not legal."""
    calls = read_items(text, _spell_calls)
    if [call.word for call in calls[-2:]] == ["All", "Pass"]:
        calls[-2:] = [Item("AP")]
    if "AP" in (words := [call.word for call in calls]):
        end = words.index("AP") + 1
        calls[end - 1] = Item("Pass", calls[end - 1].marks, calls[end - 1].notes)
        while not _is_over([call.word for call in calls[:end]]):
            calls.insert(end, Item("Pass"))
            end += 1
    words = [call.word for call in calls]
    if words and words[-1] in UNFINISHED:
        words.pop()
    for at, word in enumerate(words):
        if fault := _why_illegal(words[:at], word):
            raise InputError(translate("its call {}, {}, {}", at + 1, word, fault))
    return calls


def _is_over(words: Sequence[str]) -> bool:
    return len(words) > 3 and set(words[-3:]) == {"Pass"}


def _why_illegal(before: Sequence[str], word: str) -> str:
    """Return why a call cannot follow those before it, or an empty string if it can."""
    if _is_over(before):
        return translate("comes after the end")
    if word in (*UNFINISHED, "AP", "All"):
        return translate("must be the last")
    actions = [(at, call) for at, call in enumerate(before) if call != "Pass"]
    if word in ("X", "XX"):
        at, last = actions[-1] if actions else (len(before), "")
        fits = (len(before) - at) % 2 and (last in BIDS if word == "X" else last == "X")
        return "" if fits else translate("cannot be made there")
    bids = [BIDS.index(call) for call in (*before, word) if call in BIDS]
    return translate("is too low") if len(bids) > 1 and bids[-1] <= bids[-2] else ""


def legal_calls(calls: Sequence[Item]) -> list[str]:
    """Return the calls that may come next."""
    words = [call.word for call in calls]
    return [word for word in ("Pass", "X", "XX", *BIDS) if not _why_illegal(words, word)]


def contract_of(calls: Sequence[Item], dealer: str) -> Contract | None:
    """Return the contract that an auction reaches, or None if it is not over or was passed out."""
    words = [call.word for call in calls if call.word not in UNFINISHED]
    bids = [at for at, call in enumerate(words) if call in BIDS]
    if not (bids and _is_over(words)):
        return None
    last = bids[-1]
    level, letter = words[last][0], words[last][1]
    first = next(at for at in bids if words[at][1] == letter and (last - at) % 2 == 0)
    doubled = sum(call in ("X", "XX") for call in words[last:])
    return Contract(int(level), _STRAINS[letter], doubled, seat_after(dealer, first))


def contract_facts(calls: Sequence[Item], dealer: str) -> dict[str, str]:
    """Return the `contract` and `declarer` that an auction leads to, if it is over."""
    if contract := contract_of(calls, dealer):
        return {"contract": contract.bid, "declarer": contract.declarer[0].upper()}
    words = [call.word for call in calls if call.word not in UNFINISHED]
    return {"contract": "Pass"} if words == ["Pass"] * 4 else {}


def strain_of(contract: str) -> str | None:
    """Return the strain of a contract as a file has it, such as 4HX, or None if it has none."""
    found = _BID.match(normalise_typed(contract))
    return found and _bid_of(found)[1]


def format_bids(text: str, say: Callable[[str], str]) -> str:
    """Put suit signs in some bids, and the word for notrump that `say` gives."""
    strains = SYMBOLS | {"NT": say("NT")}
    return re.sub(r"(?<=\d)(?:NT|[SHDC])", lambda found: strains[found[0]], text)


def format_call(word: str, say: Callable[[str], str]) -> str:
    return say("Pass") if word == "Pass" else format_bids(word, say)
