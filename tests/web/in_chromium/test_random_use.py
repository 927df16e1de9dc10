"""Seeded random use of the real page, beside a plain model of what the user has made."""

import json
import random
import re
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import cardkit

DUPLICATE = cardkit.load("duplicate")


@dataclass
class State:
    #: By name. A set has its `boards`, each a key, a hand and a note, and its `title`.
    sets: dict = field(default_factory=dict)
    rule_files: dict = field(default_factory=dict)
    open_set: str = ""
    open_rules: str = ""
    game: str = "bridge"
    seed: str = "start"
    number: int = 1
    #: By name, the sizes of each play's first hand and of its discard pile.
    plays: dict = field(default_factory=dict)
    open_play: str = ""
    #: What else is typed, which only has to come back after an undo.
    typed: dict = field(default_factory=dict)


def north(deal):
    return sorted(map(str, deal.hands["north"]))


def sizes_in(saved):
    play = cardkit.load("bridge").resume(json.loads(saved))
    return [play.count("north"), play.count("discard")]


def rules_for(cards):
    return f"options: {{players: 2, cards: {cards}}}"


class Trial:
    """Does each thing to the page and to the model. Each change of the model is a step to undo."""

    def __init__(self, user, rng):
        self.user, self.rng, self.now, self.past, self.future = user, rng, State(), [], []
        self.words = (f"word{number}" for number in range(10**6))

    def step(self):
        self.past.append(deepcopy(self.now))
        self.future.clear()
        return self.now

    def enter(self, **fields):
        for name, value in fields.items():
            if self.now.typed.get(name) != value:
                self.user.enter(**{name: value})
                self.step().typed[name] = value

    def free(self, name):
        taken = self.now.sets | self.now.rule_files | self.now.plays
        return next(it for it in (name, *(f"{name} {n}" for n in range(2, 999))) if it not in taken)

    @property
    def boards(self):
        return self.now.sets[self.now.open_set]["boards"] if self.now.open_set else []

    def on_boards(self):
        self.user.go("boards")
        return self.boards

    def make(self, adds=False):
        adds = self.on_boards() and adds
        self.enter(source="random", count="2", seed=(seed := next(self.words)))
        self.user.press("Add to the set" if adds else "Make a new set")
        now = self.step()
        if not adds:
            now.open_set = self.free("Boards")
            now.sets[now.open_set] = {"boards": [], "title": "", "keys": 0}
        for deal in DUPLICATE.deals(2, seed=seed):
            chosen = now.sets[now.open_set]
            chosen["boards"].append([chosen["keys"], north(deal), ""])
            chosen["keys"] += 1

    def add(self):
        self.make(adds=True)

    def move(self):
        if len(boards := self.on_boards()) > 1:
            self.user.press(f"Board {(at := self.rng.randrange(1, len(boards))) + 1}: Move up")
            self.step()
            boards.insert(at - 1, boards.pop(at))

    def delete(self):
        if len(boards := self.on_boards()) > 1:
            self.user.press(f"Board {(at := self.rng.randrange(len(boards))) + 1}: Delete")
            self.step()
            del boards[at]

    def note(self):
        if boards := self.on_boards():
            board, text = self.rng.choice(boards), next(self.words)
            self.user.field(f"note.{board[0]}").fill(text)  # and the field is not left
            self.step()
            board[2] = text
            self.user.page.focus("#language")

    def title(self):
        if self.on_boards():
            self.user.enter(event=(text := next(self.words)))
            self.step().sets[self.now.open_set]["title"] = text

    def manage(self):
        if not self.now.sets:
            return
        name = self.rng.choice(list(self.now.sets))
        action = self.rng.choice(["Make a copy", "Delete"] + ["Open"] * (name != self.now.open_set))
        self.user.manage(name, action)
        now = self.step()
        if action == "Make a copy":
            now.sets[self.free(f"{name} (copy)")] = deepcopy(now.sets[name])
        elif action == "Open":
            now.open_set = name
        else:
            del now.sets[name]
            now.open_set *= now.open_set != name

    def reseed(self):
        self.user.go("deal")
        self.user.enter(seed=(seed := next(self.words)))
        self.step().seed = seed

    def next_deal(self):
        self.user.go("deal")
        self.user.press("Next deal")
        self.step().number += 1

    def link(self):
        cards, seed = self.rng.randrange(5), next(self.words)
        game = "/own" if cards else "hearts"
        self.user.follow(
            f"#deal?game={game}&seed={seed}" + f"&rules={rules_for(cards)}" * bool(cards)
        )
        now = self.step()
        now.game, now.seed, now.number = game, seed, 1
        if cards:
            now.open_rules = self.free("Rule file (from a link)")
            now.rule_files[now.open_rules] = rules_for(cards)

    def edit_rules(self):
        if self.now.game == "/own":
            self.user.go("deal")
            self.user.enter(
                rules=(text := f"{rules_for(self.rng.randrange(1, 9))} # {next(self.words)}")
            )
            self.step().rule_files[self.now.open_rules] = text

    def on_table(self):
        self.user.go("table")
        if self.user.page.is_visible("#table-uncover"):
            self.user.press("I am North: show my cards")

    def new_play(self):
        self.user.go("table")
        self.user.press("Deal a new play")
        self.user.press("I am North: show my cards")
        now = self.step()
        now.open_play = self.free("Bridge, deal 1")
        now.plays[now.open_play] = [13, 0]

    def discard(self):
        if not self.now.open_play:
            self.new_play()
        self.on_table()
        count = self.rng.randrange(1, 3)
        for at in range(count):
            self.user.page.locator("#table [data-place=north] [data-slot]").nth(at).click(
                position={"x": 8, "y": 30}
            )
        self.user.page.click("#table [data-place=discard] [data-target]")
        self.user.wait()
        hand, pile = self.step().plays[self.now.open_play]
        self.now.plays[self.now.open_play] = [hand - count, pile + count]

    def swap_hands(self):
        """Swap North's cards with East's, on the first board."""
        if not (boards := self.on_boards()):
            return
        self.user.press("Board 1: Edit it")
        slots = self.user.page.locator("#board [data-place=east] [data-slot]")
        labels = slots.evaluate_all("all => all.map(it => it.ariaLabel)")
        self.user.press("Swap two hands")
        self.step()
        boards[0][1] = sorted(DUPLICATE.deck.card(label).code for label in labels)

    def stop(self):
        self.on_boards()
        self.enter(source="hands", where="rnd(1000000) == 1 and rnd(1000000) == 1")
        self.user.button("Make a new set").click()
        self.user.press("Stop")

    def undo(self):
        self.travel("Undo", self.past, self.future)

    def redo(self):
        self.travel("Redo", self.future, self.past)

    def travel(self, button, source, target):
        for _ in range(self.rng.randrange(1, 4)):
            assert self.user.button(button).is_enabled() == bool(source)
            if source:
                self.user.press(button)
                target.append(self.now)
                self.now = source.pop()

    def reload(self):
        self.user.reload()
        self.past, self.future = [], []

    def check_storage(self):
        sets, rule_files, plays = {}, {}, {}
        for document in self.user.documents():
            if document["#kind"] == "play":
                plays[document["#name"]] = sizes_in(document["play"])
                continue
            if document["#kind"] == "rules":
                rule_files[document["#name"]] = document["rules"]
                continue
            boards = [
                [key, sorted(deal["hands"]["north"]), document.get(f"note.{key}", "")]
                for deal, *_, key in json.loads(document["boards"])["boards"]
            ]
            sets[document["#name"]] = (boards, document.get("event", ""))
        assert sets == {name: (it["boards"], it["title"]) for name, it in self.now.sets.items()}
        assert (rule_files, plays) == (self.now.rule_files, self.now.plays)

    def check_boards(self):
        boards, page = self.on_boards(), self.user.page
        hands = page.locator(".hand.north").all_text_contents()
        suits = (
            zip("SHDC", re.split("[♠♥♦♣]", it.replace("10", "T"))[1:], strict=True) for it in hands
        )
        shown = [
            sorted(r + suit for suit, ranks in it for r in ranks if r.isalnum()) for it in suits
        ]
        notes = page.locator(".editing textarea").evaluate_all("all => all.map(it => it.value)")
        assert list(zip(shown, notes, strict=True)) == [(hand, note) for _, hand, note in boards]
        if boards:
            Path("set.pbn").write_bytes(self.user.download("Download as PBN"))
            title = self.now.sets[self.now.open_set]["title"]
            assert [
                (deal.number, north(deal), deal.facts.get("note", ""), deal.facts.get("event", ""))
                for deal in DUPLICATE.read("set.pbn")
            ] == [(at, hand, note, title) for at, (_, hand, note) in enumerate(boards, 1)]

    def check_play(self):
        if sizes := self.now.plays.get(self.now.open_play):
            self.on_table()
            assert (
                self.user.page.locator("#table [data-place=north] [data-slot]").count() == sizes[0]
            )
            assert sizes_in(self.user.download("Download this play")) == sizes

    def check_table(self):
        now = self.now
        self.user.go("deal")
        Path("own.yaml").write_text(now.rule_files.get(now.open_rules, ""))
        game = cardkit.load("own.yaml" if now.game == "/own" else now.game)
        deal = game.deal(now.number, seed=now.seed)
        game.write([deal], "deal.txt")
        assert self.user.download() == Path("deal.txt").read_bytes()
        first = list(map(game.table.label, deal.hands[game.table.seats[0]]))
        assert self.user.cards()[: len(first)] == first


ACTS = "make add move delete note note title manage reseed next_deal link edit_rules stop reload"
ACTS += " new_play discard discard swap_hands undo undo undo undo redo redo"


@pytest.mark.parametrize("seed", [1, 2])
def test_the_screen_the_download_and_the_storage_agree_with_the_model(visit, address, seed):
    user, rng = visit(address), random.Random(f"{seed} {'site' in address}")
    user.enter(seed="start")
    user.press("Next deal")
    user.press("Previous deal")
    trial = Trial(user, rng)
    trial.reload()
    done = []
    for act in ["make", *rng.sample(ACTS.split() * 2, 38)]:
        done.append(act)
        print(done)  # pytest shows this if a check fails
        getattr(trial, act)()
        trial.check_storage()
        trial.check_boards()
        trial.check_play()
        trial.check_table()
