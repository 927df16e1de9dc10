"""Saved plays."""

import json
import random
import subprocess
import sys

import pytest
from helpers import DATA, VARIED_GAMES
from playing import lying, play_at_random

import cardkit
from cardkit import InputError
from cardkit.play.saved import checksum_of

GIN = cardkit.load("gin-rummy")


def saved():
    return play_at_random(GIN.deal(seed=1).play(), 40).to_dict()


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_a_resumed_play_goes_on_as_the_first_does(name):
    game = cardkit.load(name)
    play = play_at_random(game.deal(3, seed=1).play(), 30, name)
    resumed = cardkit.load(name).resume(json.loads(json.dumps(play.to_dict(), sort_keys=True)))
    for it in (play, resumed):
        it.undo()
        play_at_random(it, 20)
    assert resumed.to_dict() == play.to_dict()
    for seat in game.table.seats[:2]:
        assert resumed.now.view(seat).to_dict() == play.now.view(seat).to_dict()


def test_another_process_has_the_same_shuffles_to_come():
    play = play_at_random(GIN.deal().play(), 20)
    program = (
        "import cardkit, json, sys; play = cardkit.load('gin-rummy').resume(json.load(sys.stdin));"
        "play.shuffle('p1', into='stock'); print(*play.now.piles['stock'])"
    )
    text = json.dumps(play.to_dict())
    printed = subprocess.check_output([sys.executable, "-P", "-c", program], input=text, text=True)
    play.shuffle("p1", into="stock")
    assert printed.strip() == lying(play)["stock"]


def test_a_play_that_was_stored_in_format_1_resumes():
    stored = json.loads((DATA / "version-1" / "play.json").read_text())
    play = GIN.resume(stored["play"])
    assert {move["move"] for move in play.log("p1")} == {
        *("draw", "move", "turn", "show", "shuffle", "add_pile", "set_fact")
    }
    assert (
        cardkit.verify(stored["commitment"], stored["secret"], stored["seeds"], stored["play"])
        == []
    )
    play.shuffle("p1", "p2", into="stock")
    assert lying(play) == stored["after one more shuffle"]


def test_a_saved_play_gives_away_no_other_deal():
    keys = [GIN.deal(number, seed="open sesame").play().to_dict() for number in (1, 2)]
    assert "sesame" not in json.dumps(keys) and keys[0]["key"] != keys[1]["key"]


def test_shuffles_are_as_the_reference_has_them():
    pytest.importorskip("cryptography")
    from hashlib import sha256

    import reference

    play = GIN.deal(5, seed=7).play()
    key = sha256(b"cardkit play\n" + reference.key_of("7") + (5).to_bytes(8, "little")).digest()
    pack = sorted(lying(play)["stock"].split())
    for number in (1, 2, 3):
        play.shuffle()
        stream = reference.ChaCha(key, number, purpose=8)
        assert lying(play)["stock"].split() == reference.fisher_yates(pack, stream)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (("hearts", {}), "another game, 'Gin rummy': its title differs"),
        (("gin-rummy", {"packs": 2}), "its deck differs"),
        (("gin-rummy", {"seen_by": "all"}), "who sees which cards"),
    ],
)
def test_a_play_of_another_game_is_refused(game, cause):
    with pytest.raises(InputError, match=cause):
        cardkit.load(game[0], **game[1]).resume(saved())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.update(format="other"), "not a saved play"),
        (lambda it: it.update(version=2), "format version '2'; upgrade cardkit"),
        (lambda it: it.pop("moves"), "damaged: it has no moves"),
        (lambda it: it["moves"].pop(), "no longer fits its checksum"),
    ],
)
def test_a_damaged_play_is_refused(change, cause):
    change(content := saved())
    with pytest.raises(InputError, match=cause):
        GIN.resume(content)


def _spots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from _spots(value[key])


def test_any_forgery_is_refused_or_is_a_whole_play():
    chance, text, refused = random.Random(1), json.dumps(saved()), 0
    for _ in range(600):
        content = json.loads(text)
        holder, key = chance.choice(list(_spots(content)))
        holder[key] = chance.choice([None, 1, -1, "AS", "p1", [], [[]], {}, True, 1.5, 2**70, ""])
        try:
            play = GIN.resume(content | {"checksum": checksum_of(content)})
        except InputError:
            refused += 1
        else:
            assert len(set(" ".join(lying(play).values()).split())) == 52
            assert str(play.now.view("p1"))
    assert refused > 400
