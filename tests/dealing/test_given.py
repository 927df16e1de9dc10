from fractions import Fraction

import pytest

import cardkit

pytestmark = pytest.mark.filterwarnings("ignore:.*at least these")
BRIDGE = cardkit.load()


@pytest.mark.parametrize("shuffle", [None, "direct", "placement"])
@pytest.mark.parametrize("holding", ["AKT62.-.K93.Q9", "AKTxx.-.K9x.Q9"])
def test_a_dash_is_a_void(holding, shuffle):
    deals = BRIDGE.deals(50, seed=1, give={"north": holding}, shuffle=shuffle)
    assert {card.suit for deal in deals for card in deal.hands["north"]} == {
        "spades",
        "diamonds",
        "clubs",
    }


def test_odds_and_statistics_know_of_a_void():
    give = {"north": "AKT62.-.K93.Q9"}
    assert BRIDGE.odds("hascard(south, AH)", give=give).fraction == Fraction(1, 3)
    assert BRIDGE.simulate(99, give=give, averages="hearts(north)").averages[0].mean == 0
    with pytest.raises(cardkit.InputError, match="2H, and also a void"):
        BRIDGE.deal(give={"north": "AKT62.-.K93.Q9 2H"})


def test_a_whole_hand_with_a_void_deals_as_its_cards_do():
    dashed, empty = (
        BRIDGE.deal(seed=1, give={"north": f"AKT62.{it}.K943.Q952"}) for it in ("-", "")
    )
    assert (dashed, dashed.shuffle) == (empty, "placement")


@pytest.mark.parametrize(
    ("holding", "noted"), [("AKJxx...", 1), ("AKQ2.J85.93.Q97", 1), ("AKQ2.J85.93.Q974", 0)]
)
def test_a_short_holding_gets_one_note(cli, holding, noted):
    for command in (["deal"], ["commit", "-n", 1, "--public-is", "x", "cup"]):
        result = cli(*command, "--give", f"north={holding}")
        assert (result.code, result.err.count("at least these")) == (0, noted)


def test_a_views_hands_give_what_can_be_seen():
    view = BRIDGE.deal(seed=1).view("north")
    deal = BRIDGE.deal(seed=2, give=view.hands)
    assert deal.view("north").hands == view.hands
    assert deal.hands["south"] != BRIDGE.deal(seed=1).hands["south"]


def test_a_hopeless_lesson_blames_the_clause_that_cannot_be_met(cli):
    result = cli("deal", "--rules", "stayman", "--give", "south=QTxx.J8x.9x.Q9xx")
    assert (result.code, "'hcp(south) in 8..15' (0 of" in result.err) == (1, True)
