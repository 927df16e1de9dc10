"""A sample of each thing that users can store since release 1.1. Never write these files again."""

import json

import pytest
from helpers import DATA
from page import Screen

import cardkit

STORED = DATA / "version-1"
LESSON = list(map(json.loads, (STORED / "lesson.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    ("extension", "facts"),
    [
        ("jsonl", ["event", "date", "kind", "auction", "note"]),
        ("pbn", ["event", "kind", "auction", "note"]),
        ("lin", ["auction", "note"]),
        ("dlm", []),
    ],
)
def test_boards_with_what_a_teacher_wrote_on_them(extension, facts):
    deals = cardkit.load("duplicate").read(STORED / f"lesson.{extension}")
    for deal, stored in zip(deals, LESSON, strict=True):
        assert deal.to_dict()["hands"] == stored["hands"]
        for name in (*facts, "dealer", "vulnerable"):
            assert deal.facts[name] == stored["facts"][name]


def test_a_rule_file_with_deck_lists_and_its_secret():
    commitment, secret, played = (
        STORED / f"decks.{it}" for it in ("commitment", "secret", "jsonl")
    )
    game, deals = cardkit.committed_deals(secret, "1", game=cardkit.load(STORED / "decks.yaml"))
    assert list(deals) == list(game.read(played))
    assert cardkit.verify(commitment, secret, "1", played) == []


def test_the_boards_that_the_page_keeps_in_a_browser():
    screen = Screen("boards", boards=(STORED / "page-boards.json").read_text("utf-8"))
    screen.press("deal_again", at=1)
    assert screen.boards[0]["hands"] == LESSON[0]["hands"]
    assert screen.boards[1]["facts"]["kind"] == LESSON[1]["facts"]["kind"]
