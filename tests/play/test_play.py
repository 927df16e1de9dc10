"""Moves, against a plain model of lists."""

import copy
import pickle
import random
from collections import Counter
from itertools import permutations

import pytest
from helpers import VARIED_GAMES, codes, fit, in_order, numbered
from playing import lying, play_at_random, random_move

import cardkit
from cardkit import InputError
from cardkit.play import play as play_module


@pytest.fixture
def play():
    """p1 has C0 C2, p2 has C1 C3, and the stock has C4 to C9 from the top."""
    return in_order(10, players=2, cards=2).play(seed=1)


pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def test_draws_come_from_the_top_or_the_bottom(play):
    assert codes(play.draw("p1", 2)) == "C4 C5"
    assert codes(play.draw("p2", bottom=True)) == "C9"
    play.draw("discard", face_up=True)
    play.draw("discard", under=True)
    assert lying(play) == {"p1": "C0 C2 C4 C5", "p2": "C1 C3 C9", "stock": "C8", "discard": "C6 C7"}
    assert codes(play.now.face_up["discard"]) == "C6"
    assert (play.count("p1"), play.count("stock")) == (4, 1)


def test_named_cards_move_and_turn(play):
    play.move("C2", "discard", face_up=True)
    play.move(["c3", play.now.hands["p2"][0]], "discard")
    play.turn("C1")
    play.turn("C2", face_up=False)
    assert lying(play)["discard"] == "C3 C1 C2"
    assert codes(play.now.face_up["discard"]) == "C1"


def test_a_reshuffle_leaves_the_top_discard(play):
    play.draw("discard", 4, face_up=True)
    play.shuffle("discard", into="stock", keep=1)
    assert lying(play)["discard"] == "C4" == codes(play.now.face_up["discard"])
    assert sorted(lying(play)["stock"].split()) == ["C5", "C6", "C7", "C8", "C9"]
    assert not play.now.face_up.get("stock")


def test_copies_in_several_places_need_a_source():
    play = (
        cardkit.load("standard", ranks=["A"], suits=[], packs=4, players=2, cards=2).deal().play()
    )
    with pytest.raises(InputError, match="p1, p2 each hold A; say which with source="):
        play.move("A", "discard")
    play.move("A A", "discard", source="p2")
    assert (play.count("p2"), play.count("discard")) == (0, 2)


def test_a_new_trump_sorts_the_hands_again():
    game = cardkit.load("euchre")
    play = game.deal(seed=3).play()
    for trump in ("hearts", "C"):
        play.set_fact("trump", trump)
        for seat, hand in play.now.hands.items():
            assert hand == game.sort(game.deal(seed=3).hands[seat], trump=game.deck.suit(trump))
    assert play.now.view("public").facts["trump"] == "clubs"


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda it: it.draw("p1", 7), "cannot draw 7 from stock, which has 6"),
        (lambda it: it.draw("p1", -1), "count must be a whole number"),
        (lambda it: it.draw("p1", 1.5), "count must be a whole number"),
        (lambda it: it.draw("p9"), "unknown seat or pile 'p9'"),
        (lambda it: it.move("C0", "nowhere"), "unknown seat or pile"),
        (lambda it: it.move("C0 C1", "discard"), "no one seat or pile holds C0 C1"),
        (lambda it: it.move("C0 C0", "discard"), "no one seat or pile holds"),
        (lambda it: it.move("C0", "discard", source="p2"), "p2 holds no C0"),
        (lambda it: it.move([], "discard"), "at least one card"),
        (lambda it: it.turn("ZZ"), "ZZ"),
        (lambda it: it.show("C0", "stock"), "cards are shown to a seat"),
        (lambda it: it.shuffle("stock", "pond"), "unknown seat or pile"),
        (lambda it: it.shuffle(keep=-1), "keep must be"),
        (lambda it: it.add_pile("P1"), "p1 is there already"),
        (lambda it: it.add_pile(""), "cannot be the name of a pile"),
        (lambda it: it.add_pile("meld", seen_by="owner"), "has no owner"),
        (lambda it: it.add_pile("meld", seen_by="some"), "unknown seen_by"),
        (lambda it: it.set_fact("score", object()), "JSON can hold"),
        (lambda it: it.set_fact("score", "x" * 10_000), "at most 10,000 characters"),
        (lambda it: it.undo(), "no move to undo"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(play, move, message):
    before = (play.to_dict(), play.now.to_dict())
    with pytest.raises(InputError, match=message):
        move(play)
    assert (play.to_dict(), play.now.to_dict()) == before


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_cards_are_conserved_and_undo_retraces_every_step(name):
    game, chance = cardkit.load(name), random.Random(name)
    play, earlier = game.deal(seed=1).play(), []
    for _ in range(40):
        earlier.append([play.now.to_dict(), play.now.view(game.table.seats[0]).to_dict()])
        random_move(play, chance)
        held = Counter(
            card.code
            for it in (play.now.hands, play.now.piles)
            for cards in it.values()
            for card in cards
        )
        assert held == Counter(card.code for card in game.deck)
    for state in reversed(earlier):
        play.undo()
        assert [play.now.to_dict(), play.now.view(game.table.seats[0]).to_dict()] == state


def test_a_view_cannot_be_played():
    with pytest.raises(InputError, match="play the whole deal"):
        cardkit.load().deal().view("north").play()


def test_copies_go_their_own_way():
    play = play_at_random(cardkit.load("gin-rummy").deal(seed=1).play(), 30)
    twins = [play.copy(), copy.copy(play), copy.deepcopy(play), pickle.loads(pickle.dumps(play))]
    before = play.to_dict()
    ends = [play_at_random(twin, 30, seed=2).to_dict() for twin in twins]
    assert play.to_dict() == before
    assert ends == [play_at_random(play, 30, seed=2).to_dict()] * 4


def test_shuffles_follow_from_the_seed_and_the_number_of_the_deal():
    game = cardkit.load("gin-rummy")

    def stock(deal, **seed):
        play = deal.play(**seed)
        play.shuffle("p1", "p2", "discard", into="stock")
        return lying(play)["stock"]

    assert stock(game.deal(seed=1)) == stock(game.deal(seed=1)) == stock(game.deal(), seed=1)
    assert len({stock(game.deal(number, seed=seed)) for number in (1, 2) for seed in (1, 2)}) == 4
    unseeded = game.deal().play().now
    assert stock(unseeded) != stock(unseeded)


def test_neither_undo_nor_arranging_the_cards_steers_a_shuffle(play):
    play.shuffle()
    first = lying(play)
    play.undo()
    play.move("C9 C7", "stock")
    play.shuffle()
    assert lying(play) == first


def _orders_of_four(shuffles):
    play, seen = numbered(5, players=1, cards=1).deal(seed=1).play(), Counter()
    for _ in range(shuffles):
        play.shuffle()
        seen[play.now.piles["stock"]] += 1
    return fit(seen, dict.fromkeys(permutations(play.now.piles["stock"]), 1))


def test_one_shuffle_after_another_is_uniform(monkeypatch):
    pytest.importorskip("scipy")
    assert _orders_of_four(6000) > 1e-3
    fair = play_module.Stream.shuffled
    monkeypatch.setattr(
        play_module.Stream,
        "shuffled",
        lambda it, pack, _, *more: fair(it, pack, "naive-swap", *more),
    )
    assert _orders_of_four(6000) < 1e-9


@pytest.mark.slow
def test_a_play_has_a_million_moves_and_no_more(play):
    for _ in range(500_000):
        play.draw("p1")
        play.draw("stock", source="p1")
    with pytest.raises(InputError, match="at most 1,000,000 moves"):
        play.draw("p1")
    assert len(play.log("p1", 999_998)) == 2


def test_expressions_measure_the_cards_as_they_lie_now():
    game = cardkit.load("hearts", trump="spades")
    measure = game.evaluator(["count(p1)", "count(p1, trump)", "count(p1) > 13"])
    play = game.deal(seed=1).play()
    positions = [play.now]
    play.draw("p1", 13, source="p2")
    play.add_pile("trick")
    positions.append(play.now)
    play.undo()
    play.undo()
    play.set_fact("trump", "hearts")
    positions.append(play.now)
    trumps = [sum(it.suit == now.facts["trump"] for it in now.hands["p1"]) for now in positions]
    assert list(map(list, measure(positions))) == [[13, 26, 13], trumps, [0, 1, 0]]
    holdem = cardkit.load("holdem")
    assert holdem.evaluator("count(board)")(holdem.deal().until("flop"))[0][0] == 3
