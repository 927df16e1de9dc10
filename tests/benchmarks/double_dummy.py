"""Bridge questions, beside the solver called directly in its largest batches."""

import random
import time
from functools import cache, partial

from cardkit.plugins.bridge import analyse, compare, lead
from cardkit.plugins.bridge.annotated import Item, format_items
from cardkit.plugins.bridge.cardplay import arrange_by_seat
from cardkit.plugins.bridge.solver import hands_of, load_solver
from cardkit.plugins.bridge.tricks import CardPlay
from endplay.dds import analyse_play, solve_all_boards
from endplay.dds.solve import SolveMode
from endplay.types import Card, Deal, Denom, Player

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


@cache
def played_boards(slips):
    """Boards on which North-South have the most points, played in their major or else in notrump.

    The solver plays them to the end, but for some cards that are picked blind.
    """
    boards, rng = [], random.Random(1)
    deals = list(GAME.deals(60, where="hcp(NS) > 20", seed=1))
    for deal, *lengths in zip(
        deals, *GAME.evaluator(["spades(NS)", "hearts(NS)"])(deals), strict=True
    ):
        strain = "notrump" if max(lengths) < 8 else ("spades", "hearts")[lengths[1] > lengths[0]]
        state = start = CardPlay.start(deal.hands, "south", strain)
        cards, blind = [], rng.sample(range(48), slips)
        for at in range(52):
            best = load_solver().solve([state.position], every_card=False)[0]
            cards.append(rng.choice(state.legal if at in blind else sorted(best)))
            state = state.after(cards[-1])
        leader, play = arrange_by_seat([Item(card[::-1]) for card in cards], start.hands)
        auction = f"1{strain[0]} AP"
        ours = deal.replace(dealer="south", auction=auction, leader=leader, play=format_items(play))
        theirs = Deal(hands_of(deal), first=Player.west, trump=Denom.find(strain[0]))
        boards.append((ours, (theirs, [Card(card[::-1]) for card in cards])))
    return boards


def analysis(slips):
    """Return our side and endplay's, each of which starts from a board that has been read."""
    boards = played_boards(slips)
    assert all(len(it.cards) == 52 for it in analyse([deal for deal, _ in boards]))

    def timed(work):
        def timer():
            began = time.perf_counter()
            work()
            return time.perf_counter() - began

        return len(boards), timer

    return (
        timed(lambda: list(analyse([deal for deal, _ in boards]))),
        timed(lambda: [analyse_play(*board) for _, board in boards]),
    )
