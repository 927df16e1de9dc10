import json
import re
import shlex
from fractions import Fraction
from math import comb

import pytest
from page import Screen, command_in, text_of

import cardkit
from cardkit.web.answering import answer
from cardkit.web.screens import ask, odds
from cardkit.web.screens.ask import questions


def answer_to(**fields):
    screen = Screen("ask", **fields)
    screen.press("answer")
    return text_of(screen.parts["ask-answer"]), screen.parts["ask-answer"]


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
        command_in(command)[0] == "cardkit poker equity AsAd KsKd --rules holdem --board=2c7h9dJc"
    )
    assert "AK: 16 combinations" in answer_to(question="equity", hands="AK vs QQ")[0]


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
    assert ("The scores are for North-South" in text) == (key == "contracts")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"question": "odds", "where.1.what": "rank A", "where.1.number": "x"}, "where.1.number"),
        ({"question": "odds", "game": "riichi", "where.3.what": "rank A"}, "where.3.what"),
        ({"question": "split", "missing": "1", "defenders.Q": "y", "defenders.J": "y"}, "missing"),
        (
            {"question": "split", "missing": "4", "defenders.west_clubs": "x"},
            "defenders.west_clubs",
        ),
        (
            {"question": "contracts", "contracts": "3NS", "known.west_cards": "Z"},
            "known.west_cards",
        ),
        ({"question": "odds", "game": "bridge", "where": "1", "assume": "(("}, "assume"),
        ({"question": "distribution", "game": "bridge", "frequency": "hcp("}, "frequency"),
        ({"question": "equity", "poker": "holdem", "hands": "AA"}, "hands"),
        ({"question": "equity", "poker": "../x.yaml", "hands": "AA vs KK"}, "poker"),
        ({"question": "turns", "list": "4 Owl\nMeadow", "want": "Owl"}, "list"),
        ({"question": "turns", "list": "40 Owl", "want": "Owl", "list.cards": "x"}, "list.cards"),
        ({"question": "lead", "contract": "3NT", "holding": "AKQJ.T98.765.432"}, "contract"),
        ({"question": "contracts", "contracts": "3NS", "known": "hcp("}, "known"),
    ],
)
def test_an_error_names_its_field(fields, field):
    assert Screen("ask", **fields).error("answer")["field"] == field


def test_a_question_about_a_deck_uses_the_users_own(cli, write):
    deck = {"game": "deck", "list": "24 Forest\n36 Elf"}
    text, shown = answer_to(question="odds", where="count(p1, Forest) == 0", **deck)
    assert f"Exactly {Fraction(comb(36, 7), comb(60, 7))}" in text
    assert command_in(shown)[1] == {"list.txt": b"24 Forest\n36 Elf"}
    text, shown = answer_to(
        question="turns", want="Land", list="Land (3)\n3 Forest\nCreature (57)\n57 Elf"
    )
    command, files = command_in(shown)
    write("list.txt", files["list.txt"])
    first = f"{1 - comb(57, 7) / comb(60, 7):.2%}"
    assert first in text and first in cli(*shlex.split(command)[1:]).out


def test_an_answer_is_stored_as_text_and_marked_once_its_question_has_changed():
    screen = Screen("ask", question="odds", game="/own", rules="plugin: standard", where="1")
    screen.press("answer")
    assert "<" not in screen.fields["answer.odds"]
    for changes in ({}, {"where": "0"}, {"rules": "plugin: jokers"}, {"assume.1.what": "rank A"}):
        drawn = Screen("ask", **screen.fields | changes).press("draw")["parts"]["ask-answer"]
        assert ("Exactly 1/1" in drawn, "an earlier question" in drawn) == (True, bool(changes))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(it, marks=[pytest.mark.solver] * (it in ("lead", "contracts")))
        for it in questions()
    ],
)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_question_opens_on_its_example_with_the_answer(name, lang, cli, write):
    screen = Screen("ask", lang, question=name, seed="1")
    assert not screen.settle()["error"]
    shown = screen.parts["ask-answer"]
    headline = text_of(re.search("<h2>.*?</h2>", shown)[0])
    assert headline.endswith("." if lang == "en" else "。") and "message" not in shown
    command, files = command_in(shown)
    for file, content in files.items():
        write(file, content)
    if name != "split":  # the command gives its table in another order, and in figures
        figures = re.findall(
            r"\d+\.\d\d\b%?|(?<= )\d+/\d{2,5}\b", cli(*shlex.split(command)[1:]).out
        )
        assert figures and [it for it in figures if it not in shown and it[:3] != "0.0"] == []
    if lang == "zh":
        seen = re.sub(
            r"(?s)<(code|details class=.command).*?</(\1|details)>",
            "",
            " ".join(screen.parts.values()),
        )
        assert re.findall(r"(?<![\w(])(?:the|of|has|with|is|cards?) ", text_of(seen)) == []


def test_an_example_fills_only_a_blank_form_and_only_once():
    typed = Screen("ask", question="equity", hands="AK")
    assert typed.settle()["error"]["field"] == "hands" and "board" not in typed.fields
    (screen := Screen("ask", question="equity")).settle()
    screen.settle(hands="", board="")
    assert screen.fields["hands"] == "" and "earlier question" in screen.parts["ask-answer"]


def test_an_answer_that_takes_long_follows_the_form_only_as_far_as_it_gets(monkeypatch):
    question = {"question": "odds", "game": "bridge", "where": "cccc(north) > 1200", "seed": "1"}
    monkeypatch.setattr(ask, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(odds, "_QUICK_SECONDS", 0)
    (screen := Screen("ask", **question)).settle()
    assert "will appear here" in screen.parts["ask-answer"] and screen.fields["tried.odds"]
    lines = []
    request = {"screen": "ask", "job": "answer", "lang": "en", "fields": question}
    final = json.loads(answer(json.dumps(request), lines.append))
    progress = [json.loads(line)["progress"] for line in lines]
    first, second, *_ = (
        text_of(it["so_far"]["parts"]["ask-answer"]) for it in progress if "so_far" in it
    )
    assert "so far" in first and "from 100,000 tries" in first and "1,000,000 tries" in second
    assert {it["total"] for it in progress} >= {100_000, 1_000_000}
    whole = cardkit.load("bridge").odds(question["where"], seed="1")
    assert f"{whole.matched:,} of 10,000,000" in final["parts"]["ask-answer"]
    assert "so far" not in final["parts"]["ask-answer"]


def test_a_warning_stays_with_its_answer():
    (screen := Screen("ask", question="odds", where="spades(east) == 2 or 3")).settle()
    reloaded = Screen("ask", **screen.fields).press("draw")
    assert "always" in text_of(reloaded["parts"]["ask-answer"])


def test_following_never_replaces_the_whole_answer_to_the_same_question(monkeypatch):
    screen = Screen("ask", question="equity", hands="top 10%\n随机", board="2c3c4c")
    assert screen.press("draw")["next_job"] == "follow"
    whole = screen.press("answer")["parts"]["ask-answer"]
    monkeypatch.setattr(ask, "_PATIENCE_SECONDS", 0)
    assert screen.press("follow")["parts"]["ask-answer"] == whole
    assert "With 2c3c4c on the board" in whole
