"""Deals from files and from `make_deal` look to each seat as the game's own do."""

import pytest
from helpers import VARIED_GAMES

import cardkit


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_a_deal_that_was_written_and_read_has_the_same_views(name):
    game = cardkit.load(name)
    deals = list(game.deals(3, seed=1))
    game.write(deals, "a.jsonl", "a.csv")
    for path in ("a.jsonl", "a.csv"):
        assert [it.view("p1") for it in game.read(path)] == [it.view("p1") for it in deals]


@pytest.mark.parametrize(
    "name", ["gin-rummy", "holdem", "stud", "klondike", "euchre", "canasta", "oh-hell"]
)
def test_make_deal_shows_what_the_plan_deals_face_up(name):
    game = cardkit.load(name)
    for deal in game.deals(9, seed=1):
        made = game.make_deal({**deal.hands, **deal.piles}, deal.number, **deal.facts).view(
            "public"
        )
        assert (made.face_up, made.facts) == (deal.face_up, deal.facts)
        assert made.face_up


@pytest.mark.parametrize("name", ["bridge", "duplicate"])
def test_a_view_keeps_a_boards_own_dealer_but_not_its_result(write, name):
    hands = "AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
    write(
        "a.pbn", f'[Board "1"]\n[Dealer "W"]\n[Vulnerable "All"]\n[Deal "N:{hands}"]\n[Result "9"]'
    )
    game = cardkit.load(name)
    game.write(game.read("a.pbn"), "b.pbn", view="north")
    with open("b.pbn") as file:
        text = file.read()
    assert '[Dealer "W"]\n[Vulnerable "All"]\n[Deal "W:- AKQJ.T98.765.432 - -"]' in text
    assert '[Result "?"]' in text
