import re
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from helpers import ODDS

import cardkit

BRIDGE, HANDS = cardkit.load(), ODDS["bridge_hands"]
BALANCED = "shape(north, any 4333 + any 4432 + any 5332)"


@pytest.mark.slow
def test_bridge_tables():
    for points, ways in ODDS["bridge_hands_by_hcp"].items():
        assert BRIDGE.odds(f"hcp(east) == {points}").fraction == Fraction(ways, HANDS)
    for pattern, ways in ODDS["bridge_hands_by_pattern"].items():
        longest, *others = pattern.split("-")
        where = f"shape(west, any x{''.join(others)}) and longest_suit(west) == {longest}"
        assert BRIDGE.odds(where).fraction == Fraction(ways, HANDS), pattern


def test_the_sample_scripts():
    assert BRIDGE.odds(f"hcp(north) in 15..17 and {BALANCED}").fraction == Fraction(
        30897212184, HANDS
    )
    rare = (
        f"hcp(north) in 22..24 and {BALANCED} and "
        "spades(south)>=6 and hearts(south)>=5 and hcp(south)>=10"
    )
    assert BRIDGE.odds(rare).fraction == Fraction(2594697609689, 10233829947976290600)


def test_dou_dizhu_and_poker(cli):
    result = cli(
        "odds", "--rules", "doudizhu", "--where", "count(p1, RJ BJ) == 2", "--format", "json"
    )
    assert result.json == {
        "exact": True,
        "numerator": "136",
        "denominator": "1431",
        "probability": 136 / 1431,
    }
    game, known = cardkit.load("doudizhu"), ODDS["doudizhu"]
    assert game.odds("of_a_kind(p1) == 4").fraction == Fraction(known["quad17"])
    assert game.odds("count(p1+kitty, RJ BJ) == 2").fraction == Fraction(known["rocket20"])
    poker, ways = cardkit.load("standard", cards=5), ODDS["poker_five_cards"]
    unmade = poker.odds("of_a_kind(p1) == 1 and longest_suit(p1) < 5").fraction
    assert unmade * comb(52, 5) == ways["high"] + ways["straight"]
    assert (
        "1 in 10.522" in cli("odds", "--rules", "doudizhu", "--where", "count(p1, RJ BJ) == 2").out
    )


def test_odds_are_conditional_on_given_cards():
    give = {"north": "AKQ2.J85.93.Q974", "south": "JT98.A32.AK2.832"}
    assert BRIDGE.odds("spades(east) in 2..3", give=give).fraction == Fraction(
        2 * comb(5, 2) * comb(21, 11), comb(26, 13)
    )
    assert BRIDGE.odds(
        "hascard(north, 2S)", give={"north": "QTxx.J8x.9x.Q9xx"}
    ).fraction == Fraction(1, 4)


@pytest.mark.slow
def test_wide_sets_of_shapes_for_two_seats():
    north, south = (
        "hcp(north) in 8..16 and not shape(north, any 4333)",
        "shape(south, any 5xxx + 44xx)",
    )
    parts = [
        BRIDGE.odds(f"{north} and {south} and hcp(south) in {it}").fraction
        for it in ("0..9", "10..37")
    ]
    assert sum(parts) == BRIDGE.odds(f"{north} and {south}").fraction


@pytest.mark.slow
def test_three_sets_in_four_seats():
    where = " and ".join(f"count(p{n}, {it}) >= 3" for n in range(1, 5) for it in "SHD")
    splits = [it for it in product(range(3, 5), repeat=4) if sum(it) == 13]
    lengths = (
        [(*it, 13 - sum(it)) for it in zip(*suits, strict=True)]
        for suits in product(splits, repeat=3)
    )
    ways = sum(
        prod(comb(13, s) * comb(13 - s, h) * comb(13 - s - h, d) for s, h, d, _ in it)
        for it in lengths
    )
    assert cardkit.load("hearts").odds(where).fraction == Fraction(
        ways, comb(52, 13) * comb(39, 13) * comb(26, 13)
    )
    overlapping = " and ".join(
        f"count(p{n}, S) + count(p{n}, H) > count(p{n}, A K)" for n in range(1, 5)
    )
    assert cardkit.load("hearts").odds(overlapping).exact


def test_what_cannot_be_counted_is_called_an_estimate(cli):
    flags = ("odds", "--where", "rnd(4) == 0", "-n", 50_000, "--seed", 1)
    result = cli(*flags, "--format", "json").json
    assert (result["exact"], "numerator" in result) == (False, False)
    assert result["interval"][0] < 0.25 < result["interval"][1] < result["interval"][0] + 0.008
    assert "estimate" in cli(*flags).out
    assert not cardkit.load("canasta").odds("count(p1, RJ) > 0", count=99).exact
    with pytest.raises(cardkit.InputError, match="exactly fair"):
        BRIDGE.odds("hcp(north) > 9", shuffle="riffle*7")


def test_reports_in_chinese(cli):
    flags = ("--where", "hascard(北, 黑桃A)", "--lang", "zh")
    assert cli("odds", *flags).out.startswith("精确值 1/4\n25%，即每 4 副约有 1 副\n\n游戏：桥牌")
    estimate = cli("odds", *flags, "--where", "rnd(2)", "-n", 99, "--seed", 1)
    words = re.findall("[A-Za-z]+", estimate.out)
    assert (estimate.code, set(words)) == (0, {"hascard", "A", "and", "rnd"})  # as they were typed
    assert cli("simulate", *flags, "-n", 99).out.startswith("生成  99")
