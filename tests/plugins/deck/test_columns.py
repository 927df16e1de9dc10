"""A spreadsheet's columns, in conditions, sorting and pictures."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

import cardkit

SHEET = """\ufeffName;Qty;Type;Mana Cost;Flying;Price
Scout;3;creature, elf;1;no;0,5
Owl;2;creature;2;yes;1,5
Giant;1;creature;5;;3
Spark;2;spell;-1;;2
Meadow;3;land;;;
"""
COSTS = {"Scout": 1, "Owl": 2, "Giant": 5, "Spark": -1, "Meadow": 0}


def load(**options):
    return cardkit.load("deck", list=SHEET, cards=4, **options)


@pytest.mark.parametrize(
    ("test", "names"),
    [
        ("mana_cost <= 2 and creature", "Scout Owl"),
        ("mana_cost <= 2", "Scout Owl Spark"),
        ("not creature or (flying and MANA_COST in 1..2)", "Owl Spark Meadow"),
        ('type == "land" or elf or Giant', "Meadow Scout Giant"),
        ("mana_cost * 2 + 1 > price * 2", "Scout Owl Giant"),
        ("mana_cost < -5", ""),
        ("flying != yes", "Scout"),
    ],
)
def test_matching_chooses_the_same_cards_in_a_condition_and_in_python(test, names):
    game, chosen = load(), f"matching({test})"
    assert game.deck.select(chosen) == set(names.split())
    odds = game.odds(averages=f"count(p1, {chosen})")
    assert odds.averages[0].fraction == Fraction(
        4 * sum(card in names.split() for card in game.deck), 11
    )


def test_matching_goes_wherever_cards_are_named():
    cheap = "matching(mana_cost in 1..2)"
    game = load(tags={"cheap": cheap}, remove="matching(mana_cost > 4)", sort_first=cheap)
    assert (len(game.deck), game.deck.select("cheap")) == (10, {"Scout", "Owl"})
    assert game.sort(["Meadow", "Owl"]) == ("Owl", "Meadow")
    wheres = [
        "hascard(p1, cheap)",
        f"hascard(p1, {cheap} of creature)",
        f"early = {cheap}\nhascard(p1, early)",
        "up_to(n) = hascard(p1, matching(mana_cost in 1..n))\nup_to(2) and not up_to(0)",
        "birds = Owl\ntwo = 1 + 1\nhascard(p1, matching(birds or mana_cost + 1 == two))",
    ]
    assert {game.odds(where).fraction for where in wheres} == {Fraction(41, 42)}
    assert all(
        {"Scout", "Owl"} & set(deal.hands["p1"]) for deal in game.deals(200, give={"p1": cheap})
    )
    assert game.worlds(sizes={"p1": 4, "stock": 6}, lacks={"p1": cheap}).count == 5


def test_total_is_counted_exactly_and_dealt_in_c():
    game = load()
    sums = Counter(sum(COSTS[card] for card in hand) for hand in combinations(game.deck, 4))
    odds = game.odds(frequencies="total(p1, mana_cost)")
    assert odds.exact
    assert odds.frequencies[0].chances == {
        total: Fraction(ways, 330) for total, ways in sums.items()
    }
    for deal in game.deals(20, where='total(p1, "Mana Cost", creature) == 7'):
        assert (
            sum(card.columns["mana cost"] for card in deal.hands["p1"] if "creature" in card.tags)
            == 7
        )


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("total(p1, cost) > 1", "unknown column 'cost'.*mana cost"),
        ("total(p1, type) > 1", "type is not a column of numbers"),
        ("total(p1, price) > 1", "the price of Scout is 0.5"),
        ("hascard(p1, matching(craeture))", "did you mean.*creature"),
        ("hascard(p1, matching(type > 2))", "not a column of numbers"),
        ("hascard(p1, matching(1 < price < 3))", "did not expect '<'"),
        ("Owl and Giant", "Owl is a set of cards"),
        ("matching(creature) > 1", "is a set of cards"),
        ("n = count(p1, land)\nhascard(p1, matching(price < n))", "do not depend on the deal"),
        (
            "hascard(p1, matching(" + "(" * 50 + "elf" + ")" * 50 + "))",
            "keep it short|unknown card",
        ),
    ],
)
def test_a_mistake_is_named(where, message):
    with pytest.raises(cardkit.InputError, match=message):
        load().odds(where)


def test_each_word_of_a_type_line_is_a_tag_and_a_cell_that_is_no_number_is_named():
    game = cardkit.load(
        "deck", list="Name,Qty,Type,Cost\nHill,5,Basic Land - Peak,0\nMesa,4,Land,X"
    )
    assert game.deck.select("land") == {"Hill", "Mesa"}
    with pytest.raises(cardkit.InputError, match="since it has 'X'"):
        game.odds("total(p1, cost) > 1")


def test_columns_sort_a_hand_and_show_in_its_picture():
    game = load(sort_by="mana_cost")
    assert game.sort(COSTS) == ("Spark", "Scout", "Owl", "Giant", "Meadow")
    assert "<small>mana cost 5</small>" in game.deal(give={"p1": "Giant"})._repr_html_()
    marked = cardkit.load("deck", list="Name,Qty,Note\nOwl,7,<b>rare")
    assert "<small>&lt;b&gt;rare</small>" in marked.deal()._repr_html_()


TYPES = """Name,Qty,Type,Element,Rare,Archetype
Bear,10,Creature,Fire/Water,-,Blue Eyes
Golem,6,Artifact Creature,Water,Y,N/A
Forest,22,Basic Land,火/水,,
"""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("creature", "Bear Golem"),
        ("land", "Forest"),
        ("water", "Bear Golem"),
        ("水", "Forest"),
        ("matching(rare)", "Golem"),
    ],
)
def test_a_cell_may_have_several_values(word, names):
    deck = cardkit.load("deck", list=TYPES).deck
    assert deck.select(word) == set(names.split())
    assert {"Blue", "N", "A"}.isdisjoint(deck.tags)


def test_a_comparison_that_misses_part_of_a_cell_gets_a_warning():
    with pytest.warns(cardkit.CardkitWarning, match="'Artifact Creature' is not creature"):
        assert cardkit.load("deck", list=TYPES).deck.select("matching(type == creature)") == {
            "Bear"
        }


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,# of copies\nScout,8\nElk,6\n", "'# of copies' is the count"),
        ("Name,Copies in deck\nScout,8\nElk,6\n", "'copies in deck' is the count"),
        ("Name,Qty,Element\nFire,8,Air\nElk,6,Fire\n", "'Fire' is a card's name"),
        ("Owl x3\n7 Colored Fish x3\n", "write 3 7 Colored Fish"),
    ],
)
def test_a_list_that_could_mean_two_things_gets_a_warning(text, warning):
    with pytest.warns(cardkit.CardkitWarning, match=warning):
        cardkit.load("deck", list=text, cards=1)


def test_a_plot_does_not_replace_the_list(cli, write):
    write("list.svg", "9 Owl\n9 Elk\n")
    result = cli("deck", "odds", "list.svg", "--want", "Owl", "--plot", "list.svg")
    assert result.code == 2 and "will not write over it" in result.err
    assert Path("list.svg").read_text() == "9 Owl\n9 Elk\n"


def test_only_matching_takes_a_decimal_number():
    game = cardkit.load("deck", list="Name,Qty,Price\nOwl,1,0.5\nElk,3,2.5", cards=1)
    assert game.odds("hascard(p1, matching(price in 0.25..1.5))").fraction == Fraction(1, 4)
    with pytest.raises(cardkit.InputError, match="numbers are whole"):
        game.odds("count(p1, Owl) < 1.5")
