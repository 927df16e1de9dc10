"""Every call of every lesson, judged by the simple rules in support/bidding.py."""

import re
from pathlib import Path

import pytest
from bidding import faults
from helpers import LESSONS, SOLVED_LESSONS

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files

CORRECTED = {"overcalls": 6, "major-raises": 13, "weak-twos": 4, "slam-bidding": 28}


def text_of(name):
    return Path(bundled_rule_files()[name]).read_text("utf-8")


def faults_of(deal, name):
    auction = deal.facts.get("auction", "")
    # The lessons on play belong to the course in both systems.
    systems = (False, True) if name in SOLVED_LESSONS else (name.startswith("acol"),)
    return [
        it for acol in systems for it in faults(deal.hands, deal.facts["dealer"], auction, acol)
    ]


@pytest.mark.parametrize("count", [16, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", LESSONS)
def test_every_call_is_right(write, name, count):
    # The solver only narrows the boards down, and would take minutes, so all of them are judged.
    rules = re.sub(r" *(and (tricks_after|killing_leads).*|makes: true)\n", "", text_of(name))
    deals = list(cardkit.load(write("lesson.yaml", rules)).deals(count, seed="teach"))
    assert [(deal.number, fault) for deal in deals for fault in faults_of(deal, name)] == []
    has_auction = name not in ("minibridge", "drawing-trumps")
    assert {"auction" in deal.facts for deal in deals} == {has_auction}


@pytest.mark.parametrize("count", [28, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "known"), CORRECTED.items())
def test_only_the_wrong_boards_of_a_released_lesson_have_new_cards(write, name, known, count):
    released = write("released.yaml", re.sub(".*# correction\n", "", text_of(name)))
    before, now = (list(cardkit.load(it).deals(count, seed="teach")) for it in (released, name))
    wrong = [deal.number for deal in before if faults_of(deal, name)]
    assert [new.number for old, new in zip(before, now, strict=True) if old != new] == wrong
    assert known in wrong


HANDS = {
    "opening": "AKJ52.Q72.K83.64",
    "weak": "8643.T65.752.J93",
    "overcall": "KQJ52.A72.983.64",
    "raise": "Q74.K85.J9642.T2",
    "takeout": "AQ85.KJ72.K983.6",
}


@pytest.mark.parametrize(
    ("auction", "hand", "fault"),
    [
        ("P", "opening", "has an opening bid"),
        ("1C P", "overcall", "has an overcall"),
        ("1C P", "takeout", "has a double"),
        ("1S 2C P", "raise", "has a raise"),
        ("1NT P P", "opening", "has a game"),
        ("1H", "opening", "lacks 5+"),
        ("1NT", "opening", "lacks 15-17"),
        ("1S P 2S", "weak", "lacks 6-10"),
        ("1S X", "takeout", "lacks takeout"),
        ("7NT", "opening", "no rule"),
    ],
)
def test_the_judge_finds_each_kind_of_fault(auction, hand, fault):
    suits = zip("SHDC", HANDS[hand].split("."), strict=True)
    cards = [rank + suit for suit, ranks in suits for rank in ranks]
    hands = dict.fromkeys(("north", "east", "south", "west"), cards)
    assert f"{auction.replace('Pass', 'P').replace('NT', 'N')}: {fault}" in faults(
        hands, "north", auction
    )
