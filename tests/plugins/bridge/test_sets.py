"""Editing sets of boards, part deals, statistics and sessions."""

import json
import re
import tracemalloc
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest
from cardkit.plugins.bridge import convert, stats
from helpers import DATA, fit

import cardkit

GAME = cardkit.load("duplicate")
SEATS = GAME.table.seats
ANNOTATED = DATA / "boards" / "annotated.pbn"
WHOLE = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
ENDING, TWO_HANDS = "N:AK.2.. Q.A3.. .KQ.A. 32..2.", "N:AKQJ.T98.765.432 - 765.432.AKQJ.T98 -"
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


@pytest.fixture
def edit(cli):
    """Two files of boards, and a function that converts and gives the boards that result."""
    for name, seed in (("a", 1), ("b", 2)):
        cardkit.load("duplicate", event=name).write(GAME.deals(8, seed=seed), f"{name}.pbn")

    def edit(*arguments):
        result = cli("bridge", "convert", *arguments, "-o", "out.pbn")
        assert result.code == 0, result.err
        edit.said = result.err
        return list(GAME.read("out.pbn"))

    return edit


def cards(deals):
    return [[sorted(map(str, it.hands[seat])) for seat in SEATS] for it in deals]


def dealt(seed, *numbers):
    return cards(GAME.deal(number, seed=seed) for number in numbers)


def headings(deals):
    return " ".join(f"{it.number}{it.facts['dealer'][0]}-{it.facts['vulnerable']}" for it in deals)


def test_one_input_keeps_its_numbers(edit):
    boards = edit("a.pbn", "--boards", "7, 2-3")
    assert (cards(boards), headings(boards)) == (dealt(1, 7, 2, 3), "7s-all 2e-ns 3s-ew")
    assert headings(edit("a.pbn", "--boards", "2-3", "--first", 17)) == "17n-none 18e-ns"
    assert cards(edit("a.pbn:3,1,2", "--boards", "1-3,2")) == dealt(1, 3, 1, 2)


def test_several_inputs_are_numbered_afresh(edit):
    boards = edit("a.pbn:8", "b.pbn:2-3", WHOLE, "--set", "event=Both", "--set", "date=2027-01-02")
    assert cards(boards[:3]) == dealt(1, 8) + dealt(2, 2, 3)
    assert headings(boards) == "1n-none 2e-ns 3s-ew 4w-all"
    assert {(it.facts["event"], it.facts["date"]) for it in boards} == {("Both", "2027.01.02")}


def test_replacing(edit):
    assert cards(edit("a.pbn", "--replace", "b.pbn:2")) == dealt(1, 1) + dealt(2, 2) + dealt(
        1, *range(3, 9)
    )
    board = edit("a.pbn", "--set", "event=Ours", "--replace", f"3={WHOLE}")[2]
    assert (board.number, "AS" in board.hands["north"], board.facts["dealer"]) == (3, True, "south")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.pbn", "--boards", "7-9"], "a.pbn: there is no board 9"),
        (["a.pbn", "b.pbn:9"], "b.pbn: there is no board 9"),
        (["a.pbn:1-2", "--replace", "b.pbn"], "b.pbn:46: there is no board 3 to replace"),
        (["a.pbn", "b.pbn", "--replace", f"2={WHOLE}"], "several sets have a board 2"),
        (["a.pbn", "--boards", "4-2"], "write them as 1-4,9"),
        (["a.pbn", "--first", "0"], "must be 1 or more"),
        (["a.pbn", "--set", "dealer=up"], "'up'"),
        (["a.pbn", "--set", "dealr=south"], "did you mean 'dealer'"),
        ([WHOLE.replace("AKQJ.T", "AKQ.T", 1)], "the typed deal: board 1: JS is missing"),
        ([ENDING.replace("AK", "A")], "an ending needs equal hands, and these have 2, 3, 3, 3"),
        (["a.pbn", "out.pbn", "--boards", "1"], "will not write over it"),
        (["out.pbn", "--set", "dealer=east"], "will not write over it"),
    ],
)
def test_a_bad_request_leaves_the_output_alone(edit, cli, write, arguments, message):
    result = cli("bridge", "convert", *arguments, "-o", write("out.pbn", "old"))
    assert (result.code, Path("out.pbn").read_text()) == (2, "old")
    assert message in result.err


@pytest.mark.slow
def test_mixing_repeats_and_is_fair(edit):
    pytest.importorskip("scipy")
    mixed = edit("a.pbn", "--mix")
    assert cards(
        edit("a.pbn", "--mix", "--seed", re.search(r"seed: (\w+)", edit.said)[1])
    ) == cards(mixed)
    assert sorted(cards(mixed)) == sorted(dealt(1, *range(1, 9)))
    assert [it.number for it in mixed] == list(range(1, 9))
    three = [it.replace(kind=name) for it, name in zip(GAME.deals(3), "abc", strict=True)]
    orders = Counter(
        tuple(it.facts["kind"] for it in convert(three, mix=True, seed=n)) for n in range(600)
    )
    assert fit(orders, dict.fromkeys(permutations("abc"), 1)) > 1e-3
    orders[tuple("abc")] += 60
    assert fit(orders, dict.fromkeys(permutations("abc"), 1)) < 1e-3


@pytest.mark.parametrize("seed", ["caf\u00e9", "cafe\u0301"])
def test_a_seed_gives_one_order_for_good_however_its_accent_is_typed(seed):
    boards = [it.replace(kind=str(it.number)) for it in GAME.deals(8)]
    mixed = convert(boards, mix=True, seed=seed)
    assert "".join(it.facts["kind"] for it in mixed) == "87524316"


def test_mixing_refuses_an_empty_seed_as_dealing_does():
    with pytest.raises(cardkit.InputError, match="the seed is empty"):
        convert(GAME.deals(2), mix=True, seed="")


def test_turning_gives_what_dealing_does(edit):
    for options in ({"turn": "east"}, {"turn": "N", "dealer": "west", "vulnerable": "both"}):
        flags = [it for pair in options.items() for it in ("--set", "=".join(pair))]
        boards, direct = (
            edit("a.pbn", *flags),
            list(cardkit.load("duplicate", **options).deals(8, seed=1)),
        )
        assert (cards(boards), headings(boards)) == (cards(direct), headings(direct))
    assert headings(boards[:2]) == "1w-all 2w-all"
    assert boards[1].hands["west"] == GAME.deal(2, seed=1).hands["north"]


def test_what_is_written_turns_with_the_hands(edit, write):
    text = ANNOTATED.read_text() + '[Score "NS 90"]\n[NorthType "human"]\n[ScoreTable "A"]\n1\n'
    before = next(iter(GAME.read(write("c.pbn", text.replace('"None"', '"NS"')))))
    (after,) = edit("c.pbn", "--rotate", 1)
    assert [after.hands[it] for it in SEATS] == [before.hands[SEATS[at]] for at in (3, 0, 1, 2)]
    changed = {name: it for name, it in after.facts.items() if it != before.facts[name]}
    assert [(it["name"], it["value"]) for it in changed.pop("tags")] == [
        ("EastType", "human"),
        ("Score", "EW 90"),
    ]
    assert changed == {
        **{"dealer": "east", "vulnerable": "ew", "declarer": "W", "leader": "north"},
        **{f"{seat}_player": name for seat, name in zip(SEATS, "wnes", strict=True)},
    }
    assert "the ScoreTable tag no longer fits" in edit.said


def test_a_board_with_an_auction_keeps_its_dealer(edit):
    assert headings(edit(ANNOTATED, "--first", 2)) == "2n-none"
    (board,) = edit(ANNOTATED, "--first", 2, "--set", "turn=north")
    assert (headings([board]), "AS" in board.hands["east"], "auction" in board.facts) == (
        "2e-none",
        True,
        True,
    )
    assert "auction" not in edit(ANNOTATED, "--set", "dealer=east")[0].facts
    assert "board 1: the auction starts with another dealer" in edit.said


def test_a_mixed_lesson_fits_real_boards(edit):
    GAME.write(lesson := list(cardkit.load("transfers").deals(8, seed=1)), "c.pbn")
    for flags in ([], ["--set", "dealer=south"]):
        boards = edit("c.pbn", "--mix", "--set", "turn=dealer", *flags)
        usual = cardkit.load("duplicate", dealer="south" if flags else None).deals(8)
        assert (headings(boards), "warning" in edit.said) == (headings(usual), False)
        openers = [
            {(it.facts["auction"], it.hands[it.facts["dealer"]]) for it in some}
            for some in (boards, lesson)
        ]
        assert openers[0] == openers[1]


def test_flags_may_be_repeated(edit):
    flags = ("--boards", 1, "--boards", "2-3", "--replace", "b.pbn:1", "--replace", "b.pbn:3")
    assert cards(edit("a.pbn", *flags)) == dealt(2, 1) + dealt(1, 2) + dealt(2, 3)


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.parametrize(
    "flags", ["--first 2", "--rotate 1", "--set turn=east", "--set vulnerable=all"]
)
def test_analysis_is_right_or_absent_after_an_edit(edit, cli, flags):
    cli("bridge", "convert", "a.pbn:1", "--solve", "-o", "solved.pbn")
    (board,) = edit("solved.pbn", *flags.split())
    assert ("par" in board.facts, "par no longer fits" in edit.said) == (False, True)
    (again,) = edit("solved.pbn", *flags.split(), "--solve")
    assert (board.facts["tricks"], "par" in again.facts) == (again.facts["tricks"], True)
    assert "par" in edit("solved.pbn", "--first", 17)[0].facts


@pytest.mark.parametrize("extension", ["pbn", "lin", "links", "json", "csv"])
def test_part_deals_come_back(edit, cli, extension):
    boards = edit(ENDING, WHOLE, TWO_HANDS, "E:AK... - Q2... -")
    assert [[len(it) for it in board] for board in cards(boards)] == [
        [3] * 4,
        [13] * 4,
        [13, 0, 13, 0],
        [0, 2, 0, 2],
    ]
    assert cli("bridge", "convert", "out.pbn", "-o", f"c.{extension}").code == 0
    assert cards(GAME.read(f"c.{extension}")) == cards(boards)


@pytest.mark.parametrize("extension", ["dup", "bri", "dge", "dlm"])
def test_machines_refuse_part_deals(cli, extension):
    result = cli("bridge", "convert", ENDING, "-o", f"a.{extension}")
    assert (result.code, "not a part deal" in result.err) == (2, True)


@pytest.mark.solver
def test_an_ending_is_solved(edit):
    (board,) = edit("N:AK.2.. Q.A3.. .KQ.A. 32..2.", "--solve")
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    for at, seat in enumerate(SEATS):
        theirs = Deal(ENDING, first=Player.find(SEATS[(at + 1) % 4]), trump=Denom.hearts)
        assert board.facts["tricks"][seat]["hearts"] == 3 - max(it for _, it in solve_board(theirs))
    assert "par" not in board.facts


def test_a_part_deal_is_measured_but_not_played_or_audited():
    (board,) = convert(ENDING)
    assert GAME.evaluator("hcp(NS)")(board)[0][0] == 16
    for refused in (board.play, lambda: GAME.audit(deals=[board])):
        with pytest.raises(cardkit.InputError):
            refused()


@pytest.mark.slow
def test_editing_takes_flat_memory(cli):
    peaks = []
    for count in (600, 1800):
        GAME.write(GAME.deals(count, seed=1), "a.pbn")
        tracemalloc.start()
        assert (
            cli("bridge", "convert", "a.pbn", "a.pbn:1-9", "--set", "event=A", "-o", "b.pbn").code
            == 0
        )
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 300_000


def test_statistics_against_the_language(edit, cli):
    found = cli("bridge", "stats", "a.pbn", "b.pbn", ENDING, "--format", "json").json
    boards = [*GAME.deals(8, seed=1), *GAME.deals(8, seed=2)]
    lengths = ("spades(E)", "hearts(E)", "diamonds(E)", "clubs(E)")
    texts = {
        "balanced": "balanced(E)",
        "voids": " + ".join(f"({it} == 0)" for it in lengths),
        "singletons": " + ".join(f"({it} == 1)" for it in lengths),
        "six_card_suits": " + ".join(f"({it} == 6)" for it in lengths),
        "long_suits": "longest_suit(E) > 6",
    }
    for name, text in texts.items():
        assert found["seats"]["east"][name] == sum(GAME.evaluator(text)(boards)[0])
        assert found["expected"][name] == pytest.approx(
            16 * GAME.odds(averages=text).averages[0].mean
        )
    assert found["seats"]["east"]["hcp"] == sum(GAME.evaluator("hcp(E)")(boards)[0]) / 16
    assert found["expected"]["shapes"]["4432"] == pytest.approx(16 * 0.215512, rel=1e-5)
    assert found["expected"]["points"]["20+"] == pytest.approx(
        16 * GAME.odds("hcp(E) > 19").probability
    )
    assert (found["boards"], stats(boards + boards[-8:]).boards) == (16, 16)
    assert json.dumps(stats(boards).to_dict()) == json.dumps(found)


@pytest.mark.parametrize("extension", ["pbn", "lin", "dup", "dlm", "json"])
def test_one_commitment_covers_several_sessions(cli, extension):
    cardkit.commit(cardkit.load("duplicate", session_boards=4), 12, "cup", public_is="x")
    secret = ("--secret", "cup.secret", "--public", "1")
    files = [f"{session}.{extension}" for session in range(3)]
    for session, file in enumerate(files):
        said = cli("deal", *secret, "--first", 4 * session + 1, "-n", 4, "-o", file).err
        boards = list(GAME.read(file))
        assert (said, [it.facts["board"] for it in boards]) == ("", [1, 2, 3, 4])
        assert [it.facts["vulnerable"] for it in boards] == ["none", "ns", "ew", "all"]

    def verify(*played):
        return cardkit.verify("cup.commitment", "cup.secret", "1", *played)

    assert verify(*files) == []
    assert verify(files[0], files[2]) == ["deal 5 is missing, and 3 more"]
    if extension in ("pbn", "lin"):
        cli("deal", *secret, "-o", f"all.{extension}")
        assert verify(f"all.{extension}") == []
        cli("bridge", "convert", files[0], "--replace", f"{files[1]}:3", "-o", "swapped.lin")
        assert "deal 3 differs" in verify("swapped.lin", *files)[0]


def test_an_option_may_have_its_plugins_name(cli):
    assert cli("deal", "--rules", "stayman", "-n", 2, "--seed", 1, "-o", "a.pbn").code == 0
    plain, named = (
        cli("bridge", "convert", "a.pbn", "--set", f"{it}turn=dealer") for it in ("", "duplicate.")
    )
    assert (named.code, named) == (0, plain)


@pytest.mark.parametrize(
    ("arguments", "unsolved"),
    [
        (["solved.pbn", "--replace", "b.pbn:2"], "board 2"),
        (["solved.pbn:2", "--replace", f"2={WHOLE}"], "board 2"),
        (["solved.pbn", "b.pbn:1-2", TWO_HANDS], "board 4, board 5"),
        (["solved.pbn", "--replace", "solved.pbn:1"], None),
        (["a.pbn", "--replace", "b.pbn:2"], None),
    ],
)
def test_an_unsolved_board_among_solved_ones_gets_a_warning(edit, arguments, unsolved):
    tricks = dict.fromkeys(SEATS, dict.fromkeys(("notrump", *GAME.deck.suits), 6))
    GAME.write([deal.replace(tricks=tricks) for deal in GAME.deals(3, seed=1)], "solved.pbn")
    edit(*arguments)
    found = re.search("unsolved.*: (.*); add --solve", edit.said)
    assert (found and found[1]) == unsolved


def test_a_board_whose_dealer_is_no_seat_cannot_be_turned():
    deal = cardkit.load("duplicate").deal(seed=1).replace(dealer="N")
    with pytest.raises(cardkit.InputError, match="dealer must be one of north"):
        list(convert([deal], turn="north"))
