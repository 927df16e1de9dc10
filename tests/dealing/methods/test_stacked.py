from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from helpers import DATA, fit
from scipy.stats import chi2_contingency

import cardkit

BRIDGE = cardkit.load()
SMALL = cardkit.load(
    "standard", ranks="A K Q J", suits="S H", players=2, cards=3, sort_piles="stock"
)
RARE = (
    "hcp(north) in 22..24 and shape(north, any 4333 + any 4432 + any "
    "5332) and spades(south)>=6 and hearts(south)>=5 and hcp(south)>=10"
)


def matching_deals(where, give):
    deals = [
        SMALL.make_deal({"p1": one, "p2": two, "stock": set(SMALL.deck) - {*one, *two}})
        for one in combinations(SMALL.deck, 3)
        for two in combinations([card for card in SMALL.deck if card not in one], 3)
        if all(card in two for card in give.get("p2", ()))
    ]
    (passes,) = SMALL.evaluator([where])(deals)
    return [
        tuple(map(frozenset, deal.hands.values()))
        for deal, it in zip(deals, passes, strict=True)
        if it
    ]


@pytest.mark.parametrize("give", [{}, {"p2": ["JH"]}])
@pytest.mark.parametrize(
    "where",
    [
        "count(p1, S) >= 2 and count(p2, A K) >= 2",
        "of_a_kind(p1) == 2 or count(stock, A) == 2",
        "count(p1, A) ? count(p2, S) == 0 : count(p1+p2, K H) > 4",
        "count(p1, S) > 0 and 6 / count(p1, S) == 2 + count(p2, A)",  # only partly counted
    ],
)
def test_every_matching_deal_is_equally_likely(where, give):
    deals = SMALL.deals(15_000, seed=1, shuffle="stacked", where=where, give=give)
    counts, every = (
        Counter(tuple(map(frozenset, it.hands.values())) for it in deals),
        matching_deals(where, give),
    )
    assert fit(counts, dict.fromkeys(every, 1)) > 0.001


def test_the_test_catches_keeping_one_hand_and_redealing_the_other():
    every, random = (
        matching_deals("count(p1, S) >= 2 and count(p2, S) >= 1", {}),
        np.random.default_rng(1),
    )
    by_first = {one: [deal for deal in every if deal[0] == one] for one, _ in every}
    choices = list(by_first.values())
    draws = (choices[at] for at in random.integers(len(choices), size=15_000))
    assert (
        fit(Counter(it[random.integers(len(it))] for it in draws), dict.fromkeys(every, 1)) < 1e-6
    )


def test_ordered_piles_are_in_a_fair_order():
    game = cardkit.load("holdem", players=2)
    deals = game.deals(5000, seed=1, shuffle="stacked", where="count(board, A) == 4")
    counts = Counter(
        [card.rank == "A" for card in deal.piles["board"]].index(False) for deal in deals
    )
    assert fit(counts, dict.fromkeys(range(5), 1)) > 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "hcp(north)",
        "hcp(south)",
        "spades(north)",
        "hearts(south)",
        "hascard(north, AS)",
        "hascard(south, 2S)",
    ],
)
def test_bridge_against_exact_values(text):
    (table,) = BRIDGE.simulate(matches=10_000, seed=1, where=RARE, frequencies=[text]).frequencies
    odds = BRIDGE.odds(RARE, frequencies=[text])
    exact = odds.frequencies[0].chances
    assert odds.exact
    assert fit(table.counts, exact) > 0.001
    assert fit(table.counts, {value: it * (4 + value % 2) for value, it in exact.items()}) < 0.001


@pytest.mark.slow
def test_a_real_lesson_against_plain_rejection():
    where = (
        (DATA / "scripts" / "lesson.dlr")
        .read_text()
        .partition("dealer south")[2]
        .partition("action")[0]
    )
    texts = [
        f"{it}({seat})"
        for it in ("hcp", "spades", "clubs")
        for seat in ("north", "east", "south", "west")
    ]
    texts += ["hascard(north, AS)", "hascard(east, KD)", "hascard(south, 2H)"]

    def tables(where, shuffle):
        return BRIDGE.simulate(
            matches=3000, seed=1, where=where, shuffle=shuffle, frequencies=texts
        ).frequencies

    def p_value(one, other):
        common = [
            value for value in one.counts if one.counts[value] + other.counts.get(value, 0) > 20
        ]
        return chi2_contingency(
            [[it.counts.get(value, 0) for value in common] for it in (one, other)]
        ).pvalue

    stacked = tables(where, "stacked")
    assert min(map(p_value, stacked, tables(where, "direct"))) > 0.001
    assert (
        min(map(p_value, stacked, tables(where + " and (hcp(south) > 14 or rnd(3))", "direct")))
        < 0.001
    )


def test_limits_are_found_inside_definitions_or_and_choices():
    where = """
        strong(s) = hcp(s) + (longest_suit(s) > 5 ? 1 : 0) >= 27
        (strong(north) and losers(east) > 8 and cccc(south) > 0)
        or (hcp(north) > 29 and cccc(west) > 300)
    """
    result = BRIDGE.simulate(matches=300, seed=1, where=where)
    assert (result.shuffle, result.generated < 10_000) == ("stacked", True)
    assert result.share == pytest.approx(
        BRIDGE.simulate(2 * 10**7, seed=1, where=where).share, rel=0.25
    )


@pytest.mark.slow
def test_a_count_of_many_words_is_drawn_from_fairly():
    game, where = cardkit.load("guandan"), "count(p1, RJ BJ) + count(p2, A) + count(p3, K) >= 14"
    result = game.simulate(
        matches=5000, seed=1, where=where, shuffle="stacked", frequencies="count(p2, A)"
    )
    exact = {it: game.odds(f"{where} and count(p2, A) == {it}").fraction for it in range(9)}
    assert fit(result.frequencies[0].counts, exact) > 0.001
    assert fit(result.frequencies[0].counts, {k: it * (k + 1) for k, it in exact.items()}) < 0.001
