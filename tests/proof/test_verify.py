"""`verify` takes whatever `deal --secret` wrote, and nothing that has been changed."""

import json
import os
import re
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import pytest
from helpers import VARIED_GAMES

import cardkit

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
OWN_FORMATS = ["json", "jsonl", "csv", "txt", "html"]
BOARD_FORMATS = ["pbn", "lin", "links", "dup", "bri", "dge"]
#: These deal four hands of 13 from one pack. Every other game here must refuse a board format.
BOARD_GAMES = ["bridge", "duplicate", "stayman", "hearts", "whist"]
VARIANTS = [
    # Oh Hell has the right pack and seats, but shorter hands.
    *((name, {}) for name in sorted({*VARIED_GAMES, *BOARD_GAMES, "oh-hell"})),
    ("shengji", {"trump": "hearts"}),
    ("doudizhu", {"landlord": "p2"}),
    ("duplicate", {"event": "周一  Pairs", "date": "20261225", "turn": "south"}),
]


@pytest.fixture(autouse=True)
def fixed_secret(monkeypatch):
    monkeypatch.setattr("cardkit.proof.secret.token_hex", lambda size: "7" * 2 * size)


def committed(name="bridge", options=(), count=3, **terms):
    cardkit.commit(cardkit.load(name, **dict(options)), count, "cup", public_is="x", **terms)
    return cardkit.committed_deals("cup.secret", "1")


def verify(*paths, **how):
    return cardkit.verify("cup.commitment", "cup.secret", "1", *paths, **how)


@pytest.mark.parametrize(
    "first", [1, *(pytest.param(it, marks=pytest.mark.slow) for it in (17, 120))]
)
@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)
def test_whatever_was_written_is_verified(name, options, first):
    game, deals = committed(name, options, first=first)
    for extension in OWN_FORMATS + BOARD_FORMATS if first == 1 else BOARD_FORMATS:
        if extension in BOARD_FORMATS and name not in BOARD_GAMES:
            with pytest.raises(cardkit.InputError, match="four hands of 13"):
                game.write(deals, f"a.{extension}")
        else:
            game.write(deals, f"a.{extension}")
            assert verify(f"a.{extension}") == [], extension


def changed(deal):
    """Every way to change one thing."""
    places = [(part, name) for part in ("hands", "piles") for name, it in deal[part].items() if it]
    for (part, name), (other_part, other) in pairwise(places):
        ours, theirs = (copy := deepcopy(deal))[part][name], copy[other_part][other]
        if ours[-1] != theirs[-1]:
            ours[-1], theirs[-1] = theirs[-1], ours[-1]
            yield copy
    facts = deal.get("facts", {})
    for name in (*facts, "landlord"):
        yield deal | {"facts": facts | {name: "other"}}
    for name in facts.keys() - {"event", "date", "auction", "note"}:
        yield deal | {"facts": facts | {name: None}}
    if "face_up" in deal:
        yield deal | {"face_up": {}}
    part, name = places[-1]
    if deal.get("face_up") != (shown := {name: deal[part][name]}):
        yield deal | {"face_up": shown}
    yield from (deal | {"number": 2}, deal | {"seed": "7"}, deal | {"shuffle": "riffle"})


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)
def test_any_change_to_json_is_found_with_or_without_its_shuffle(write, name, options):
    (deal,) = (it.to_dict() for it in committed(name, options, 1)[1])
    for stated in (deal, deal | {"shuffle": None}):
        assert verify(write("a.json", json.dumps(stated))) == []
        assert [it for it in changed(stated) if not verify(write("a.json", json.dumps(it)))] == []


@pytest.mark.parametrize("name", ["bridge", "hearts", "duplicate"])
@pytest.mark.parametrize(
    ("extension", "old", "new"),
    [
        ("pbn", '[Dealer "E"]', '[Dealer "W"]'),
        ("pbn", '"NS"', '"EW"'),
        ("pbn", '[Board "2"]', '[Board "2b"]'),
        ("pbn", '[Deal "E:', '[Deal "S:'),
        ("pbn", '[Result "?"]', '[Result "?"][Description "x"]'),
        ("lin", "sv|n|", "sv|b|"),
        ("lin", "md|4", "md|1"),
        ("dup", "YN1 ", "YN2 "),
        ("txt", "♠", "♣"),
        ("html", "♠", "♣"),
    ],
)
def test_any_change_to_a_boards_detail_is_found(write, name, extension, old, new):
    game, deals = committed(name)
    game.write(deals, path := f"a.{extension}")
    assert verify(write(path, Path(path).read_bytes().replace(old.encode(), new.encode(), 1)))


def test_a_result_may_be_added_but_an_event_may_not_be_changed(write):
    game, deals = committed("duplicate", {"event": "Cup"})
    game.write(deals, "a.pbn")
    text = Path("a.pbn").read_text()
    with pytest.warns(cardkit.CardkitWarning, match="not checked: result"):
        assert verify(write("a.pbn", text.replace('[Result "?"]', '[Result "9"]'))) == []
    assert "deal 1 differs in event" in verify(write("a.pbn", text.replace("Cup", "Plate", 1)))[0]


def test_files_without_numbers_in_any_order(cli):
    game, _ = committed(count=8, first=17)
    for first in (17, 21):
        game.write(cardkit.committed_deals("cup.secret", "1", 4, first=first)[1], f"{first}.bri")
    assert verify("21.bri", "17.bri") == []
    assert verify("21.bri", first=21) == ["deal 17 is missing, and 3 more"]
    flags = ("cup.commitment", "--secret", "cup.secret", "--public", 1, "--deals", "17.bri")
    assert "deal 18 differs" in cli("verify", *flags, "--first", 18).out


def test_a_view_or_another_language_is_verified_as_far_as_it_goes():
    committed("doudizhu")
    game, deals = cardkit.committed_deals("cup.secret", "1", lang="zh")
    game.write(deals, "a.html", "a.jsonl", view="p2")
    with pytest.warns(cardkit.CardkitWarning, match="view of p2"):
        assert verify("a.html", "a.jsonl") == []


def test_a_long_search_is_verified(monkeypatch):
    monkeypatch.setattr("cardkit.dealing.methods.direct.Direct.usual_tries", 10)
    game, deals = committed(where="hcp(north) > 22")
    with pytest.raises(cardkit.NoMatchError):
        list(deals)
    game.write(cardkit.committed_deals("cup.secret", "1", max_tries=10**9)[1], "a.pbn")
    assert verify("a.pbn") == []
    assert re.search("no match in 10 tries", verify("a.pbn", max_tries=10)[0])


def test_commit_leaves_both_files_or_neither(cli, monkeypatch):
    def sync(descriptor):
        if len(os.listdir()) == 2:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        result = cli("commit", "-n", 1, "--public-is", "x", "cup")
    assert (result.code, "No space" in result.err, os.listdir()) == (2, True, [])
    assert cli("commit", "-n", 1, "--public-is", "x", "cup").code == 0


@pytest.mark.parametrize("name", ["bridge", "guandan"])
@pytest.mark.parametrize(
    "flags", [("--view", "p1+p3"), ("--format", "csv"), ("--format", "html", "--view", "p2")]
)
@pytest.mark.parametrize("columns", [50, 133])
def test_redirected_output_is_verified(cli, write, monkeypatch, name, flags, columns):
    committed(name)
    monkeypatch.setenv("COLUMNS", str(columns))
    text = cli("deal", "--secret", "cup.secret", "--public", 1, *flags).out
    assert verify(write("a.txt", text)) == []


def test_a_changed_page_is_called_that(write):
    committed()
    assert "not what this release" in verify(write("a.html", "<p>"))[0]


def test_a_machine_file_that_starts_later_than_it_says_gets_a_warning():
    game, deals = committed(first=17)
    game.write(deals, "a.bri")
    with pytest.warns(cardkit.CardkitWarning, match="starts at deal 17"):
        assert verify("a.bri") == []
