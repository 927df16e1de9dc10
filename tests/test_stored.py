"""A sample of each thing that users can store. Never write these files again."""

import json

import pytest
from cardkit.plugins.bridge.page.one_board.chosen import ChosenBoard
from cardkit.plugins.bridge.page.one_board.editing_cards import places_of
from helpers import DATA
from page import Screen, text_of

import cardkit
from cardkit.page import Form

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


def test_a_lesson_on_card_play():
    deals = cardkit.load(STORED / "play-lesson.yaml").deals(seed=1)
    stored = (STORED / "play-lesson.jsonl").read_text("utf-8").splitlines()
    assert [deal.to_dict() for deal in deals] == list(map(json.loads, stored))


def test_a_secret_with_columns_and_seed_hashes_and_its_plays():
    stored = json.loads((STORED / "columns.json").read_text("utf-8"))
    assert cardkit.verify(stored["commitment"], stored["secret"], ["one"], stored["play"]) == []
    game, _ = cardkit.committed_deals(stored["secret"], ["one"])
    assert game.deck.card("Owl").columns == {"type": "creature", "cost": 2}
    assert game.resume(stored["play"]).now.hands["p1"] == ("Owl", *["Meadow"] * 3)
    assert game.resume(stored["midway"]).now.hands["p1"] == ("Owl", *["Meadow"] * 4)


def with_document(screen, kind, **fields):
    """Return a screen on which a stored document of the page is open."""
    work = json.loads((STORED / "page-documents.json").read_text("utf-8"))
    return Screen(screen, **work["documents"][work["open"][kind]], **fields)


def test_a_set_with_its_note_explanation_contract_and_draft():
    pbn = with_document("boards", "set").download("download").decode()
    assert all(words in pbn for words in ("Duck twice", "Strong", "Tuesday", "Keep the ace."))
    playing = with_document("board", "set", mode="play", no_figures="yes").press("draw")
    assert "4♥ by South" in playing["parts"]["board-table"]
    editing = with_document("board", "set", mode="edit", board="1")
    assert len(places_of(form := Form(editing.fields), ChosenBoard.of(form))["undealt"]) == 52


@pytest.mark.parametrize(("kind", "source"), [("lesson", "own"), ("script", "script")])
def test_a_lesson_and_a_script(kind, source):
    (screen := with_document("boards", kind, source=source)).press("make")
    assert len(screen.boards) == 2


def test_a_deck_with_its_groups():
    screen = with_document("ask", "deck", question="turns", turns="1", **{"list.cards": "1"})
    answer = text_of(screen.press("answer")["parts"]["ask-answer"])
    assert "“birds” is 4 cards: Owl" in answer and "40.00%" in answer


def test_a_play_on_the_table():
    saved = json.loads(with_document("table", "play").download("download"))
    piles = cardkit.load("holdem").resume(saved).now.piles
    assert (piles["board"], piles["muck"]) == (("4D", "AD", "9D"), ())


def test_a_secret_on_the_page():
    deals = with_document("fairness", "secret").download("save_deals", secret__format="json")
    assert json.loads(deals) == json.loads((STORED / "page-cup.json").read_text("utf-8"))
