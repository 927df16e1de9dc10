"""What a release stored and documented, checked with this one. .ci/promises runs these."""

import json
import os
from pathlib import Path

import pytest
from examples import differences
from playing import lying

import cardkit

RELEASE = Path(os.environ["CARDKIT_RELEASE"])
STORED = sorted(RELEASE.glob("stored/games/*"))
COMMITTED = [it for it in STORED if (it / "cup.secret").exists()]
each_game = pytest.mark.parametrize("folder", STORED, ids=lambda it: it.name)
since_1_1 = pytest.mark.skipif(RELEASE.name == "1.0.0", reason="that release did not have it")
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def assert_keeps(now, before):
    """A release may add keys, and so also facts."""
    if isinstance(before, dict):
        for key, value in before.items():
            assert_keeps(now[key], value)
    else:
        assert now == before


def assert_same(deals, path):
    for deal, before in zip(deals, json.loads(path.read_bytes()), strict=True):
        assert_keeps(deal.to_dict(), before)


def holdings(deals):
    return [[sorted(map(str, cards)) for cards in deal.hands.values()] for deal in deals]


def test_every_game_was_stored():
    assert len(STORED) == len(list(RELEASE.glob("source/rules/*.yaml"))) > 30
    assert {it.name for it in set(STORED) - set(COMMITTED)} == {"freecell"}
    assert any(RELEASE.glob("stored/lists/*")) == (RELEASE.name != "1.0.0")


@each_game
def test_a_seed_gives_the_same_deals_by_name_and_from_the_old_rule_file(folder):
    for rules in (folder.name, folder / "rules.yaml"):
        assert_same(cardkit.load(rules).deals(4, seed=7), folder / "dealt.json")


@each_game
def test_saved_deals_open_whole(folder):
    game = cardkit.load(folder.name)
    for name in ("dealt.json", "dealt.jsonl"):
        assert_same(game.read(folder / name), folder / "dealt.json")
    for path in folder.glob("dealt.*"):  # bridge's formats do not keep the order of a hand
        assert holdings(game.read(path)) == holdings(game.read(folder / "dealt.json")), path.name


@pytest.mark.parametrize("folder", COMMITTED, ids=lambda it: it.name)
def test_a_secret_deals_the_same_and_verifies(folder):
    commitment, secret = folder / "cup.commitment", folder / "cup.secret"
    for game in (None, cardkit.load(folder.name)):
        assert_same(cardkit.committed_deals(secret, "1", game=game)[1], folder / "played.json")
    for path in folder.glob("played.*"):
        assert cardkit.verify(commitment, secret, "1", path) == [], path.name
    assert cardkit.verify(commitment, secret, "2", folder / "played.jsonl")


@since_1_1
@each_game
def test_a_saved_play_resumes_and_shuffles_on_as_it_did(folder):
    game = cardkit.load(folder.name)
    play = game.resume(json.loads((folder / "play.json").read_bytes()))
    before = lying(play)
    play.shuffle(*game.table.seats, into="discard")
    assert [before, lying(play)] == json.loads((folder / "lying.json").read_bytes())


@pytest.mark.parametrize("folder", sorted(RELEASE.glob("stored/lists/*")), ids=lambda it: it.name)
def test_a_deck_list_keeps_its_deals_and_its_secret(folder):
    game, secret = cardkit.load("deck", list=folder / "list.txt"), folder / "cup.secret"
    assert_same(game.deals(4, seed=7), folder / "dealt.json")
    assert_same(cardkit.committed_deals(secret, "1", game=game)[1], folder / "played.json")
    assert cardkit.verify(folder / "cup.commitment", secret, "1", folder / "played.jsonl") == []


@pytest.mark.parametrize("page", sorted(RELEASE.glob("source/**/*.md")), ids=lambda it: it.name)
def test_its_documented_examples_still_work(page):
    assert dict(differences(page, may_grow=True)) == {}
