import json
import os
import re
import subprocess
import tracemalloc
import warnings
from pathlib import Path

import pytest
from cardkit.plugins.bridge.vocabulary import holdings
from helpers import PUBLIC

import cardkit

needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="needs other people's data")
GAME = cardkit.load("duplicate")
HANDS = ["AKQ2.J85.93.Q974", "JT98.A32.AK2.832", "765.KQT9.QJT8.AK", "43.764.7654.JT65"]
DEAL = " ".join(HANDS)
BOARD = f'[Event "Café"]\n[Board "2"]\n[Dealer "E"]\n[Vulnerable "All"]\n[Deal "N:{DEAL}"]\n'
LIN = "qx|o2|md|4S765HKQT9DQJT8CAK,S43H764D7654CJT65,SAKQ2HJ85D93CQ974|rh||ah|Board 2|sv|b|pg||\n"
VULNERABILITY = [
    "none",
    "ns",
    "ew",
    "all",
    "ns",
    "ew",
    "all",
    "none",
    "ew",
    "all",
    "none",
    "ns",
    "all",
    "none",
    "ns",
    "ew",
]


def essence(deal):
    hands = [".".join(holdings(hand)) for hand in deal.hands.values()]
    return deal.number, deal.facts["dealer"], deal.facts["vulnerable"], hands


def test_boards_follow_the_cycle():
    deals = list(GAME.deals(32, first=17))
    assert [it.facts["vulnerable"] for it in deals] == VULNERABILITY * 2
    assert [it.facts["dealer"][0] for it in deals] == list("nesw" * 8)
    assert deals[0].facts["board"] == 17


def test_turning_gives_the_interesting_hand_to_each_dealer():
    how = {"count": 8, "seed": 1, "where": "hcp(south) > 20"}
    for plain, turned in zip(
        GAME.deals(**how), cardkit.load("duplicate", turn="south").deals(**how), strict=True
    ):
        assert turned.facts == plain.facts
        start = list(turned.hands).index(turned.facts["dealer"])
        assert (list(turned.hands.values()) * 2)[start : start + 4] == (
            list(plain.hands.values()) * 2
        )[2:6]


@pytest.mark.parametrize("extension", ["pbn", "lin", "links", "dup", "bri", "dge", "json", "csv"])
def test_every_format_reads_back(cli, extension):
    assert (
        cli(
            "deal",
            "--rules",
            "duplicate",
            "-n",
            20,
            "--seed",
            "hush",
            "-o",
            f"a.{extension}",
            "-o",
            "b.jsonl",
        ).code
        == 0
    )
    assert cli("bridge", "convert", f"a.{extension}", "-o", "c.jsonl").code == 0
    assert list(map(essence, GAME.read("c.jsonl"))) == list(map(essence, GAME.read("b.jsonl")))
    assert (b"hush" in Path(f"a.{extension}").read_bytes()) == (extension in ("json", "csv"))


def test_pbn_is_in_export_form():
    game = cardkit.load("duplicate", event='周一 "Pairs" \\\n[Deal', date="2026-12-25")
    game.write(game.deals(2, seed=1), "a.pbn")
    text = Path("a.pbn").read_bytes().decode()
    assert text.startswith("% PBN 2.1\r\n% EXPORT\r\n")
    assert text.count("\n") == text.count("\r\n")
    tags = (
        "Event Site Date Board West North East South Dealer "
        "Vulnerable Deal Scoring Declarer Contract Result"
    )
    assert re.findall(r"(?m)^\[(\w+)", text) == tags.split() * 2
    assert '[Event "周一 \\"Pairs\\" \\\\ [Deal"]\r\n[Site "?"]\r\n[Date "2026.12.25"]' in text
    assert '[Deal "E:' in text
    assert next(iter(GAME.read("a.pbn"))).facts["event"] == '周一 "Pairs" \\ [Deal'


def test_a_view_in_pbn_has_dashes(cli):
    assert re.search(
        r'\[Deal "N:- - [^ -]{16} -"\]', cli("deal", "--format", "pbn", "--view", "south").out
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--rules", "jokers", "-o", "a.pbn"], "four hands of 13"),
        (["--rules", "standard", "--set", "cards=12", "-o", "a.lin"], "four hands of 13"),
        (
            ["--rules", "standard", "--set", "steps=[{cards: [14, 12, 13, 13]}]", "-o", "a.bri"],
            "four hands of 13",
        ),
        (["-n", 100, "-o", "a.dup"], "at most 99"),
        (["--view", "north", "-o", "a.dge"], "view"),
        (["--rules", "duplicate", "--set", "event=" + "x" * 250, "-o", "a.pbn"], "too long"),
    ],
)
def test_refusals_write_nothing(cli, flags, message):
    result = cli("deal", *flags)
    assert (result.code, message in result.err, os.listdir()) == (2, True, [])


@pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pbn", BOARD),
        ("a.PBN", "\ufeff" + BOARD.replace("\n", "\r\n")),
        ("a.pbn", BOARD.encode("latin-1")),
        ("a.pbn", BOARD.replace("\n", " \n\n")),
        ("a.pbn", BOARD.replace("\n", "")),
        ("a.pbn", "".join(reversed(BOARD.splitlines(keepends=True)))),
        ("a.pbn", BOARD.replace("All", "Both").replace('"E"', '"?"')),
        ("a.pbn", BOARD.replace(DEAL, DEAL.lower().replace("t", "10"))),
        ("a.pbn", BOARD.replace("N:" + DEAL, "S:" + " ".join(HANDS[2:] + HANDS[:2]))),
        ("a.pbn", BOARD.replace(HANDS[1], "-")),
        ("a.pbn", BOARD.replace(" " + HANDS[3], "")),
        ("a.pbn", BOARD.replace("[Dealer", '{a\n\n[Deal "N:"]\n}\n; {\n% {\n[Dealer')),
        (
            "a.pbn",
            BOARD
            + (
                '[Auction "E"]\n1NT {weak} Pass =1=\n[Note '
                '"1:a"]\n[Note "2:b"]\n[Play "S"]\nSA -\n*\n'
            ),
        ),
        (
            "a.pbn",
            '[Event "Café"]\n[Board "1"]\n\n'
            + BOARD.replace("Café", "#")
            + "\nGenerated 1 hands\n",
        ),
        ("a.lin", LIN),
        (
            "a.lin",
            "pn|a,b,c,d|st||"
            + LIN.replace("|rh", ",SJT98HA32DAK2C832|\r\nmb|1N|nt|a | b|pc|SA|\nrh"),
        ),
        ("a.lin", LIN.replace("qx|o2|", "").replace("|rh", ",|rh").lower().replace("t", "10")),
    ],
)
def test_irregular_files_give_the_right_board(write, name, content):
    (deal,) = GAME.read(write(name, content))
    assert essence(deal) == (2, "east", "all", HANDS)
    assert deal.facts.get("event") == (None if name == "a.lin" else "Café")


@pytest.mark.parametrize("spelling", ["None", "Love", "-"])
def test_spellings_of_nobody_vulnerable(write, spelling):
    (deal,) = GAME.read(write("a.pbn", BOARD.replace("All", spelling)))
    assert deal.facts["vulnerable"] == "none"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.pbn",
            BOARD + "\n" + BOARD.replace("AKQ2", "AKQ3"),
            "a.pbn:11: board 2: 3S is listed too often",
        ),
        ("a.pbn", BOARD.replace("AKQ2", "AKQ"), "a.pbn:5: board 2: 2S is missing"),
        ("a.pbn", BOARD.replace("AKQ2", "AKQ").replace("JT98", "JT982"), "north has 12"),
        (
            "a.pbn",
            BOARD.replace(HANDS[0], "-").replace(HANDS[1], "-").replace(HANDS[2], "-"),
            "north and east and south are missing",
        ),
        ("a.pbn", BOARD + "{ oops\n" + BOARD, "a.pbn:6: this comment never ends"),
        ("a.pbn", BOARD + BOARD[:-9], "a.pbn:10: cannot read this tag"),
        ("a.pbn", BOARD.encode("utf-16"), "save it as UTF-8"),
        ("a.pbn", "hello", "no deals"),
        ("a.lin", LIN + LIN.replace("S43", "S42"), "a.lin:2: board 2: 2S is listed too often"),
        ("a.bri", "01" * 64, "board 1: AS is listed too often"),
        ("a.dup", "01" * 64, "board 1: the file ends"),
        ("a.xyz", "", "extension"),
    ],
)
def test_bad_boards_leave_the_output_as_it_was(cli, write, name, content, message):
    result = cli("bridge", "convert", write(name, content), "-o", write("out.pbn", "old"))
    assert (result.code, Path("out.pbn").read_text()) == (2, "old")
    assert message in result.err


def test_convert_says_what_it_leaves_out(cli, write):
    write("a.pbn", '[Board "1"]\n[Deal "?"]\n\n' + BOARD + '[Auction "E"]\nPass\n[Play "S"]\n')
    said = cli("bridge", "convert", "a.pbn", "-o", "b.lin", "-o", "b.bri").err
    assert ("(board 1) has no deal" in said, "BRI leaves out: auctions\n" in said) == (True, True)
    assert Path("b.lin").read_text() == LIN.replace("pg||", "mb|p|pg||")


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["pbn", "json"])
def test_converting_takes_flat_memory(cli, extension):
    def peak(count):
        GAME.write(GAME.deals(count, seed=1), f"a.{extension}")
        tracemalloc.start()
        assert cli("bridge", "convert", f"a.{extension}", "-o", "b.lin").code == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1800) < peak(600) + 300_000


@pytest.mark.solver
@pytest.mark.slow
def test_endplay_reads_our_pbn_and_agrees_on_the_tricks(cli):
    from endplay.dds import calc_dd_table
    from endplay.parsers import pbn
    from endplay.types import Denom, Player

    flags = ("--set", "solve=true", "-o", "a.pbn", "-o", "a.json")
    assert cli("deal", "--rules", "duplicate", "-n", 5, "--seed", 1, *flags).code == 0
    deals = list(GAME.read("a.json"))
    for board, deal in zip(pbn.loads(Path("a.pbn").read_text()), deals, strict=True):
        heading = (board.board_num, board.dealer.name, board.vul.name.replace("both", "all"))
        assert (*heading, board.deal.to_pbn()[2:].split()) == essence(deal)
    table = calc_dd_table(board.deal)
    assert deal.facts["tricks"]["west"]["hearts"] == table[Denom.hearts, Player.west]
    assert [it.facts for it in GAME.read("a.pbn")] == [it.facts for it in deals]
    (tricks,) = GAME.evaluator(["tricks(west, clubs) * 100 + tricks(north, notrump)"])(
        next(GAME.deals(4, seed=1).batches())
    )
    assert list(tricks) == [
        it.facts["tricks"]["west"]["clubs"] * 100 + it.facts["tricks"]["north"]["notrump"]
        for it in deals[:4]
    ]


@pytest.mark.solver
def test_par_of_a_known_deal():
    suits = {"north": "AKQJT98765432...", "east": ".AKQJT98765432..", "south": "..AKQJT98765432."}
    facts = cardkit.load("duplicate", solve=True).deal(give=suits).facts
    assert (facts["par"], facts["par_score"], facts["tricks"]["north"]["spades"]) == (
        "NS 7S=",
        1510,
        13,
    )


@pytest.mark.solver
def test_tricks_are_solved_only_for_deals_that_pass_the_rest(monkeypatch):
    from cardkit.plugins.bridge import solver

    solved = []
    monkeypatch.setattr(
        solver.Tricks, "__call__", lambda _, batch: solved.extend(batch) or [9] * len(batch)
    )
    result = GAME.simulate(5000, seed=1, where="tricks(south, notrump) >= 9 and hcp(south) > 21")
    assert (
        len(solved)
        == result.matched
        == GAME.simulate(5000, seed=1, where="hcp(south) > 21").matched
        > 0
    )


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "letter"])
@pytest.mark.parametrize(
    ("note", "boards"),
    [("", [18, 18, 1]), ("Count your tricks. " * 9 + "END", [12, 12, 12, 1])],
    ids=["plain", "notes"],
)
def test_the_hand_record_prints_whole_boards_and_whole_notes(write, paper, note, boards):
    deals = GAME.deals(37, seed=1)
    GAME.write(
        [GAME.make_deal(it.hands, it.number, event="<b>Monday</b>", kind=note) for it in deals],
        "a.html",
    )
    write(
        "a.html",
        Path("a.html").read_text(encoding="utf-8").replace("@page {", f"@page {{ size: {paper};"),
    )
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += (
        " --disable-component-update --disable-sync --no-pdf-header-footer --user-data-dir=profile"
    )
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        "chromium",
        *flags.split(),
        "--print-to-pdf=a.pdf",
        Path("a.html").resolve().as_uri(),
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    pages = subprocess.check_output(["pdftotext", "a.pdf", "-"]).decode().split("\f")[:-1]
    assert [(it.count("Board "), it.count("♣"), it.count("<b>Monday")) for it in pages] == [
        (count, 4 * count, 1) for count in boards
    ]
    assert "".join(pages).count("END") == (37 if note else 0)


@needs_public
@pytest.mark.parametrize("extension", ["dup", "bri", "dge", "lin"])
def test_bigdeals_files_byte_for_byte(cli, extension):
    theirs = PUBLIC / "bigdeal" / f"boards.{extension}"
    assert cli("bridge", "convert", theirs.with_suffix(".pbn"), "-o", f"a.{extension}").code == 0
    assert Path(f"a.{extension}").read_bytes() == theirs.read_bytes()
    assert list(map(essence, GAME.read(theirs))) == list(
        map(essence, GAME.read(theirs.with_suffix(".pbn")))
    )


@needs_public
def test_the_world_bridge_games_2024(cli, write):
    description = PUBLIC / "wbg2024" / "WBG2024.sqd"
    write("a.jsonl", cli("bridge", "squaredeal", description, "--format", "jsonl").out)
    played = description.with_name("played.txt").read_text().splitlines()
    assert sorted(" ".join(essence(deal)[3]) for deal in GAME.read("a.jsonl")) == sorted(played)
    assert len(played) == 1186


def test_squaredeal_checks_its_keys(cli, write):
    from hashlib import sha256

    keys = b"1,1:abcdefgh\r\n1,2:ijklmnop\r\n2,0:qrstuvwx\r\n"
    write(
        "a.sqd",
        "TN Cup\nDV 1.5\nSN 2:1-2,3-4:f#:Round ##\nSN "
        f"0:3:g#:More #\nKH {sha256(keys).hexdigest()}\n",
    )

    def boards(*flags):
        result = cli("bridge", "squaredeal", "a.sqd", "--format", "json", *flags)
        return json.loads(result.out) if result.out else result.code

    write("a.sqk", keys.replace(b"\r", b""))
    assert [(it["number"], it["facts"]["event"]) for it in boards("--phase", 1)][1:3] == [
        (2, "Cup: Round 01"),
        (3, "Cup: Round 02"),
    ]
    choices = [("--session", 1), ("--session", 2), ("--session", 2, "--reserve")]
    assert len({str(boards("--phase", 2, *flags)[0]["hands"]) for flags in choices}) == 3
    write("a.sqk", keys.replace(b"a", b"A"))
    assert boards("--phase", 1) == 1


@pytest.mark.parametrize("encoding", [None, "latin-1"])
@pytest.mark.parametrize("extension", ["pbn", "lin", "links", "dlm", "json", "jsonl", "csv"])
def test_reading_leaves_no_file_open(recwarn, extension, encoding):
    GAME.write(GAME.deals(2, seed=1), path := f"a.{extension}")
    warnings.simplefilter("always", ResourceWarning)
    assert len(list(GAME.read(path, encoding=encoding))) == 2
    next(iter(GAME.read(path, encoding=encoding)))
    assert [str(warning.message) for warning in recwarn] == []
