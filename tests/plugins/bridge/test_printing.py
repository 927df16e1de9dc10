"""What diagrams and sheets show: contracts, emphasis, grids and other languages."""

import re
from hashlib import sha256
from pathlib import Path

import pytest
from helpers import DATA

import cardkit

GAME = cardkit.load("duplicate")
COMMENTARY = DATA / "boards" / "commentary.pbn"
FRENCH = ("--rules", DATA / "boards" / "french.yaml", "--lang", "fr")
SQUEEZE = "N:AJ.K.. 43.3.. 2.2..A KQ.A.."
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def visible(page):
    return re.sub("(?s)<style.*</style>|<[^>]*>", "", page)


def printed(format, **facts):
    GAME.write([GAME.deal(seed=1).replace(**facts)], "a.out", format=format)
    return Path("a.out").read_text("utf-8")


@pytest.mark.parametrize("format", ["text", "handout"])
def test_the_contract_is_shown_with_or_without_an_auction(cli, format):
    shown = visible(printed(format, auction="1NT P 2D P 2H X AP"))
    assert "Contract 2♥X, Declarer North" in shown
    assert "Contract" not in printed(format, auction="1NT P 2D")
    shown = cli("bridge", "convert", COMMENTARY, "--boards", 2, "--format", format).out
    assert "Contract 3NT, Declarer South" in shown
    hidden = cli("bridge", "convert", COMMENTARY, "--view", "west", "--format", format).out
    assert "Board 2" in hidden and "3NT" not in hidden


def test_commentary_has_signs_and_emphasis(cli):
    page = cli("bridge", "convert", COMMENTARY, "--format", "handout").out
    assert '<b>Plan.</b> West leads the <span class="red">♦</span>K.' in page
    assert '<i><span class="red">♦</span>A</i>' in page
    assert "\nPlan. West leads the ♦K.\n" in cli("bridge", "convert", COMMENTARY).out


@pytest.mark.parametrize(
    ("note", "html"),
    [
        ("<B>a\n\nb</B>", "<p><b>a</b></p><p><b>b</b></p>"),
        ("<b>a<i>b</b>c</i>", "<p><b>a</b><i><b>b</b></i><i>c</i></p>"),
        ("</i>a<b>", "<p>&lt;/i&gt;a&lt;b&gt;</p>"),
        ("<b><u>&amp;</u></b>", "<p><b>&lt;u&gt;&amp;amp;&lt;/u&gt;</b></p>"),
        ("<b id=a>b</b>", "<p>&lt;b id=a&gt;b&lt;/b&gt;</p>"),
    ],
)
def test_only_bold_and_italics_are_markup(note, html):
    assert html in printed("handout", note=note)


@pytest.mark.solver
@pytest.mark.parametrize("format", ["text", "handout", "record"])
def test_an_endings_grid_goes_by_who_is_on_lead(cli, format):
    """South's club ace squeezes West, but only if South is on lead."""
    shown = visible(cli("bridge", "convert", SQUEEZE, "--solve", "--format", format).out)
    assert "Tricks when on lead" in shown and "Makeable" not in shown
    assert "S32233" in shown.replace(" ", "")
    (board,) = cli("bridge", "convert", SQUEEZE, "--solve", "--format", "json").json
    assert board["facts"]["tricks"]["south"]["notrump"] == 1


@pytest.mark.parametrize("format", ["text", "handout", "record"])
def test_a_whole_boards_grid_has_a_label(format):
    row = dict.fromkeys(("notrump", *GAME.deck.suits), 9)
    tricks = dict.fromkeys(GAME.table.seats, row)
    assert "Makeable contracts" in visible(printed(format, tricks=tricks))
    assert "Makeable contracts" not in printed(format)


@pytest.mark.parametrize("format", ["text", "handout", "record"])
def test_ranks_are_translated(cli, format):
    converted = cli("bridge", "convert", COMMENTARY, *FRENCH, "--format", format).out
    dealt = cli("deal", *FRENCH, "--give", "north=KH,QH,JH", "--format", format).out
    assert re.search("♦ ?RDV(T|10)5", visible(converted))
    assert re.search("♥ ?A?RDV", visible(dealt))
    assert format == "record" or "Lead ♦R" in visible(converted)
    assert format != "record" or "DKQJT5" in converted  # the link to the viewer


def test_a_language_may_name_whole_cards(cli, write):
    rules = write("a.yaml", "plugin: [bridge, duplicate]\nnames: {de: {QS: ♠D, JS: ♠B}}")
    assert "♠ KDB5" in cli("bridge", "convert", COMMENTARY, "--rules", rules, "--lang", "de").out


@pytest.mark.parametrize("format", ["pbn", "lin", "links", "dlm", "json"])
def test_files_for_programs_are_never_translated(cli, format):
    command = ("bridge", "convert", COMMENTARY, "--format", format)
    assert cli(*command, *FRENCH).out == cli(*command).out != ""


def test_every_command_takes_the_rule_file(cli, write):
    write("a.sqk", keys := b"1,1:abcdefgh\r\n")
    write("a.sqd", f"TN Cup\nDV 1.5\nSN 1:1:f#:Round #\nKH {sha256(keys).hexdigest()}\n")
    for command in (["squaredeal", "a.sqd"], ["stats", COMMENTARY], ["convert", COMMENTARY]):
        assert "Ouest" in cli("bridge", *command, *FRENCH).out
        assert "under `names` in a rule file" in cli("bridge", *command, "--lang", "fr").err
    assert cli("bridge", "handouts", COMMENTARY, *FRENCH, "-o", "class").code == 0
    assert "♦RDV105" in visible(Path("class/west.html").read_text("utf-8"))
    assert "names" not in cli("bridge", "convert", COMMENTARY, "--lang=zh", "--set", "tn=T").err
