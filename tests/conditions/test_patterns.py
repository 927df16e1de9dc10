"""Groups and runs, against trying every use of the wild cards."""

import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb

import pytest
from helpers import GAMES, fit

import cardkit
from cardkit import InputError

ACE_EITHER_END = "A23456789TJQKA"


def longest(line, holds):
    stretches = (line[a:b] for a in range(len(line)) for b in range(a + 1, len(line) + 1))
    return max([0, *(len(it) for it in stretches if len(set(it)) == len(it) and holds(it))])


def by_brute_force(hand, line, wild):
    plain = [card for card in hand if card not in wild]
    spare, ranks = len(hand) - len(plain), Counter(card.rank for card in plain)
    uses = [ranks + Counter(it) for it in combinations_with_replacement("23456789TJQKA", spare)]
    return [
        *(max(sum(n >= size for n in it.values()) for it in uses) for size in (1, 2, 4)),
        *(
            longest(line, lambda some, w=width: sum(max(w - ranks[r], 0) for r in some) <= spare)
            for width in (1, 2, 3)
        ),
        max(
            longest(line, lambda some, s=suit: sum(r + s not in plain for r in some) <= spare)
            for suit in "SHDC"
        ),
    ]


@pytest.mark.parametrize(
    ("name", "line", "wild"),
    [
        ("guandan", ACE_EITHER_END, "2H"),
        ("guandan", ACE_EITHER_END, ""),
        ("doudizhu", "3456789TJQKA", ""),
        ("doudizhu", "3456789TJQKA", "7"),
        ("indian-rummy", ACE_EITHER_END, "RJ BJ"),
        ("gin-rummy", "A23456789TJQK", ""),
        ("bridge", "23456789TJQKA", ""),
    ],
)
def test_each_pattern(name, line, wild):
    game, last = cardkit.load(name), f", {wild}" * bool(wild)
    texts = [
        f"{it}(p1, {n}{last})" for it, some in (("groups", "124"), ("run", "123")) for n in some
    ]
    deals = list(game.deals(60, seed=1))
    rows = game.evaluator([*texts, f"suited_run(p1{last})"])(deals)
    wild = game.deck.select(wild) if wild else ()
    hands = (deal.hands[game.table.seats[0]] for deal in deals)
    assert list(map(list, zip(*rows, strict=True))) == [
        by_brute_force(it, line, wild) for it in hands
    ]


def value(name, cards, text, /, **options):
    game = cardkit.load(name, **options)
    return game.evaluator(text)(game.deal(seed=1, give={"p1": cards}))[0][0]


@pytest.mark.parametrize(
    ("name", "cards", "values"),
    [
        ("riichi", "1112m3p1s1234567z9s", {"groups(p1, 3)": 1, "groups(p1, 4)": 0, "run(p1)": 2}),
        ("riichi", "1112m3p1s1234567z9s", {"suited_run(p1)": 2, "of_a_kind(p1)": 5}),
        ("doudizhu", "3333JQKA2222RJBJ457", {"bombs(p1)": 3, "run(p1)": 4, "run(p1, 4)": 1}),
        ("short-deck", "AS 6D", {"run(p1)": 2}),
        ("tarot", "1T 2T 3T 4T 5T 6T 7T 8T 9T 10T 11T 12T", {"suited_run(p1) >= 12": 1}),
    ],
)
def test_hands_that_players_know(name, cards, values):
    assert {text: value(name, cards, text) for text in values} == values


def test_a_level_card_completes_a_straight_flush():
    hand = "3S 4S 6S 7S 9H " + 2 * "3D 4C 5D 6C 7D 8C TD JC QD KC AD "
    assert [value("guandan", hand, "straight_flush(p1)", level=it) for it in (9, 2)] == [1, 0]


def test_an_ace_is_at_one_end_only():
    suit = " ".join(rank + "S" for rank in "23456789TJQKA")
    assert value("big-two", suit, "run(p1) + suited_run(p1)") == 26


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_a_sequence_of_its_own_ranks(name, recwarn):
    game = cardkit.load(name)
    runs, suited = game.evaluator(["run(p1)", "suited_run(p1)"])(game.deals(20, seed=1))
    assert max(runs) >= 1
    assert all(map(operator.ge, runs, suited))
    assert not [it for it in recwarn if "sequence" in str(it.message)]


@pytest.mark.slow
def test_odds_against_every_hand_of_a_small_deck():
    game = cardkit.load("standard", ranks="A 5 4 3 2", sequence="A 2 3 4 5 A", cards=4, players=2)
    texts = ["groups(p1, 2, 2H 3S)", "run(p1, 2, 2H 3S)", "suited_run(p1, 2H 3S)"]
    seen = [Counter() for _ in texts]
    for hand in combinations(game.deck, 4):
        values = by_brute_force(hand, "A2345A", ["2H", "3S"])
        for counts, at in zip(seen, (1, 4, 6), strict=True):
            counts[values[at]] += Fraction(1, comb(20, 4))
    assert [it.chances for it in game.odds(frequencies=texts).frequencies] == seen


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("guandan", "straight_flush(p1)"),
        ("guandan", "bombs(p1)"),
        ("guandan", "groups(p1, 4, level of hearts)"),
        ("doudizhu", "bombs(p1 + kitty)"),
        ("doudizhu", "run(p1, 2)"),
        ("riichi", "run(east) + groups(east, 2)"),
        ("indian-rummy", "suited_run(p1, RJ BJ)"),
    ],
)
def test_exact_odds_agree_with_dealing(name, text):
    pytest.importorskip("scipy")
    game = cardkit.load(name)
    odds = game.odds(frequencies=text, count=1)
    assert odds.exact
    for shuffle, is_fair in (("direct", True), ("overhand", False)):
        counts = (
            game.simulate(50_000, frequencies=text, seed=1, shuffle=shuffle).frequencies[0].counts
        )
        assert (fit(counts, odds.frequencies[0].chances) > 1e-4) == is_fair


def test_a_users_own_words_still_win():
    game = cardkit.load("holdem")
    own = "run(p1) = count(p1); flush = 40; groups = 500; run(p2) + flush + groups"
    assert game.evaluator(own)(game.deal())[0][0] == 542


@pytest.mark.parametrize("text", ["run(p1, 0)", "groups(p1, count(p2, A))"])
def test_a_size_is_a_fixed_number(text):
    with pytest.raises(InputError, match="must be from 1 to 4,096, and not depend on the deal"):
        cardkit.load("hearts").evaluator(text)


def test_a_rank_that_the_deck_lacks_is_a_gap():
    with pytest.warns(cardkit.CardkitWarning, match="no run crosses it"):
        assert value("doudizhu", "34678", "run(p1) <= 9", remove="5", cards=15) == 1


OPERATIONS = [
    *(operator.floordiv, operator.mod, operator.xor),
    lambda a, b: 50 // b + 50 % b - (-a) + (9 ^ a),
    lambda a, b: (a >> 2) + (a << 3) + (a >> 40),
    lambda a, b: (a << b % 5) + (a >> b % 5) + (1 << b % 7) + (99 >> b % 3),
    lambda a, b: a & b if isinstance(a, int) else a.bit_and(b),
    lambda a, b: a | b if isinstance(a, int) else a.bit_or(b),
]


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("offset", [0, 20])
def test_expressions_do_arithmetic_as_python_does(operation, offset, each_path):
    @dataclass(frozen=True)
    class Words:
        @cardkit.hookimpl
        def cardkit_register(self, registry):
            registry.add("functions", {"f": cardkit.Function(("number", "number"), operation)})

    game = cardkit.load("bridge", load=Words)
    a, b = f"3 * hcp(north) - {offset}", f"(spades(north) > 3 ? 1 + hearts(north) : 3 - {offset})"
    first, second, results = game.evaluator([a, b, f"f({a}, {b})"])(game.deals(300, seed=1))
    assert list(results) == list(map(operation, first, second))
