"""Odds by turn, against playing out every order of small decks."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

import cardkit
from cardkit.analysis import by_turn

COSTS = {"A": 0, "B": 1, "C": 3, "D": 2}
TAGS = {"land": "A, B", "play": "B, C"}


def lands(hand):
    return hand.count("A") + hand.count("B")


#: Each condition, and the same in Python.
WANTS = {
    "count(p1, land) >= turn": lambda hand, turn: lands(hand) >= turn,
    "hascard(p1, C) and hascard(p1, D)": lambda hand, turn: "C" in hand and "D" in hand,
    "count(p1, land) == 1 or count(p1, play) > turn": (
        lambda hand, turn: lands(hand) == 1 or hand.count("B") + hand.count("C") > turn
    ),
    "total(p1, cost) in 3..5 and count(p1) > 2": (
        lambda hand, turn: 3 <= sum(map(COSTS.get, hand)) <= 5 and len(hand) > 2
    ),
}
KEEPS = {
    "count(p1, land) in 1..2": lambda hand: 1 <= lands(hand) <= 2,
    "hascard(p1, D)": lambda hand: "D" in hand,
    "count(p1, A) > 9": lambda hand: False,
}


def load(copies, cards):
    rows = "".join(f"{name},{count},{COSTS[name]}\n" for name, count in copies.items())
    return cardkit.load("deck", list=f"Name,Qty,Cost\n{rows}", cards=cards, tags=TAGS)


def played_out(copies, cards, want, keep, turns, on_the_draw, mulligans, free):
    """Return the chance on each turn and of each number of mulligans, from every order."""
    stocks = defaultdict(list)
    for order in set(permutations(Counter(copies).elements())):
        stocks[tuple(sorted(order[:cards]))].append(order[cards:])
    orders = sum(map(len, stocks.values()))
    chances, taken, reach = Counter(), {}, Fraction(1)
    for count in range(mulligans + 1):
        kept = {hand: rests for hand, rests in stocks.items() if count == mulligans or keep(hand)}
        for hand, rests in kept.items():
            for turn in range(1, turns + 1):
                best = max(
                    sum(want(held + rest[: turn - 1 + on_the_draw], turn) for rest in rests)
                    for held in set(combinations(hand, cards - max(count - free, 0)))
                )
                chances[turn] += reach * Fraction(best, orders)
        taken[count] = reach * Fraction(sum(map(len, kept.values())), orders)
        reach -= taken[count]
    return {turn: chances[turn] for turn in range(1, turns + 1)}, taken


def random_question(seed):
    chance = random.Random(seed)
    copies = Counter(["A", "B", "C", "D", *chance.choices("ABCD", k=chance.randint(3, 4))])
    cards, free = chance.randint(2, 4), chance.randint(0, 1)
    want, keep = list(WANTS)[seed % len(WANTS)], chance.choice(list(KEEPS))
    how = {
        "turns": 3,
        "on_the_draw": chance.random() < 0.5,
        "mulligans": chance.randint(0, cards),
        "free": free,
    }
    expected = played_out(copies, cards, WANTS[want], KEEPS[keep], **how)
    return load(copies, cards), want, how | {"keep": keep}, expected


@pytest.mark.parametrize("seed", range(40))
def test_the_table_is_what_every_order_gives(seed):
    game, want, how, expected = random_question(seed)
    odds = game.odds_by_turn(want, **how)
    assert odds.exact
    assert (odds.turns, odds.mulligans) == expected


@pytest.mark.parametrize("seed", range(4))
def test_an_estimate_says_so_and_comes_close(seed, monkeypatch):
    monkeypatch.setattr(by_turn, "_STEPS", 1)
    game, want, how, (turns, mulligans) = random_question(seed)
    odds = game.odds_by_turn(want, count=2000, seed=1, **how)
    assert (odds.exact, odds.to_dict()["seed"]) == (False, "1")
    assert "An estimate" in str(odds)
    assert odds.turns == pytest.approx(turns, abs=0.035)
    assert odds.mulligans == pytest.approx(mulligans, abs=0.035)


def test_the_command_wants_several_things_and_draws_a_chart(cli, write):
    write("list.txt", "4 Sol Ring\n20 Meadow\n4 Hill, the High\n32 Spark")
    flags = ("--want", "sol ring", "--want", "land", "--tag", "land=Meadow, Hill, the High")
    result = cli(
        "deck", "odds", "list.txt", *flags, "--turns", 2, "--format", "json", "--plot", "a.svg"
    )
    both = [1 - Fraction(comb(56, n) + comb(36, n) - comb(32, n), comb(60, n)) for n in (7, 8)]
    assert [(row["turn"], row["chance"]) for row in result.json["turns"]] == [
        (1, str(both[0])),
        (2, str(both[1])),
    ]
    assert "land': any of 24 cards" in result.err
    with open("a.svg", encoding="utf-8") as chart:
        assert f"{float(100 * both[1]):.1f}" in chart.read()


@pytest.mark.parametrize(
    ("want", "how", "message"),
    [
        ("hascard(stock, A)", {}, "only about the cards of the hand"),
        ("rnd(2) == 1", {}, "only about the cards of the hand"),
        ("A", {"turns": 9}, "cards for only 6 turns"),
        ("A", {"keep": "A", "mulligans": 5}, "mulligans must be"),
        ("A", {"keep": "turn > 1"}, "unknown name 'turn'"),
        ("6 / count(p1, A) > 2", {}, "divides by zero"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(want, how, message):
    with pytest.raises(cardkit.InputError, match=message):
        load(dict.fromkeys("ABCD", 2), 3).odds_by_turn(want, **how)


def test_the_rule_file_counts_as_it_does_for_other_odds(write, monkeypatch):
    def game(lines):
        return cardkit.load(
            write("a.yaml", f"options: {{list: {{A: 9, B: 9}}, cards: 1}}\n{lines}")
        )

    with pytest.raises(cardkit.InputError, match="needs an exactly fair shuffle"):
        game("shuffle: riffle").odds_by_turn("A")
    rows = game("define: turn = 0").odds_by_turn("count(p1, A) >= turn").to_dict()["turns"]
    assert {row["chance"] for row in rows} == {"1/1"}
    monkeypatch.setattr(by_turn, "_STEPS", 0)
    assert game("seed: abc").odds_by_turn("A", count=9).seed == "abc"


@pytest.mark.parametrize(
    ("want", "advice"),
    [
        ("Sol Ring and Elk", "give each one separately, as in --want 'Sol Ring'"),
        ("Sol Ring or Elk", r"for any one, write hascard\(p1, 'Sol Ring', 'Elk'\)"),
        ("Agadeem's Awakening", "did you mean \"Agadeem's Awakening // Agadeem"),
        ("Lim-Dul's Vault", "did you mean \"Lim-Dûl's Vault"),
    ],
)
def test_a_name_that_is_nearly_a_cards_gets_advice(want, advice):
    names = ("Sol Ring", "Elk", "Agadeem's Awakening // Agadeem, the Undercrypt", "Lim-Dûl's Vault")
    with pytest.raises(cardkit.InputError, match=advice):
        cardkit.load("deck", list=dict.fromkeys(names, 4)).odds_by_turn(want)


def test_a_commander_that_is_unmarked_or_takes_the_deck_along_is_pointed_out():
    lines = "1 Vizier\n1 Sol Ring\n98 Meadow"
    with pytest.warns(cardkit.CardkitWarning, match="if one is a commander"):
        cardkit.DeckList.read(lines)
    assert (
        cardkit.DeckList.read(lines.replace("Vizier", "Vizier *CMDR*")).summary().startswith("99")
    )
    with pytest.raises(cardkit.InputError, match="100 left out as the commander"):
        cardkit.DeckList.read(f"Commander\n{lines}")
