"""What a seat is sent during a play."""

import io
import json
import pickle
import random
from math import comb

import pytest
from helpers import codes, in_order
from playing import play_at_random

import cardkit
from cardkit.play.saved import checksum_of

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def everything_sent(game, play, seat):
    view, files = play.now.view(seat), []
    for format in ("text", "json", "jsonl", "csv", "html"):
        game.write(play.now, file := io.StringIO(), format=format, view=seat)
        files.append(file.getvalue())
    texts = [json.dumps(view.to_dict()), json.dumps(play.log(seat)), str(view), repr(view)]
    return [*texts, *files, view._repr_html_(), repr(pickle.loads(pickle.dumps(view)).facts)]


def remade(game, play, renaming):
    """The same moves, in a world where some cards have changed places."""
    saved = play.to_dict()
    for place in saved["deal"]["places"]:
        place["cards"] = [renaming.get(it, it) for it in place["cards"]]
    moves, saved["moves"] = saved["moves"], []
    other = game.resume(saved | {"checksum": checksum_of(saved)})
    for move in moves:
        kind, cards = move.pop("move"), [renaming.get(it, it) for it in move.pop("cards", ())]
        if kind == "draw":
            other.draw(count=len(cards), **move)
        else:
            getattr(other, kind)(*[cards] * bool(cards), **move)
    return other


@pytest.mark.parametrize("name", ["gin-rummy", "holdem", "hanabi", "doudizhu", "riichi", "stud"])
@pytest.mark.parametrize("seed", range(3))
def test_plays_that_differ_only_in_what_a_seat_has_not_seen_give_it_the_same_bytes(name, seed):
    game = cardkit.load(name)
    play, seat, chance = game.deal(seed=seed).play(), game.table.seats[0], random.Random(seed)
    seen = json.dumps(play.now.view(seat).to_dict())
    while len(play.log(seat)) < 12:
        if play_at_random(play, 1, chance.random()).log(seat)[-1]["move"] == "shuffle":
            play.undo()  # it starts from the cards' names, so it does not survive renaming
        seen += json.dumps([play.now.view(seat).to_dict(), play.log(seat)])
    unseen = sorted({card.code for card in game.deck if json.dumps(card.code) not in seen})
    copies = [sum(card.code == it for card in game.deck) for it in unseen]
    unseen = [it for it, count in zip(unseen, copies, strict=True) if count == copies[0]]
    other = remade(game, play, dict(zip(unseen, unseen[1:] + unseen[:1], strict=True)))
    assert (other.now.to_dict() != play.now.to_dict()) == (len(unseen) > 1)
    assert everything_sent(game, other, seat) == everything_sent(game, play, seat)


def test_hidden_choices_and_shuffles_give_the_same_bytes():
    game, sent, ends = cardkit.load("gin-rummy"), [], []
    for choice in (0, 7):
        play = game.deal(seed=1).play(seed=choice)
        play.move(play.now.hands["p2"][choice], "stock", under=True)
        play.shuffle()
        play.draw("p2", 2)
        play.show(play.now.hands["p2"][choice], "p2")
        sent.append(everything_sent(game, play, "p1"))
        ends.append(everything_sent(game, play, "p2"))
    assert sent[0] == sent[1]
    assert all(one != other for one, other in zip(ends[0][:-1], ends[1], strict=False))


def test_a_pickled_view_holds_neither_the_seed_nor_the_key():
    play = cardkit.load("gin-rummy").deal(seed="open sesame").play()
    pickled = pickle.dumps(play.now.view("p1"))
    assert b"sesame" not in pickled and bytes.fromhex(play.to_dict()["key"]) not in pickled


@pytest.fixture
def play():
    return in_order(10, players=3, cards=2).play(seed=1)


def test_a_shown_card_is_known_to_one_seat_until_it_may_have_left(play):
    play.show("C3", "p2")
    assert [codes(play.now.view(it).hands["p1"]) for it in ("p2", "p3")] == ["None C3", "None None"]
    assert [play.log(it)[0]["cards"] for it in ("p1", "p2", "p3")] == [["C3"], ["C3"], [None]]
    play.move("C0", "discard", face_up=True)
    assert codes(play.now.view("p2").hands["p1"]) == "C3"
    play.draw("p1")
    play.move("C6", "stock")
    assert codes(play.now.view("p2").hands["p1"]) == "None"


def test_an_added_pile_is_seen_as_it_says(play):
    for name, seen_by in (("p1_a", "owner"), ("p1_b", "others"), ("c", "all"), ("d", "none")):
        play.add_pile(name, seen_by=seen_by)
        play.draw(name)

    def seen(seat):
        return [name for name, cards in play.now.view(seat).piles.items() if any(cards)]

    assert (seen("p1"), seen("p2")) == (["p1_a", "c"], ["p1_b", "c"])
    assert [it["cards"] for it in play.log("p2")[1::2]] == [[None], ["C7"], ["C8"], [None]]


def test_a_view_gives_its_worlds(play):
    play.draw("discard", face_up=True)
    play.draw("p2")
    play.show("C2", "p1")
    worlds = play.now.view("p1").worlds()
    assert worlds.count == comb(6, 3) * comb(3, 1)
    assert (worlds.chance("C2", "p3"), worlds.chance("C9", "p2")) == (1, 0.5)
    assert play.now.view("p1").worlds(lacks={"p2": "C9"}).count == comb(5, 3) * 3


def test_a_seat_remembers_the_cards_that_it_saw_go_into_a_hand():
    play = cardkit.load("gin-rummy").deal(seed=7).play()
    (taken,) = play.draw("p1", source="discard")
    assert play.now.view("p2").worlds().chance(taken, "p1") == 1
    play.move(next(it for it in play.now.hands["p1"] if it != taken), "discard", face_up=True)
    assert taken in play.now.view("p2").hands["p1"]
    play.draw("stock", source="p1")  # which might have been that card
    assert taken not in play.now.view("p2").hands["p1"]

    play = cardkit.load("hearts").deal(seed=7).play()
    passed = play.move(play.now.hands["p1"][:3], "p2")
    seen = {seat: set(play.now.view(seat).hands["p2"]) - {None} for seat in ("p1", "p3")}
    assert seen == {"p1": set(passed), "p3": set()}
    with pytest.raises(cardkit.InputError, match="for a spectator"):
        play.log(None)
