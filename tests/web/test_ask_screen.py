import re
import shlex
from math import comb

import pytest
from page import Screen, command_in


def answer_to(**fields):
    screen = Screen(**fields)
    screen.press("ask")
    return re.sub(r"\s*<[^>]*>\s*", " ", screen.parts["ask-answer"]), screen.parts["ask-command"]


def test_odds_are_exact_in_both_languages():
    question = {"question": "odds", "game": "doudizhu", "where": "count(p1, RJ BJ) == 2"}
    assert "Exactly 136/1431" in answer_to(**question)[0]  # 17 * 16 / (54 * 53)
    assert "精确值 136/1431" in answer_to(**question, lang="zh")[0]


def test_a_distribution_of_the_deal_screens_deck():
    deck = {"deal.game": "deck", "deal.list": "24 Forest\n36 Elf", "deal.set.cards": "8"}
    text, _ = answer_to(
        question="distribution", game="/deal", frequency="count(p1, Forest)", **deck
    )
    for lands in range(9):
        assert f"{comb(24, lands) * comb(36, 8 - lands) / comb(60, 8):.2%}" in text


def test_equity_counts_the_outs():
    text, command = answer_to(
        question="equity", poker="holdem", hands="AsAd\r\n\nKsKd", board="2c7h9dJc"
    )
    assert "44 deals" in text and f"{2 / 44:.2%}" in text
    assert (
        command_in(command)[0] == "cardkit poker equity AsAd KsKd --rules holdem --board 2c7h9dJc"
    )


@pytest.mark.solver
@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"question": "lead", "contract": "3NT by South", "holding": "QJT2 A85 93 9742"}, "leads"),
        ({"question": "contracts", "contracts": "3NS, 4SN", "known": "hcp(NS) > 24"}, "contracts"),
    ],
)
def test_a_ranking_is_that_of_the_command_that_is_shown(fields, key, cli):
    text, command = answer_to(count="3", **fields)
    again = cli(*shlex.split(command_in(command)[0])[1:], "--format", "json").json
    assert again["count"] == 3
    assert all(f" {it['tricks']:.2f} " in text for it in again[key])


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"question": "odds", "game": "bridge"}, "where"),
        ({"question": "odds", "game": "bridge", "where": "1", "assume": "(("}, "assume"),
        ({"question": "distribution", "game": "bridge", "frequency": "hcp("}, "frequency"),
        ({"question": "equity", "poker": "holdem", "hands": "AA\n--rules=x"}, ""),
        ({"question": "lead", "contract": "3NT", "holding": "AKQJ.T98.765.432"}, "contract"),
        ({"question": "contracts", "contracts": "3NS", "known": "hcp("}, "known"),
    ],
)
def test_an_error_names_its_field(fields, field):
    assert Screen(**fields).error("ask")["field"] == field
