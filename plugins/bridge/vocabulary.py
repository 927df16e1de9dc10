"""The vocabulary of bridge: seats, suits, holdings and the cycle of boards."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from cardkit import Card, CardkitWarning, InputError, Plan, translate

T = TypeVar("T")
SEATS = ("north", "east", "south", "west")
SUITS = ("spades", "hearts", "diamonds", "clubs")
STRAINS = ("notrump", *SUITS)
SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))
RANKS = "AKQJT98765432"
#: From the ace of spades down to the two of clubs.
CODES = tuple(rank + suit for suit in "SHDC" for rank in RANKS)
POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
#: Each vulnerability as a fact has it, and as it is printed.
VULNERABILITIES = {"none": "None", "ns": "NS", "ew": "EW", "all": "All"}
#: What stands on a board or a score sheet before anyone has seen a card.
PUBLIC_FACTS = (
    *("event", "site", "date", "scoring", "session", "board", "dealer", "vulnerable"),
    *(f"{seat}_player" for seat in SEATS),
)
#: What a scoring program or a solver may add to a board, or leave out.
OPTIONAL_FACTS = (
    *("event", "site", "date", "scoring", "declarer", "contract", "result"),
    *("tricks", "par", "par_score", "session", "auction", "leader", "play", "note", "tags"),
    *(f"{seat}_player" for seat in SEATS),
)
QUIZZES = ("plan-the-play", "find-the-lead", "bidding-quiz")
NICKNAMES = {seat[0].upper(): (seat,) for seat in SEATS} | {"NS": SEATS[::2], "EW": SEATS[1::2]}
_COMPASS = Plan(SEATS, (), nicknames=NICKNAMES)
#: The ways in which files write seats and vulnerabilities, in lower case.
SEAT_WORDS = {spelling: seat for seat in SEATS for spelling in (seat, seat[0])}
VULNERABLE_WORDS = {
    word: sides
    for sides, words in {
        "none": "none love -",
        "ns": "ns n-s n/s",
        "ew": "ew e-w e/w",
        "all": "all both",
    }.items()
    for word in words.split()
}
_CYCLE = tuple(list(VULNERABILITIES)[(board + board // 4) % 4] for board in range(16))


def warn(message: str) -> None:
    warnings.warn(message, CardkitWarning, stacklevel=2)


def one_line(value: object) -> str:
    """Return a value as text in which a terminal or a parser would take nothing for a command."""
    return "".join(sign if sign.isprintable() else " " for sign in str(value))


def seat_named(word: str, option: str = "") -> str:
    """Return the seat that a user's word names, as the game itself would read it."""
    return word if word in SEATS else _COMPASS.seat(word, option)


def vulnerability_named(word: str, option: str = "") -> str:
    """Return the vulnerability that a user's word names: none, ns, ew or all."""
    if (sides := VULNERABLE_WORDS.get(word.strip().lower())) is None:
        raise InputError(
            translate("the vulnerability {!r} is not none, ns, ew or all", word[:20]), option=option
        )
    return sides


#: The letter for each sign or Chinese name of a suit.
_SUIT_LETTERS = {
    sign: letter
    for letter, signs in {
        "S": "♠ ♤ 黑桃",
        "H": "♥ ♡ 红桃 红心",
        "D": "♦ ♢ 方块 方片",
        "C": "♣ ♧ 梅花 草花",
    }.items()
    for sign in signs.split()
}


def normalise_typed(text: str) -> str:
    """Return typed text in capitals, with letters for suit signs and a plain dash for any dash."""
    text = normalize("NFKC", re.sub("[\ufe0e\ufe0f]", "", text)).upper()
    text = re.sub("[‐-―−]", "-", text).replace("。", ".").replace("VOID", "-")
    return re.sub("|".join(_SUIT_LETTERS), lambda sign: _SUIT_LETTERS[sign[0]], text)


def seat_after(seat: str, steps: int = 1) -> str:
    """Return the seat that is some steps clockwise from another."""
    return SEATS[(SEATS.index(seat) + steps) % 4]


def steps_between(seat: str, other: str) -> int:
    """Return how many seats clockwise it is from `seat` to `other`."""
    return (SEATS.index(other) - SEATS.index(seat)) % 4


class Heading(NamedTuple):
    """A board's dealer and vulnerability."""

    dealer: str
    vulnerable: str

    @classmethod
    def usual(cls, number: int) -> "Heading":
        """Return the heading that the laws give the board with this number."""
        return cls(dealer_of(number), vulnerability_of(number))

    def as_facts(self) -> dict[str, str]:
        return {"dealer": self.dealer, "vulnerable": self.vulnerable}

    def rotate(self, steps: int) -> "Heading":
        """Return the heading of a board that has moved some seats clockwise."""
        if not steps or self.dealer not in SEATS:
            return self
        swaps = {"ns": "ew", "ew": "ns"} if steps % 2 else {}
        return Heading(seat_after(self.dealer, steps), swaps.get(self.vulnerable, self.vulnerable))


def points_of(suits: Iterable[str]) -> int:
    """Return a hand's high-card points, from its ranks in each suit."""
    return sum(POINTS.get(rank, 0) for rank in "".join(suits))


def dealer_of(board: int) -> str:
    return SEATS[(board - 1) % 4]


def vulnerability_of(board: int) -> str:
    return _CYCLE[(board - 1) % 16]


def for_boards(value: Callable[[int], T], boards: Sequence[int]) -> list[T]:
    """Map a function that repeats every 16 boards over their numbers. A range takes 16 calls."""
    if not isinstance(boards, range):
        return list(map(value, boards))
    return (list(map(value, boards[:16])) * (len(boards) // 16 + 1))[: len(boards)]


def dotted_date(text: str) -> str:
    """Return a date as PBN writes it, however it was typed. Other text stays as it is."""
    from datetime import date

    try:
        return date.fromisoformat(re.sub("[./]", "-", text)).isoformat().replace("-", ".")
    except ValueError:
        return text


def holdings(hand: Iterable[Card]) -> list[str]:
    """Return a hand's ranks in each suit, from the top."""
    codes = {card.code for card in hand}
    return ["".join(rank for rank in RANKS if rank + suit in codes) for suit in "SHDC"]
