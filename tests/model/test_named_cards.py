"""Cards with names, labels, colours and tags."""

import html
import re
from dataclasses import dataclass
from io import BytesIO

import pytest
from helpers import codes

import cardkit
from cardkit.testing import check_plugin

NAMES = [
    "Urza's Saga",
    "Lightning Bolt",
    "Lightning",
    "Krenko, Mob Boss",
    "Fire // Ice",
    'Kongming, "Sleeping Dragon"',
    "Jötun Grunt",
    "青眼白龙",
    "=1+1",
    "<b>Bold</b>",
]


def named(**options):
    return cardkit.load("deck", list=dict.fromkeys(NAMES, 2), players=2, cards=6, **options)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_spelling_and_is_typed_in_any_case(name):
    game = named()
    deal = game.deal(seed=1, give={"p1": [name.upper(), name.lower()]})
    assert deal.to_dict()["hands"]["p1"].count(name) == 2
    assert name in str(deal)
    quoted = f"'{name}'" if '"' in name else f'"{name}"'
    assert game.odds(f"count(p1, {quoted.lower()}) == 2").fraction * 20 * 19 == 6 * 5


def test_the_longest_name_wins_in_a_list_of_cards():
    words = named().deck.split("lightning bolt Lightning, Krenko, Mob Boss Urza’s Saga")
    assert words == ["Lightning Bolt", "Lightning", "Krenko, Mob Boss", "Urza's Saga"]


@pytest.mark.parametrize("format", ["json", "jsonl", "csv"])
def test_named_cards_are_read_back(format):
    game = named()
    deals = list(game.deals(30, seed=1))
    game.write(deals, f"deals.{format}")
    assert list(game.read(f"deals.{format}")) == deals


def test_a_name_stays_text_in_a_page():
    game, page = named(), BytesIO()
    game.write(game.deals(1, seed=1), page, format="html")
    text = page.getvalue().decode()
    assert "<b>Bold" not in text
    assert set(map(html.unescape, re.findall('aria-label="([^"]*)"', text))) == set(NAMES)


def test_labels_and_colours():
    game = cardkit.load("uno")
    card = game.deck.card("yellow +2")
    assert (card.code, game.table.label(card)) == ("DRAW2Y", "Yellow +2")
    game = cardkit.load("standard", labels={"QS": "Pig"}, colours={"clubs": "Green"})
    assert (game.deck.card("pig"), game.deck.card("2C").colour) == ("QS", "green")
    with pytest.raises(cardkit.InputError, match="unknown colour"):
        cardkit.load("standard", colours={"clubs": "red; display: none"})


def test_a_tag_goes_wherever_cards_are_named():
    tags = {"courts": "K Q J", "high": ["courts", "A"], "deuces": "2"}
    game = cardkit.load("standard", tags=tags, remove="deuces", sort_first=["courts"], cards=5)
    assert (len(game.deck), len(game.deck.select("HIGH"))) == (48, 16)
    assert codes(game.sort(["AS", "JD", "3S"])) == "JD AS 3S"
    assert game.odds("count(p1, high) > 2") == game.odds("count(p1, A K Q J) > 2")
    for deal in game.deals(20, seed=1, give={"p1": "courts courts courts"}):
        assert sum("courts" in card.tags for card in deal.hands["p1"]) >= 3
    sizes = dict.fromkeys(game.table.seats, 12)
    assert game.worlds(sizes=sizes, lacks={"p1": "courts"}).chance("KS", "p1") == 0


def test_a_definition_may_name_a_set_of_cards():
    game, honours = cardkit.load("bridge"), "honours = A K Q J\ntops = honours T\n"
    expected = game.odds("count(north, A K Q J T) == 5")
    assert game.odds(f"{honours} count(north, tops) == 5") == expected
    with pytest.raises(cardkit.InputError, match="honours is a set of cards"):
        game.odds(f"{honours} honours > 2")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("tags:\n    land: [Mountian]", r"game.yaml:3:.*unknown card.*'Mountian'"),
        ("sort_first: [land]", r"game.yaml:2:.*unknown card, rank or suit 'land'"),
        ("tags:\n    spades: [AS]", r"game.yaml:3:.*has this name already"),
        (
            "decks: {red: {}}\n  steps:\n    - {cards: 1}\n    - {from: blue}",
            r"game.yaml:5:.*unknown deck 'blue'; choose from red",
        ),
        (
            "decks: {red: {}, blue: {ranks: A}}\n  steps:\n    - {from: blue, cards: 2}",
            r"game.yaml:4:.*needs 8 cards from blue, but it has only 4",
        ),
    ],
)
def test_a_fault_gets_its_file_line_and_cause(options, message, write):
    with pytest.raises(cardkit.InputError, match=message):
        cardkit.load(write("game.yaml", f"options:\n  {options}\n"))


@pytest.mark.parametrize("trump", [None, "spades", "hearts", "diamonds", "clubs"])
def test_red_and_black_suits_take_turns_whatever_is_trump(trump):
    hand = cardkit.load("standard", alternate_colours=True, trump=trump).sort("2S 2H 2D 2C")
    assert [card.red for card in hand] in ([True, False] * 2, [False, True] * 2)
    assert hand[0].suit == (trump or "spades")


@dataclass(frozen=True)
class Duel:
    """Its options have the names that `standard` gained later."""

    tags: int = 2
    list: str = "own"

    @cardkit.hookimpl
    def cardkit_build_deck(self):
        return [
            cardkit.Card(f"{side} card {number}", tags=("odd",) * (number % 2), deck=side)
            for side in ("left", "right")
            for number in range(4 * self.tags)
        ]

    @cardkit.hookimpl
    def cardkit_plan_deal(self):
        steps = [
            cardkit.Step("a", 2, deck="left", name="first"),
            cardkit.Step("b", 2, deck="right"),
            cardkit.Step("b_spare", 1, deck="left", seen_by="owner"),
        ]
        return cardkit.Plan(["a", "b"], steps, redeal="count(a, odd) == 2")


def test_a_plugin_reaches_the_same_and_keeps_the_names_of_its_options():
    check_plugin(Duel)
    game = cardkit.load("standard", load=[Duel], tags=1, list="mine")
    assert (len(game.deck), game.table.piles) == (8, ("b_spare", "left", "right"))
    assert game.odds("count(a, odd) == 1").fraction * 5 == 4
    deal = game.deal(seed=1)
    assert [deal.view(seat).piles["b_spare"] == (None,) for seat in "ab"] == [True, False]
