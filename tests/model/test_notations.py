"""Cards that are run together, wherever cards are given."""

import pytest
from helpers import codes

import cardkit
from cardkit import InputError


@pytest.mark.parametrize(
    ("name", "text", "spelled"),
    [
        ("holdem", "AsKd", "AS KD"),
        ("holdem", "10h♠A", "TH AS"),
        ("riichi", "123m456P 77z", "1m 2m 3m 4p 5p 6p 7z 7z"),
        ("doudizhu", "RJBJ3s", "RJ BJ 3S"),
    ],
)
def test_named_cards(name, text, spelled):
    game = cardkit.load(name)
    deal, seat = game.deal(seed=1, give={"p1": text}), game.table.seats[0]
    assert deal.hands == game.deal(seed=1, give={"p1": spelled}).hands
    assert game.sort(text) == game.sort(spelled)
    assert codes(deal.play().move(text, "discard", source=seat)) == spelled
    assert game.odds(f"count(p1, {text}) > 1") == game.odds(f"count(p1, {spelled}) > 1")
    rest = {"p2": len(game.deck) - len(spelled.split())}
    assert sorted(map(str, game.worlds(known={seat: text}, sizes=rest).draw(1)[0][seat])) == sorted(
        spelled.split()
    )


def ranks(cards):
    return "".join(sorted(card.rank for card in cards))


def test_bare_ranks():
    game = cardkit.load("doudizhu")
    hands = {"p1": "3344556677889910JQ", "p2": "33445566778899TTT", "p3": "JJJQQQKKKKAAAA222"}
    deal = game.make_deal(hands | {"kitty": "2RJBJ"})
    for made in (deal, game.deal(seed=1, give=hands)):
        assert ranks(made.hands["p2"]) == hands["p2"]
    assert ranks(deal.play().move("33445", "discard", source="p1")) == "33445"
    assert len(set(game.sort("3333"))) == 4
    world = game.worlds(known={"p1": "334"}, gone="33", sizes={"p2": 49}).draw(1)[0]
    assert ranks(world["p1"]) == "334"
    assert "3" not in ranks(world["p2"])
    with pytest.raises(InputError, match="too few cards of the rank 3"):
        deal.play().move("333", "discard", source="p1")
    with pytest.raises(InputError, match="say which with source="):
        deal.play().move("33", "discard")


@pytest.mark.parametrize(
    ("name", "text"), [("holdem", "AK"), ("holdem", "AsK"), ("riichi", "189z")]
)
def test_what_is_not_wholly_cards_is_refused(name, text):
    with pytest.raises(InputError, match=f"unknown card '{text}'"):
        cardkit.load(name).deal(give={"p1": text})
