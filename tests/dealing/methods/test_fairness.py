"""Each test also runs on a biased shuffle, which must fail it."""

from collections import Counter
from itertools import permutations
from math import comb

import numpy as np
import pytest
from helpers import ODDS, fit, numbered
from scipy.stats import chi2

import cardkit

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
METHODS = ["placement", "fisher-yates", "direct", "naive-swap"]


def passes(p_value, shuffle):
    return p_value < 1e-9 if shuffle == "naive-swap" else p_value > 0.001


def orders(game, count, **how):
    return Counter(map(tuple, game.array(count, seed=1, **how).tolist()))


@pytest.mark.slow
@pytest.mark.parametrize("shuffle", METHODS)
@pytest.mark.parametrize("players", [1, 3])
def test_every_deal_of_six_cards(shuffle, players):
    counts = orders(numbered(6, players=players), 200_000, shuffle=shuffle)
    assert passes(fit(counts, dict.fromkeys(permutations(range(6)), 1)), shuffle)


@pytest.mark.parametrize("shuffle", METHODS)
def test_card_by_position(shuffle):
    packs = numbered(52, players=1).array(200_000, seed=1, shuffle=shuffle)
    counts = np.stack([np.bincount(column, minlength=52) for column in packs.T])
    statistic = ((counts - counts.mean()) ** 2).sum() / counts.mean() * 51 / 52
    assert passes(chi2.sf(statistic, 51**2), shuffle)


@pytest.mark.slow
@pytest.mark.parametrize("shuffle", METHODS)
def test_bridge_points_and_patterns(shuffle):
    seats = ("north", "west")
    shape = "spades({0}) * 196 + hearts({0}) * 14 + diamonds({0})"
    frequencies = [text.format(seat) for text in ("hcp({})", shape) for seat in seats]
    count = 10**7 if shuffle in ("direct", "naive-swap") else 10**6
    tables = (
        cardkit.load().simulate(count, seed=1, shuffle=shuffle, frequencies=frequencies).frequencies
    )
    points = {int(key): ways for key, ways in ODDS["bridge_hands_by_hcp"].items()}
    p_values = [fit(table.counts, points) for table in tables[:2]]
    for table in tables[2:]:
        patterns = Counter()
        for key, number in table.counts.items():
            lengths = [key // 196, key // 14 % 14, key % 14]
            patterns["-".join(map(str, sorted([*lengths, 13 - sum(lengths)], reverse=True)))] += (
                number
            )
        p_values.append(fit(patterns, ODDS["bridge_hands_by_pattern"]))
    assert passes(min(p_values), shuffle)


@pytest.mark.parametrize("shuffle", ["placement", "direct"])
def test_given_cards_leave_the_rest_fair(shuffle):
    game = numbered(6, players=2)
    counts = orders(game, 50_000, shuffle=shuffle, give={"p2": [game.deck[4]]})
    every = [order for order in permutations(range(6)) if order[3] == 4]
    assert fit(counts, dict.fromkeys(every, 1)) > 0.001
    assert fit(counts, {order: 5 + (order[0] == 0) for order in every}) < 1e-6


@pytest.mark.parametrize(
    ("size", "table"), [(3, "naive_swap_3_cards_of_27"), (4, "naive_swap_4_cards_of_256")]
)
def test_naive_swap_has_its_known_bias(size, table):
    exact = {tuple(int(card) - 1 for card in order): ways for order, ways in ODDS[table].items()}
    game = numbered(size, players=1)
    assert fit(orders(game, 100_000, shuffle="naive-swap"), exact) > 0.001
    assert fit(orders(game, 100_000, shuffle="placement"), exact) < 1e-9


def test_riffles_follow_bayer_and_diaconis():
    def rising(order):
        return 1 + sum(order.index(card + 1) < order.index(card) for card in range(4))

    game, exact = (
        numbered(5, players=1),
        {it: comb(4 + 5 - rising(it), 5) for it in permutations(range(5))},
    )
    assert fit(orders(game, 100_000, shuffle="riffle*2"), exact) > 0.001
    assert fit(orders(game, 100_000, shuffle="riffle"), exact) < 1e-9


def test_overhand_cuts_each_gap_one_time_in_n():
    game, exact = numbered(3, players=1), {(0, 1, 2): 16, (1, 2, 0): 4, (2, 0, 1): 4, (2, 1, 0): 1}
    assert fit(orders(game, 50_000, shuffle="overhand"), exact) > 0.001
    assert fit(orders(game, 50_000, shuffle="overhand(4)"), exact) < 1e-9
    assert set(orders(game, 99, shuffle="cut")) == {(1, 2, 0), (2, 0, 1)}
