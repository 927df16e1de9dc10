"""Lessons on play, the options `makes` and `declarer`, the quizzes, and the course."""

import re
import shutil
import subprocess
from importlib import import_module
from operator import length_hint
from pathlib import Path

import pytest
from cardkit.plugins.bridge import analyse, convert, course, handouts
from cardkit.plugins.bridge.board import Board
from cardkit.plugins.bridge.solver import hands_of
from helpers import LESSONS, SOLVED_LESSONS

import cardkit
from cardkit.dealing.search import Search

GAME = cardkit.load("duplicate")
OWN = """plugin: [bridge, duplicate]
options: {turn: south}
kinds:
  - name: Too high
    count: 4
    where: hcp(NS) < 16
    contract: 6NT by South
    makes: false
    lead: top of a sequence
    line: x x x
    note: A secret
  - name: Bid
    count: 4
    auction: 1H 1S "An overcall" 2H 2S AP
"""


def board_of(deal):
    return Board.from_facts(deal.number, deal.hands, deal.facts)


def text_of(html):
    return " ".join(re.sub("<style.*</style>|<[^>]*>", " ", html, flags=re.S).split())


def overtricks(deal):
    """By endplay alone."""
    types, contract = import_module("endplay.types"), board_of(deal).played_contract
    theirs = types.Deal(
        hands_of(deal),
        first=types.Player[contract.declarer].lho,
        trump=types.Denom["nt" if contract.strain == "notrump" else contract.strain],
    )
    return import_module("endplay.dds").analyse_start(theirs) - contract.level - 6


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.parametrize("name", sorted({*LESSONS} - {"stayman"}))
def test_under_makes_the_contracts_make(name):
    deals = list(cardkit.load(name, makes=True).deals(seed="teach"))
    assert {overtricks(deal) >= 0 for deal in deals} == {name != "opening-leads"}
    for board in analyse(deals) if name in SOLVED_LESSONS else ():
        needed = int(board.contract[0]) + 6
        assert {card.tricks >= needed for card in board.cards} == {name != "opening-leads"}


@pytest.mark.solver
def test_makes_changes_only_the_boards_that_fail_and_must_make(write):
    plain, making = (
        list(cardkit.load(write("own.yaml", OWN), makes=makes).deals(seed=1))
        for makes in (False, True)
    )
    failing = [it.number for it in plain if it.facts["kind"] == "Bid" and overtricks(it) < 0]
    assert [a.number for a, b in zip(plain, making, strict=True) if a != b] == failing != []
    assert {(it.facts["kind"], overtricks(it) >= 0) for it in making} == {
        ("Bid", True),
        ("Too high", False),
    }


def test_a_kinds_play_becomes_each_boards_own_and_survives_pbn(write):
    deals = [it for it in cardkit.load(write("own.yaml", OWN)).deals(seed=1) if "play" in it.facts]
    GAME.write(deals, "a.pbn")
    for deal, read in zip(deals, GAME.read("a.pbn"), strict=True):
        board = board_of(deal)
        assert board.played_contract == (6, "notrump", 0, board.dealer)
        lead, *others = board.cards_played("notrump")
        below = "AKQJT98".partition(lead[0])[2][:2]
        assert {rank + lead[1] for rank in below} <= set(map(str, deal.hands[board.leader]))
        assert (len(others), len(below), dict(read.facts)) == (3, 2, dict(deal.facts))


@pytest.mark.parametrize("options", [{}, {"dealer": "east"}, {"session_boards": 4}], ids=str)
@pytest.mark.parametrize("name", ["transfers", "openings", "minibridge", "own.yaml"])
def test_declarer_turns_a_lesson_as_it_turns_a_file(write, name, options):
    write("own.yaml", OWN)
    plain = list(cardkit.load(name, **options).deals(8, seed=1))
    turned = list(cardkit.load(name, declarer="S", **options).deals(8, seed=1))
    assert {board_of(deal).played_contract.declarer for deal in turned} == {"south"}
    assert [(it.hands, dict(it.facts)) for it in turned] == [
        (it.hands, dict(it.facts)) for it in convert(plain, declarer="south")
    ]


@pytest.mark.parametrize("rules", ["stayman", "duplicate"])
@pytest.mark.parametrize("option", ["makes=true", "declarer=south"])
def test_an_option_that_can_do_nothing_says_so(cli, rules, option):
    assert "no contract" in cli("deal", "--rules", rules, "-n", 1, "--set", option).err


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("6NT by South", "6NT", "own.yaml:7:15: '6NT' is not a contract"),
        ("top of a sequence", "the usual", "own.yaml:9:11: cannot read 'the' in 'the usual'"),
        ("top of a sequence", "KS 2S", "own.yaml:9:11: the lead is one card"),
        ("x x x", "x y z", "own.yaml:10:11: cannot read 'y'"),
        ("    contract: 6NT by South\n", "", "own.yaml:8:11: this needs a contract"),
        ("top of a sequence", "KD\n    give: {east: KD}", "impossible for the kind 'Too high'"),
        ("2S AP", "2S AP\n    contract: 4S", "the auction ends in 2♠ by West"),
        ("2S AP", "2S AP\n    contract: 2SE", "own.yaml:15:15: the auction ends in 2♠ by West"),
    ],
)
def test_a_fault_in_a_kinds_play_gets_its_line(cli, write, right, wrong, message):
    assert message in cli("deal", "--rules", write("own.yaml", OWN.replace(right, wrong))).err


@pytest.mark.filterwarnings("ignore:the quiz leaves out 4")
@pytest.mark.parametrize(
    ("quiz", "hands", "shown", "kept_back"),
    [
        ("plan-the-play", 2, "Contract 6NT, Declarer", "A secret"),
        ("find-the-lead", 1, "What do you lead?", "Lead"),
        ("bidding-quiz", 1, "1 ♥ ?", "An overcall"),
    ],
)
def test_a_quiz_keeps_its_answers_for_later_pages(write, quiz, hands, shown, kept_back):
    game = cardkit.load(write("own.yaml", OWN), dealer="west")
    paths = handouts(game, game.deals(seed=1), "class", quizzes=[quiz])
    questions, answers = paths[-1].read_text("utf-8").split('<section class="page teacher">', 1)
    assert (questions.count('class="hand '), answers.count('class="hand ')) == (4 * hands, 16)
    assert shown in text_of(questions)
    assert (kept_back in text_of(questions), kept_back in text_of(answers)) == (False, True)


def test_a_quiz_needs_its_material(cli):
    words = ("bridge", "handouts", "--rules", "transfers", "--quiz", "find-the-lead", "-o", "c")
    assert "needs boards that have a contract and a lead" in cli(*words).err
    assert list(Path("c").iterdir()) == []


def test_a_partnership_is_told_the_opponents_calls_and_not_its_own():
    deal = GAME.deal(seed=1).replace(auction='1H P 2H 2S "Late" P P X AP')
    quiet = GAME.deal(2, seed=1).replace(auction="1NT P 3NT AP")
    handouts(GAME, [deal, quiet], "c")
    ours, theirs = (
        text_of(Path(f"c/{it}.html").read_text("utf-8")) for it in ("north-south", "east-west")
    )
    assert ours.count("West calls 2♠") == theirs.count("North calls 1 ♥ ; South calls 2 ♥ , X") == 2
    assert "The opponents pass." in theirs and "2♠" not in theirs and "Late" not in ours + theirs


def test_rules_lists_the_lessons_apart(cli):
    games, lessons = cli("rules").out.split("\nLessons:\n")
    assert [line.split()[0] for line in lessons.splitlines()] == LESSONS
    assert "\nbridge " in games


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.parametrize("system", ["standard", "acol"])
def test_the_whole_course_and_any_week_of_it(system):
    index, *paths = course("all", system=system, seed=7)
    assert re.findall('href="([^"]*)"', index.read_text("utf-8")) == [
        path.relative_to("all").as_posix() for path in paths
    ]
    assert len(paths) == 90 and all(path.stat().st_size for path in paths)
    week = course("one", 3, system=system, seed=7)[1:]
    assert [it.read_bytes() for it in week] == [it.read_bytes() for it in paths[18:27]]
    assert ("12 to 14 points, balanced" in week[0].read_text("utf-8")) == (system == "acol")


@pytest.mark.parametrize("weeks", ["0", "11", "3-99999999", "three"])
def test_the_weeks_are_checked(cli, weeks):
    assert "the weeks go from 1 to 10" in cli("bridge", "course", weeks, "-o", "c").err


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_new_sheets_fit_their_pages(paper):
    course("c", "4,7,10", seed=1)
    for sheet in ("04/bidding-quiz", "04/east-west", "07/plan-the-play", "10/find-the-lead"):
        page = Path(f"c/week-{sheet}.html").read_text("utf-8")
        Path("a.html").write_text(page.replace("@page {", f"@page {{ size: {paper};"), "utf-8")
        flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=a.pdf"]
        subprocess.run(
            [shutil.which("chromium"), *flags, "a.html"], capture_output=True, check=True
        )
        text = subprocess.check_output(["pdftotext", "a.pdf", "-"], text=True)
        assert text.count("\f") == page.count("<section")


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_needs_far_fewer_tries_than_it_may_take(name, monkeypatch):
    """Otherwise it would give up with some seeds."""
    limit = Search.limit.fget
    monkeypatch.setattr(Search, "limit", property(lambda search: limit(search) // 8))
    deals = cardkit.load(name).deals(seed="teach")
    assert length_hint(deals) == len(list(deals))
