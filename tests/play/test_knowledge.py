"""A seat's worlds, against a model that goes through every history of a tiny deck."""

import json
import random
from collections import Counter

import pytest
from helpers import fit
from histories import Histories, chance_in
from playing import random_move

import cardkit
from cardkit.play import belief

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
DOWN, UP = ("", False), ("", True)
SEATS = ("p1", "p2", "p3")
ONE_UP = [{"cards": 1}, {"to": "p2", "face_up": True}, {"to": "p3"}]
#: For each game: its options, its decks, and the deck and face of each slot.
GAMES = {
    "plain": (
        {"list": dict.fromkeys("ABCDEF", 1), "cards": 1},
        {"": "ABCDEF"},
        {"p1": [DOWN], "p2": [DOWN], "p3": [DOWN], "stock": [DOWN] * 3},
    ),
    "copies": (
        {"list": {"A": 3, "B": 2, "C": 2}, "steps": ONE_UP},
        {"": "AAABBCC"},
        {"p1": [DOWN], "p2": [DOWN, UP], "p3": [DOWN] * 2, "stock": [DOWN] * 2},
    ),
    "decks": (
        {
            "decks": {
                "x": {"list": {"A": 1, "B": 1, "C": 1}},
                "y": {"list": {"A": 1, "D": 2, "E": 1}},
            },
            "steps": [{"from": "x", "cards": 1}, {"from": "y", "cards": [1, 1, 0]}],
        },
        {"x": "ABC", "y": "ADDE"},
        {
            "p1": [("x", False), ("y", False)],
            "p2": [("x", False), ("y", False)],
            "p3": [("x", False)],
            "x": [],
            "y": [("y", False)] * 2,
        },
    ),
}
KINDS = [(name, sort) for name in GAMES for sort in ("suit", "dealt")]


def load(name, sort, seen_by="owner"):
    return cardkit.load("standard", players=3, sort=sort, seen_by=seen_by, **GAMES[name][0])


def tangling_move(play, chance):
    """Make a move that mixes cards which a seat has seen with some that it has not."""
    places = {**play.now.hands, **play.now.piles}
    source = chance.choice([name for name, cards in places.items() if cards])
    card, to = chance.choice(places[source]), chance.choice(list(places))
    chance.choice(
        [
            lambda: play.move(card, to, source=source),
            lambda: play.draw(to, source=source),
            lambda: play.show(card, "p1", source=source),
            lambda: play.shuffle(max(places, key=lambda name: len(places[name]))),
        ]
    )()


def positions(name, sort, seed, moves=10):
    """Yield a random play after each move, with a seat and the model of its belief."""
    chance = random.Random(seed)
    game = load(name, sort, chance.choice(["owner", "owner", "others"]))
    play, seat = game.deal(seed=seed).play(), chance.choice(["p1", "p1", "p2", "public", "p1+p3"])
    first = play.now.view(seat).to_dict()
    model = Histories(*GAMES[name][1:], SEATS if sort == "suit" else (), first)
    for made in range(moves):
        before = play.now.view(seat).to_dict()
        (random_move if chance.random() < 0.5 else tangling_move)(play, chance)
        model.follow(play.log(seat, made)[0], before)
        yield game, play, seat, first, model


def attributes(view):
    places = {**view.hands, **view.piles}
    cards = [
        card and (card.code, card.index, card.deck) for held in places.values() for card in held
    ]
    return view.to_dict(), cards, str(view), view.table.places


def require_same_chances(worlds, expected):
    for card, by_place in worlds.chances().items():
        assert by_place == {place: chance_in(expected, card.code, place) for place in by_place}


def check(name, sort, seed):
    *_, (game, play, seat, first, model) = positions(name, sort, seed, moves=3 + seed % 10)
    view, now, expected = play.now.view(seat), play.now, model.worlds()
    truth = {**now.hands, **now.piles}
    assert model.world_key(truth) in expected
    assert view.face_up == now.face_up
    for place, cards in {**view.hands, **view.piles}.items():
        if place in model.sorted_places:
            assert Counter(filter(None, cards)) <= Counter(truth[place])
        else:
            assert all(card in (None, true) for card, true in zip(cards, truth[place], strict=True))
    worlds = view.worlds()
    assert worlds.exact
    require_same_chances(worlds, expected)
    assert set(map(model.world_key, worlds.draw(20, seed=seed))) <= set(expected)

    followed = game.follow(seat, *json.loads(json.dumps([first, play.log(seat)])))
    assert attributes(followed) == attributes(view)
    assert followed.worlds().draw(5, seed=1) == worlds.draw(5, seed=1)
    check_narrowing(view, truth, model, random.Random(seed))


def check_narrowing(view, truth, model, chance):
    """Add a lack and a condition that the true world meets."""
    codes = sorted({card.code for card in view.table.deck})
    lacks = {
        place: [code for code in chance.sample(codes, 2) if code not in truth[place]]
        for place in chance.sample(list(truth), 2)
    }

    def fits(world):
        return not any(set(world.get(place, ())) & set(cards) for place, cards in lacks.items())

    worlds, expected = view.worlds(lacks=lacks), model.worlds(fits)
    require_same_chances(worlds, expected)
    assert set(map(model.world_key, worlds.draw(20, seed=1))) <= set(expected)

    place = chance.choice([place for place, cards in truth.items() if cards])
    code, depth = truth[place][0].code, None if place in SEATS else 1
    where = f'count({f"top({place}, 1)" if depth else place}, "{code}") > 0'
    expected = model.worlds(lambda world: fits(world) and code in world[place][:depth])
    require_same_chances(view.worlds(lacks=lacks, where=where), expected)


@pytest.mark.parametrize(("name", "sort"), KINDS)
@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 350), marks=pytest.mark.slow)], ids=str
)
def test_a_seat_knows_all_that_it_saw_and_nothing_more(name, sort, seeds):
    for seed in seeds:
        check(name, sort, seed)


def uneven_positions(name, sort):
    for seed in range(100):
        for _, play, seat, _, model in positions(name, sort, seed):
            if len(model.layouts) < 100 and len(set((expected := model.worlds()).values())) > 1:
                yield play.now.view(seat).worlds(), model, expected


@pytest.mark.parametrize(("name", "sort"), KINDS)
def test_drawn_worlds_follow_the_chances_in_every_slot(name, sort):
    worlds, model, expected = next(uneven_positions(name, sort))
    drawn = Counter(map(model.world_key, worlds.draw(6000, seed=1)))
    assert fit(drawn, expected) > 0.001
    assert (
        fit(drawn, dict.fromkeys(expected, 1)) < 1e-6
    )  # a sampler that took all as equal would fail


@pytest.mark.parametrize(("name", "sort"), KINDS)
def test_worlds_that_had_to_forget_say_so_and_rule_out_none(name, sort, monkeypatch):
    monkeypatch.setattr(belief, "_MOST_COUNTS", 1)
    monkeypatch.setattr(belief, "_MOST_COUNTS_ONCE_INEXACT", 1)
    forgetful = 0
    for seed in range(25):
        *_, (_, play, seat, _, model) = positions(name, sort, seed)
        worlds, expected = play.now.view(seat).worlds(), model.worlds()
        if worlds.exact:
            require_same_chances(worlds, expected)
        elif len(expected) < 50:
            forgetful += 1
            assert "approximate" in repr(worlds)
            assert set(map(model.world_key, worlds.draw(3000, seed=1))) >= set(expected)
    assert forgetful


@pytest.mark.parametrize(("name", "sort"), KINDS)
def test_plays_that_look_alike_give_equal_views_in_every_attribute(name, sort):
    game, views, truths = load(name, sort), {}, set()
    for seed in range(300):
        play, chance = game.deal(seed=seed).play(), random.Random(seed)
        first = play.now.view("p1").to_dict()
        play.move(chance.choice(play.now.hands["p2"]), "p3", source="p2")
        play.move(chance.choice(play.now.hands["p3"]), "discard", source="p3", face_up=True)
        play.draw("p1", source="p3")
        view = play.now.view("p1")
        seen = (attributes(view), view.worlds().count, view.worlds().draw(3, seed=1))
        key = json.dumps([first, play.log("p1")])
        assert views.setdefault(key, seen) == seen
        truths.add((key, json.dumps(play.now.to_dict())))
    assert len(truths) > len(views)
