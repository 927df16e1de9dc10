"""Bo Haglund's solver in a browser, where the page's worker loads it as a module of its own."""

import json
import struct
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from .solver import ParContract, Position, in_groups, par_facts
from .vocabulary import RANKS, SEATS, STRAINS, SUITS

#: The solver's own orders. Its par contracts list the strains as STRAINS does.
_TRUMPS, _VULNERABLE = (*SUITS, "notrump"), ("none", "all", "ns", "ew")
_DECLARERS = ("N", "E", "S", "W", "NS", "EW")
_ONE_CARD, _ALL_THAT_REACH, _EVERY_CARD, _MOST_TRICKS, _ALWAYS_SEARCH = 1, 2, 3, -1, 1
#: Stands for the struct that a function fills.
_RESULT = None


def _call(function: str, *arguments: bytes | int | None) -> list[int]:
    """Call the solver, and return its result as 32-bit numbers. The structs are those of dll.h."""
    sent = [list(value) if isinstance(value, bytes) else value for value in arguments]
    result: list[int] = json.loads(import_module("double_dummy").call(function, json.dumps(sent)))
    return result


class BrowserSolver:
    #: There is one thread, so more would only make progress show later.
    at_once = 1

    def solve(self, positions: Sequence[Position], every_card: bool) -> list[Mapping[str, int]]:
        wanted = _EVERY_CARD if every_card else _ONE_CARD
        return [dict(_solve_cards(position, _MOST_TRICKS, wanted)) for position in positions]

    def cards_that_take(self, position: Position, tricks: int) -> list[str]:
        solved = _solve_cards(position, tricks, _ALL_THAT_REACH)
        return [card for card, taken in solved if taken >= tricks]

    def follow(self, position: Position, cards: Sequence[str]) -> list[int]:
        trace = struct.pack("<i108s", len(cards), "".join(card[::-1] for card in cards).encode())
        count, *tricks = _call("AnalysePlayPBN", _pack(position), trace, _RESULT, 0)
        return tricks[:count]

    def solve_tables(self, boards: Sequence[tuple[str, str, str]]) -> list[dict[str, Any]]:
        return [_solve_table(*board) for board in boards]


def _pack(position: Position) -> bytes:
    """Return a position as the struct `dealPBN`."""
    heading = (_TRUMPS.index(position.strain), SEATS.index(position.leader))
    trick = [
        ("SHDC".index(suit), 14 - RANKS.index(rank)) for rank, suit in map(tuple, position.trick)
    ]
    suits, ranks = zip(*[*trick, (0, 0), (0, 0), (0, 0)][:3], strict=True)
    return struct.pack("<8i80s", *heading, *suits, *ranks, position.hands.encode())


def _solve_cards(position: Position, target: int, wanted: int) -> Iterator[tuple[str, int]]:
    """Yield the code and the tricks of each card that the solver reports."""
    _, count, *columns = _call(
        "SolveBoardPBN", _pack(position), target, wanted, _ALWAYS_SEARCH, _RESULT, 0
    )
    suits, ranks, equals, tricks, *_ = in_groups(columns, 13)
    for index in range(count):
        alike = 1 << ranks[index] | equals[index]
        for value, rank in enumerate(reversed(RANKS), 2):
            if alike >> value & 1:
                yield rank + "SHDC"[suits[index]], tricks[index]


def _solve_table(hands: str, dealer: str, sides: str) -> dict[str, Any]:
    table = _call("CalcDDtablePBN", struct.pack("80s", hands.encode()), _RESULT)[:20]
    tricks = {
        seat: {strain: table[4 * _TRUMPS.index(strain) + index] for strain in STRAINS}
        for index, seat in enumerate(SEATS)
    }
    heading = (SEATS.index(dealer), _VULNERABLE.index(sides))
    score, count, *rows = _call("DealerParBin", struct.pack("<20i", *table), _RESULT, *heading)
    contracts = (
        ParContract(declarer, level, STRAINS[strain], over - under)
        for under, over, level, strain, seats in in_groups(rows[: 5 * count], 5)
        for declarer in _DECLARERS[seats]
    )
    return {"tricks": tricks} | par_facts(score, contracts)
