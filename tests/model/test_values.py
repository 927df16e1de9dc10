"""A deal is plain data, and who sees a card is a fact of its own."""

import gc
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass, replace
from io import BytesIO
from types import FunctionType, ModuleType

import pytest
from helpers import VARIED_GAMES

import cardkit

PLUGIN = """
from dataclasses import dataclass
import cardkit
class Brief(cardkit.Format):
    def write(self, batch):
        return "brief"
@dataclass(frozen=True)
class Mine:
    chance: float = 0.5
    @cardkit.hookimpl
    def cardkit_register(self, registry):
        registry.add("formats", {"text": Brief})
    @cardkit.hookimpl
    def cardkit_annotate(self, batch):
        return [cardkit.Fact("chance", [self.chance] * len(batch))]
"""


def modules_reached(value):
    seen, waiting = {}, [value]
    while waiting:
        if id(it := waiting.pop()) not in seen:
            seen[id(it)] = (
                it.__module__ if isinstance(it, type | FunctionType) else type(it).__module__
            )
            if not isinstance(it, type | FunctionType | ModuleType):
                waiting += gc.get_referents(it)
    return {name for name in seen.values() if name.startswith("cardkit")}


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_a_pickled_deal_holds_nothing_but_values(name):
    game = cardkit.load(name)
    deal = game.deal(seed=1)
    assert str(deal)
    deal = pickle.loads(pickle.dumps(deal))
    assert {module.split(".")[1] for module in modules_reached(deal)} == {"model", "link"}
    assert "cardkit.rulefiles.blueprint" in modules_reached(game)


def test_unpickling_a_deal_runs_no_plugin(write):
    deal = cardkit.load(load=write("mine.py", PLUGIN), chance=0.00001).deal(seed=1)
    write("deal.pickle", pickle.dumps(deal))
    os.remove("mine.py")
    script = (
        "import pickle, sys; deal = pickle.load(open('deal.pickle', 'rb'));"
        "print('pluggy' in sys.modules, deal.facts['chance'], str(deal).split()[0])"
    )
    assert subprocess.check_output([sys.executable, "-Pc", script]).split() == [
        b"False",
        b"1e-05",
        b"Bridge",
    ]
    assert str(deal) == "brief"


@pytest.mark.parametrize("chance", [0.00001, 1e22, -2.5e-300])
def test_any_float_option_survives_a_pickle(write, chance):
    game = cardkit.load(load=write("mine.py", PLUGIN), chance=chance)
    assert pickle.loads(pickle.dumps(game)).deal().facts["chance"] == chance


def seen(deal):
    return [seat for seat, hand in deal.hands.items() if None not in hand]


@pytest.mark.parametrize("layout", ["clockwise", "columns"])
@pytest.mark.parametrize(
    ("seen_by", "by_p1", "by_two", "by_nobody"),
    [
        ("owner", "p1", "p1 p2", ""),
        ("others", "p2 p3", "p1 p2 p3", ""),
        ("all", *["p1 p2 p3"] * 3),
        ("none", "", "", ""),
    ],
)
def test_who_sees_a_hand_does_not_follow_from_the_layout(layout, seen_by, by_p1, by_two, by_nobody):
    @dataclass(frozen=True)
    class Seen:
        @cardkit.hookimpl(wrapper=True)
        def cardkit_plan_deal(self):
            return replace((yield), layout=layout, seen_by=seen_by)

    deal = cardkit.load("standard", players=3, load=[Seen]).deal()
    views = [seen(deal.view(it)) for it in ("p1", "p1+p2", "public")]
    assert views == [it.split() for it in (by_p1, by_two, by_nobody)]


def test_views_add_up(cli):
    for flags in (["--view", "north", "--view", "south"], ["--view", "North + p3"]):
        hands = cli("deal", *flags, "--format", "jsonl").json["hands"]
        assert [seat for seat in hands if None not in hands[seat]] == ["north", "south"]


def test_a_format_can_ask_what_is_hidden():
    asked = []

    class Asking(cardkit.Format):
        def write(self, batch):
            asked.append(sorted(batch.hidden))
            return ""

    @dataclass(frozen=True)
    class Asks:
        @cardkit.hookimpl
        def cardkit_register(self, registry):
            registry.add("formats", {"text": Asking})

    game = cardkit.load("gin-rummy", load=[Asks])
    deal = game.deal()
    game.write(game.deals(2), BytesIO(), view="p1")
    game.write([deal, deal.view("p2")], BytesIO())
    assert asked == [["p2", "stock"], [], ["p1", "stock"]]


def test_a_card_made_by_hand_stands_for_the_decks_copies():
    game = cardkit.load("pinochle")
    template = cardkit.Template(game.table).held("p1", [cardkit.Card("9", "clubs")], str).text(",")
    batch = list(game.deals(99, seed=1).batches())[-1]
    held = ["9C" * deal.hands["p1"].count("9C") for deal in batch]
    assert template.render(batch).decode().split(",")[:-1] == held
    assert len(set(held)) > 1


@pytest.mark.parametrize(
    ("made", "advice"), [(cardkit.Random, "a hook is given"), (cardkit.Game, "cardkit.load")]
)
def test_what_only_cardkit_makes_says_so(made, advice):
    with pytest.raises(cardkit.InputError, match=advice):
        made("7")


def test_a_replaced_fact_is_one_that_json_can_hold():
    deal, score = cardkit.load().deal(seed=1), [1]
    changed = deal.replace(lead=deal.hands["west"][0], score=score)
    score.append(2)
    assert (type(changed.facts["lead"]), changed.facts["score"]) == (str, [1])
    for value in ({1}, float("nan")):
        with pytest.raises(cardkit.InputError, match="JSON can hold"):
            deal.replace(score=value)
