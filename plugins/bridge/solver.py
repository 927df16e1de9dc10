"""Double-dummy analysis, by endplay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from threading import Lock
from typing import Any, TypeVar

from cardkit import Batch, Deal, InputError

from .boards import SEATS, STRAINS, holdings

T = TypeVar("T")
#: Enough to keep the solver's threads busy, and few enough that Ctrl-C is soon noticed.
_TABLES_AT_ONCE, _CONTRACTS_AT_ONCE = 4, 32
#: The solver's library has global state.
_ONE_CALLER = Lock()
_VULNERABLE = {"none": "none", "ns": "ns", "ew": "ew", "all": "both"}


def load_solver() -> tuple[Any, Any]:
    try:
        return import_module("endplay.dds"), import_module("endplay.types")
    except ImportError:
        raise InputError(
            "double dummy needs endplay, from the solver extra; "
            'in cardkit\'s folder, run: pip install ".[solver]"'
        ) from None


def _groups(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _board(types: Any, deal: Deal) -> Any:
    hands = [holdings(deal.hands.get(seat, ())) for seat in SEATS]
    if len(deal.table.deck) != 52 or any(len("".join(hand)) != 13 for hand in hands):
        raise InputError("double dummy needs four hands of 13 cards from one pack")
    return types.Deal("N:" + " ".join(map(".".join, hands)))


def _strain(types: Any, strain: str) -> Any:
    return types.Denom["nt" if strain == "notrump" else strain]


@dataclass(frozen=True)
class Tricks:
    declarer: str
    strain: str

    def __call__(self, batch: Batch) -> list[int]:
        dds, types = load_solver()
        taken = []
        for deals in _groups(list(batch), _CONTRACTS_AT_ONCE):
            boards = [_board(types, deal) for deal in deals]
            for board in boards:
                board.trump, board.first = (
                    _strain(types, self.strain),
                    types.Player[self.declarer].lho,
                )
            with _ONE_CALLER:
                solved = dds.solve_all_boards(boards, dds.solve.SolveMode.OptimalOne)
            taken += [13 - max(tricks for _, tricks in leads) for leads in solved]
        return taken


def analyse(
    deals: Sequence[Deal], dealers: Sequence[str], vulnerable: Sequence[str]
) -> list[dict[str, Any]]:
    """For each deal, the facts `tricks`, `par` and `par_score`, which is North-South's."""
    dds, types = load_solver()
    tables = []
    for group in _groups(deals, _TABLES_AT_ONCE):
        with _ONE_CALLER:
            tables += list(dds.calc_all_tables([_board(types, deal) for deal in group]))
    rows = []
    for table, dealer, sides in zip(tables, dealers, vulnerable, strict=True):
        with _ONE_CALLER:
            par = dds.par(table, types.Vul[_VULNERABLE[sides]], types.Player[dealer])
        tricks = {
            seat: {it: table[_strain(types, it), types.Player[seat]] for it in STRAINS}
            for seat in SEATS
        }
        rows.append({"tricks": tricks, "par": _contracts(par), "par_score": par.score})
    return rows


def _contracts(par: Any) -> str:
    """Such as "NS 4S+1" or "E 5DX-2; E 5HX-2"."""
    declarers: dict[str, str] = {}
    for it in par if par.score else ():
        strain = "NT" if it.denom.name == "nt" else it.denom.name[0].upper()
        result = "=" if not it.result else f"{it.result:+}"
        name = f"{it.level}{strain}{'X' if it.result < 0 else ''}{result}"
        declarers[name] = declarers.get(name, "") + it.declarer.name[0].upper()
    sides = {"SN": "NS", "WE": "EW"}
    return "; ".join(f"{sides.get(who, who)} {name}" for name, who in declarers.items()) or "Pass"
