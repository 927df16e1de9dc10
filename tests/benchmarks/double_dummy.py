"""Bridge questions, beside the solver called directly in its largest batches."""

import time
from functools import partial

from cardkit.plugins.bridge import compare, lead
from cardkit.plugins.bridge.solver import hands_of
from endplay.dds import solve_all_boards
from endplay.dds.solve import SolveMode
from endplay.types import Deal, Denom, Player

import cardkit

COUNT, GAME = 200, cardkit.load()
HOW = {"where": "hcp(NS) in 25..28", "give": {"west": "QJT2.A85.93.9742"}, "seed": 1}
QUESTIONS = {
    "lead": (partial(lead, contract="3NS"), SolveMode.Default, [Denom.nt]),
    "compare": (
        partial(compare, contracts="2NS 3NS 4HS"),
        SolveMode.OptimalOne,
        [Denom.nt, Denom.hearts],
    ),
}


def ours(name):
    def timer():
        began = time.perf_counter()
        str(QUESTIONS[name][0](GAME.deals(COUNT, **HOW)))
        return time.perf_counter() - began

    return COUNT, timer


def solvers(name):
    def timer():
        _, mode, strains = QUESTIONS[name]
        hands = list(map(hands_of, GAME.deals(COUNT, **HOW)))
        batches = [
            [Deal(it, first=Player.west, trump=strain) for it in hands] for strain in strains
        ]
        began = time.perf_counter()
        for batch in batches:
            solve_all_boards(batch, mode)
        return time.perf_counter() - began

    return COUNT, timer
