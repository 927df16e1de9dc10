"""Work that was done on a release's own page, and its links, opened on this page."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from page import serving
from playwright.sync_api import sync_playwright
from visitor import Visitor

import cardkit

RELEASE = Path(os.environ["CARDKIT_RELEASE"])
OLD_PROGRAM = [RELEASE / "venv" / "bin" / "cardkit"]
RULES = "title: Owls\noptions:\n  players: 3\n  cards: 4\n"
DEALS = [
    {"game": "hearts", "seed": "7", "view": "p2"},
    {"game": "holdem", "set__players": "3", "seed": "monday", "where": "count(p1, A) == 2"},
    {"game": "deck", "list": "4 Owl\n6 Meadow\n2 Spark", "seed": "7"},
    {"game": "/own", "rules": RULES, "seed": "7"},
]
pytestmark = pytest.mark.skipif(RELEASE.name == "1.0.0", reason="that release had no page")


@pytest.fixture
def page():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def boards_of(user):
    Path("boards.pbn").write_bytes(user.download())
    kept = ("note", "event", "auction", "dealer", "vulnerable")
    return [
        (deal.hands, [deal.facts.get(name) for name in kept])
        for deal in cardkit.load("duplicate").read("boards.pbn")
    ]


@pytest.mark.parametrize("fields", DEALS, ids=lambda fields: fields["game"])
def test_a_link_shows_the_same_cards(page, fields):
    with serving(program=OLD_PROGRAM) as (address, _):
        user = Visitor(page, address).open()
        user.enter(**fields)
        user.press("Next deal")
        cards = user.cards()
        user.press("Link")
        page.check("#share-seed")
        link = urlsplit(page.input_value("#share-link")).fragment
    with serving() as (address, _):
        user.open(f"{address}#{link}")
        if user.button("Deal it").is_visible():  # a link starts no work that could be long
            user.press("Deal it")
        assert user.cards()[: len(cards)] == cards != []


def test_what_the_browser_stored_opens_whole(page):
    with serving(program=OLD_PROGRAM) as (address, _):
        user = Visitor(page, address).open()
        user.enter(game="/own", rules=RULES)
        user.go("boards")
        user.enter(lesson="transfers", seed="7", count=3)
        user.press("Make a new set")
        user.press("Board 1: Move down")
        user.enter(event="Tuesday class", note__1="Duck once, 忍让")
        boards = boards_of(user)
    assert boards[1][1][:2] == ["Duck once, 忍让", "Tuesday class"]
    # A browser keeps each port's storage apart.
    with serving("--port", str(urlsplit(address).port)) as (address, _):
        assert boards_of(user.open(f"{address}#boards")) == boards
        user.go("deal")
        assert user.field("rules").input_value() == RULES
