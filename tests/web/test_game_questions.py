"""The forms of bridge, decks and poker."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from cardkit.plugins.bridge.page.auctions import AUCTIONS
from cardkit.plugins.bridge.page.limits import limit_conditions
from cardkit.plugins.poker.kinds import holdings_by_kind
from cardkit.plugins.poker.range_text import format_range
from cardkit.plugins.poker.ranges import parse_range
from page import Screen, command_in, text_of

import cardkit
from cardkit.page import Form


def answer_of(screen, **fields):
    screen.press("answer", **fields)
    return text_of(screen.parts["ask-answer"])


@pytest.mark.parametrize(("hearts", "vacant"), [({}, (13, 13)), ({"EW": 8, "west": 6}, (7, 11))])
def test_a_suit_lies_as_the_vacant_places_say(hearts, vacant):
    known = {f"defenders.{seat}_hearts": str(length) for seat, length in hearts.items()}
    screen = Screen("ask", question="split", suit="clubs", missing="5", **known)
    text = answer_of(screen, defenders__K="yes", defenders__T="yes")
    cards, ways = ("K", "10", "x", "x", "x"), Counter()
    for length in range(6):
        for west in combinations(range(5), length):
            hands = ("".join(cards[at] for at in range(5) if (at in west) == it) for it in (1, 0))
            ways[" ".join(it or "—" for it in hands)] += comb(sum(vacant) - 5, vacant[0] - length)
    for layout, count in ways.items():
        assert f" {layout} {count / ways.total():.2%}" in text
    assert f"West has the ♣K in {vacant[0] / sum(vacant):.2%}" in text
    assert hearts or text.startswith("The missing ♣ most often split 3–2, in 67.83%")


@pytest.mark.parametrize("calls", AUCTIONS)
def test_a_usual_auction_can_be_dealt_and_has_its_fit(calls):
    auction, limits = AUCTIONS[calls], AUCTIONS[calls].limits()
    where = list(limit_conditions(Form(limits), ("north", "south")))
    assert len(where) == len(limits)
    last = re.findall(r"\d(?:NT|[♠♥♦♣])", calls)[-1]
    strain = {"♠": "S", "♥": "H", "N": "N"}[last[1]]
    assert auction.contract in ("", f"{last[0]}{strain}S")
    for deal in cardkit.load().deals(20, seed=1, where=where):
        trumps = [
            card
            for seat in ("north", "south")
            for card in deal.hands[seat]
            if card.code[1] == strain
        ]
        assert len(trumps) >= 8 or strain == "N" or not auction.contract


def test_cards_are_tapped_into_hands_and_move_between_them():
    screen = Screen("ask", question="contracts", **{"known.north_cards": "♠AK ♥- ♦xx"})
    screen.press("press", at="known cards KS TS 2C")
    screen.press("press", at="known cards 2C")
    assert (screen.fields["known.south_cards"], screen.fields["known.north_cards"]) == (
        "KT...",
        "A.-.XX.",
    )
    assert (
        "13 cards"
        in screen.error("press", at="known cards " + " ".join(it + "D" for it in "AKQJT98765432"))[
            "message"
        ]
    )
    screen.press("press", at="known seat north")
    screen.press("press", at="known cards QH")
    assert screen.fields["known.north_cards"] == "A.Q.XX."


@pytest.mark.solver
def test_an_auction_fills_in_limits_which_the_deals_that_are_shown_keep():
    screen = Screen("ask", question="lead", count="4", **{"bidding.east_hcp": "30"})
    screen.press("press", at="bidding auction", bidding__auction="1♠ – 3♠ – 4♠")
    screen.press("press", at="bidding cards AH KH QH JH TH 9H 8H 7H 6H 2D 3D 2C 3C")
    assert (screen.fields["contract"], screen.fields["bidding.east_hcp"]) == ("4SS", "")
    shown = re.findall(r"South ♠ (\w+) .*?West ♠ — ♥ AKQJ109876", answer_of(screen))
    assert len(shown) == 4 and all(len(it.replace("10", "T")) >= 5 for it in shown)


LIST = "Land (24)\n20 Urza's Saga\n4 Hill, Tall\nSpell (36)\n4 Spark\n32 Owl\n\nSideboard\n2 Elk"


def test_groups_are_ticked_and_give_the_odds_by_turn():
    screen = Screen("ask", question="turns", list=LIST, on_the_draw="true", turns="3")
    screen.press("press", at="groups add 1 Land")
    assert "60 cards; 2 left out as the sideboard" in screen.parts["ask.turns-groups"]
    screen.press("press", at="groups add 2", list__1__want_least="", list__1__each_turn="yes")
    assert screen.error("answer")["field"] == "list.2.name"

    def chance(turn, holds):
        seen = 7 + turn
        hands = ((lands, sparks) for lands in range(seen + 1) for sparks in range(seen + 1 - lands))
        ways = (
            comb(24, a) * comb(4, b) * comb(32, seen - a - b)
            for a, b in hands
            if holds([a >= turn, b >= 1])
        )
        return sum(ways) / comb(60, seen)

    for join in (all, any):
        text = answer_of(screen, list__2__has__Spark="yes", list__want_join=join.__name__)
        assert " ".join(f"{turn} {chance(turn, join):.2%}" for turn in (1, 2, 3)) in text


def test_a_ticked_card_that_has_left_the_list_is_named():
    screen = Screen("ask", question="turns", list=LIST)
    screen.press("press", at="groups add 1 Land")
    assert "no longer has Urza's Saga" in answer_of(screen, list=LIST.replace("Urza's", "Old"))


def test_sample_hands_are_kept_as_the_groups_say():
    screen = Screen("ask", question="turns", list=LIST, seed="3")
    screen.press("press", at="groups add 1 Land")
    text = answer_of(screen, list__1__keep_least="3", list__1__keep_most="4")
    kept = sum(comb(24, lands) * comb(36, 7 - lands) for lands in (3, 4)) / comb(60, 7)
    assert f"you keep {kept:.2%} of first hands" in text
    verdicts = []
    for hand in re.findall(r"(?s)<li>.*?</li>", screen.parts["ask-answer"]):
        lands = sum(map(int, re.findall(r"(\d) (?:Urza|Hill)", hand)))
        verdicts.append(("Kept" in hand, lands in (3, 4)))
    assert set(verdicts) == {(True, True), (False, False)}


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_a_range_reads_back_as_it_was_written(game):
    deck, rng = cardkit.load(game).deck, random.Random(game)
    for share in (0.03, 0.3, 0.9, 1) * 5:
        weights = {}
        for holdings in holdings_by_kind(tuple(deck)).values():
            if rng.random() < share:
                some = holdings if rng.random() < 0.9 else holdings[:3]
                weights |= dict.fromkeys(some, rng.choice([1, 1, 1, Fraction(1, 8)]))
        if weights:
            assert parse_range(format_range(weights, deck), deck) == weights


def test_a_range_is_painted_and_cards_are_picked():
    screen = Screen("ask", question="equity", hands="AsKd vs JJ:0.5", board="2c3c4c")
    screen.press("press", at="picker target 2")
    screen.press("press", at="picker kinds AA KK QQ A5s A4s A3s AKo")
    screen.press("press", at="picker kinds AKo")
    assert screen.fields["hands"] == "AsKd\nQQ+, JJ:0.5, A5s-A3s"
    assert "33 combinations" in screen.parts["ask.equity-picker"]
    screen.press("press", at="picker target board")
    screen.press("press", at="picker cards KD 9H")
    assert (screen.fields["hands"][:3], screen.fields["board"]) == ("As\n", "2c3c4cKd9h")
    screen.press("press", at="picker add")
    screen.press("press", at="picker cards 7H 7D 7S")
    assert screen.fields["hands"].endswith("\n7d7s")


def test_equity_by_hand_is_on_the_grid():
    screen = Screen("ask", question="equity", hands="AsAd\nKK, 72o", board="2c7h9dJc")
    text = answer_of(screen)
    assert f" KK {100 * 2 / 44:.1f} " in text and " 72o " in text
    assert "--by-hand" in command_in(screen.parts["ask-answer"])[0]


def test_a_tap_on_the_pack_changes_nothing_else_in_silence():
    hands = "AhKh\nQQ+,\nAKs"
    screen = Screen(
        "ask", question="equity", hands=hands, board="Jh8h3c2d2s", **{"picked.hands": "2"}
    )
    assert "would replace “QQ+, AKs”" in screen.error("press", at="picker cards 9S")["message"]
    screen.press("press", at="picker target board")
    assert screen.press("press", at="picker cards AH")["notes"] == [
        "Ah has been taken from “Player 1”."
    ]
    assert (screen.fields["hands"], screen.fields["board"]) == ("Kh\nQQ+, AKs", "Jh8h3c2dAh")
    screen.press("press", at="picker kinds QQ", hands="AsKs\n22", picked__hands="1")
    assert screen.fields["hands"] == "QQ, AsKs\n22"


def test_a_deck_keeps_its_own_hand_size_and_a_new_land_is_pointed_out():
    screen = Screen("ask", question="turns", list="Land (2)\n2 Hill\nOther (8)\n8 Owl", turns="1")
    screen.press("press", at="groups add 1 Land")
    assert "20.00%" in answer_of(screen, list__cards="1")
    more = screen.fields["list"].replace("2 Hill", "1 Hill\n1 Isle")
    assert "The list has Isle under “Land”" in answer_of(screen, list=more)


def test_the_table_goes_on_with_the_game_that_it_was_sent():
    assert Screen("deal", game="deck", seed="1").press("play_on")["fields"]["game"] == "/deal"
