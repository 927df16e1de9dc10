"""Hands, deals, contracts and auctions as people type them."""

import re

import pytest
from cardkit.plugins.bridge import compare, convert, lead
from cardkit.plugins.bridge.annotated import format_items
from cardkit.plugins.bridge.auction import Contract, read_auction, read_contract, read_contracts
from cardkit.plugins.bridge.hands import format_hand, read_hand
from cardkit.plugins.bridge.vocabulary import SEATS, STRAINS, holdings
from helpers import DATA
from hypothesis import given
from hypothesis import strategies as st
from page import Screen

import cardkit
from cardkit import CardkitWarning, InputError

GAME = cardkit.load("duplicate")
HAND = ["AS", "KS", "TS", "3S", "KD", "QD", "JD", "TD", "2D", "9C", "7C", "4C", "3C"]
TYPED = [
    "AKT3..KQJT2.9743",
    "ak103.-.kqj102.9743",
    "AKT3.—.KQJT2.9743",
    "A K 10 3 . - . K Q J 10 2 . 9 7 4 3",
    "AKT3 - KQJT2 9743",
    "AKT3,-,KQJT2,9743",
    "♠AKT3 ♥- ♦KQJT2 ♣9743",
    "♠AKT3 ♦KQJT2 ♣9743 ♥—",
    "♣9743♦KQJT2♠AKT3",
    "♠\ufe0f A K 10 3 ♥\ufe0f ♦\ufe0f K Q J 10 2 ♣\ufe0f 9 7 4 3",
    "SAKT3 DKQJT2 C9743",
    "♠AKT3 ♥void ♦KQJT2 ♣9743",
    "s: AKT3, h: -, d: KQJT2, c: 9743",
    "D KQJT2 C 9743 S AKT3 H --",
    "AKT3♠ KQJT2♦ 9743♣",
    "黑桃AKT3 方块KQJT2 梅花9743",
    "ＡＫＴ３。－。ＫＱＪＴ２。９７４３",
]
WHOLE = "AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
contracts = st.builds(
    Contract, st.integers(1, 7), st.sampled_from(STRAINS), st.integers(0, 2), st.sampled_from(SEATS)
)


@pytest.mark.parametrize("text", TYPED)
def test_a_hand_is_read_alike_by_flags_python_and_the_page(cli, text):
    deal = GAME.deal(seed=1, give={"north": text})
    assert list(deal.hands["north"]) == HAND == list(GAME.sort(text))
    assert GAME.make_deal({**deal.hands, "north": text}).hands == deal.hands
    dealt = cli("deal", "--rules", "duplicate", "--give", f"N={text}", "--format", "json")
    assert (dealt.json[0]["hands"]["north"], "warning" in dealt.err) == (HAND, False)
    south = ".".join(holdings(deal.hands["south"]))
    (screen := Screen("boards", source="typed")).press("make", north_cards=text, south_cards=south)
    assert screen.boards[0]["hands"]["north"] == HAND


def test_a_condition_reads_a_holding():
    deal = GAME.deal(seed=1, give={"north": TYPED[0]})
    counts = GAME.evaluator(["count(N, ♠AKQ)", "count(N, DKQ9)", f"count(N, '{TYPED[0]}')"])(deal)
    assert [row[0] for row in counts] == [2, 2, 13]


@pytest.mark.parametrize(
    "text", ["♠Axx ♥— ♦KQxxx ♣xxxxx", "Axx - KQxxx xxxxx", "axx.-.kqxxx.xxxxx"]
)
def test_an_x_is_any_small_card(text):
    for deal in GAME.deals(5, seed=1, give={"W": text}):
        figures = ["spades(W)", "hearts(W)", "diamonds(W)", "hcp(W)", "tens(W)"]
        assert [row[0] for row in GAME.evaluator(figures)(deal)] == [3, 0, 5, 9, 0]
    with pytest.raises(InputError, match="does not say just which cards"):
        GAME.sort(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AKQJ.T98.765.T9B", "B is no rank"),
        ("♠AKQB ♥2", "B is no rank"),
        ("AKQ.J.T", "four suits"),
        ("A K Q J", "four suits"),
        ("AK-.Q.J.T", "a dash is a void"),
        ("AK ♥Q2", "sign before its cards"),
    ],
)
def test_what_is_no_hand_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        GAME.deal(give={"north": text})


def test_a_hand_that_is_a_card_short_gets_a_warning():
    with pytest.warns(CardkitWarning, match="given 12 of its 13 cards"):
        GAME.deal(give={"north": "♠AKT3 ♦KQJT2 ♣974"})


@given(st.integers(1, 10**6), st.permutations(range(4)), st.sampled_from([" ", " / ", "; "]))
def test_printed_hands_and_deals_read_back(number, order, between):
    deal = GAME.deal(number, seed=1)
    hands = [holdings(deal.hands[seat]) for seat in SEATS]
    signed = [" ".join(format_hand(hand).split()[at] for at in order) for hand in hands]
    for hand, text in zip(hands, signed, strict=True):
        assert [ranks.strip("-") for ranks in read_hand(text)] == hand
    for texts in (signed, list(map(".".join, hands))):
        labelled = " ".join(f"{seat}: {text}" for seat, text in zip(SEATS, texts, strict=True))
        for typed in (between.join(texts), "E:" + between.join(texts[1:] + texts[:1]), labelled):
            assert next(convert(typed)).hands == deal.hands


@pytest.mark.parametrize(
    "text",
    [
        "N:AKQJ T98 765 432 T98 765 432 AKQJ 765 432 AKQJ T98 432 AKQJ T98 765",
        "North AKQJ-T98-765-432 East T98-765-432-AKQJ South ♠765 ♥432 ♦AKQJ ♣T98",
        "SAKQJ HT98 D765 C432 ST98 H765 D432 CAKQJ S765 H432 DAKQJ CT98 -",
        "S:765.432.AKQJ.1098 — AKQJ.1098.765.432 1098.765.432.AKQJ",
        "West: ♠432 ♥AKQJ ♦T98 ♣765 North: S: AKQJ H: T98 D: 765 C: 432 East: T98 765 432 AKQJ",
    ],
)
def test_a_deal_as_people_type_it(text):
    assert next(convert(text)).hands == next(convert(WHOLE)).hands


def test_a_typed_deal_says_which_cards_its_xs_became():
    with pytest.warns(CardkitWarning, match="lowest card left: north ♣432, south ♣8$"):
        (deal,) = convert("AKQJ.T98.765.xxx T98.765.432.AKQJ 765.432.AKQJ.T9x 432.AKQJ.T98.765")
    assert deal.hands == next(convert(WHOLE)).hands


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T9B -", "south: .* B is no rank"),
        ("AKQJ.T98.765.43B T98.765.432.AKQJ 765.432.AKQJ.T98 -", "north: .* B is no rank"),
        ("♠AKQJT ♥T98 ♦76543 ♠98765 ♣AKQJT98 ♦2 ♥765432 ♠432 ♦AKQJ", "put a / between the hands"),
        (f"N:{WHOLE} AKQJ.T98.765.432", "north has two hands"),
        ("missing.file.of.mine.pbn", "cannot be read"),
    ],
)
def test_a_typed_deal_that_cannot_be_read(text, message):
    with pytest.raises(InputError, match=message):
        list(convert(text))


@pytest.mark.parametrize(
    ("text", "contract"),
    [
        *((text, "3NS") for text in ("3NS", "3NT S", "3NT by South", "3nts", "3 NT (S)", "3NT-S")),
        *((text, "4SxW") for text in ("4♠x W", "4SWx", "4 spades doubled by West", "4S X 西")),
        ("3 no trumps by north", "3NN"),
        ("4SS", "4SS"),
        ("2♦xx by E", "2DxxE"),
    ],
)
def test_a_contract_as_people_type_it(text, contract):
    assert str(read_contract(text)) == contract


@pytest.mark.parametrize("text", ["4S", "3NT", "4South", "3North", "8NS", "4H NS", "4HxNx", "S 3N"])
def test_what_is_no_contract_is_refused(text):
    with pytest.raises(InputError, match="is not a contract"):
        read_contract(text)


@given(st.lists(contracts, min_size=1, max_size=4), st.sampled_from([" ", ", ", " vs ", " or "]))
def test_printed_contracts_read_back(listed, between):
    for spell in (str, lambda contract: contract.in_words):
        assert read_contracts(between.join(map(spell, listed))) == listed


@given(st.sets(st.tuples(st.integers(1, 7), st.integers(0, 4)), min_size=1, max_size=8), st.data())
def test_printed_auctions_read_back(bids, data):
    plain, signs = [], []
    for level, strain in sorted(bids):
        after = data.draw(st.sampled_from(["", " Pass", " X", " X XX", ' "a note"']))
        plain.append(f"{level}{['C', 'D', 'H', 'S', 'NT'][strain]}{after}")
        signs.append(f"{level}{['♣', '♦', '♡', '♠', 'n'][strain]}{after}")
    assert format_items(read_auction(" ".join(plain))) == " ".join(plain)
    assert format_items(read_auction(" — ".join(signs))) == " ".join(plain)


@pytest.mark.solver
def test_four_given_hands_are_one_deal_with_no_margins(cli):
    given = [f"--give={seat}={hand}" for seat, hand in zip(SEATS, WHOLE.split(), strict=True)]
    for question in (["lead", "3NT", "by", "South"], ["compare", "3NT", "S", "1♠x", "W"]):
        text = cli("bridge", *question, *given).out
        assert text.startswith("1 deal,")
        assert "±" not in text
        assert "on this deal" in text
        assert "3NT by South" in text
        assert "West has ♠432 ♥AKQJ ♦T98 ♣765" in text
    assert "1SxW: 1♠ doubled by West\nThe scores are for North-South" in text
    result = cli("bridge", "lead", "3NS", *given, "--format", "json").json
    assert {margin for row in result["leads"] for margin in row["margins"].values()} == {None}
    best = max(row["imps"] for row in result["leads"])
    assert all(row["may_be_best"] == (row["imps"] == best) for row in result["leads"])


@pytest.mark.solver
def test_the_page_takes_the_same_contracts_and_hands():
    screen = Screen("ask", count="2", seed="1")
    screen.press("answer", question="lead", contract="3NT by W", holding="♠A85 ♦KQJT2 ♣93 ♥742")
    assert "North has ♠A85 ♥742 ♦KQJT2 ♣93" in screen.parts["ask-answer"]
    assert screen.error("answer", holding="♠A85 ♦KQJT2 ♣93 ♥74")["field"] == "holding"
    assert screen.error("answer", contract="3NT")["field"] == "contract"
    screen.press("answer", question="contracts", contracts="3NT S, 4♠x W")
    assert "4♠ doubled by West" in screen.parts["ask-answer"]


@pytest.mark.solver
def test_leads_and_a_scripts_handouts_have_the_ranks_of_a_language(cli, write):
    french = ["--rules", DATA / "boards" / "french.yaml", "--lang", "fr"]
    text = cli("bridge", "lead", "3NS", "--hand", "KQJ2.A85.93.9742", "-n", 1, *french).out
    assert re.findall(r"♠\D\w+", text)[0] == "♠RDV"
    script = write("a.dlr", "produce 1 predeal north SKQJ")
    assert "RDV" in cli("bridge", "run", script, "--format", "text", *french).out


@pytest.mark.solver
def test_a_view_cannot_be_solved():
    views = [GAME.deal(seed=1).view("west")]
    for ask in (lambda: lead(views, "3NS"), lambda: compare(views, "3NS")):
        with pytest.raises(InputError, match="this is a view"):
            ask()
