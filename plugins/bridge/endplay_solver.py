"""Bo Haglund's solver, as endplay builds it. It uses every core."""

import os
from collections.abc import Mapping, Sequence
from ctypes import c_uint
from importlib import import_module
from threading import Lock
from typing import Any

from .solver import ParContract, Position, par_facts
from .vocabulary import CODES, RANKS, SEATS, STRAINS

dds, types = import_module("endplay.dds"), import_module("endplay.types")
#: The library has global state.
_ONE_CALLER = Lock()
_VULNERABLE = {"none": "none", "ns": "ns", "ew": "ew", "all": "both"}
_STRAINS = {strain: types.Denom["nt" if strain == "notrump" else strain] for strain in STRAINS}
_CARDS = {code: types.Card(code[::-1]) for code in CODES}
_BITS = {rank: types.Rank.find(rank).value for rank in RANKS}
_MODES = dds.solve.SolveMode


class EndplaySolver:
    at_once = min(32 * (os.cpu_count() or 1), 200)

    def solve(self, positions: Sequence[Position], every_card: bool) -> list[Mapping[str, int]]:
        boards = list(map(_to_deal, positions))
        mode = _MODES.Default if every_card else _MODES.OptimalOne
        with _ONE_CALLER:
            # Alone, it keeps what the last search has learnt, which helps later in the same play.
            many = len(boards) > 1
            solved = (
                dds.solve_all_boards(boards, mode) if many else [dds.solve_board(*boards, mode)]
            )
        return [{_code_of(card): tricks for card, tricks in cards} for cards in solved]

    def cards_that_take(self, position: Position, tricks: int) -> list[str]:
        with _ONE_CALLER:
            solved = dds.solve_board(_to_deal(position), _MODES.TargetAll, tricks)
        # In the last trick, it reports the only card whatever that takes.
        return [_code_of(card) for card, taken in solved if taken >= tricks]

    def follow(self, position: Position, cards: Sequence[str]) -> list[int]:
        with _ONE_CALLER:
            return list(dds.analyse_play(_to_deal(position), map(_CARDS.__getitem__, cards)))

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


def _to_deal(position: Position) -> Any:
    deal = types.Deal(first=types.Player[position.leader], trump=_STRAINS[position.strain])
    # endplay reads PBN so slowly that it would take longer than solving the last few tricks.
    for player, hand in zip(types.Player, position.hands[2:].split(), strict=True):
        suits = (sum(map(_BITS.__getitem__, ranks)) for ranks in hand.split("."))
        deal[player] = types.Hand((c_uint * 4)(*suits))
    for code in position.trick:
        deal.play(_CARDS[code], from_hand=False)
    return deal


def _code_of(card: Any) -> str:
    return str(card.rank.abbr + card.suit.name[0].upper())


def _to_par_contract(contract: Any) -> ParContract:
    strain = "notrump" if contract.denom.name == "nt" else contract.denom.name
    return ParContract(contract.declarer.name[0].upper(), contract.level, strain, contract.result)
