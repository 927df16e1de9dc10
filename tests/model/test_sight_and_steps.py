"""Who sees which cards, and a deal as it stood after a named step."""

from pathlib import Path

import pytest
from helpers import indices

import cardkit


def seen(deal, view):
    shown = deal.view(view)
    return " ".join(name for name, it in {**shown.hands, **shown.piles}.items() if None not in it)


@pytest.mark.parametrize(
    ("seen_by", "views"),
    [
        ("owner", {"p1": "p1 p1_spare", "p2+p3": "p2 p3", "public": ""}),
        ("others", {"p1": "p2 p3", "p2": "p1 p3 p1_spare", "p1+p2": "p1 p2 p3 p1_spare"}),
        ("all", {"p1": "p1 p2 p3 p1_spare", "public": "p1 p2 p3 p1_spare"}),
        ("none", {"p1": "", "p1+p2+p3": ""}),
    ],
)
def test_seen_by(seen_by, views):
    piles = {"p1_spare": {"cards": 2, "seen_by": seen_by}}
    deal = cardkit.load("standard", players=3, cards=4, seen_by=seen_by, piles=piles).deal(seed=1)
    assert {view: seen(deal, view) for view in views} == views


def test_a_hanabi_player_sees_every_hand_but_their_own(cli):
    hands = cli("deal", "--rules", "hanabi", "--view", "p2", "--format", "jsonl").json["hands"]
    assert [None in hand for hand in hands.values()] == [False, True, False]


@pytest.mark.parametrize(("step", "board"), [("hole", 0), ("flop", 3), ("TURN", 4), ("river", 5)])
def test_holdem_street_by_street(step, board, cli):
    game = cardkit.load("holdem", players=2)
    whole, early = game.deal(seed=1), game.deal(seed=1).until(step)
    assert (early.hands, early.piles["board"]) == (whole.hands, whole.piles["board"][:board])
    burn, cards = whole.piles["burn"], whole.piles["board"]
    pack = (burn[0], *cards[:3], burn[1], cards[3], burn[2], cards[4], *whole.piles["stock"])
    assert early.piles["stock"] == pack[board + max(board - 2, 0) :]

    flags = ("--rules", "holdem", "--set", "players=2", "--seed", 1, "--until", step)
    shown = cli("deal", *flags, "--view", "p1", "--format", "jsonl").json
    assert (shown, set(shown["piles"]["stock"])) == (early.view("p1").to_dict(), {None})


@pytest.mark.parametrize("shuffle", ["placement", "direct"])
def test_a_sorted_hand_gives_back_the_cards_that_came_later(shuffle):
    steps = [{"cards": 2, "name": "first"}, {"to": "turn_up", "sets_trump": True}, {"cards": 3}]
    game = cardkit.load("standard", steps=steps, rotate=True)
    unsorted = cardkit.load("standard", steps=steps, rotate=True, sort="dealt", sort_first=[])
    for number in range(1, 9):
        early, as_dealt = (it.deal(number, seed=1, shuffle=shuffle) for it in (game, unsorted))
        early = early.until("first")
        assert early.hands == {seat: game.sort(it[:2]) for seat, it in as_dealt.hands.items()}
        assert ("trump" in early.facts, early.face_up) == (False, {})
        assert sorted(card for place in indices(early) for card in place) == list(range(52))


def test_an_unknown_step_is_named():
    with pytest.raises(cardkit.InputError, match="unknown step 'flip'; did you mean 'flop'"):
        cardkit.load("holdem").deal().until("flip")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["flop.jsonl", "flop.csv", "flop.html"])
def test_deals_that_stop_early_are_verified(name, cli, write):
    assert cli("commit", "--rules", "holdem", "-n", 3, "--public-is", "a die", "cup").code == 0
    secret = ("--secret", "cup.secret", "--public", 4)
    assert cli("deal", *secret, "--until", "flop", "-o", name).code == 0
    assert cli("verify", "cup.commitment", *secret, "--deals", name).code == 0
    write(name, Path(name).read_bytes().replace(b"AS", b"KS").replace(b">A<", b">K<"))
    assert cli("verify", "cup.commitment", *secret, "--deals", name).code == 1
