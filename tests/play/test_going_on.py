"""Plays from worlds, the steps that a play deals, and views that are rebuilt from a log."""

import json
import pickle

import pytest
from helpers import in_order
from playing import lying, play_at_random

import cardkit

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


@pytest.mark.parametrize("name", ["hearts", "hanabi", "shengji", "stud"])
@pytest.mark.parametrize("seed", range(3))
def test_each_play_is_at_the_position_in_one_world(name, seed):
    game = cardkit.load(name)
    view = play_at_random(game.deal(seed=seed).play(), 12, seed).now.view("p1")
    worlds = view.worlds()
    for play, world in zip(worlds.plays(3, seed=1), worlds.draw(3, seed=1), strict=True):
        assert {name: sorted(map(str, cards)) for name, cards in world.items()} == {
            name: sorted(cards.split()) for name, cards in lying(play).items()
        }
        assert play.now.view("p1") == view
        assert play.now.view("p1").worlds().count == worlds.count
        play_at_random(play, 8, seed + 100)
        for twin in (
            game.resume(json.loads(json.dumps(play.to_dict()))),
            pickle.loads(pickle.dumps(play)),
        ):
            assert (twin.now, twin.log("p2")) == (play.now, play.log("p2"))
            assert twin.now.view("p2") == play.now.view("p2")


def test_each_play_has_shuffles_of_its_own_which_the_seed_repeats():
    def stocks(seed):
        plays = cardkit.load("gin-rummy").deal(seed=1).worlds().plays(5, seed=seed)
        return [play.shuffle() or play.now.piles["stock"] for play in plays]

    assert len({*stocks(1), *stocks(2)}) == 10
    assert stocks(1) == stocks(1)


def test_cards_that_are_gone_lie_in_a_pile_of_their_own():
    game = cardkit.load("hearts")
    (play,) = game.worlds(gone=game.deck[4:], sizes=dict.fromkeys(game.table.seats, 1)).plays()
    assert play.now.face_up == {"gone": game.deck[4:]}
    assert play.now.view("p1").worlds().count == 6


@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [
        ("holdem", {}, "hole flop turn river"),
        ("stud", {"players": 7, "rotate": True}, "third fourth fifth sixth seventh"),
    ],
)
def test_deal_next_deals_each_step_as_the_deal_has_it(name, options, steps):
    game, (first, *later) = cardkit.load(name, **options), steps.split()
    deal = game.deal(3, seed=1)
    play = deal.until(first).play()
    first_view = play.now.view("p1").to_dict()
    for step in later:
        before = play.now
        assert play.deal_next() == step
        play.undo()
        assert play.now == before
        assert play.now.view("p1").worlds().plays()[0].deal_next() == step
        (play := game.resume(play.to_dict())).deal_next()
        for part in ("hands", "piles", "face_up"):
            assert getattr(play.now, part) == getattr(deal.until(step), part)
        assert game.follow("p1", first_view, play.log("p1")) == play.now.view("p1")
    for finished in (
        play,
        deal.play(),
        game.follow("p1", first_view, play.log("p1")).worlds().plays()[0],
    ):
        with pytest.raises(cardkit.InputError, match="every named step has been dealt"):
            finished.deal_next()


def test_deal_next_deals_the_rows_of_spider():
    play = cardkit.load("spider").deal(seed=1).play()
    stock = play.now.piles["stock"]
    assert play.deal_next() == "row 1"
    assert tuple(cards[-1] for cards in play.now.view("public").hands.values()) == stock[:10]
    play.draw("p1", 35)
    before = play.to_dict()
    with pytest.raises(cardkit.InputError, match="cannot draw"):
        play.deal_next()
    assert play.to_dict() == before


def test_deal_next_turns_the_trump():
    steps = [{"cards": 2, "name": "hands"}, {"to": "upcard", "sets_trump": True, "name": "trump"}]
    deal = cardkit.load("standard", steps=steps).deal(seed=1)
    (play := deal.until("hands").play()).deal_next()
    assert (play.now.facts, play.now.hands) == (deal.facts, deal.hands)
    with pytest.raises(cardkit.InputError, match="no named steps"):
        in_order(4).play().deal_next()


def test_a_view_outlasts_later_moves_and_undo():
    play = play_at_random(cardkit.load("gin-rummy").deal(seed=1).play(), 10)
    now, expected = play.now, play.copy().now.view("p2").to_dict()
    for _ in range(5):
        play.undo()
    play_at_random(play, 10, seed=2).now.view("p2")
    assert now.view("p2").to_dict() == expected


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda first, log: first.pop("hands"), "not what `deal.view"),
        (lambda first, log: first["piles"]["stock"].pop(), "it has 51 cards"),
        (lambda first, log: first["hands"].update(p1=[None] * 10), "not that of p1"),
        (lambda first, log: log.insert(0, "draw"), "move 1 of this log is wrong: it is not a move"),
        (lambda first, log: log[0].update(source="nowhere"), "move 1 of this log"),
        (lambda first, log: log[0].update(cards=[None]), "move 1 .* does not fit"),
        (lambda first, log: log.append(log[0]), "move 3 .* does not fit"),
    ],
)
def test_follow_refuses_what_does_not_fit(damage, message):
    game = cardkit.load("gin-rummy")
    play = game.deal(seed=1).play()
    first = play.now.view("p1").to_dict()
    play.draw("p1"), play.draw("p2")
    damage(first, log := play.log("p1"))
    with pytest.raises(cardkit.InputError, match=message):
        game.follow("p1", first, log)


@pytest.mark.parametrize(
    ("value", "sent"), [(10.0, "10"), (1.2345678901234568e20, "123456789012345680000")]
)
def test_a_saved_play_survives_the_numbers_that_javascript_writes(value, sent):
    game = cardkit.load("holdem")
    (play := game.deal(seed=1).play()).set_fact("pot", value)
    text = json.dumps(play.to_dict()).replace(f'"value": {value!r}', f'"value": {sent}')
    assert game.resume(json.loads(text)).now.facts["pot"] == int(sent)
    with pytest.raises(cardkit.InputError, match="has been changed"):
        game.resume(json.loads(text.replace(f'"value": {sent}', '"value": 11')))


def test_at_says_which_copy_of_a_card_is_meant():
    game = cardkit.load("spider")
    play = game.deal(seed=2).play()
    first = play.now.view("public").to_dict()
    assert lying(play)["p2"] == "JC 9D JS 6H JC 3S"
    play.move("3S", "p1", source="p2", face_up=True, at=5)
    play.turn("JC", source="p2", at=-1)
    view = play.now.view("public")
    assert view.hands["p2"] == (None, None, None, None, "JC")
    assert game.resume(play.to_dict()).now.view("public") == view
    assert game.follow("public", first, play.log("public")) == view
    with pytest.raises(cardkit.InputError, match="p2 has 9D at those positions, and not JC"):
        play.move("JC", "p1", source="p2", at=1)


def test_a_later_step_says_who_sees_its_pile(write):
    rules = (
        "options: {cards: 1, piles: {shop: 1}, later_steps: [{to: shop, name: a, seen_by: all}]}"
    )
    assert None not in cardkit.load(write("a.yaml", rules)).deal().view("p1").piles["shop"]


@pytest.mark.parametrize("name", ["durak", "hanabi", "uno", "doudizhu", "holdem", "klondike"])
@pytest.mark.parametrize("seed", range(4))
def test_a_play_of_a_world_keeps_its_seats_memory_when_it_is_saved(name, seed):
    game = cardkit.load(name)
    seat = "public" if name == "klondike" else game.table.seats[0]
    play = play_at_random(game.deal(seed=seed).play(), 12, seed)
    imagined = play_at_random(play.now.view(seat).worlds().plays(1, seed=1)[0], 3, 9)
    view = imagined.now.view(seat)
    for twin in (
        game.resume(json.loads(json.dumps(imagined.to_dict()))),
        pickle.loads(pickle.dumps(imagined)),
    ):
        assert twin.now.view(seat) == view
        assert twin.now.view(seat).worlds().chances() == view.worlds().chances()
        assert twin.to_dict() == imagined.to_dict()


def test_a_resumed_hand_is_sorted_by_the_plays_own_trump():
    play = cardkit.load("euchre", trump="hearts").deal(seed=3).play()
    for game in (cardkit.load("euchre"), cardkit.load("euchre", trump="clubs")):
        assert game.resume(play.to_dict()).now.hands == play.now.hands
