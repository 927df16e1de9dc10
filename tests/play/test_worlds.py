"""Hidden hands, against a list of every world and against closed forms."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, factorial

import pytest
from helpers import VARIED_GAMES, codes, fit, numbered

import cardkit

HEARTS = cardkit.load("hearts")
SMALL = cardkit.load("standard", players=3, cards=2, ranks="A K", suits="spades hearts", packs=2)
PLACES = SMALL.table.places


def position(seed):
    """Arguments for `worlds`, and every row of owners that fits them."""
    chance, deck = random.Random(seed), SMALL.deck
    owners = [chance.randrange(len(PLACES)) for _ in deck]
    shown, gone = chance.sample(range(len(deck)), 2)
    owners[gone], free = len(PLACES), [it for it in range(len(deck)) if it not in (shown, gone)]
    lacks = {at: chance.choice(["", "", "spades", "K", "AH", "KS AH"]) for at in range(len(PLACES))}
    lacks[owners[shown]] = ""
    absent = {
        at: {it for word in text.split() for it in deck.select(word)} for at, text in lacks.items()
    }
    rows = []
    for places in product(range(len(PLACES)), repeat=len(free)):
        drawn = dict(zip(free, places, strict=True))
        row = tuple(drawn.get(card, owner) for card, owner in enumerate(owners))
        if sorted(row) == sorted(owners) and not any(
            deck[c] in absent[p] for c, p in drawn.items()
        ):
            rows.append(row)
    arguments = {
        "known": {PLACES[owners[shown]]: [deck[shown]]},
        "gone": [deck[gone]],
        "sizes": {name: owners.count(at) for at, name in enumerate(PLACES)},
        "lacks": {PLACES[at]: text for at, text in lacks.items()},
    }
    return arguments, rows


@pytest.fixture(params=["places", "places alike", "cards alike"])
def each_table(request, monkeypatch):
    from cardkit.play import ways

    if request.param != "places":
        monkeypatch.setattr(ways, "_FEW_STATES", 0)
        used = ways._cards_alike if request.param == "cards alike" else ways._places_alike
        monkeypatch.setattr(ways, "_cards_alike", used)
        monkeypatch.setattr(ways, "_places_alike", used)


def chances_in(rows):
    return {
        card: {
            name: Fraction(
                sum((card, at) in zip(SMALL.deck, it, strict=True) for it in rows), len(rows)
            )
            for at, name in enumerate(PLACES)
        }
        for card in SMALL.deck
    }


@pytest.mark.parametrize("seed", range(30))
def test_counts_chances_and_draws_agree_with_a_list_of_every_world(each_table, seed):
    arguments, rows = position(seed)
    if not rows:
        with pytest.raises(cardkit.InputError, match="may hold"):
            SMALL.worlds(**arguments)
        return
    worlds = SMALL.worlds(**arguments)
    assert (worlds.count, worlds.chances()) == (len(rows), chances_in(rows))
    drawn = Counter(map(tuple, worlds.array(6000, seed=seed).tolist()))
    assert set(drawn) == set(rows)
    assert len(rows) == 1 or fit(drawn, dict.fromkeys(rows, 1)) > 1e-4


def test_that_test_finds_a_sampler_that_deals_card_by_card():
    chance, (_, rows) = random.Random(1), max(map(position, range(9)), key=lambda it: len(it[1]))

    def biased():
        left = rows
        for card in range(len(SMALL.deck)):
            place = chance.choice(sorted({row[card] for row in left}))
            left = [row for row in left if row[card] == place]
        return left[0]

    assert fit(Counter(biased() for _ in range(6000)), dict.fromkeys(rows, 1)) < 1e-9


@pytest.mark.parametrize("seed", range(12))
def test_where_narrows_counts_and_draws_alike(seed):
    arguments, rows = position(seed)
    aces = [card.index for card in SMALL.deck if card.rank == "A"]
    if not (rows := [row for row in rows if sum(row[it] == 1 for it in aces) == 1]):
        return
    worlds = SMALL.worlds(**arguments, where="count(p2, A) == 1")
    assert (worlds.count, worlds.chances()) == (len(rows), chances_in(rows))
    drawn = worlds.array(3000, seed=1).tolist()
    assert len(rows) == 1 or fit(Counter(map(tuple, drawn)), dict.fromkeys(rows, 1)) > 1e-4
    in_python = SMALL.worlds(**arguments).array(
        50, seed=1, where=lambda deal: [card.rank for card in deal.hands["p2"]].count("A") == 1
    )
    assert in_python.tolist() == drawn[:50]


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_a_seats_view_of_any_game_gives_its_worlds(name):
    game = cardkit.load(name)
    view = game.deal(seed=1).view("p1")
    seen = {**view.hands, **view.piles}
    worlds, hidden = game.worlds(known=seen), [cards.count(None) for cards in seen.values()]
    expected = factorial(sum(hidden))
    for count in hidden:
        expected //= factorial(count)
    assert worlds.count == expected
    for world, row in zip(worlds.draw(3, seed=2), worlds.array(3, seed=2), strict=True):
        assert sorted(it.index for cards in world.values() for it in cards) == list(range(len(row)))
        for at, (place, cards) in enumerate(world.items()):
            assert len(cards) == len(seen[place]) and set(seen[place]) - {None} <= set(cards)
            assert {row[card.index] for card in cards} <= {at}


def test_mahjong_is_exact_past_128_bits():
    game = cardkit.load("riichi")
    deal = game.deal(seed=1)
    sizes = {name: len(cards) for name, cards in {**deal.hands, **deal.piles}.items()}
    plain, seat = game.worlds(sizes=sizes), game.table.seats[1]
    worlds = game.worlds(sizes=sizes, lacks={seat: "1m 2m"})
    assert plain.count > 2**200
    assert Fraction(worlds.count, plain.count) == Fraction(comb(128, 13), comb(136, 13))
    assert worlds.chance("3m", seat) == 1 - Fraction(comb(124, 13), comb(128, 13))
    held = Counter(world[seat].count("3m") for world in worlds.draw(4000, seed=1))
    assert fit(held, {it: comb(4, it) * comb(124, 13 - it) for it in range(5)}) > 1e-4


def test_hands_are_sorted_and_the_stock_is_shuffled():
    game = cardkit.load("standard", players=1, cards=2, ranks="A K Q J T", suits="spades")
    worlds = game.worlds(known={"p1": "QS AS"}, sizes={"stock": 3}).draw(600, seed=1)
    assert {world["p1"] for world in worlds} == {game.sort("QS AS")}
    orders = Counter(codes(world["stock"]) for world in worlds)
    assert len(orders) == 6 and fit(orders, dict.fromkeys(orders, 1)) > 1e-4


def test_a_seed_repeats_and_a_longer_draw_starts_the_same():
    worlds = HEARTS.worlds(sizes=dict.fromkeys(HEARTS.table.seats, 13), lacks={"p2": "hearts QS"})
    assert worlds.draw(3000, seed=1)[:70] == worlds.draw(70, seed="1") != worlds.draw(70, seed=2)
    assert worlds.draw(0) == [] and worlds.array(0).shape == (0, 52)
    assert worlds.draw() != worlds.draw()


def test_a_gone_card_has_a_number_of_its_own_even_with_256_places():
    game = numbered(257, players=255, cards=1)
    worlds = game.worlds(gone=game.deck[0], sizes=dict.fromkeys(game.table.places, 1))
    assert (worlds.count, worlds.array(1)[0, 0]) == (factorial(256), 256)


def test_a_position_with_nothing_hidden_has_one_world():
    hands = HEARTS.deal(seed=1).hands
    worlds = HEARTS.worlds(known=hands)
    assert (worlds.count, worlds.draw(2)) == (1, [dict(hands)] * 2)


THIRTEENS = dict.fromkeys(["p1", "p2", "p3", "p4"], 13)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"gone": "2C"}, "do not add up.* 52 cards and 1 are gone"),
        ({"known": {"p1": "AS", "p2": ["as"]}}, "AS is named twice"),
        ({"known": {"p1": "AS"}, "gone": ["AS"]}, "AS is named twice"),
        ({"known": {"p1": "AS KS"}, "sizes": {"p1": 1}}, "2 known cards, but a size of 1"),
        ({"known": {"p1": "AS"}, "lacks": {"p1": "spades"}}, "hold AS, and also to lack it"),
        ({"lacks": dict.fromkeys(THIRTEENS, "QS")}, "no seat or pile that has room may hold QS"),
        ({"lacks": dict.fromkeys(["p1", "p2", "p3"], "hearts QS")}, "only p4 may hold these 14"),
        ({"lacks": {"p1": "clubs spades hearts", "p2": "clubs spades hearts"}}, "p3 and p4 .* 39"),
        ({"lacks": {"p1": "herts"}}, "did you mean 'hearts'"),
        ({"lacks": {"p9": "hearts"}}, "unknown seat"),
        ({"sizes": {"p1": -1}}, "the size of p1"),
        ({"known": ["AS"]}, "known is a mapping"),
    ],
)
def test_a_position_that_cannot_be_says_why(arguments, message):
    with pytest.raises(cardkit.InputError, match=message):
        HEARTS.worlds(**{"sizes": THIRTEENS} | arguments)


def test_a_table_that_would_be_too_large_is_refused_at_once():
    game, chance = numbered(200, players=20, cards=10), random.Random(1)
    lacks = {seat: chance.sample(game.deck, 20) for seat in game.table.seats}
    with pytest.raises(cardkit.InputError, match="too many places lack"):
        game.worlds(sizes=dict.fromkeys(lacks, 10), lacks=lacks)


def test_a_where_that_nothing_meets_or_that_cannot_be_counted(monkeypatch):
    monkeypatch.setattr("cardkit.play.worlds._TRIES_IN_C", 99)
    worlds = HEARTS.worlds(sizes=THIRTEENS, lacks={"p1": "hearts"})
    for where in ("count(p1) == 3", "hascard(p1, AH)"):
        with pytest.raises(cardkit.NoMatchError):
            worlds.draw(where=where)
    with pytest.raises(cardkit.InputError, match="cannot be counted"):
        HEARTS.worlds(sizes=THIRTEENS, where="rnd(2)").chance("AS", "p1")


def test_the_worlds_of_a_view_go_by_its_own_trump():
    play = cardkit.load("standard", cards=5, trump="hearts").deal(seed=1).play()
    play.set_fact("trump", "spades")
    view = play.now.view("p1")
    for worlds in (view.worlds(lacks={"p2": "trump"}), view.worlds(where="count(p2, trump) == 0")):
        assert worlds.count == view.worlds(lacks={"p2": "spades"}).count
        assert {it.suit for world in worlds.draw(20, seed=1) for it in world["p2"]} == {
            "hearts",
            "diamonds",
            "clubs",
        }
