"""What a game writes, it reads back, with everything that the format can hold."""

import csv
import json
from pathlib import Path

import pytest
from helpers import GAMES
from hypothesis import given
from hypothesis import strategies as st

import cardkit

pytestmark = pytest.mark.filterwarnings("error::cardkit.CardkitWarning")


def is_four_by_13(game):
    sizes = [len(hand) for hand in game.deal(seed=1).hands.values()]
    return sizes == [13] * 4 and len(set(game.deck)) == len(game.deck) == 52


@pytest.mark.parametrize("extension", ["pbn", "lin", "links", "dup", "bri", "dge"])
@pytest.mark.parametrize(
    ("name", "options"),
    [(name, {}) for name in GAMES if is_four_by_13(cardkit.load(name))]
    + [("standard", {"players": it}) for it in ("West South East North", "south b c d")],
    ids=str,
)
def test_any_game_that_can_write_boards_reads_them(name, options, extension):
    game = cardkit.load(name, **options)
    deals = [it.replace(auction=None, note=None) for it in game.deals(5, seed=1)]
    game.write(deals, f"a.{extension}")
    for dealt, read in zip(deals, game.read(f"a.{extension}"), strict=True):
        assert read.number == dealt.number
        assert {k: set(v) for k, v in read.hands.items()} == {
            k: set(v) for k, v in dealt.hands.items()
        }


@given(
    st.text("\x1b\x9b\u202e\"'\\ =-\n\ta甲,;", min_size=1, max_size=6),
    st.sampled_from(["csv", "jsonl"]),
)
def test_any_seed_comes_back_and_commands_no_terminal(seed, extension):
    game = cardkit.load("duplicate", event=f"a{seed}a")
    game.write(deals := list(game.deals(2, seed=seed)), f"a.{extension}")
    assert list(game.read(f"a.{extension}")) == deals
    assert not set(Path(f"a.{extension}").read_text("utf-8")) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "players", ["a b", "number seed", "Facts face_up shuffle", ["x y", 'z", w']], ids=str
)
def test_csv_as_a_spreadsheet_saves_it(separator, players):
    game = cardkit.load("standard", players=players, cards=3, piles={"up": {"sets_trump": True}})
    game.write(deals := list(game.deals(3, seed=1)), "a.csv")
    with (
        open("a.csv", newline="") as old,
        open("b.csv", "w", newline="", encoding="utf-8-sig") as new,
    ):
        rows = [[*row[:4], "a note", *row[4:]] for row in csv.reader(old)]
        csv.writer(new, delimiter=separator).writerows([[""] * 9, *rows, [""] * 9])
    assert list(game.read("a.csv")) == deals
    with pytest.warns(cardkit.CardkitWarning, match="b.csv:2: left out: the columns a note"):
        assert list(game.read("b.csv")) == deals


def test_the_largest_deal_fits_the_limits():
    game = cardkit.load(
        "standard",
        ranks=[f"{n:063}" for n in range(4096)],
        suits=[],
        players=1,
        steps=[{"cards": 4096, "face_up": True}],
    )
    game.write(deals := list(game.deals(2, seed=1)), "a.csv", "a.json")
    assert list(game.read("a.csv")) == list(game.read("a.json")) == deals


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("[" * 101, "a.csv:2: facts: .* 100 levels"),
        ("x" * 2**22, "4 MiB"),
        ('"' + "x\n" * 2**21, "4 MiB"),
    ],
    ids=["deep", "long", "many lines"],
)
def test_the_limits_of_csv(write, cell, message):
    with pytest.raises(cardkit.InputError, match=message):
        list(cardkit.load().read(write("a.csv", f"number,north,facts\n1,AS,{cell}")))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.removesuffix("]"), "never ends"),
        (lambda text: text.replace('"number": 2,', ""), "no number"),
        (lambda text: text.replace('"seed"', '"sed"'), "left out: the keys sed"),
    ],
)
def test_json_drops_and_invents_nothing_in_silence(write, change, message):
    game = cardkit.load()
    write("a.json", change(json.dumps([deal.to_dict() for deal in game.deals(2)])))
    with pytest.warns(cardkit.CardkitWarning, match=message):
        assert [deal.number for deal in game.read("a.json")] == [1, 2]


def test_a_played_deal_with_an_added_pile_is_read_back():
    play = (game := cardkit.load("whist")).deal(seed=1).play()
    play.add_pile("tricks")
    play.draw("tricks", 2, source="p1")
    game.write([play.now], "a.jsonl")
    assert next(iter(game.read("a.jsonl"))).piles["tricks"] == play.now.piles["tricks"]
