"""An answer is to the question that was asked, and says how that was understood."""

import re
import warnings
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest
from cardkit.plugins.poker import equity
from cardkit.plugins.poker.ranges import parse_range
from hypothesis import given
from hypothesis import strategies as st
from page import Screen

import cardkit
from cardkit import CardkitWarning, InputError
from cardkit.commands import percent, report
from cardkit.support.figures import precise_percent

BRIDGE, HOLDEM = cardkit.load("bridge"), cardkit.load("holdem")
NAMES = ["Sacred Foundry", 'Maxx "C"', "Urza's Saga", "Jace, the Wise", 'Al\'s "Axe"']
DECK = cardkit.load("deck", list=dict.fromkeys(NAMES, 4) | {"Mountain": 40})


def test_suited_connectors_are_ranges(cli):
    result = cli("poker", "equity", "AhAd", "76s", "--board", "Ks9s2s", "--format", "json")
    assert result.json["players"][0]["equity"] == pytest.approx(0.706692, abs=1e-6)  # by eval7
    text = cli("poker", "equity", "AhAd vs 76s", "--board", "Ks9s2s", "--dead", "7c").out
    assert text.endswith(
        "AhAd: ♥A ♦A\n76s: 4 combinations, of which the known cards leave 3\n"
        "Board: ♠K ♠9 ♠2 and 2 unknown cards\nDead: ♣7\n"
    )
    for high, low in zip("98765432", "8765432", strict=False):
        assert f"{high}{low}s: 4 combinations" in str(
            equity(HOLDEM, ["AA", f"{high}{low}s"], count=9)
        )
    for flags in (["AA", "KK", "--board", "762s"], ["AsKs", "76s", "--rules", "omaha"]):
        assert cli("poker", "equity", *flags).code == 2


@given(st.lists(st.sampled_from(HOLDEM.deck), min_size=2, max_size=2, unique=True))
def test_a_printed_holding_and_its_kind_read_back_as_ranges(cards):
    for spell in (str, HOLDEM.table.label):
        assert parse_range("".join(map(spell, cards)), HOLDEM.deck).keys() == {frozenset(cards)}
    suits = "" if cards[0].rank == cards[1].rank else "so"[cards[0].suit != cards[1].suit]
    kind = cards[0].rank + cards[1].rank + suits
    holdings = parse_range(kind, HOLDEM.deck)
    assert (frozenset(cards) in holdings, len(holdings)) == (True, {"": 6, "s": 4, "o": 12}[suits])
    assert HOLDEM.deck.spell_out(kind) == [kind]  # so it is never also a list of cards


@pytest.mark.parametrize(
    ("where", "chance", "warning"),
    [
        ("3-2", 1, "plain number `3-2`"),
        ("spades(east) == 2 or 3", 1, "plain number `3`"),
        ("0 and hcp(east) > 9", 0, "never holds"),
        ("hcp(north) == 15-17", 0, r"write `in 15\.\.17`"),
        ("aces(N) and aces(N) < 1", 0, r"read as `aces\(N\) != 0`"),
    ],
)
def test_a_number_that_is_used_as_a_condition_keeps_its_figure_and_warns(where, chance, warning):
    with pytest.warns(CardkitWarning, match=warning):
        assert BRIDGE.odds(where).fraction == chance
    with pytest.warns(CardkitWarning, match=warning):
        BRIDGE.simulate(9, where=where)


@pytest.mark.parametrize(
    ("name", "where", "warning"),
    [
        ("bridge", "hascard(N, ♠ K)", "write `K of spades`"),
        ("uno", "hascard(p1, red 7)", "write `7 of red`"),
        ("riichi", "five = 5 man; hascard(p1, five)", "write `5 of man`"),
        ("bridge", "count(N, A K of spades) == 2", "joins only the last rank"),
        ("bridge", "hcp(N, S) >= 25", "not as a seat"),
        ("holdem", "poker_class(p1) == flush or pair", "plain number `pair`"),
        ("holdem", "poker(p1+board) >= pair", "is it the right function"),
        ("holdem", "in_range(p1, 76s+)", "write AKs-76s"),
    ],
)
def test_words_that_are_easily_misread_get_a_warning(name, where, warning):
    with pytest.warns(CardkitWarning, match=warning):
        cardkit.load(name).simulate(1, where=where)


def test_options_that_are_easily_misread_get_a_warning(cli, write):
    assert "read as one rank" in cli("deal", "--rules", "standard", "--set", "ranks=2-10 J").err
    assert "read as names" in cli("deal", "--rules", "standard", "--set", "players=3 players").err
    lesson = "plugin: [bridge, duplicate]\nkinds:\n- name: A\n  auction: 1NT - 2C “Stayman” - 2H"
    result = cli("deal", "--rules", write("a.yaml", lesson))
    assert ("write a P for each" in result.err, "(1) Stayman" in result.out) == (True, True)


def test_a_board_may_be_given_in_parts(cli):
    text = cli("poker", "equity", "AhKh", "QQ", "--board", "[Kd 7h 2h]", "--board", "3c").out
    assert "Board: ♦K ♥7 ♥2 ♣3 and 1 unknown card" in text


@pytest.mark.parametrize(
    "where", ["1", "hascard(N, AS) or not aces(S)", "on = 1; f(a) = a and on; f(1)", "hcp(N) == 9"]
)
def test_a_true_condition_gets_no_warning(where):
    with warnings.catch_warnings(action="error"):
        assert BRIDGE.odds(where).exact


def test_giving_a_card_with_copies_says_that_it_fixes_one():
    game = cardkit.load("deck", list={"Mountain": 20, "Shock": 40})
    where = "count(p1, Mountain) >= 3"
    odds = game.odds(where, give={"p1": "Mountain"})
    assert odds.fraction == Fraction(
        sum(comb(19, more) * comb(40, 6 - more) for more in range(2, 7)), comb(59, 6)
    )
    advice = re.search(r"one particular copy of the 20\. For any copy, assume (.*)\.", str(odds))
    assert round(game.odds(where, assume=advice[1]).probability, 3) == 0.451
    assert "particular" not in str(BRIDGE.odds("hcp(N) > 9", give={"N": "AS"}))


def test_an_answer_restates_its_question():
    odds = BRIDGE.odds("count(E, A, spades) > 3", assume="hcp(S) > 9", give={"N": "AS KS"})
    lines = [
        "Game: Bridge, 52 cards, 4 hands of 13",
        "Given: North has ♠A ♠K",
        "Assuming: hcp(S) > 9",
        "Condition: count(E, A, spades) > 3",
    ]
    assert str(odds).splitlines()[-5:-1] == lines
    assert str(odds).splitlines()[-1].startswith("A, spades: any of 16 cards (")
    assert lines[0] in odds._repr_html_()
    assert "Condition: hcp(S) > 9" in str(BRIDGE.simulate(9, where="hcp(S) > 9"))
    (screen := Screen("ask", question="odds", game="bridge")).press("answer", where="hcp(S) > 9")
    assert lines[0] in screen.parts["ask-answer"]


def test_an_evaluator_refuses_what_a_view_hides():
    deal = cardkit.load("whist").deal(seed=1)
    evaluate = cardkit.load("whist").evaluator
    for text in ("count(p2, A)", "of_a_kind(p1 + p2)"):
        with pytest.raises(InputError, match=r"hides cards of p2.*worlds"):
            evaluate([text])(deal.view("p1"))
    visible = evaluate(["count(p1, A)", "count(p1, trump)", "count(p2)"])
    assert visible(deal.view("p1")) == visible(deal)
    assert visible(deal)[1][0] > 0


def test_only_a_certain_chance_is_0_or_100_percent():
    def figures(where, **how):
        return str(BRIDGE.odds(where, **how)).splitlines()[1]

    hands = f"{comb(52, 13):,}"
    assert figures("spades(north) < 13") == f"99.99999999984%, or all but 1 in {hands}"
    assert figures("spades(north) == 13") == f"1 in {hands}, or 0.00000000015748%"
    assert (figures("spades(north) < 14"), figures("spades(north) > 13")) == ("100%", "0%")
    assert figures("rnd(99999) == 0", count=9, seed=1) == "No try matched"
    assert figures("rnd(99999) > 0", count=9, seed=1) == "Every try matched"
    assert "<0.01%" in str(BRIDGE.odds(frequencies="spades(north)"))
    assert "(no try)" in str(BRIDGE.simulate(9, where="hcp(north) > 33", seed=1))
    (screen := Screen("ask", question="odds", game="bridge")).press(
        "answer", where="spades(north) == 13"
    )
    assert f'"figure">1 in {hands}<' in screen.parts["ask-answer"]


@given(st.integers(1, 10**40), st.booleans())
def test_no_uncertain_share_is_printed_as_a_certain_one(denominator, is_high):
    share = Fraction(denominator if is_high else 1, denominator + 1)
    for text in (percent(share), percent(share, 0), precise_percent(share)):
        assert text[0] in "<>" or 0 < Fraction(text[:-1]) < 100


def test_a_simulation_says_what_its_margin_is():
    assert "Each ± is one standard error." in str(BRIDGE.simulate(9, averages="hcp(N)"))
    assert "±" not in str(BRIDGE.odds(averages="hcp(N)"))


def test_classes_of_poker_hands_have_their_names(cli):
    flags = ["--rules", "holdem", "--frequency", "class = poker_class(p1 + top(board, 3)); class"]
    assert re.search(r"full_house +6/4165 ", cli("odds", *flags).out)
    assert "6" in cli("odds", *flags, "--format", "json").json["frequencies"][0]["chances"]
    assert "two_pair" in cli("simulate", "-n", 999, *flags, "--seed", 1, "--plot", "a.svg").out
    assert "two_pair" in Path("a.svg").read_text()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_quotes_and_advice_that_can_be_copied(name):
    def chance(text):
        return DECK.odds(f"count(p1, {text}) == 0").fraction

    with pytest.raises(InputError) as raised:
        chance(f"“{re.sub('[ ,]', '', name[:-2])}z”")
    advice = re.search(r"did you mean (.*)\?", raised.value.message)[1]
    texts = [advice, f"“{name}”", *[name, f"‘{name}’"] * ("'" not in name)]
    assert set(map(chance, texts)) == {Fraction(comb(56, 7), comb(60, 7))}
    assert name in DECK.deal(give={"p1": f"“{name}”"}).hands["p1"]


def test_a_definition_may_name_seats_and_piles():
    direct = DECK.odds("count(p1 + top(stock, 4), Mountain) > 8")
    assert DECK.odds("seen = p1 + top(stock, 4); count(seen, Mountain) > 8") == direct
    by_turn = "by(turn) = p1 + top(stock, turn - 1)\nlate = by(5)\ncount(late, Mountain) > 8"
    assert DECK.odds(by_turn) == direct
    for text in ("us = S + N; hcp(us)", "us = NS; hcp(us)", "me = S; hcp(me + N)"):
        assert BRIDGE.odds(f"{text} > 24") == BRIDGE.odds("hcp(NS) > 24")
    with pytest.raises(InputError, match=r"write count\(us\)"):
        BRIDGE.odds("us = NS; us > 24")
    doubling = "".join(f"s{at + 1} = s{at} + s{at};" for at in range(60))
    with pytest.raises(InputError, match="too large"):
        BRIDGE.odds(f"s0 = north; {doubling} hcp(s60) > 9")


@pytest.mark.parametrize(
    ("where", "advice"),
    [("hpc(south) > 9", "'hcp'"), ("hcp(sotuh) > 9", "'south'"), ("count(2, A) > 0", "write p2")],
)
def test_a_slip_gets_the_right_advice(cli, write, where, advice):
    assert advice in cli("odds", "--where", where).err
    assert advice in cli("bridge", "run", write("a.dlr", where)).err


def test_a_report_prints_the_lines_of_a_result(capsys):
    simulation = BRIDGE.simulate(9, averages="hcp(N)")
    report([str(simulation), "\x1b[2J"])
    assert capsys.readouterr().out == f"{simulation}\n\\x1b[2J\n"
