"""Cards that are tapped, dragged and moved by keys, and hands on phones."""

import json
import re
from io import BytesIO
from pathlib import Path

import zxingcpp
from helpers import DATA
from PIL import Image

import cardkit

KLONDIKE = cardkit.load("klondike")


def cards_of(user, place):
    return user.page.locator(f'.screen:visible [data-place="{place}"] [data-slot]')


def labels_of(user, place):
    return cards_of(user, place).evaluate_all("all => all.map(it => it.ariaLabel)")


def test_cards_move_by_taps_by_dragging_and_by_keys(visit, address):
    user, deal = visit(address), KLONDIKE.deal(seed=1)
    user.enter(game="klondike", seed="1")
    user.press("Play on from here")
    first, second, third = (KLONDIKE.table.label(deal.hands[it][-1]) for it in ("p1", "p2", "p3"))
    cards_of(user, "p1").last.click()
    cards_of(user, "p2").last.click()
    user.wait()
    assert labels_of(user, "p2") == ["Hidden", second, first]
    near_the_top = {"x": 20, "y": 8}
    cards_of(user, "p2").nth(1).drag_to(cards_of(user, "p3").last, source_position=near_the_top)
    user.wait()
    assert labels_of(user, "p3")[2:] == [third, second, first]
    cards_of(user, "p2").last.click()
    user.wait()
    assert labels_of(user, "p2") == [KLONDIKE.table.label(deal.hands["p2"][0])]
    user.page.locator("[data-place=p3] [data-target]").focus()
    for key in ("ArrowUp", "Enter", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter"):
        user.page.keyboard.press(key)
    user.wait()
    assert labels_of(user, "p1") == [first]
    cards_of(user, "stock").click()
    user.wait()
    user.press("Undo")
    user.press("Undo")
    user.press("Redo")
    user.reload()
    play = KLONDIKE.resume(json.loads(user.download("Download this play")))
    assert [play.count(it) for it in ("p1", "p2", "p3", "stock")] == [1, 1, 4, 24]


def test_undo_takes_back_a_move_and_uncovers_no_other_hand(visit, local):
    user = visit(local)
    user.go("table")
    user.enter(game="uno")
    user.press("Deal a new play")
    user.press("I am Player 1: show my cards")
    user.press("Draw 1 from Stock to Player 1")
    user.press("Player 2")
    user.press("I am Player 2: show my cards")
    user.press("Undo")
    assert labels_of(user, "p1") == ["Hidden"] * 7 and "Hidden" not in labels_of(user, "p2")


def test_a_scanned_code_opens_a_seats_boards_without_the_engine(visit, host):
    user = visit(host.address, viewport={"width": 1280, "height": 1000})
    user.go("boards")
    user.enter(source="random", count=36, seed="7")
    user.press("Make a new set")
    user.press("Hands on phones")
    user.page.locator("#dialog summary", has_text="East").click()
    picture = Image.open(BytesIO(user.page.locator("#dialog .qr:visible").screenshot()))
    (code,) = zxingcpp.read_barcodes(picture)
    phone = user.page.context.browser.new_page(viewport={"width": 360, "height": 740})
    host.asked.clear()
    phone.goto(code.text)
    phone.wait_for_selector("h1")
    game = cardkit.load("duplicate")
    expected = [
        game.table.label(it) for deal in game.deals(36, seed=7) for it in deal.hands["east"]
    ]
    assert sorted(phone.locator(".card").all_text_contents()) == sorted(expected)
    assert phone.locator(".card").all_text_contents()[:13] == expected[:13]
    assert {Path(it).name for it in host.asked} <= {"hand.html", "hand.js", "dom.js", "icon.svg"}
    phone.goto(code.text[:-20])
    phone.wait_for_selector("#damaged")
    phone.goto(host.address + (DATA / "version-1" / "hand-link.txt").read_text().strip())
    phone.locator("h1", has_text="Player 2").wait_for()
    view = (game := cardkit.load("holdem")).deal(seed=1).view("p2")
    expected = list(map(game.table.label, view.hands["p2"] + view.piles["board"]))
    assert phone.locator(".card").all_text_contents() == expected
    phone.close()


def test_a_board_is_played_while_the_solver_thinks(visit, address):
    user = visit(address)
    user.go("boards")
    user.enter(source="lesson", lesson="transfers", count=1, seed="1")
    user.press("Make a new set")
    user.press("Board 1: Play it")
    playable = user.page.locator("[data-job=play_card]")
    assert playable.count() == 13
    assert all(re.search(r"\d+ tricks", it.text_content()) for it in playable.all())
    user.enter(side="declarer")
    for _ in range(4):
        playable.first.click()
        user.wait()
    played = user.page.locator(".played button").count()
    assert played >= 8 and user.page.locator(".backs").count() == 2
    user.press("Undo")
    assert user.page.locator(".played button").count() < played and len(user.documents()) == 1
    user.press("Keep this as the board's play")
    user.go("boards")
    assert b"[Play " in user.download("Download as PBN")


def test_a_board_is_edited_by_dragging_and_from_the_bidding_box(visit, local):
    user = visit(local, viewport={"width": 1300, "height": 1400})
    user.go("board")
    user.press("Add a new board")
    moved = labels_of(user, "north")[0]
    cards_of(user, "north").first.drag_to(cards_of(user, "south").first)
    user.wait()
    next(
        it for it in cards_of(user, "south").all() if it.get_attribute("aria-label") != moved
    ).click()
    user.page.click("#board-target-north")
    user.wait()
    for call in ("1NT", "Pass", "Pass", "Pass"):
        user.press(call)
    user.field("explain.0.0").fill("15 to 17")  # and the field is not left
    user.reload()
    user.go("boards")
    Path("a.pbn").write_bytes(user.download("Download as PBN"))
    (deal,) = (game := cardkit.load("duplicate")).read("a.pbn")
    assert moved in map(game.table.label, deal.hands["south"])
    assert deal.facts["auction"] == '1NT "15 to 17" Pass Pass Pass'
