"""Contracts, suit signs, marks and alerts in PBN, and the files that release 1.1 wrote."""

import shutil
from pathlib import Path

import pytest
from helpers import DATA, LESSONS
from hypothesis import given
from hypothesis import strategies as st

import cardkit

GAME = cardkit.load("duplicate")
BOARDS, RELEASED = DATA / "boards", DATA / "boards" / "release-1.1"
HEAD = (BOARDS / "star-alert.pbn").read_text().partition("[Auction")[0]
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def pbn_of(**facts):
    GAME.write([GAME.deal(seed=1).replace(**facts)], "a.pbn")
    return Path("a.pbn").read_text("utf-8")


def facts_of(path):
    return [dict(deal.facts) for deal in GAME.read(path)]


@pytest.mark.parametrize(
    ("facts", "declarer", "contract"),
    [
        ({"auction": "1NT P 2D P 2H P 4H X AP"}, "N", "4HX"),
        ({"auction": "P 1C P 1S AP", "dealer": "south"}, "E", "1S"),
        ({"auction": "AP"}, "", "Pass"),
        ({"auction": "1NT P 2C P"}, "?", "?"),
        ({"auction": "1NT AP", "contract": "3NT", "declarer": "S"}, "S", "3NT"),
    ],
)
def test_the_auction_gives_the_contract(facts, declarer, contract):
    assert f'[Declarer "{declarer}"]\n[Contract "{contract}"]' in pbn_of(**facts)


@pytest.mark.solver
def test_endplay_finds_the_contracts_that_we_state():
    from endplay.parsers import pbn
    from endplay.types import Contract

    deals = list(cardkit.load("transfers").deals(seed=1))
    GAME.write(deals, "a.pbn")
    boards = pbn.loads(Path("a.pbn").read_text())
    assert len(boards) == 16 and not any("contract" in deal.facts for deal in deals)
    for board in boards:
        theirs = Contract.from_auction(board.dealer, board.auction)
        for part in ("level", "denom", "penalty", "declarer"):
            assert getattr(board.contract, part) == getattr(theirs, part)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_ascii_and_can_be_converted_onto_itself(cli, lesson):
    cli("deal", "--rules", lesson, "--seed", 1, "-o", "a.pbn")
    before = Path("a.pbn").read_bytes()
    assert before.isascii() and max(map(len, before.splitlines(keepends=True))) <= 255
    assert cli("bridge", "convert", "a.pbn", "-o", "a.pbn").code == 0
    assert Path("a.pbn").read_bytes() == before


def test_suit_signs_are_escaped_everywhere():
    text = pbn_of(event="♠ Cup", kind="A ♥ fit", note=r"♦K, \D, a\b", auction='1C "3+ ♣"')
    for line in (r'[Event "\S Cup"]', r'"A \H fit"]', r"{\DK, \\D, a\b}", r'[Note "1:3+ \C"]'):
        assert line in text


@given(st.text('\\♠♥SHsdx"', min_size=1, max_size=12))
def test_backslashes_and_signs_come_back(text):
    pbn_of(event=text, note=text)
    (facts,) = facts_of("a.pbn")
    assert (facts["event"], facts["note"]) == (text, text)


@pytest.mark.parametrize("note", ["♠A and " * 35 + "♥", "先♠" * 125, "\\" * 249 + "S"])
def test_escapes_do_not_overfill_a_line_or_change_a_comment(note):
    assert max(map(len, pbn_of(note=note).splitlines())) <= 253
    assert facts_of("a.pbn")[0]["note"] == note


def test_marks_are_in_export_form(write):
    """The two examples with !! are those of the standard's sections 3.5.2 and 3.6.2."""
    sections = '[Auction "N"]\n1S !! =1= $25 P 2C! =1= P?!\n[Note "1:a"]\n'
    sections += '[Play "W"]\nHK? SK !! =1= $200\n[Note "1:b"]\n'
    GAME.write(GAME.read(write("a.pbn", HEAD + sections)), "b.pbn")
    text = Path("b.pbn").read_text()
    assert "1S =1= $3 $25 Pass 2C =1= $1 Pass $6\n" in text
    assert "HK $8 SK =1= $9 $200\n" in text
    assert facts_of("b.pbn")[0]["auction"] == '1S!! $25 "a" Pass 2C! "a" Pass?!'


@pytest.mark.parametrize(
    ("name", "note"), [("star-alert.pbn", "Alert"), ("half-note.pbn", "forcing")]
)
def test_alerts_as_people_type_them(name, note):
    assert facts_of(BOARDS / name)[0]["auction"] == f'1S Pass 2C "{note}" Pass 2S Pass Pass Pass'


@pytest.mark.parametrize(
    ("section", "fact", "value"),
    [
        ('[Auction "N"]\n1S P 2C *', "auction", "1S Pass 2C *"),
        ('[Auction "N"]\n1S Pass*', "auction", "1S Pass *"),
        ('[Auction "N"]\n1S P 2C*', "auction", '1S Pass 2C "Alert"'),
        ('[Auction "N"]\n1S X* =1=\n[Note "1:a"]', "auction", '1S X "a"'),
        ('[Play "W"]\nHA=1 H8 H5 H2*\n[Note "1:a"]', "play", 'HA "a" H8 H5 H2 *'),
    ],
)
def test_a_star_is_an_alert_or_the_end(write, section, fact, value):
    assert facts_of(write("a.pbn", HEAD + section))[0][fact] == value


def test_a_lesson_may_star_a_call(write):
    rules = "plugin: [bridge, duplicate]\nkinds: [{name: A, count: 1, auction: 1NT-P-2♦*-P-2H}]"
    deal = cardkit.load(write("a.yaml", rules)).deal(seed=1)
    assert deal.facts["auction"] == '1NT Pass 2D "Alert" Pass 2H'


def test_a_file_of_release_1_1_reads_the_same_and_verifies(cli):
    (facts,) = (facts for facts in facts_of(RELEASED / "marked.pbn") if "note" in facts)
    assert facts["event"] == r"♠ Cup \Spring"
    assert r"♦K. The sheet is C:\Docs\Stayman, and \S or \\H is only text." in facts["note"]
    stored = (RELEASED / "marked.commitment", RELEASED / "marked.secret", "1")
    assert cardkit.verify(*stored, shutil.copy(RELEASED / "marked.pbn", "a.pbn")) == []
    assert cli("bridge", "convert", "a.pbn", "-o", "a.pbn").code == 0
    assert Path("a.pbn").read_bytes().isascii() and cardkit.verify(*stored, "a.pbn") == []
    Path("a.pbn").write_bytes(Path("a.pbn").read_bytes().replace(b"=1= $1", b"=1= $2"))
    assert "differs in auction" in cardkit.verify(*stored, "a.pbn")[0]


def test_dlm_has_bigdeals_checksum_and_the_older_one_is_read(cli):
    original = Path(shutil.copy(RELEASED / "from-17.dlm", "a.dlm")).read_bytes()
    assert cli("bridge", "convert", "a.dlm", "-o", "a.dlm").code == 0
    assert Path("a.dlm").read_bytes() == original.replace(b"Checksum=17", b"Checksum=49")
    assert [deal.number for deal in GAME.read("a.dlm")] == list(range(17, 33))
