"""Several decks, redeals and turned cards, against every order of a small pack."""

from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import permutations, product

import pytest
import reference
from helpers import codes, fit, indices

import cardkit

TWO_DECKS = """
options:
  players: 2
  decks:
    red: {list: {a: 1, b: 1, c: 1, d: 1}}
    green: {list: {x: 1, y: 1, a: 1}}
  steps:
    - {from: red, to: p1}
    - {from: green, to: p2}
    - {from: red, to: p2}
  sort: dealt
"""
TURNED = """
options:
  players: 2
  ranks: A K Q
  suits: spades hearts
  cards: 2
  piles: {turn_up: {sets_trump: true, sets_level: true}}
redeal: count(p1, A) == 2
"""


def two_deck_outcomes():
    for red, green in product(permutations("abcd"), permutations("xya")):
        yield (red[0],), (green[0], red[1]), red[2:], green[1:]


def outcome(deal):
    return tuple(tuple(map(str, it)) for it in (*deal.hands.values(), *deal.piles.values()))


@pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
@pytest.mark.parametrize("shuffle", ["placement", "fisher-yates", "direct", "naive-swap"])
def test_each_deck_is_shuffled_fairly_and_apart(shuffle, write):
    deals = cardkit.load(write("two.yaml", TWO_DECKS)).deals(15_000, seed=1, shuffle=shuffle)
    p_value = fit(Counter(map(outcome, deals)), Counter(two_deck_outcomes()))
    assert p_value < 1e-9 if shuffle == "naive-swap" else p_value > 0.001


@pytest.mark.parametrize("shuffle", ["placement", "fisher-yates", "riffle*3,cut", "direct"])
def test_several_decks_follow_the_specification(shuffle, write):
    game = cardkit.load(write("two.yaml", TWO_DECKS))
    name = shuffle.replace("direct", "fisher-yates")
    for deal in game.deals(20, seed=1, shuffle=shuffle):
        stream = reference.ChaCha(reference.key_of(1), deal.number)
        red, green = (reference.shuffled(name, it, stream) for it in ([0, 1, 2, 3], [4, 5, 6]))
        assert indices(deal) == [red[:1], [green[0], red[1]], red[2:], green[1:]]


@pytest.mark.parametrize(
    ("where", "test"),
    [
        ("count(p2, a) == 2", lambda p1, p2, red, green: p2 == ("a", "a")),
        ("hascard(p1 + top(green, 1), a)", lambda p1, p2, red, green: "a" in (*p1, green[0])),
        (
            "hascard(top(red, 1), b) or count(p2, a x) > count(green, a)",
            lambda p1, p2, red, green: (
                red[0] == "b" or sum(it in "ax" for it in p2) > green.count("a")
            ),
        ),
    ],
)
def test_conditions_over_several_decks(where, test, write):
    game, every = cardkit.load(write("two.yaml", TWO_DECKS)), list(two_deck_outcomes())
    matching = {it for it in every if test(*it)}
    assert game.odds(where).fraction == Fraction(len(matching), len(every))
    assert set(map(outcome, game.deals(1500, seed=1, where=where))) == matching


def test_a_given_card_comes_from_a_deck_that_deals_there(write):
    game = cardkit.load(write("two.yaml", TWO_DECKS))
    assert [it.deck for it in game.deal(give={"p2": "a a"}).hands["p2"]] == ["green", "red"]
    assert game.odds("hascard(p1, b)", give={"p2": "c"}).fraction == Fraction(1, 3)
    with pytest.raises(cardkit.InputError, match="p1 is not dealt enough cards from green"):
        game.deal(give={"p1": "x"})
    owners = game.array(50, seed=1, form="owners")
    assert set(owners[:, 4:].flat) == {1, 3}


@pytest.mark.parametrize(
    ("where", "test"),
    [
        ("count(p1, A) == 1", lambda hand, turned: sum(it[0] == "A" for it in hand) == 1),
        ("count(p1, trump) == 2", lambda hand, turned: all(it[1] == turned[1] for it in hand)),
        ("hascard(p1, level)", lambda hand, turned: any(it[0] == turned[0] for it in hand)),
        ("hascard(p1, K of trump)", lambda hand, turned: "K" + turned[1] in hand),
    ],
)
def test_odds_with_a_redeal_and_a_turned_card(where, test, write):
    game = cardkit.load(write("turned.yaml", TURNED))
    orders = permutations(map("".join, product("AKQ", "SH")))
    kept = [((it[0], it[2]), it[4]) for it in orders if {it[0], it[2]} != {"AS", "AH"}]
    exact = Fraction(sum(test(*it) for it in kept), len(kept))
    assert game.odds(where).fraction == exact
    for shuffle in ("placement", "direct"):
        matched = game.simulate(20_000, where=where, seed=1, shuffle=shuffle).matched
        assert fit({1: matched, 0: 20_000 - matched}, {1: exact, 0: 1 - exact}) > 0.001
        for deal in game.deals(30, seed=1, where=where, shuffle=shuffle):
            (turned,) = deal.piles["turn_up"]
            assert (deal.facts["trump"], deal.facts["level"]) == (turned.suit, turned.rank)
            assert test(codes(deal.hands["p1"]).split(), turned.code)


def test_a_redeal_takes_the_next_key_and_no_condition_lifts_it(write):
    game, redealt = cardkit.load(write("turned.yaml", TURNED), sort="dealt", sort_first=[]), 0
    for deal in game.deals(200, seed=1, shuffle="fisher-yates"):
        key = reference.key_of(1)
        while True:
            pack = reference.fisher_yates(range(6), reference.ChaCha(key, deal.number))
            if {game.deck[pack[0]], game.deck[pack[2]]} != {"AS", "AH"}:
                break
            key, redealt = sha256(key + b"redeal").digest(), redealt + 1
        assert indices(deal) == [pack[0:4:2], pack[1:4:2], pack[4:5], pack[5:]]
    assert redealt > 5
    assert game.odds("count(p1, A) == 2").fraction == 0
    with pytest.raises(cardkit.NoMatchError):
        game.deal(where="count(p1, A) == 2", max_tries=500)
    with pytest.raises(cardkit.InputError, match=r"turned\.yaml:8:.*1,000 redeals in a row"):
        game.deal(give={"p1": "AS AH"})


def test_a_given_card_stays_given_or_it_is_an_error():
    for deal in cardkit.load("crazy-eights").deals(300, seed=1, give={"stock": "AS"}):
        assert "AS" in deal.piles["stock"]
    with pytest.raises(cardkit.InputError, match="p1 is given 3H, but plugin 'canasta' moves it"):
        cardkit.load("canasta").deal(give={"p1": "3H"})


def test_none_leaves_the_pack_in_order():
    game = cardkit.load("standard", players=1, cards=2, sort="dealt")
    assert indices(game.deal(shuffle="none")) == [[0, 1], list(range(2, 52))]
    with pytest.raises(cardkit.InputError, match="needs an exactly fair shuffle"):
        game.odds("hascard(p1, AS)", shuffle="none")
