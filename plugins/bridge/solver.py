"""The interface of a double-dummy solver, and the tricks and par that come from it."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol, TypeVar

from cardkit import Batch, Deal, InputError, translate

from .vocabulary import SEATS, STRAINS, holdings, seat_after

T = TypeVar("T")


class Position(NamedTuple):
    #: The cards that are still in the hands, from North, as PBN writes them.
    hands: str
    strain: str
    leader: str
    #: The codes of the cards that have been played to this trick, from the leader's on.
    trick: tuple[str, ...] = ()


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

    def solve(self, positions: Sequence[Position], every_card: bool) -> list[Mapping[str, int]]:
        """Return, for each position, how many more tricks the side to play takes after each card.

        The cards are keyed by their codes. Without `every_card`, there is only one best card.
        """

    def cards_that_take(self, position: Position, tricks: int) -> list[str]:
        """Return every card after which the side to play takes so many more tricks, at least 1."""

    def follow(self, position: Position, cards: Sequence[str]) -> list[int]:
        """Return the tricks in all of the side not on lead, before any card and after each.

        The position starts a trick, and the cards must be legal. There may be no figures for those
        of the last trick.
        """

    def solve_tables(self, boards: Sequence[tuple[str, str, str]]) -> list[dict[str, Any]]:
        """Return `tricks`, `par` and `par_score` for each (whole hands, dealer, vulnerability)."""


@cache
def load_solver() -> Solver:
    if sys.platform == "emscripten":
        from .browser_solver import BrowserSolver

        return BrowserSolver()
    try:
        from .endplay_solver import EndplaySolver
    except ImportError:
        raise InputError(
            translate(
                "double dummy needs endplay, from the solver extra; "
                'in cardkit\'s folder, run: pip install ".[solver]"'
            )
        ) from None
    return EndplaySolver()


def why_no_solver() -> str:
    """Return a sentence that says that the solver is missing, or "" if it is there."""
    if sys.platform == "emscripten" or find_spec("endplay"):
        return ""
    return translate(
        "The double-dummy solver is not installed, so leads, contracts, par and the lessons on "
        "play will not work here. It comes with cardkit's solver extra."
    )


def par_facts(score: int, contracts: Iterable[ParContract]) -> dict[str, Any]:
    """Return the facts `par_score` and `par`, which reads "NS 4S+1" or "E 5DX-2; E 5HX-2"."""
    declarers: dict[str, str] = {}
    for contract in contracts if score else ():
        strain = "NT" if contract.strain == "notrump" else contract.strain[0].upper()
        result = "=" if not contract.result else f"{contract.result:+}"
        name = f"{contract.level}{strain}{'X' if contract.result < 0 else ''}{result}"
        declarers[name] = declarers.get(name, "") + contract.declarer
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


def require_solvable(deal: Deal) -> Deal:
    """Return the deal, or raise `InputError` if it cannot be solved."""
    if not can_be_solved(deal):
        raise InputError(translate("double dummy needs four equal hands from one pack"))
    if any(None in hand for hand in deal.hands.values()):
        raise InputError(translate("double dummy needs all four hands, and this is a view"))
    return deal


def hands_of(deal: Deal) -> str:
    """Return a deal's hands as PBN writes them, or raise `InputError` if it cannot be solved."""
    hands = require_solvable(deal).hands
    return "N:" + " ".join(".".join(holdings(hands[seat])) for seat in SEATS)


def solve_all(positions: Sequence[Position]) -> Iterator[Mapping[str, int]]:
    """Yield one best card of each position, with the tricks that the side to play then takes."""
    solver = load_solver()
    for group in in_groups(positions, solver.at_once):
        yield from solver.solve(group, every_card=False)


def declarers_tricks(deals: Sequence[Deal], plays: Sequence[tuple[str, str]]) -> list[list[int]]:
    """Return, for each deal, declarer's tricks in each (declarer, strain) of `plays`."""
    positions = [
        Position(hands, strain, seat_after(declarer))
        for hands in map(hands_of, deals)
        for declarer, strain in plays
    ]
    taken = [max(leads.values()) for leads in solve_all(positions)]
    rows = zip(deals, in_groups(taken, len(plays)), strict=True)
    return [[len(deal.hands["north"]) - lost for lost in row] for deal, row in rows]


@dataclass(frozen=True)
class Tricks:
    declarer: str
    strain: str

    def __call__(self, batch: Batch) -> list[int]:
        return [row[0] for row in declarers_tricks(list(batch), [(self.declarer, self.strain)])]


@dataclass(frozen=True)
class Par:
    """Computes North-South's par score for each deal of a batch."""

    heading: Callable[[int], tuple[str, str]]
    vulnerable: str | None

    def __call__(self, batch: Batch) -> list[int]:
        dealers, usual = zip(*map(self.heading, batch.numbers), strict=True)
        rows = tricks_and_par(list(batch), dealers, [self.vulnerable or sides for sides in usual])
        if not all("par_score" in row for row in rows):
            raise InputError(translate("an ending has no par"))
        return [row["par_score"] for row in rows]


def tricks_and_par(
    deals: Sequence[Deal], dealers: Sequence[str], vulnerable: Sequence[str]
) -> list[dict[str, Any]]:
    """Return each deal's facts `tricks`, `par` and `par_score`, which is North-South's.

    An ending has no par.
    """
    solver, boards = load_solver(), zip(map(hands_of, deals), dealers, vulnerable, strict=True)
    whole = [
        board for board, deal in zip(boards, deals, strict=True) if len(deal.hands["north"]) == 13
    ]
    groups = in_groups(whole, max(solver.at_once // 16, 1))
    results = (facts for group in groups for facts in solver.solve_tables(group))
    return [
        next(results) if len(deal.hands["north"]) == 13 else _tricks_of_ending(deal)
        for deal in deals
    ]


def _tricks_of_ending(deal: Deal) -> dict[str, Any]:
    (taken,) = declarers_tricks([deal], [(seat, strain) for seat in SEATS for strain in STRAINS])
    rows = zip(SEATS, in_groups(taken, len(STRAINS)), strict=True)
    return {"tricks": {seat: dict(zip(STRAINS, row, strict=True)) for seat, row in rows}}
