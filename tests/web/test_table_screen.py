"""The Table screen, beside plain lists of cards."""

import html
import json
import random
import re
import zlib
from base64 import urlsafe_b64decode
from collections import Counter

import pytest
from helpers import GAMES
from page import Screen, files_in, text_of

import cardkit


class Table(Screen):
    def __init__(self, game, lang="en", **fields):
        super().__init__("table", lang, game=game, seed="1", **fields)
        self.fields |= self.press("start")["fields"] | fields
        self.press("uncover", at=self.fields["view"])

    @property
    def shown(self):
        """For each place, the label of each card that is drawn, by its position."""
        places = re.findall(r'(?s)data-place="(.*?)"(.*?)</section>', self.parts["table-top"])
        cards = r'data-slot="(\d+)" aria-label="(.*?)"'
        return {
            html.unescape(name): {
                int(at): html.unescape(label) for at, label in re.findall(cards, part)
            }
            for name, part in places
        }

    def choice(self, source, slots=None, **more):
        state = html.unescape(re.search(r'data-table="(.*?)"', self.parts["table-top"])[1])
        return json.dumps({"state": state, "source": source, "slots": slots, **more})

    def move(self, source, slots, target):
        self.press("move", at=self.choice(source, slots, target=target))

    def resumed(self, game):
        return game.resume(json.loads(self.download("download")))


@pytest.mark.parametrize("name", GAMES)
def test_any_game_can_be_played_on_and_python_resumes_it(name):
    table, game = Table(name), cardkit.load(name)
    first = game.table.seats[0]
    before = table.resumed(game).count(first)
    table.press("add_pile", pile="<b>")
    table.move(first, [before - 1], "<b>")
    play = table.resumed(game)
    assert (play.count(first), play.count("<b>")) == (before - 1, 1)
    assert "<b><" not in table.parts["table-top"] and "&lt;b&gt;" in table.parts["table-top"]


def test_klondike_goes_as_it_does_with_real_cards():
    table, game, rng = Table("klondike", count="3"), cardkit.load("klondike"), random.Random(1)
    deal = game.deal(seed=1)
    # In this model the last card of each list is the one that can be picked up.
    places = {name: list(hand) for name, hand in deal.hands.items()}
    places |= {"stock": list(deal.piles["stock"][::-1]), "discard": [], "foundation_1": []}
    up, done = {hand[-1] for hand in deal.hands.values()}, Counter()
    for _ in range(150):
        source, target = rng.sample(list(deal.hands), 2)
        act = rng.choice(["take", "take", "run", "waste", "home"])
        if places[source] and places[source][-1] not in up:
            table.press(act := "turn_over", at=table.choice(source, [len(places[source]) - 1]))
            up.add(places[source][-1])
        elif act == "take" and places["stock"]:
            table.press("take")
            places["discard"] += [places["stock"].pop() for _ in places["stock"][:3]]
            up.update(places["discard"])
        elif act == "take" and places["discard"]:
            table.press("take")
            places["stock"], places["discard"], act = places["discard"][::-1], [], "recycle"
            up.difference_update(places["stock"])
        elif act == "run" and places[source]:
            start = rng.choice([at for at, card in enumerate(places[source]) if card in up])
            table.move(source, list(range(start, len(places[source]))), target)
            places[target] += places[source][start:]
            del places[source][start:]
        elif act == "waste" and places["discard"] and rng.random() < 0.5:
            table.move("discard", [0], target)
            places[target].append(places["discard"].pop())
        elif act == "home" and places[source]:
            table.move(source, [len(places[source]) - 1], "foundation_1")
            places["foundation_1"].append(places[source].pop())
        done[act] += 1
        for name, cards in places.items():
            order = cards if name in deal.hands else cards[::-1]
            for at, label in table.shown[name].items():
                assert label == (game.table.label(order[at]) if order[at] in up else "Hidden")
    assert done["recycle"] > 1 and done["turn_over"] > 5
    now = table.resumed(game).now
    assert all(list(now.hands[name]) == places[name] for name in deal.hands)
    assert all(list(now.piles[it][::-1]) == places[it] for it in ("stock", "foundation_1"))


def test_a_seat_is_covered_until_its_player_asks_and_then_sees_only_its_own():
    table, game = Table("holdem"), cardkit.load("holdem")
    deal = game.deal(seed=1)
    table.press("deal_next")
    assert not table.press("look", at="p2")["is_undoable"]
    assert table.shown == {} and "Pass the device to Player 2" in table.parts["table-top"]
    table.press("uncover", at="p2")
    seen = {label for cards in table.shown.values() for label in cards.values()}
    assert seen == {"Hidden", *map(game.table.label, deal.hands["p2"] + deal.piles["board"][:3])}
    table.press("look", at="p1")
    table.press("look", at="p2")
    assert table.shown == {}


def test_a_new_hand_starts_covered_and_a_folded_one_stays_hidden():
    table = Table("holdem")
    table.move("p1", None, "discard")
    assert table.resumed(cardkit.load("holdem")).now.view("p2").piles["discard"] == (None, None)
    for view in (table.press("start")["fields"], {"view": "/all"}):
        table.press("draw", **view)
        assert table.shown == {}


def test_mahjong_draws_from_its_wall():
    (table := Table("riichi")).press("take")
    game = cardkit.load("riichi")
    assert table.resumed(game).now.piles["wall"] == game.deal(seed=1).piles["wall"][1:]


def test_a_hidden_card_of_a_sorted_hand_is_any_of_them():
    taken = set()
    for seed in range(40):
        table = Table("whist")
        table.fields |= table.press("start", seed=seed)["fields"]
        table.press("uncover", at=table.fields["view"])
        game = cardkit.load("whist")
        seat, hand = list(game.deal(seed=seed).hands.items())[1]
        table.move(seat, [0], "discard")
        taken.add(hand.index(table.resumed(game).now.piles["discard"][0]))
    assert len(taken) > 9


def test_a_move_for_an_earlier_state_is_refused():
    table = Table("uno")
    stale = table.choice("p1", [0], target="discard")
    table.press("take")
    assert "have moved" in table.error("move", at=stale)["message"]


def chances(table, source, slots):
    rows = re.findall(
        r'"row">(.*?)</th><td>(.*?)<',
        table.press("chances", at=table.choice(source, slots))["dialog"],
    )
    return {name: chance for chance, names in rows for name in names.split(", ")}


def test_the_chances_of_a_card_go_by_what_the_seat_has_seen():
    table = Table("deck", list="10 Owl\n10 Elk\n1 Star")
    hand = Counter(table.shown["p1"].values())
    assert chances(table, "stock", [0])["Owl"] == f"{(10 - hand['Owl']) / 14:.2%}"
    # An Owl goes under the stock, and is then no candidate for its top until a shuffle.
    owl = next(at for at, name in table.shown["p1"].items() if name == "Owl")
    table.fields["under"] = "yes"
    table.move("p1", [owl], "stock")
    assert chances(table, "stock", [0])["Owl"] == f"{(10 - hand['Owl']) / 14:.2%}"
    table.press("shuffle", at=table.choice("stock"))
    assert chances(table, "stock", [0])["Owl"] == f"{(11 - hand['Owl']) / 15:.2%}"
    assert set(chances(Table("bridge"), "east", [3]).values()) == {"33.33%"}


def test_a_mulligan_gives_a_whole_new_hand_and_a_designers_cards_show_their_columns():
    table = Table(
        "deck", list="name,count,cost\n" + "".join(f"Card {it},1,{it}\n" for it in range(40))
    )
    before = table.shown["p1"]
    table.move("p1", [0, 1], "discard")
    table.press("mulligan")
    assert len(table.shown["p1"]) == 7 and set(table.shown["p1"].values()) != set(before.values())
    number = table.shown["p1"][0].split()[1]
    assert f"Card {number} cost {number}" in text_of(table.parts["table-top"])


def test_a_play_that_python_saved_opens_without_its_game_being_picked():
    play = cardkit.load("crazy-eights", players=3).deal(seed=2).play()
    play.draw("p3", 2)
    text = "\ufeff" + json.dumps(play.to_dict(), indent=2).replace("\n", "\r\n")
    (screen := Screen("table", game="bridge", play=text, view="public")).press("draw")
    assert f"Player 3 {play.count('p3')}" in text_of(screen.parts["table-top"])
    assert "changed since" in screen.error("draw", play=text.replace("p3", "p2", 1))["message"]
    assert "not a saved play" in screen.error("draw", play="[1]")["message"]


def unpacked(link):
    return json.loads(zlib.decompress(urlsafe_b64decode(link.partition("#")[2] + "==")))


@pytest.mark.parametrize("name", ["holdem", "hanabi", "doudizhu", "riichi"])
def test_a_phones_link_has_what_its_seat_sees_and_no_more(name):
    game = cardkit.load(name)
    screen = Screen("deal", game=name, seed="confidential", **{"#site": "https://cards.example/"})
    links = re.findall(r'readonly value="(.*?)"', screen.press("phones")["dialog"])
    for seat, link in zip(game.table.seats, links, strict=True):
        deal, content = game.deal(seed="confidential"), unpacked(link)
        view = (deal.until("hole") if name == "holdem" else deal).view(seat)
        ((_, _, places),) = content["deals"]
        cards = [content["cards"][at] for _, rows in places for row in rows for at in row]
        seen = [
            card for held in (*view.hands.values(), *view.piles.values()) for card in held if card
        ]
        assert Counter(it[0] for it in cards if it) == Counter(map(game.table.label, seen))
        assert len([it for it in content["cards"] if it]) == len(set(seen))
        assert "confidential" not in json.dumps(content)


def test_the_local_server_gives_files_and_says_why():
    dialog = Screen("deal", game="holdem", seed="1", until="hole").press("phones")["dialog"]
    assert "no phone can reach" in dialog and "hand.html" not in dialog
    game = cardkit.load("holdem")
    shown = re.findall(r'aria-label="([♠♥♦♣].*?)"', files_in(dialog)["Player 3.html"].decode())
    assert shown == list(map(game.table.label, game.deal(seed=1).hands["p3"]))
