"""AsKd against queens. Each side gives a count and a timer."""

import time
from functools import partial

import eval7
import poker_equity
from cardkit.plugins.poker import equity

import cardkit

GAME, TRIES, BOARDS = cardkit.load("holdem", players=2), 10_000_000, 1_712_304


def _seconds(work, times=1):
    began = time.perf_counter()
    for _ in range(times):
        work()
    return time.perf_counter() - began


def sampling():
    return TRIES, partial(_seconds, partial(equity, GAME, ["AsKd", "QQ"], count=TRIES, jobs=1))


def enumerating():
    """Each time it reads the hands and compiles the question afresh."""
    return 10 * BOARDS, partial(_seconds, partial(equity, GAME, ["AsKd", "QcQh"], jobs=1), 10)


def eval7s():
    question = ([eval7.Card("As"), eval7.Card("Kd")], eval7.HandRange("QQ"), [], TRIES)
    return TRIES, partial(_seconds, partial(eval7.py_hand_vs_range_monte_carlo, *question))


WIDE = ["22+,A2s+,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+", "22+,A2+,K2s+,K8o+,Q8+,J8+,T8+,98,87s,76s"]
#: For each question: how long it may take, in millions of eval7's deals, and its arguments.
QUESTIONS = {
    "AK against QQ": (0.5, ["AK", "QQ"], {}),
    "random against random on a flop": (1, ["random", "random"], {"board": "Qs7d2c"}),
    "two wide ranges": (40, WIDE, {}),
    "six hands of QQ+,AK": (20, ["QQ+,AK"] * 6, {"count": 2_000_000}),
}
LOW_HANDS = {"omaha-hi-lo": ["As2sKdQd", "Ah3h4c5c"], "stud-hi-lo": ["As2s3d", "KhKd4c"]}


def question(name):
    _, hands, how = QUESTIONS[name]
    game = cardkit.load("holdem", players=len(hands))
    return 1, partial(_seconds, partial(equity, game, hands, jobs=1, **how))


def eval7_millions():
    return TRIES / 10**6, eval7s()[1]


def hi_lo(name, tries=2_000_000):
    ours = partial(equity, cardkit.load(name, players=2), LOW_HANDS[name], count=tries, jobs=1)
    theirs = partial(
        poker_equity.chunk_from_text,
        name.replace("-", "_"),
        LOW_HANDS[name],
        samples=tries,
        threads=1,
    )
    return (tries, partial(_seconds, ours)), (tries, partial(_seconds, theirs))
