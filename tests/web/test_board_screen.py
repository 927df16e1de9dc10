"""The screen on which one board is played or edited, against PBN and another solver's interface."""

import html
import json
import random
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from cardkit.plugins import bridge
from page import Screen, command_in, text_of

import cardkit

DUPLICATE = cardkit.load("duplicate")


def one_board(mode="play", count=1, **fields):
    (boards := Screen("boards", seed="1", count=str(count), **fields)).press("make")
    screen = Screen("board", boards=boards.fields["boards"], mode=mode)
    screen.settle()
    return screen


def as_pbn(screen):
    pbn = Screen("boards", **screen.fields).download("download")
    Path("a.pbn").write_bytes(pbn)
    return next(iter(DUPLICATE.read("a.pbn")))


def figures(screen):
    found = re.findall(
        r'data-at="(\w\w)" data-then.*?<small[^>]*>(\d*)<', screen.parts["board-table"]
    )
    return {code: int(tricks or -1) for code, tricks in found}


@pytest.mark.solver
def test_each_legal_card_shows_its_tricks_and_a_kept_line_has_its_costs_marked():
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    screen, rng = one_board(source="random"), random.Random(1)
    assert screen.error("draw")["field"] == "contract.0"
    screen.settle(contract__0="4♥ by South")
    hands = as_pbn(screen).hands
    suits = (
        ".".join("".join(it.rank for it in hand if it.code[1] == suit) for suit in "SHDC")
        for hand in hands.values()
    )
    theirs, won, costly = Deal("N:" + " ".join(suits)), 0, 0
    theirs.trump, theirs.first = Denom.hearts, Player.west
    for at in range(52):
        is_ours = theirs.curplayer in (Player.north, Player.south)
        expected = {
            card.rank.abbr + "SHDC"[card.suit]: won + (taken if is_ours else 13 - at // 4 - taken)
            for card, taken in solve_board(theirs)
        }
        assert figures(screen) == expected
        code = rng.choice(sorted(expected))
        costly += expected[code] != (max if is_ours else min)(expected.values())
        assert not screen.settle("play_card", at=code)["error"]
        theirs.play(code[::-1])
        won += at % 4 == 3 and theirs.first in (Player.north, Player.south)
    assert f"Declarer took {won} tricks" in screen.parts["board-table"]
    screen.settle("keep_line")
    (analysis,) = bridge.analyse([as_pbn(screen)])
    assert analysis.cards[-1].tricks == won == int(as_pbn(screen).facts["result"])
    # Someone who opens the board afresh gets its recorded play.
    (again := Screen("board", boards=screen.fields["boards"])).settle()
    assert again.parts["board-table"].count("which cost") == costly > 2
    again.settle("step", at="last")
    assert not figures(again)
    again.settle("step", at="back")
    assert list(figures(again).values()) == [won]


@pytest.mark.solver
@pytest.mark.parametrize("side", ["declarer", "defence"])
def test_the_solver_plays_its_side_unseen_and_gives_nothing_away(side):
    screen = one_board(source="random")
    screen.settle(contract__0="3NS", side=side)
    hidden = re.findall(
        r'(?s)id="board-(\w+)"><h2>\w+</h2>\s*<p class="backs"', screen.parts["board-table"]
    )
    assert hidden == (["east", "west"] if side == "declarer" else ["north", "south"])
    while cards := figures(screen):
        assert set(cards.values()) == {-1}
        screen.settle("play_card", at=min(cards))
    screen.settle("keep_line")
    (analysis,) = bridge.analyse([as_pbn(screen)])
    solvers = ("east", "west") if side == "declarer" else ("north", "south")
    assert len(analysis.cards) == 52 and any(card.cost for card in analysis.cards)
    assert not any(card.cost for card in analysis.cards if card.seat in solvers)


def test_a_card_is_shown_as_played_before_the_solver_is_asked(monkeypatch):
    monkeypatch.setattr("cardkit.plugins.bridge.page.one_board.playing.why_no_solver", str)
    monkeypatch.delattr("cardkit.plugins.bridge.page.one_board.findings.load_solver")
    (boards := Screen("boards", seed="1", source="random")).press("make")
    screen = Screen("board", boards=boards.fields["boards"], **{"contract.0": "1CN"})
    screen.press("draw")
    assert screen.press("play_card", at=min(figures(screen)))["background_job"] == "solve"
    assert "South is to play" in screen.parts["board-table"]


def move(screen, source, slots, target):
    state = html.unescape(re.search(r'data-table="(.*?)"', screen.parts["board-table"])[1])
    choice = {"state": state, "source": source, "slots": slots, "target": target}
    return screen.press("move", at=json.dumps(choice))


def hands(screen):
    return {seat: set(map(str, hand)) for seat, hand in as_pbn(screen).hands.items()}


def test_cards_are_moved_swapped_and_filled_in():
    screen = one_board("edit", source="lesson", lesson="transfers")
    before = hands(screen)
    move(screen, "north", [0], "east")
    assert hands(screen) == before and "not of one size" in screen.parts["board-table"]
    assert (
        "are being edited"
        in Screen("boards", **screen.fields).press("draw")["parts"]["boards-list"]
    )
    assert "East has more than 13" in screen.error("fill")["message"]
    move(screen, "east", [13], "north")
    after = hands(screen)
    assert len(after["north"] ^ before["north"]) == 2 and after["west"] == before["west"]
    assert "<code>" not in Screen("boards", **screen.fields).press("draw")["parts"]["boards-list"]
    screen.press("swap_hands", hands_to_swap="north west")
    assert "old suits" in screen.press("swap_suits", suits_to_swap="S C")["notes"][0]
    swapped = {code.translate(str.maketrans("SC", "CS")) for code in after["north"]}
    assert hands(screen)["west"] == swapped
    screen.press("take_back")
    move(screen, "undealt", [0, 1, 2, 3], "south")
    screen.press("fill")
    assert {"AS", "KS", "QS", "JS"} < hands(screen)["south"] and "draft.0" not in screen.fields


@pytest.mark.solver
def test_a_recorded_play_stays_for_as_long_as_it_can_still_be_played():
    screen = one_board("edit", source="lesson", lesson="finessing")
    play = as_pbn(screen).facts["play"]
    move(screen, "north", [12], "south")
    move(screen, "south", [11], "north")
    assert as_pbn(screen).facts["play"] == play
    screen.press("swap_hands", hands_to_swap="east west")
    assert "play" not in as_pbn(screen).facts


def test_an_auction_and_a_lead_are_entered_and_reach_the_pbn():
    screen = one_board("edit", source="random", count=2)
    for word in ("east", "all"):
        screen.press("set_heading", at=word)
    for word in ("1H", "X", "XX", "2C", "back", "1S", "Pass", "4S", "Pass", "Pass"):
        screen.press("call", at=word)
    assert screen.error("call", at="3NT") and screen.error("call", at="XX")
    screen.press("call", at="Pass")
    screen.press("explain", explain__0__1='Takeout, "any" <shape>')
    lead = min(hands(screen)["east"])
    screen.press("lead", at=lead)
    facts = as_pbn(screen).facts
    assert facts["auction"] == r'1H X "Takeout, \"any\" <shape>" XX 1S Pass 4S Pass Pass Pass'
    assert [facts[it] for it in ("dealer", "vulnerable", "contract", "declarer", "leader")] == [
        "east",
        "all",
        "4S",
        "N",
        "east",
    ]
    assert facts["play"].startswith(lead[::-1]) and "explain.0.1" not in screen.fields
    # The heading that was chosen stays when the board gets another number.
    (boards := Screen("boards", **screen.fields)).press("move_down", at="0")
    assert boards.boards[1]["facts"]["dealer"] == "east"
    assert "no longer fits" in screen.press("set_heading", at="south")["notes"][0]
    assert as_pbn(screen).facts["declarer"] == "E" and "play" not in as_pbn(screen).facts


LESSON = "plugin: [bridge, duplicate]\nkinds:\n  - {name: Big, count: 3, where: hcp(N) > 19}\n"


def test_a_lesson_file_of_ones_own_gives_the_boards_of_its_command(cli, write):
    screen = Screen(
        "boards", source="own", seed="1", lesson_file="\ufeff" + LESSON.replace("\n", "\r\n")
    )
    screen.press("make")
    command, files = command_in(screen.parts["boards-list"])
    write("lesson.yaml", files["lesson.yaml"])
    cli(*command.split()[1:])
    assert [it.to_dict()["hands"] for it in DUPLICATE.read("boards.pbn")] == [
        it["hands"] for it in screen.boards
    ]
    assert len(screen.boards) == 3
    error = screen.error("make", lesson_file=LESSON.replace("kinds", "kind"))
    assert (error["field"], error["line"]) == ("lesson_file", 2)
    assert "no bridge lesson" in screen.error("make", lesson_file="plugin: standard")["message"]
    named = f"options: {{list: {write('cards.txt', '52 Owl')}}}"
    assert "no file can be named" in screen.error("make", lesson_file=named)["message"]


@pytest.mark.solver
def test_a_week_of_the_course_has_the_boards_and_the_quiz_of_the_command(cli):
    screen = Screen("boards", source="course", week="3", system="acol", seed="7")
    screen.press("make")
    cli("bridge", "course", "3", "--system", "acol", "--seed", "7", "-o", "out")
    theirs = [it.to_dict()["hands"] for it in DUPLICATE.read("out/week-03/boards.pbn")]
    assert [it["hands"] for it in screen.boards] == theirs
    assert text_of(screen.press("print")["to_print"]) == text_of(
        Path("out/week-03/bidding-quiz.html").read_text("utf-8")
    )


@pytest.mark.slow
@pytest.mark.solver
def test_the_whole_course_is_one_download():
    names = ZipFile(
        BytesIO(Screen("boards", source="course").download("download_course"))
    ).namelist()
    assert {"course/index.html", "course/week-10/boards.pbn"} < set(names)
