"""Conditional odds, distributions and means, by each way of working them out."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from statistics import fmean

import pytest

import cardkit
from cardkit import InputError
from cardkit.analysis import enumeration, exact

BRIDGE = cardkit.load()
FIT = "spades(north) + spades(south) == 8"


def test_how_five_missing_trumps_split(cli):
    result = cli("odds", "--assume", FIT, "--frequency", "spades(east)", "--format", "json").json
    splits = {n: Fraction(comb(5, n) * comb(21, 13 - n), comb(26, 13)) for n in range(6)}
    assert result["exact"]
    assert result["frequencies"] == [
        {"expression": "spades(east)", "chances": {str(n): str(it) for n, it in splits.items()}}
    ]
    odds = BRIDGE.odds("spades(east) in 2..3", assume=FIT, averages="spades(east)")
    assert (odds.fraction, odds.averages[0].fraction) == (Fraction(78, 115), Fraction(5, 2))


def every_deal(game):
    for first in combinations(game.deck, 2):
        rest = [it for it in game.deck if it not in first]
        for second in combinations(rest, 2):
            left = [it for it in rest if it not in second]
            for top in left:
                hands = {"p1": first, "p2": second, "up": [top]}
                yield game.make_deal(hands | {"stock": [it for it in left if it != top]})


SMALL = cardkit.load(
    "standard", ranks="A K Q", suits="spades hearts clubs", players=2, cards=2, piles={"up": 1}
)
DEALS = list(every_deal(SMALL))


def expression(chance, depth):
    if not depth:
        seat = chance.choice(["p1", "p2", "p1+up", "p1+p2", "stock", "stock+p2"])
        cards = " ".join(chance.sample(["A", "K", "spades", "QH", "clubs"], 2))
        return chance.choice([f"count({seat}, {cards})", f"run({seat})", f"suited_run({seat}, QH)"])
    a, b = expression(chance, depth - 1), expression(chance, chance.randrange(depth))
    forms = [
        "{} + {}",
        "{} - 2 * {}",
        "{} * {}",
        "{} > {}",
        "{} % 2 or {} < 2",
        "{} / ({} > 1 ? 2 : 3)",
    ]
    return f"({chance.choice(forms).format(a, b)})"


@pytest.mark.slow
@pytest.mark.parametrize("way", ["_by_value", "_by_class", "_by_case"])
@pytest.mark.parametrize("seed", range(12))
def test_each_way_against_every_deal(way, seed, monkeypatch):
    for other in {"_by_value", "_by_class", "_by_case"} - {way}:
        monkeypatch.setattr(exact, other, lambda *_: None)
    monkeypatch.setattr(enumeration, "_STEPS_FOR_EACH_SHARD", 1 + 10 * seed)
    chance = random.Random(seed)
    assume = chance.choice(["count(p1, A K) and count(p2, hearts)", "count(stock, Q) < 2", "1"])
    depth = 2 if way == "_by_case" else 1  # counting gives up on much more
    where, measure = f"{expression(chance, depth - 1)} != 1", expression(chance, depth)
    rows = [
        it for it in zip(*SMALL.evaluator([assume, where, measure])(DEALS), strict=True) if it[0]
    ]
    values = [value for _, matches, value in rows if matches]
    odds = SMALL.odds(where, assume=assume, frequencies=measure, averages=measure, count=1)
    assert odds.fraction == Fraction(len(values), len(rows))
    assert odds.frequencies[0].chances == {
        k: Fraction(n, len(values)) for k, n in Counter(values).items()
    }
    assert odds.averages[0].fraction == (Fraction(sum(values), len(values)) if values else None)


def test_a_turned_card_and_the_top_of_a_pile():
    trumps = cardkit.load("oh-hell", players=4, cards=5).odds(averages="count(p1, trump)")
    assert trumps.averages[0].fraction == Fraction(5 * 12, 51)
    flop = cardkit.load("holdem").odds(
        "poker_class(p1 + top(board, 3)) == flush", give={"p1": "As9s"}
    )
    assert flop.fraction == Fraction(comb(11, 3), comb(50, 3))


def test_enumerating_reports_progress():
    calls = []
    game, give = cardkit.load("holdem"), {"p1": "AsKd", "board": "2c"}
    assert game.odds(
        "poker(p1, board) > poker(p2, board)", give=give | {"p2": "Qh"}, progress=calls.append
    ).exact
    assert len(calls) > 1


def test_an_estimate_is_conditional_too():
    how = {"assume": FIT, "averages": "spades(east)", "frequencies": "spades(east)"}
    odds = BRIDGE.odds("spades(east) in 2..3 and rnd(2)", count=400_000, seed=1, **how)
    assert odds.interval[0] < 39 / 115 < odds.interval[1] < odds.interval[0] + 0.01
    assert odds.frequencies[0].chances == pytest.approx({2: 0.5, 3: 0.5}, abs=0.02)
    assert odds.to_dict()["averages"][0]["mean"] == pytest.approx(
        2.5, abs=4 * odds.averages[0].error
    )
    assert "±" in str(odds)


def test_an_impossible_assumption():
    with pytest.raises(InputError, match="no deal meets what is assumed"):
        BRIDGE.odds("1", assume="hcp(north) > 20 and hcp(south) > 20")
    assert BRIDGE.odds("hcp(north) > 37", averages="hcp(south)").averages[0].mean is None


@pytest.mark.parametrize("how", [{"count": 900}, {"matches": 70}, {"count": 900, "matches": 70}])
def test_python_functions_are_measures(how):
    def spades(deal):
        return sum(card.suit == "spades" for card in deal.hands["north"])

    result = BRIDGE.simulate(
        where="hcp(north) > 12",
        averages=[spades, "spades(north)", lambda deal: spades(deal) / 10],
        frequencies=["spades(north)", spades, lambda deal: "long" if spades(deal) > 4 else "short"],
        seed=1,
        **how,
    )
    own, written, tenth = result.averages
    assert (own.expression, own.mean, own.error) == ("spades", written.mean, written.error)
    counts, same, words = (it.counts for it in result.frequencies)
    assert counts == same
    assert tenth.mean == pytest.approx(fmean(counts, counts.values()) / 10)
    assert words["long"] == sum(n for length, n in counts.items() if length > 4)
    with pytest.raises(InputError, match="must give a number, not"):
        BRIDGE.simulate(5, averages=lambda deal: "many")


@pytest.mark.parametrize("text", ["of_a_kind(p1)", "longest_suit(p1)", "run(p1, 4)"])
def test_four_packs_are_within_the_promise(text):
    assert cardkit.load("standard", packs=4).odds(f"{text} >= 9", count=1).exact
