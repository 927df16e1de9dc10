"""What a seat knows in ordinary positions of the bundled games."""

import json
import pickle
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from helpers import codes, fit, in_order

import cardkit

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
ROLES = {
    "players": 3,
    "decks": {
        "roles": {"list": {"Spy": 1, "Guard": 1, "King": 1}},
        "acts": {"list": {"Hit": 6, "Miss": 6}},
    },
    "steps": [{"from": "roles", "cards": 1}, {"from": "acts", "cards": 3}],
}


def play_of(name, **options):
    return cardkit.load(name, **options).deal(seed=7).play()


def worlds(play, seat="p1", **more):
    found = play.now.view(seat).worlds(**more)
    assert found.exact
    return found


def test_a_trick_that_is_turned_over_is_remembered():
    play = play_of("hearts")
    play.add_pile("trick"), play.add_pile("p1_tricks")
    for seat, hand in play.now.hands.items():
        play.move(hand[0], "trick", source=seat, face_up=True)
    trick = play.draw("p1_tricks", 4, source="trick")
    assert [worlds(play).chance(card, "p2") for card in trick] == [0] * 4
    world = worlds(play).draw(seed=1)[0]
    deal = cardkit.load("hearts").make_deal(world)
    assert (deal.piles["p1_tricks"], deal.piles["trick"]) == (trick, ())
    with pytest.raises(cardkit.InputError, match="unknown seat or pile"):
        cardkit.load("hearts").make_deal(
            {name.replace("p4", "p44"): cards for name, cards in world.items()}
        )


@pytest.mark.parametrize(
    ("name", "pile"), [("cribbage", "discard"), ("skat", "skat"), ("gin-rummy", "stock")]
)
def test_a_player_remembers_their_own_discard(name, pile):
    play = play_of(name)
    (card,) = play.move(play.now.hands["p1"][0], pile, under=True)
    assert worlds(play).chance(card, "p2") == 0
    assert {world[pile][-1] for world in worlds(play).draw(50)} == {card}


def test_a_face_up_pile_that_is_shuffled_back_keeps_its_cards():
    play = play_of("crazy-eights", players=2)
    play.draw("discard", play.count("stock"), face_up=True)
    play.shuffle("discard", into="stock", keep=1)
    assert worlds(play).chance(play.now.hands["p2"][0], "p2") == 1


def test_a_shown_card_stays_in_a_hand_that_is_shuffled():
    play = play_of("crazy-eights", players=2)
    play.show(card := play.now.hands["p2"][0], "p1")
    play.shuffle("p2")
    assert worlds(play).chance(card, "p2") == 1
    assert card in play.now.view("p1").hands["p2"]
    assert card in play.now.replace(x=1).view("p1").hands["p2"]
    assert play.now.view("p1").replace(x=1).worlds().chance(card, "p2") == 1
    assert card in pickle.loads(pickle.dumps(play.now)).view("p1").hands["p2"]
    assert card not in play.now.view("p1").view("public").hands["p2"]


@pytest.mark.parametrize(("name", "holder"), [("doudizhu", "first_bidder"), ("guandan", "leader")])
def test_the_card_that_the_facts_name_is_with_its_holder(name, holder):
    deal = cardkit.load(name).deal(seed=7)
    for view in (deal.view("public"), deal.play().now.view("public")):
        assert view.worlds().chance(deal.facts["face_up_card"], deal.facts[holder]) == 1


def test_cards_stay_where_they_were_seen():
    holdem = cardkit.load("holdem").deal(seed=7)
    assert {world["board"] for world in holdem.view("p1").worlds().draw(20)} == {
        holdem.piles["board"]
    }
    klondike = cardkit.load("klondike").deal(seed=7)
    for world in klondike.view("public").worlds().draw(20):
        assert [world[seat][-1] for seat in klondike.hands] == [
            cards[-1] for cards in klondike.hands.values()
        ]
    play = play_of("durak")
    (trump,) = play.draw("stock", source="turn_up", under=True, face_up=True)
    play.show(top := play.now.piles["stock"][0], "p1")
    assert play.now.view("p1").piles["stock"] == (top, *[None] * 22, trump)
    assert {(world["stock"][0], world["stock"][-1]) for world in worlds(play).draw(20)} == {
        (top, trump)
    }
    play.draw("discard", face_up=True), play.draw("discard")
    assert play.now.view("p2").piles["discard"] == (None, top)


def test_every_order_of_an_unsorted_hand_is_as_likely():
    game = cardkit.load("hanabi")
    view = game.deal(seed=7).view("p1")
    unseen = Counter(game.deck) - Counter(view.hands["p2"] + view.hands["p3"])
    for found in (view.worlds(), game.worlds(known={**view.hands, **view.piles})):
        drawn = [world["p1"] for world in found.draw(4000, seed=1)]
        assert fit(Counter(hand[0] for hand in drawn), unseen) > 0.001
        assert fit(Counter(min(hand, key=game.deck.index) for hand in drawn), unseen) < 1e-6


def test_each_hand_keeps_one_card_of_its_own_deck():
    found = cardkit.load("standard", **ROLES).deal(seed=1).view("p1").worlds()
    assert found.count == 2 * comb(9, 3) * comb(6, 3)
    assert {sum(card.deck == "roles" for card in world["p2"]) for world in found.draw(100)} == {1}
    assert (found.array(50, seed=1)[:, :3] < 3).all()


def test_layouts_that_fit_need_not_be_equally_likely():
    play = in_order(4, players=2, cards=1).play(seed=1)
    play.move("C0", "stock")
    play.shuffle()
    play.draw("p2")
    assert (worlds(play).chance("C0", "p2"), worlds(play).count) == (Fraction(1, 3), 9)


def test_the_index_of_a_copy_does_not_tell_where_its_twin_is():
    game, indices = cardkit.load("shengji"), {True: set(), False: set()}
    for deal in game.deals(60, seed=7):
        if "5H" in deal.hands["p2"] and "5H" not in deal.hands["p1"]:
            (play := deal.play()).move("5H", "discard", source="p2", face_up=True)
            indices["5H" in play.now.hands["p2"]].add(play.now.view("p1").piles["discard"][0].index)
    assert indices[True] == indices[False] == {game.deck.index("5H")}


def test_twelve_packs_with_two_voids_are_counted():
    game = cardkit.load("standard", packs=12, players=4, cards=156)
    found = game.worlds(
        sizes=dict.fromkeys(game.table.seats, 156), lacks={"p2": "hearts", "p3": "spades"}
    )
    # By the number of spades that p2 holds: p3 then chooses among the cards that are no spades.
    ways = [
        comb(156, spades) * comb(312, 156 - spades) * comb(312 + spades, 156)
        for spades in range(157)
    ]
    assert found.count == sum(ways) * comb(312, 156)
    no_ace = sum(Fraction(comb(144, n), comb(156, n)) * ways[n] for n in range(157)) / sum(ways)
    assert found.chance("AS", "p2") == 1 - no_ace
    drawn = found.draw(400, seed=1)
    assert not any(card.suit == "hearts" for world in drawn for card in world["p2"])
    held = Counter(sum(card.suit == "spades" for card in world["p2"]) for world in drawn)
    assert fit(held, {n: Fraction(count, sum(ways)) for n, count in enumerate(ways)}) > 0.001
    blind = {n: Fraction(comb(156, n) * comb(312, 156 - n), comb(468, 156)) for n in range(157)}
    assert fit(held, blind) < 1e-6
    assert [game.deck[at] for at in (found.array(1, seed=1)[0] == 1).nonzero()[0]].count(
        "AS"
    ) == drawn[0]["p2"].count("AS")


@pytest.mark.parametrize("form", ["array", "draw", "plays"])
def test_more_worlds_than_fit_in_memory_are_refused(form):
    with pytest.raises(cardkit.InputError, match="do not fit in memory"):
        getattr(worlds(play_of("hearts")), form)(10**12)


def test_sanma_has_eight_replacements_at_the_bottom_of_its_dead_wall():
    play = play_of("sanma")
    (indicator,) = play.now.face_up["dead_wall"]
    play.draw("east", 8, source="dead_wall", bottom=True)
    assert play.now.face_up == {"dead_wall": (indicator,)}


@pytest.mark.slow
def test_a_view_is_typed_with_its_hidden_cards(write):
    pytest.importorskip("mypy")
    reads = ["deal.hands['north'][0].rank", "deal.view('north').hands['east'][0].rank"]
    lines = "\n".join(["import cardkit", "deal = cardkit.load().deal()", *reads])
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        write("bot.py", lines),
    ]
    root = cardkit.__file__.removesuffix("cardkit/__init__.py")
    report = subprocess.run(command, capture_output=True, text=True, env={"MYPYPATH": root}).stdout
    assert [line.split(":")[1] for line in report.splitlines() if "error:" in line] == ["4"]
    assert '"None"' in report


def pass_three_and_play_tricks(play, chance):
    seats = play.now.table.seats
    for seat, left in zip(seats, seats[1:] + seats[:1], strict=True):
        play.move(chance.sample(play.now.hands[seat], 3), left, source=seat)
        yield
    yield from play_tricks(play, chance)


def play_tricks(play, chance):
    play.add_pile("trick", seen_by="all")
    while all(hands := play.now.hands.values()) and hands:
        for seat, hand in play.now.hands.items():
            play.move(chance.choice(hand), "trick", source=seat, face_up=True)
            yield
        play.draw("discard", play.count("trick"), source="trick")


def pick_up_and_play_tricks(play, chance):
    dealer = play.now.table.seats[-1]
    (upcard_pile,) = play.now.face_up
    play.draw(dealer, source=upcard_pile)
    play.move(chance.choice(play.now.hands[dealer]), "discard", source=dealer)
    yield from play_tricks(play, chance)


def draw_and_discard(play, chance, reshuffles=0):
    stock = "wall" if "wall" in play.now.piles else "stock"
    while True:
        for seat in play.now.table.seats:
            if not play.count(stock):
                if not reshuffles:
                    return
                reshuffles -= 1
                play.shuffle("discard", into=stock, keep=1)
            takes_discard = play.count("discard") and chance.random() < 0.2
            play.draw(seat, source="discard" if takes_discard else stock)
            play.move(chance.choice(play.now.hands[seat]), "discard", source=seat, face_up=True)
            yield


def shed_and_reshuffle(play, chance):
    return draw_and_discard(play, chance, reshuffles=2)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("hearts", pass_three_and_play_tricks),
        ("euchre", pick_up_and_play_tricks),
        *((name, play_tricks) for name in ("bridge", "doudizhu", "shengji", "doppelkopf", "stud")),
        *((name, draw_and_discard) for name in ("gin-rummy", "riichi", "hanabi", "indian-rummy")),
        *((name, shed_and_reshuffle) for name in ("crazy-eights", "uno")),
    ],
)
def test_ordinary_play_stays_exact_to_the_last_card(name, moves):
    game = cardkit.load(name)
    play, chance, seat = game.deal(seed=7).play(), random.Random(1), game.table.seats[1]
    first = play.now.view(seat).to_dict()
    for made, _ in enumerate(moves(play, chance)):
        if made % 5 == 0:
            found, other = worlds(play, seat), game.table.seats[0]
            assert all(found.chance(card, other) for card in play.now.hands[other][:2])
    assert game.follow(seat, first, json.loads(json.dumps(play.log(seat)))) == play.now.view(seat)
    assert worlds(play, seat).count


def test_a_passed_card_may_have_been_passed_on():
    play = play_of("hearts")
    card, *_ = play.move(play.now.hands["p1"][:3], "p2")
    play.move(play.now.hands["p2"][:3], "p3")
    assert codes(play.now.view("p1").hands["p2"]) == " ".join(["None"] * 13)
    assert [worlds(play).chance(card, seat) for seat in ("p2", "p3", "p4")] == [13 / 16, 3 / 16, 0]
