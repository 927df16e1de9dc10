"""A hand that is proved with no files."""

import json
import os
import pickle
from hashlib import sha256

import pytest
from playing import lying, play_at_random

import cardkit
from cardkit import InputError, Secret
from cardkit.play.saved import checksum_of

GIN, SEEDS = cardkit.load("gin-rummy"), ["红桃 queen", ""]


def sent(content):
    """As a web framework may send it."""
    return json.loads(json.dumps(content, sort_keys=True))


@pytest.fixture
def secret():
    return Secret(GIN)


def checked(secret, *plays, seeds=SEEDS):
    return cardkit.verify(sent(secret.commitment), sent(secret.to_dict()), seeds, *map(sent, plays))


def test_a_hand_is_proved_with_no_files(secret):
    play = play_at_random(secret.deal(SEEDS).play(), 40)
    assert checked(secret, play.to_dict()) == []
    assert os.listdir() == []


def test_nothing_that_is_published_holds_the_secret(secret):
    deal = secret.deal(SEEDS)
    published = [secret, secret.commitment, deal.to_dict(), deal.play().to_dict()]
    assert secret.to_dict()["secret"] not in repr(published)
    assert Secret(GIN).commitment != secret.commitment


def test_a_secret_outlives_its_process(secret):
    for restored in (Secret.from_dict(sent(secret.to_dict())), pickle.loads(pickle.dumps(secret))):
        assert restored.deal(SEEDS).play().to_dict() == secret.deal(SEEDS).play().to_dict()
    with pytest.raises(InputError, match="has been changed"):
        Secret.from_dict(secret.to_dict() | {"secret": "0" * 64})


def test_a_deck_list_keeps_its_order_when_keys_are_sorted():
    secret = Secret(cardkit.load("standard", list={"Zap": 9, "Axe": 9}, players=2, cards=4))
    assert checked(secret, secret.deal(SEEDS).play().to_dict()) == []


def test_seeds_are_bound_exactly_and_in_order(secret):
    lists = [["a", "b"], ["b", "a"], ["ab", ""], ["", "ab"], ["a\nb", ""], ["A", "b"], ["a ", "b"]]
    lists += [["é", ""], ["e\u0301", ""], ["\ud800", ""], ["?", ""]]
    assert len({repr(secret.deal(it)) for it in lists}) == len(lists)
    differences = checked(secret, secret.deal(["a", "b"]).play().to_dict(), seeds=["b", "a"])
    assert differences[0] == "every deal differs; are the seeds right, and in order?"


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (["a"], "takes 2 seeds from the players, not 1"),
        ("ab", "as a list"),
        ({"a", "b"}, "as a list"),
        (["a", 7], "a player's seed is text"),
    ],
)
def test_the_dealer_cannot_add_or_drop_a_seed(secret, seeds, message):
    with pytest.raises(InputError, match=message):
        secret.deal(seeds)


def test_a_commitment_to_a_public_value_takes_no_seeds():
    cardkit.commit(GIN, 1, "cup", public_is="a number")
    with pytest.raises(InputError, match="takes one public value"):
        cardkit.committed_deals("cup.secret", ["1"])
    (deal,) = cardkit.committed_deals("cup.secret", "1")[1]
    saved = play_at_random(deal.play(), 20).to_dict()
    assert cardkit.verify("cup.commitment", "cup.secret", "1", saved) == []


def test_shuffles_from_another_key_are_found(secret):
    play = secret.deal(SEEDS).play(seed="loaded")
    assert "shuffles of its play do not follow" in checked(secret, play.to_dict())[-1]


def test_a_stacked_shuffle_is_found(secret):
    play = secret.deal(SEEDS).play()
    play.shuffle()
    saved = play.to_dict()
    saved["moves"][0]["cards"].reverse()
    (difference,) = checked(secret, saved | {"checksum": checksum_of(saved)})
    assert difference.startswith("move 1 of this play is wrong")


def test_a_changed_deal_is_found(secret):
    saved = secret.deal(SEEDS).play().to_dict()
    saved["deal"]["places"][-1]["cards"].reverse()
    assert "stock cards" in checked(secret, saved | {"checksum": checksum_of(saved)})[-1]


def test_every_committed_deal_must_be_shown():
    secret = Secret(GIN, 3, where="count(p1, A) == 2")
    plays = [secret.deal(SEEDS, number).play() for number in (1, 2, 3)]
    assert all(lying(it)["p1"].count("A") == 2 for it in plays)
    saved = [it.to_dict() for it in plays]
    assert (checked(secret, *saved), checked(secret, *saved[::2])) == ([], ["deal 2 is missing"])
    with pytest.raises(InputError, match="covers only deals 1 to 3"):
        secret.deal(SEEDS, 4)


def test_a_play_may_start_after_a_named_step():
    secret = Secret(cardkit.load("holdem"), seed_count=2)
    deal = secret.deal(SEEDS)
    play = deal.until("hole").play()
    play.draw("burn")
    assert set(play.draw("board", 3, face_up=True)) == set(deal.until("flop").piles["board"])
    assert checked(secret, play.to_dict()) == []


def test_the_command_line_checks_a_play(secret, cli, write):
    write("c.json", json.dumps(secret.commitment))
    write("s.json", json.dumps(secret.to_dict()))
    write("p.json", json.dumps(play_at_random(secret.deal(SEEDS).play(), 20).to_dict()))
    seeds = [f"--player-seed={it}" for it in SEEDS]
    verify = ("verify", "c.json", "--secret", "s.json")
    assert cli(*verify, *seeds, "--play", "p.json")[:2] == (
        0,
        "Verified: these are the committed deals and shuffles.\n",
    )
    assert cli(*verify, *seeds[::-1], "--play", "p.json").code == 1
    assert "not a cardkit play" in cli(*verify, *seeds, "--play", "c.json").err
    assert "--deals or --play" in cli(*verify, *seeds).err
    assert "either --public or" in cli(*verify, "--play", "p.json").err
    dealt = cli("deal", "--secret", "s.json", *seeds, "--format", "jsonl").json
    assert dealt == secret.deal(SEEDS).to_dict()


def test_a_pickled_secret_keeps_its_limit_of_tries():
    secret = Secret(
        cardkit.load(), seed_count=1, where="hcp(N) > 29", shuffle="direct", max_tries=2
    )
    with pytest.raises(cardkit.NoMatchError, match=r"\b2 tries"):
        pickle.loads(pickle.dumps(secret)).deal(["a"])


def test_two_different_plays_of_one_deal_are_refused():
    secret, seeds = cardkit.Secret(cardkit.load("gin-rummy")), ["one", "two"]
    one, other = (secret.deal(seeds).play() for _ in range(2))
    one.draw("p1"), other.draw("p2")
    proof = (secret.commitment, secret.to_dict(), seeds, one.to_dict())
    assert cardkit.verify(*proof, one.to_dict()) == []
    assert cardkit.verify(*proof, other.to_dict()) == ["deal 1 has two different plays"]


def test_a_player_who_has_committed_to_a_seed_cannot_choose_another():
    game, seeds = cardkit.load("gin-rummy"), ["one", "二"]
    hashes = [sha256(seed.encode()).hexdigest() for seed in seeds]
    secret = cardkit.Secret(game, seed_hashes=hashes)
    proof, saved = (secret.commitment, secret.to_dict()), secret.deal(seeds).play().to_dict()
    assert secret.commitment["terms"]["seed_hashes"] == hashes
    assert cardkit.verify(*proof, seeds, saved) == []
    assert cardkit.verify(*proof, ["one", "aces"], saved) == [
        "seed 2 is not the one that its player committed to"
    ]
    with pytest.raises(cardkit.InputError, match="seed 2 is not"):
        secret.deal(["one", "aces"])
    with pytest.raises(cardkit.InputError, match="64 hexadecimal digits"):
        cardkit.Secret(game, seed_hashes=seeds)
