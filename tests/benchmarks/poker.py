"""AsKd against queens. Each side gives a count and a timer."""

import time
from functools import partial

import eval7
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
