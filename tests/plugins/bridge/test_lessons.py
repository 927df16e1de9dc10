"""Lessons, their words, and their handouts."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from hashlib import sha256
from itertools import combinations
from pathlib import Path

import pytest
from cardkit.plugins.bridge import handouts
from cardkit.plugins.bridge.auction import read_auction
from cardkit.plugins.bridge.lines import read_line
from helpers import LESSONS, SOLVED_LESSONS

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files

GAME = cardkit.load("duplicate")
SEATS = GAME.table.seats
OWN = """plugin: [bridge, duplicate]
options: {dealer: south, vulnerable: none}
give: {north: [AS]}
kinds:
  - {name: A, count: 2, give: {north: KS, S: xxx.AKQJ.xxx.xxx}, note: "Mine, all mine"}
  - name: B
    count: 2
    where: hcp(E) > 11
    give: {west: KS}
    auction: "E: 1H X"
"""
STAYMAN = Path(bundled_rule_files()["stayman"]).read_text("utf-8")
RELEASED_STAYMAN = re.sub(".*# correction\n", "", STAYMAN)
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def passed_points(deal):
    """Return the points of each hand that passes before the opening bid, and then the opener's."""
    calls, start = read_auction(deal.facts["auction"]), SEATS.index(deal.facts["dealer"])
    passes = next(at for at, call in enumerate(calls) if call.word != "Pass")
    hands = (deal.hands[SEATS[(start + at) % 4]] for at in range(passes + 1))
    return [sum("JQKA".find(card.rank) + 1 for card in hand) for hand in hands]


def test_without_its_correction_stayman_deals_what_release_1_1_pinned(write):
    deals = list(cardkit.load(write("released.yaml", RELEASED_STAYMAN)).deals(20, seed="2026"))
    cards = [[deal.to_dict().get(key) for key in ("hands", "piles", "face_up")] for deal in deals]
    names = ("board", "dealer", "event", "kind", "vulnerable")
    facts = [[deal.facts[name] for name in names] for deal in deals]
    assert sha256(json.dumps([cards, facts]).encode()).hexdigest()[:16] == "cc404bfb502da8a9"


@pytest.mark.parametrize(
    "options", [{}, {"dealer": "east"}, {"turn": "south"}, {"session_boards": 3}], ids=str
)
def test_only_a_board_that_passed_an_opening_hand_has_new_cards(write, options):
    released = write("released.yaml", RELEASED_STAYMAN)
    before, now = (
        list(cardkit.load(rules, **options).deals(72, seed="2026"))
        for rules in (released, "stayman")
    )
    wrong = [deal.number for deal in before if max(passed_points(deal)[:-1], default=0) >= 12]
    assert [new.number for old, new in zip(before, now, strict=True) if old != new] == wrong != []
    for deal in now:
        *passed, opener = passed_points(deal)
        assert max(passed, default=0) < 12 and 15 <= opener <= 17


@pytest.mark.parametrize(
    "name", [it for it in LESSONS if it not in (*SOLVED_LESSONS, "minibridge")]
)
def test_no_lesson_passes_an_opening_hand_when_another_seat_deals(name):
    game = cardkit.load(name, turn="east")  # so that three players pass before North
    opening = cardkit.load(name).deal(seed=1).facts["auction"]
    assert game.evaluator("position(E) * 10 + position(N)")(GAME.deal())[0][0] == 14
    strong = "hcp(E) >= 12 or hcp(S) >= 12 or hcp(W) >= 12"
    with pytest.raises(cardkit.NoMatchError):
        game.deal(seed=1, where=strong, shuffle="direct", max_tries=1_000_000)
    with suppress(cardkit.NoMatchError):  # some kinds need a strong hand in one of those seats
        assert game.deal(seed=1, max_tries=1_000_000).facts["auction"] == "Pass " * 3 + opening


def test_position_counts_from_each_boards_dealer():
    assert list(GAME.evaluator("position(south)")(GAME.deals(5))[0]) == [3, 2, 1, 4, 3]
    assert cardkit.load("duplicate", dealer="west").odds("position(N) == 2").fraction == 1
    with pytest.raises(cardkit.InputError, match="one seat"):
        GAME.deal(where="position(NS)")


def test_a_board_that_must_pass_an_opening_hand_blames_that_rule():
    with pytest.raises(cardkit.NoMatchError, match=r"met the rest failed 'hcp\(south\) < 12 or"):
        cardkit.load("stayman").deal(3, seed=1, where="hcp(S) >= 12", max_tries=50_000)


def test_a_rare_stayman_board_gets_more_than_a_million_tries():
    game, where = cardkit.load("stayman"), "spades(W) == 5 and hcp(W) == 0 and hcp(E) == 11"
    assert game.simulate(matches=1, where=where, shuffle="direct", seed=3).generated > 10**6


@pytest.mark.parametrize("flags", [[], ["--where", "spades(west) > 3"]], ids=str)
def test_a_secret_from_before_a_correction_keeps_its_deals(cli, write, flags):
    write("released.yaml", RELEASED_STAYMAN)
    write("other.yaml", STAYMAN.replace("and quiet(west)", ""))
    for name, rules in {"old": "released.yaml", "new": "stayman"}.items():
        assert cli("commit", "--rules", rules, *flags, "-n", 18, "--public-is", "x", name).code == 0

    def dealt(name, *rules):
        return cli(
            "deal", "--secret", f"{name}.secret", "--public", 1, *rules, *flags * bool(rules)
        )

    for name in ("old", "new"):
        assert dealt(name, "--rules", "stayman").out == dealt(name).out != ""
        assert "differs from the commitment in where" in dealt(name, "--rules", "other.yaml").err
    assert "differs from the commitment in where" in dealt("new", "--rules", "released.yaml").err


def test_a_kind_has_its_own_cards_auction_and_note(write):
    game = cardkit.load(write("own.yaml", OWN))
    for deal in game.deals(seed=1):
        assert (deal.facts["dealer"], deal.facts["vulnerable"]) == ("south", "none")
        assert "AS" in deal.hands["north"]
        if deal.facts["kind"] == "A":
            assert game.evaluator("hcp(S) == 10 and hearts(S) == 4 and hascard(N, KS)")(deal)[0][0]
            assert (deal.facts["note"], "auction" in deal.facts) == ("Mine, all mine", False)
        else:
            assert "KS" in deal.hands["west"]
            assert deal.facts["auction"] == "Pass Pass Pass 1H X"
        assert not deal.view("NS").facts.keys() & {"kind", "auction", "note"}
    turned = cardkit.load("own.yaml", turn="east", dealer=None).deals(seed=1)
    assert {it.facts.get("auction") for it in turned} == {None, "1H X"}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("1H X", "1H 1D", "own.yaml:10:14: cannot read this auction"),
        ("west: KS", "west: AS", "own.yaml:9:11: AS is given too often"),
    ],
)
def test_a_fault_in_a_kind_gets_its_line(cli, write, right, wrong, message):
    assert message in cli("deal", "--rules", write("own.yaml", OWN.replace(right, wrong))).err


def test_words():
    same = GAME.odds(frequencies=["hcp(NS) - hcp(n)", "balanced(W)"]).frequencies
    longer = ["hcp(south)", "shape(west, any 4333 + any 4432 + any 5332)"]
    assert [it.chances for it in same] == [
        it.chances for it in GAME.odds(frequencies=longer).frequencies
    ]
    for holding, guards in {
        "A": 1,
        "K": 0,
        "K2": 1,
        "QJ": 0,
        "Q32": 1,
        "JT9": 0,
        "J432": 1,
        "T9876": 0,
    }.items():
        others = ["AKQJT98765432"[: 13 - len(holding)], "-", "-"]
        deal = GAME.deal(give={"E": ".".join([holding, *others])})
        assert GAME.evaluator("stopper(E, spades)")(deal)[0][0] == guards
    own = "hcp(s) = 1; balanced(north) = 20; N = 300; hcp(north) + balanced(east) + N"
    assert GAME.evaluator(own)(deal)[0][0] == 321


def test_a_students_sheet_holds_nothing_hidden(cli):
    game = cardkit.load("transfers")
    deals = list(game.deals(4, seed=1))
    paths = {it.stem: it for it in handouts(game, deals, "first")}
    assert len(paths) == 7
    assert deals[0].facts["kind"] in paths.pop("teacher").read_text("utf-8")
    for name, path in paths.items():
        unseen = [it for it in SEATS if it not in name]
        swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
        others = [
            game.make_deal(
                {seat: it.hands[swap.get(seat, seat)] for seat in SEATS},
                it.number,
                **it.facts
                | {"kind": "?", "note": "?"}
                | ({} if "-" in name else {"auction": "AP"}),
            )
            for it in deals
        ]
        handouts(game, others, "second")
        assert path.read_bytes() == Path("second", path.name).read_bytes()
        game.write(deals, "view.html", view=name.replace("-", "+"))
        hands = [
            re.findall('<span class="sign">.*', it.read_text("utf-8"))
            for it in (path, Path("view.html"))
        ]
        assert hands[0] == hands[1] != []
    assert not any(a.read_bytes() == b.read_bytes() for a, b in combinations(paths.values(), 2))


def test_tens_and_points_can_be_chosen(cli):
    def sheet(*options):
        cli("bridge", "handouts", "N:T.AKQJ98765432.. - .T.AKQJT9876543. -", "-o", "c", *options)
        return re.sub(
            "<style.*</style>|<[^>]*>", "", Path("c/north.html").read_text("utf-8"), flags=re.S
        )

    assert ("♠10" in sheet(), "Points 10" in sheet()) == (True, True)
    assert ("♠T" in sheet("--set", "ten=T"), "Points" in sheet("--set", "points=false")) == (
        True,
        False,
    )


def test_the_hand_record_has_links_and_can_end_with_statistics(cli, write):
    cli("deal", "--rules", "duplicate", "-n", 3, "--seed", 1, "--set", "stats=true", "-o", "a.html")
    page = Path("a.html").read_text("utf-8")
    linked = GAME.read(write("a.links", "\n".join(re.findall('href="([^"]*)"', page))))
    assert [(it.hands, dict(it.facts)) for it in linked] == [
        (it.hands, dict(it.facts)) for it in GAME.deals(3, seed=1)
    ]
    assert "Statistics of 3 boards" in page


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_sheets_fit_their_pages(cli, paper):
    cli("bridge", "handouts", "--rules", "stayman", "--seed", 1, "-o", "c")
    for name, pages in {"south": 2, "east-west": 3, "teacher": None}.items():
        page = (
            Path(f"c/{name}.html").read_text("utf-8").replace("@page {", f"@page {{ size: {paper};")
        )
        Path("a.html").write_text(page, "utf-8")
        flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=a.pdf"]
        subprocess.run(
            [shutil.which("chromium"), *flags, "a.html"], capture_output=True, check=True
        )
        text = subprocess.check_output(["pdftotext", "a.pdf", "-"], text=True)
        assert text.count("\f") == (pages or page.count("<section"))
        assert len(re.findall(r"Board \d", text)) == 18 * (1 + ("-" in name))


def lesson_with(write, line):
    return write("own.yaml", f"plugin: [bridge, duplicate]\nkinds:\n- name: A\n  {line}\n")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("note: Win trick #1 in hand", "own.yaml:4:9: a # starts a comment, so this ends at 'Win"),
        ("note: Rule # 1 is to count", "ends at 'Rule'"),
        ("note: Count to 9. #1 rule is tricks", "ends at 'Count to 9.'"),
        ("Note: Count the # of trumps", "ends at 'Count the'"),
        ("note: 'Win trick #1' # a remark", ""),
        ("count: 1 # 1 board is enough", ""),
        ("auction: 1♠ – 2♠ – 4♠ – all pass", "go round the table"),
        ("auction: 1NT 3NT AP", "go round the table"),
        ("auction: 1H (1S) AP", ""),
        ("auction: 1NT, No, 3NT, No, No, No", ""),
    ],
)
def test_words_that_may_mean_something_else_get_a_warning(cli, write, line, warning):
    result = cli("deal", "--rules", lesson_with(write, line), "--seed", 1)
    assert result.code == 0
    assert warning in result.err if warning else result.err == ""


def test_a_quiz_that_is_left_from_other_boards_is_pointed_out(cli):
    how = ("bridge", "handouts", "--rules", "transfers", "-n", 1, "--seed", 1, "-o", "class")
    assert "left from before" not in cli(*how, "--quiz", "bidding-quiz").err
    assert "bidding-quiz.html is left from before" in cli(*how).err


def test_a_play_may_be_typed_as_it_is_printed():
    assert read_line("1. ♥ K ♥ 4 ♥3 ♥A 2. ♦ 10") == read_line("KH 4H 3H AH TD")
