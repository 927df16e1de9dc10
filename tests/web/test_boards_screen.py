import json
import re
import shlex
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from cardkit.plugins.bridge.page.sheets import download_formats
from helpers import DATA
from page import Screen, command_in

HANDS = {"north_cards": "AKQ2.J85.93.Q974", "east_cards": "♠\ufe0fj97 ♥\ufe0fkq2 ♦a1084 ♣j63"}
HANDS["south_cards"] = "S T84 H A973 D KQ2 C AK2"
DEAL = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"


def lesson(count=6, **fields):
    screen = Screen(
        "boards", source="lesson", lesson="transfers", seed="7", count=str(count), **fields
    )
    screen.press("make")
    return screen


def opened(path, **fields):
    content = b64encode(Path(path).read_bytes()).decode()
    return Screen("boards", source="file", file_name=str(path), file_content=content, **fields)


def points(cards):
    return sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(it[0], 0) for it in cards)


def heading(board):
    return board["number"], board["facts"]["dealer"], board["facts"]["vulnerable"]


@pytest.mark.parametrize(
    "format", [it for it in download_formats() if it not in ("zip", "json", "jsonl", "csv")]
)
def test_a_download_is_the_file_that_dealing_the_lesson_writes(format, cli):
    content = lesson().download("download", format=format, event="Class 2")
    how = ("--rules", "transfers", "--seed", 7, "-n", 6, "--set", "event=Class 2")
    cli("deal", *how, "--format", format, "-o", "file")
    assert content == Path("file").read_bytes()


def test_the_zip_file_has_every_handout(cli):
    archive = ZipFile(BytesIO(lesson().download("download", format="zip")))
    cli("bridge", "handouts", "--rules", "transfers", "--seed", 7, "-n", 6, "-o", "handouts")
    assert len(archive.namelist()) == 7
    assert all(archive.read(it) == Path(it).read_bytes() for it in archive.namelist())


def test_the_form_deals_what_it_says_and_so_does_dealing_again():
    limits = {
        "north_hcp": "15 – 17",
        "north_shape": "balanced",
        "south_spades": "6+",
        "east_clubs": "2",
    }
    screen = Screen("boards", source="hands", where="hcp(west) < 9", dealer="south", **limits)
    screen.press("make")
    before = screen.boards
    screen.press("deal_again", at=2, north_hcp="0")
    screen.press("delete", at=0)
    assert [
        it["hands"] == was["hands"] for it, was in zip(screen.boards, before[1:], strict=True)
    ].count(False) == 1
    for number, board in enumerate(screen.boards, 1):
        hands = board["hands"]
        lengths = {
            seat: [sum(it[1] == suit for it in hands[seat]) for suit in "SHDC"] for seat in hands
        }
        assert 15 <= points(hands["north"]) <= 17 and points(hands["west"]) < 9
        assert sorted(lengths["north"]) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
        assert lengths["south"][0] >= 6 and lengths["east"][3] == 2
        assert heading(board)[:2] == (number, "south")


def test_a_lessons_board_is_dealt_again_as_the_same_kind_wherever_it_has_moved():
    screen, seen = lesson(), set()
    screen.press("move_down", at=0)
    assert "fit_real_boards" in screen.parts["boards-list"]
    screen.press("fit_real_boards")
    assert "fit_real_boards" not in screen.parts["boards-list"]
    before = screen.boards[1]
    for _ in range(3):
        screen.press("deal_again", at=0)
        board = screen.boards[1]
        assert heading(board) == (2, "east", "ns")
        assert board["facts"] == before["facts"]
        assert 15 <= points(board["hands"]["east"]) <= 17
        seen.add(tuple(board["hands"]["east"]))
    assert len(seen - {tuple(before["hands"]["east"])}) == 3


def test_a_note_follows_its_board_into_the_file_and_stays_text():
    screen = lesson(3)
    hands = screen.boards[0]["hands"]
    screen.press("move_down", at=0, note__0="</textarea><b>Duck once")
    assert (screen.boards[1]["hands"], screen.boards[1]["number"]) == (hands, 2)
    assert screen.parts["boards-list"].count('name="note.0"') == 1
    assert "&lt;/textarea&gt;" in screen.press("print", sheet="teacher")["to_print"]
    games = screen.download("download").decode().split("[Board ")
    assert ["Duck once" in it for it in games[1:]] == [False, True, False]


def test_typed_cards_and_a_script_add_to_the_set():
    screen = lesson(2)
    screen.press("add", source="typed", **HANDS)
    screen.press("add", source="script", script="condition hcp(west) > 20", count=1)
    typed, scripted = screen.boards[2:]
    assert heading(typed) == (3, "south", "ew")
    assert " ".join(typed["hands"]["west"]) == "6S 5S 3S TH 6H 4H JD 7D 6D 5D TC 8C 5C"
    screen.press("deal_again", at=3)
    assert screen.boards[3]["hands"] != scripted["hands"]
    assert all(points(it["hands"]["west"]) > 20 for it in (scripted, screen.boards[3]))


def test_a_script_runs_for_its_statistics_as_on_the_command_line(cli, write):
    script = 'generate 5000\ncondition hcp(north) > 15\naction average "<p>" hcp(south)'
    screen = Screen("boards", script=script)
    screen.press("run_script")
    command, files = command_in(screen.parts["boards-printed"])
    write("script.dlr", files["script.dlr"])
    printed = cli(*command.split()[1:]).out
    assert printed.replace("<p>", "&lt;p&gt;") in screen.parts["boards-printed"]
    assert "more than the page" in screen.error("run_script", script="produce 100000")["message"]


@pytest.mark.parametrize("name", ["annotated.pbn", "two-rooms.lin", "windows.pbn", "blind.dup"])
def test_a_file_comes_through_the_page_as_it_comes_through_convert(name, cli):
    screen = opened(DATA / "boards" / name)
    screen.press("make")
    cli("bridge", "convert", DATA / "boards" / name, "-o", "file.pbn")
    assert screen.download("download") == Path("file.pbn").read_bytes()
    assert screen.parts["boards-list"].count('class="diagram"') == len(screen.boards)


@pytest.mark.parametrize(
    ("fields", "field", "line"),
    [
        ({"source": "hands", "east_hcp": "17-15"}, "east_hcp", 0),
        ({"source": "hands", "east_clubs": "14"}, "east_clubs", 0),
        ({"source": "script", "script": "\ngenerate 9\ncondition hcp(nort)"}, "script", 3),
        ({"source": "script", "script": "predeal north SA\npredeal east SKA"}, "script", 2),
        ({"source": "typed", **HANDS, "south_cards": "/etc/passwd"}, "south_cards", 0),
        ({"source": "lesson", "lesson": "../x.yaml"}, "lesson", 0),
        ({"source": "lesson", "lesson": "stayman", "count": "501"}, "count", 0),
        ({"source": "file", "file_name": "a.py", "file_content": ""}, "file", 0),
        ({"source": "file", "file_name": "a.pbn", "file_content": "CltEZWFsICJ4Il0="}, "file", 2),
    ],
)
def test_an_error_names_its_field_and_leaves_the_set_alone(fields, field, line):
    screen = lesson(1)
    before = screen.boards
    error = screen.error("make", **fields)
    assert (error["field"], error["line"], screen.boards) == (field, line, before)


def test_a_students_sheet_has_one_hand():
    screen = lesson(2, lang="zh")
    sheet = screen.press("print", sheet="east")["to_print"]
    assert (sheet.count("<article"), sheet.count('class="hand ')) == (2, 2)
    assert "牌号" in sheet


@pytest.mark.solver
def test_par_is_worked_out_once_and_printed(cli):
    screen = lesson(2)
    sheet = screen.press("print", solve="yes")["to_print"]
    cli("deal", "--rules", "transfers", "--seed", 7, "-n", 2, "--set", "solve=true", "-o", "a.pbn")
    assert screen.download("download") == Path("a.pbn").read_bytes()
    assert sheet.count("Par ") == screen.parts["boards-list"].count("Par ") == 2
    assert "boards" not in screen.press("download")["fields"]
    assert screen.download("download", solve="") == lesson(2).download("download")


@pytest.mark.parametrize(
    "boards",
    [[[{}, None, 1, False]], [[{"number": 1}, 0, 1, False]], [[{"number": 1}, None, 1, False]], 7],
)
def test_damaged_boards_get_an_error(boards):
    assert Screen("boards", boards=json.dumps({"boards": boards, "recipes": []})).error("draw")


def test_adding_with_the_same_seed_gives_new_boards_and_each_keeps_its_chosen_dealer():
    screen = Screen("boards", source="hands", seed="monday", count="2", dealer="south")
    screen.press("make")
    screen.press("add")
    screen.press("add", dealer="", count=1, seed="tuesday")
    screen.press("move_up", at=4)
    assert len({tuple(it["hands"]["north"]) for it in screen.boards}) == 5
    assert [it["facts"]["dealer"] for it in screen.boards] == ["south"] * 3 + ["west", "south"]


def test_the_command_that_is_shown_deals_the_set_until_that_is_edited(cli, write):
    for fields in (
        {"source": "lesson", "lesson": "weak-twos", "count": "2", "vulnerable": "ns"},
        {"source": "random", "dealer": "west"},
        {"source": "hands", "north_hcp": "20+", "where": "spades(south) > 4 or hearts(south) > 4"},
        {"source": "script", "script": "produce 3 dealer south condition hcp(west) > 15"},
    ):
        (screen := Screen("boards", **fields)).press("make")
        command, files = command_in(screen.parts["boards-list"])
        for name, content in files.items():
            write(name, content)
        assert cli(*shlex.split(command)[1:]).code == 0
        assert screen.download("download") == Path("boards.pbn").read_bytes()
        screen.press("move_down", at=0)
        assert "<code>" not in screen.parts["boards-list"]


def test_a_scripts_count_dealer_and_vulnerability_stay():
    script = "produce 6 dealer south vulnerable all"
    screen = Screen("boards", source="script", script=script, dealer="east", vulnerable="none")
    screen.press("make")
    assert len(screen.boards) == 6
    for job, at in (("add", ""), ("move_up", 4), ("delete", 0), ("deal_again", 2)):
        screen.press(job, at=at)
        assert {heading(board)[1:] for board in screen.boards} == {("south", "all")}
    short = screen.press("make", script="generate 300 produce 20 condition hcp(north) > 19", seed=1)
    assert re.match(r"The script found only \d of 20 boards in its 300 tries", short["notes"][0])


def test_an_opened_board_keeps_a_heading_that_its_number_did_not_give(cli):
    chosen = ("--set", "dealer=south", "--set", "vulnerable=all")
    cli("deal", "--rules", "duplicate", "-n", 4, "--seed", 1, *chosen, "-o", "a.pbn")
    screen = opened("a.pbn")
    assert screen.press("make")["new_documents"] == {"set": "a"}
    before = screen.boards
    screen.press("delete", at=3)
    assert screen.boards == before[:3]
    screen.press("delete", at=0)
    assert list(map(heading, screen.boards)) == [(1, "south", "all"), (2, "south", "all")]
    assert screen.press("print")["notes"] == []


def test_boards_whose_vulnerability_no_longer_fits_are_offered_a_turn():
    screen = lesson(4)
    screen.press("add", lesson="weak-twos")  # their dealers fit the numbers 5 to 8
    assert "fit_real_boards" in screen.parts["boards-list"]
    screen.press("fit_real_boards")
    assert [heading(board)[2] for board in screen.boards[4:]] == ["ns", "ew", "all", "none"]
    assert "fit_real_boards" not in screen.parts["boards-list"]


def test_a_title_belongs_to_its_set_and_a_typed_board_shares_its_page():
    screen = lesson(2)
    screen.press("add", source="typed", dealer="west", vulnerable="all", **HANDS)
    assert heading(screen.boards[2]) == (3, "west", "all")
    assert screen.press("print", sheet="teacher")["to_print"].count("<section") == 1
    assert b"Old" in screen.download("download", event="Old", date="2026-01-02")
    screen.press("make", source="random")
    assert not re.search(b"Old|2026", screen.download("download"))
    assert screen.error("download", date="soon")["field"] == "date"


@pytest.mark.solver
def test_every_board_is_solved_even_one_that_came_with_a_par(write):
    screen = opened(write("a.pbn", f'[Board "1"]\n[Deal "{DEAL}"]\n[OptimumScore "NS 10"]\n'))
    screen.press("make")
    screen.press("solve", solve="yes")
    assert 'class="makes"' in screen.parts["boards-list"]
    assert b'"NS 10"' not in screen.download("download")
    assert b'"NS 10"' in screen.download("download", solve="")


def test_a_missing_solver_is_told_of_beforehand(monkeypatch):
    monkeypatch.setattr("cardkit.plugins.bridge.solver.find_spec", lambda name: None)
    assert "not installed" in Screen("boards").press("draw")["parts"]["boards-notice"]
    assert "not installed" in Screen("ask").press("draw", question="lead")["parts"]["ask-notice"]
    assert Screen("ask").press("draw", question="odds")["parts"]["ask-notice"].strip() == ""


def test_a_renumbered_board_says_what_it_loses(write):
    scored = f'[Board "{{}}"]\n[Deal "{DEAL}"]\n[Score "NS 620"]\n\n'
    screen = opened(write("a.pbn", "".join(map(scored.format, (1, 2)))))
    screen.press("make")
    (note,) = Screen("board", **screen.fields, mode="edit").press("set_heading", at="all")["notes"]
    assert "(Score), on these boards: 1." in note
    (note,) = screen.press("move_up", at=1)["notes"]
    assert "(Score), on these boards: 1, 2." in note


def test_a_typed_contract_and_a_draft_turn_with_their_board():
    screen = lesson(2)
    screen.press("delete", at=0, contract__1="3NT by South", draft__1='{"AS": "west"}')
    screen.press("fit_real_boards")  # the dealer goes from East to North
    assert (screen.fields["contract.1"], screen.fields["draft.1"]) == (
        "3NT East",
        '{"AS": "south"}',
    )


def test_a_lesson_of_one_board_gives_one():
    rules = "plugin: [bridge, duplicate]\n"
    for kinds, count in (("kinds: [{name: A}]", 1), ("", 16)):
        (screen := Screen("boards", source="own", lesson_file=rules + kinds)).press("make")
        assert len(screen.boards) == count


@pytest.mark.solver
def test_the_seed_that_a_link_shares_deals_the_same_week():
    first, second = (Screen("boards", source="course", count="1") for _ in range(2))
    second.press("make", seed=first.press("make")["fields"]["drawn"])
    assert first.boards == second.boards


def test_dealing_an_edited_board_again_says_that_the_edits_are_gone():
    (editor := Screen("board", boards=lesson(1).fields["boards"], mode="edit")).press(
        "explain", explain__0__0="Mine"
    )
    again = Screen("boards", boards=editor.fields["boards"]).press("deal_again", at=0)
    assert "Your edits" in again["notes"][0]
