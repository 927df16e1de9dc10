"""Double dummy: what is asked of a solver, and what is made of its answers."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from cardkit import Batch, Deal, InputError

from .boards import SEATS, STRAINS, holdings, seat_after

T = TypeVar("T")


class Position(NamedTuple):
    #: Four equal hands from North, as PBN writes them.
    hands: str
    strain: str
    leader: str


class ParContract(NamedTuple):
    #: The initial of a seat that reaches it.
    declarer: str
    level: int
    strain: str
    #: Overtricks, or undertricks as a negative number.
    result: int


class Solver(Protocol):
    #: How many positions keep it busy, and are still few enough that Ctrl-C is soon noticed.
    at_once: int

    def solve(self, positions: Sequence[Position], every_lead: bool) -> list[Mapping[str, int]]:
        """For one best lead or for all, by its code: the tricks that the leader's side takes."""

    def analyse(self, boards: Sequence[tuple[str, str, str]]) -> list[dict[str, Any]]:
        """From whole hands, dealer and vulnerability: `tricks`, `par` and `par_score`."""


@cache
def load_solver() -> Solver:
    if sys.platform == "emscripten":
        from .browser_solver import BrowserSolver

        return BrowserSolver()
    try:
        from .endplay_solver import EndplaySolver
    except ImportError:
        raise InputError(
            "double dummy needs endplay, from the solver extra; "
            'in cardkit\'s folder, run: pip install ".[solver]"'
        ) from None
    return EndplaySolver()


def par_facts(score: int, contracts: Iterable[ParContract]) -> dict[str, Any]:
    """The par is text such as "NS 4S+1" or "E 5DX-2; E 5HX-2"."""
    declarers: dict[str, str] = {}
    for it in contracts if score else ():
        strain = "NT" if it.strain == "notrump" else it.strain[0].upper()
        result = "=" if not it.result else f"{it.result:+}"
        name = f"{it.level}{strain}{'X' if it.result < 0 else ''}{result}"
        declarers[name] = declarers.get(name, "") + it.declarer
    sides = {"SN": "NS", "WE": "EW"}
    text = "; ".join(f"{sides.get(who, who)} {name}" for name, who in declarers.items())
    return {"par": text or "Pass", "par_score": score}


def in_groups(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def can_be_solved(deal: Deal) -> bool:
    sizes = {len(deal.hands.get(seat, ())) for seat in SEATS}
    return (
        len(set(deal.table.deck)) == len(deal.table.deck) == 52
        and len(sizes) == 1
        and 0 not in sizes
    )


def hands_of(deal: Deal) -> str:
    if not can_be_solved(deal):
        raise InputError("double dummy needs four equal hands from one pack")
    if any(None in hand for hand in deal.hands.values()):
        raise InputError("double dummy needs all four hands, and this is a view")
    return "N:" + " ".join(".".join(holdings(deal.hands[seat])) for seat in SEATS)


def declarers_tricks(deals: Sequence[Deal], plays: Sequence[tuple[str, str]]) -> list[list[int]]:
    """For each deal, a number for each declarer and strain."""
    solver, taken = load_solver(), list[int]()
    positions = [
        Position(hands, strain, seat_after(declarer))
        for hands in map(hands_of, deals)
        for declarer, strain in plays
    ]
    for some in in_groups(positions, solver.at_once):
        taken += (max(leads.values()) for leads in solver.solve(some, every_lead=False))
    rows = zip(deals, in_groups(taken, len(plays)), strict=True)
    return [[len(deal.hands["north"]) - it for it in row] for deal, row in rows]


@dataclass(frozen=True)
class Tricks:
    declarer: str
    strain: str

    def __call__(self, batch: Batch) -> list[int]:
        return [row[0] for row in declarers_tricks(list(batch), [(self.declarer, self.strain)])]


@dataclass(frozen=True)
class Par:
    """North-South's score."""

    heading: Callable[[int], tuple[str, str]]
    vulnerable: str | None

    def __call__(self, batch: Batch) -> list[int]:
        dealers, usual = zip(*map(self.heading, batch.numbers), strict=True)
        rows = analyse(list(batch), dealers, [self.vulnerable or it for it in usual])
        if not all("par_score" in it for it in rows):
            raise InputError("an ending has no par")
        return [it["par_score"] for it in rows]


def analyse(
    deals: Sequence[Deal], dealers: Sequence[str], vulnerable: Sequence[str]
) -> list[dict[str, Any]]:
    """For each deal, the facts `tricks`, `par` and `par_score`, which is North-South's.

    An ending has no par.
    """
    solver, boards = load_solver(), zip(map(hands_of, deals), dealers, vulnerable, strict=True)
    whole = [it for it, deal in zip(boards, deals, strict=True) if len(deal.hands["north"]) == 13]
    groups = in_groups(whole, max(solver.at_once // 16, 1))
    found = (facts for some in groups for facts in solver.analyse(some))
    return [next(found) if len(deal.hands["north"]) == 13 else _ending(deal) for deal in deals]


def _ending(deal: Deal) -> dict[str, Any]:
    (taken,) = declarers_tricks([deal], [(seat, strain) for seat in SEATS for strain in STRAINS])
    rows = zip(SEATS, in_groups(taken, len(STRAINS)), strict=True)
    return {"tricks": {seat: dict(zip(STRAINS, row, strict=True)) for seat, row in rows}}
