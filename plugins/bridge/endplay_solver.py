"""Bo Haglund's solver, as endplay builds it. It uses every core."""

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from threading import Lock
from typing import Any

from .solver import ParContract, Position, par_facts
from .vocabulary import SEATS, STRAINS

dds, types = import_module("endplay.dds"), import_module("endplay.types")
#: The library has global state.
_ONE_CALLER = Lock()
_VULNERABLE = {"none": "none", "ns": "ns", "ew": "ew", "all": "both"}
_STRAINS = {strain: types.Denom["nt" if strain == "notrump" else strain] for strain in STRAINS}


class EndplaySolver:
    at_once = min(32 * (os.cpu_count() or 1), 200)

    def solve(self, positions: Sequence[Position], every_lead: bool) -> list[Mapping[str, int]]:
        boards = [
            types.Deal(
                position.hands, first=types.Player[position.leader], trump=_STRAINS[position.strain]
            )
            for position in positions
        ]
        mode = dds.solve.SolveMode.Default if every_lead else dds.solve.SolveMode.OptimalOne
        with _ONE_CALLER:
            solved = dds.solve_all_boards(boards, mode)
        return [
            {card.rank.abbr + card.suit.name[0].upper(): tricks for card, tricks in leads}
            for leads in solved
        ]

    def solve_tables(self, boards: Sequence[tuple[str, str, str]]) -> list[dict[str, Any]]:
        rows = []
        with _ONE_CALLER:
            tables = dds.calc_all_tables([types.Deal(hands) for hands, _, _ in boards])
            for table, (_, dealer, sides) in zip(tables, boards, strict=True):
                par = dds.par(table, types.Vul[_VULNERABLE[sides]], types.Player[dealer])
                tricks = {
                    seat: {
                        strain: table[_STRAINS[strain], types.Player[seat]] for strain in STRAINS
                    }
                    for seat in SEATS
                }
                rows.append({"tricks": tricks} | par_facts(par.score, map(_to_par_contract, par)))
        return rows


def _to_par_contract(contract: Any) -> ParContract:
    strain = "notrump" if contract.denom.name == "nt" else contract.denom.name
    return ParContract(contract.declarer.name[0].upper(), contract.level, strain, contract.result)
