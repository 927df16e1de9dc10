"""Boards as other programs write them: never a wrong board, and nothing lost in silence."""

import json
import re
from pathlib import Path

import pytest
from helpers import DATA
from hypothesis import given
from hypothesis import strategies as st

import cardkit

GAME = cardkit.load("duplicate")
HANDS = "AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
DEAL, OTHER = f'[Deal "N:{HANDS}"]', f'[Deal "E:{HANDS}"]'
MD = "md|3S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432|"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html"


@pytest.fixture
def convert(cli, write):
    """The facts of each board, and what was said."""

    def convert(name, content=None, *flags):
        path = DATA / "boards" / name if content is None else write(name, content)
        result = cli("bridge", "convert", path, "--format", "json", *flags)
        return [deal["facts"] for deal in result.json], result.err

    return convert


def headings(boards):
    return " ".join(f"{it['board']}{it['dealer'][0]}-{it['vulnerable']}" for it in boards)


@pytest.mark.parametrize(
    ("name", "boards", "warning"),
    [
        ("repeated-tag.pbn", "7e-ns", ""),
        ("from-ten.dup", "10e-all 11s-none", ""),
        ("blind.dup", "1n-none 2e-ns", ""),
        ("open-brace.pbn", "1n-none", "open-brace.pbn:3: the comment that opens on line 3"),
        ("suit-letters.pbn", "1n-none", ":2: this board has no dealer or vulnerability"),
        ("empty-diagram.pbn", "2e-ns", ":2: the record at line 2 (board 1) has no deal"),
        ("unquoted-tag.pbn", "1n-none", ":1: this Event tag"),
        ("own-dealer.pbn", "1w-all", ""),
        ("annotated.pbn", "1n-none", ""),
    ],
)
def test_boards_and_warnings(convert, name, boards, warning):
    found, said = convert(name)
    assert (headings(found), warning in said, "warning" in said) == (boards, True, bool(warning))


@pytest.mark.parametrize(
    ("name", "flags", "fact", "values"),
    [
        ("inherited.pbn", [], "event", ["Cup", "Cup"]),
        ("par-forms.pbn", [], "par_score", [420, -620]),
        ("par-forms.pbn", [], "par", [None, "EW 4S"]),
        ("windows.pbn", [], "event", ["Teachers’ Cup – €5"]),
        ("gbk.pbn", ["--encoding", "gbk"], "event", ["周一双人赛"]),
        ("unquoted-tag.pbn", [], "event", ["Casual game"]),
    ],
)
def test_details_are_kept(convert, name, flags, fact, values):
    assert [it.get(fact) for it in convert(name, None, *flags)[0]] == values


def test_any_encoding_can_be_named(cli, convert):
    assert (
        convert("a.pbn", f'[Event "周"]{DEAL}'.encode("utf-16"), "--encoding", "utf-16")[0][0][
            "event"
        ]
        == "周"
    )
    assert "not ascii text" in cli("bridge", "convert", "a.pbn", "--encoding", "ascii").err
    assert "unknown encoding" in cli("bridge", "convert", "a.pbn", "--encoding", "hex").err


@given(st.data())
def test_tags_in_any_order_with_repeats_and_any_spacing(convert, data):
    names = data.draw(st.permutations(["Event", "Board", "Dealer", "Vulnerable", "Deal", "Room"]))
    again = data.draw(st.integers(names.index("Room") + 1, 6))
    within, between = data.draw(
        st.sampled_from([("\n", "\n\n"), ("\n", "\n"), ("", "\r\n"), (" {a}\n", "\n\n")])
    )
    records = []
    for board, dealer, sides in ((7, "E", "NS"), (3, "W", "All"), (7, "N", "EW")):
        values = {
            "Board": board,
            "Dealer": dealer,
            "Vulnerable": sides,
            "Deal": f"{dealer}:{HANDS}",
        }
        tags = [f'[{name} "{values.get(name, "x")}"]' for name in names]
        if names[0] != "Room":
            tags.insert(again, '[Room "y"]')
        records.append(within.join(tags))
    assert headings(convert("a.pbn", between.join(records))[0]) == "7e-ns 3w-all 7n-ew"


@pytest.mark.parametrize(
    ("name", "content", "boards", "warning"),
    [
        (
            "a.pbn",
            f"{DEAL}\n{OTHER}",
            "1n-none 2e-ns",
            "2 boards, from this one on, have no number",
        ),
        ("a.pbn", f'[Board "7"]\n[Board "8"]\n{DEAL}', "7s-all", ":2: this second Board tag"),
        ("a.pbn", f'[Board "7"]\n{DEAL}\n{OTHER}', "7s-all", ":3: this second Deal tag"),
        (
            "a.pbn",
            f'[Event "a"]\n[Board "1"]\n[Event "a"]\n[Board "2"]\n{DEAL}',
            "2e-ns",
            "(board 1) has no deal",
        ),
        ("a.pbn", f"[Board 7]\n[Dealer W]\n{DEAL}", "7w-all", ":2: this Dealer tag"),
        ("a.pbn", f'[Event "a\n[Board "7"]\n{DEAL}', "7s-all", ":1: cannot read this tag"),
        ("a.pbn", f'[Board "7"]\n{DEAL}\n{{a note', "7s-all", ":3: this comment never ends"),
        ("a.pbn", f'[Board "7"] {{a\n[Dealer "W"] {{b}}\n{DEAL}', "7s-all", "hides Dealer"),
        (
            "a.pbn",
            f'[Board "7"]\n{DEAL}\n[OptimumScore "4S"]',
            "7s-all",
            ":3: cannot read this OptimumScore",
        ),
        ("a.pbn", f'[Board "7"]\n{DEAL}\n[DoubleDummyTricks "99"]', "7s-all", ":3: this table"),
        (
            "a.pbn",
            f'[Dealer "##W"]\n\n[Board "1"]{DEAL}\n\n[Board "2"]{DEAL}',
            "1w-none 2w-ns",
            "no vulnerability",
        ),
        ("a.lin", f"qx|o5|{MD}sv|b|sv|b|\nqx|o6|{MD}sv|e|", "5n-all 6n-ew", ""),
        ("a.lin", f"ah|Board 5|sv|b|{MD}\nah|Board 6|{MD}", "5n-all 6n-ew", "no vulnerability"),
        ("a.lin", f"{MD}ah|Board 5|sv|b|\n{MD}ah|Board 6|sv|0|", "5n-all 6n-none", ""),
        ("a.lin", f"qx|o5|{MD}ah|2026 Cup, round 3|sv|b|", "5n-all", ""),
        ("a.lin", f"qx|o4|md|3,,,|sv|b|\nqx|o5|{MD}sv|b|", "5n-all", "(board 4) has no deal"),
        (
            "a.links",
            f"{VIEWER}?s=s765h432dakqjct98&w=S432HAKQJDT98C765&n=SAKQJHT98D765C432&d=w&v=e&b=13\n{VIEWER}?myhand=M-1",
            "13w-ew",
            ":2: this link has no cards",
        ),
    ],
    ids=lambda it: it[:16],
)
def test_other_flaws_of_the_same_kinds(convert, name, content, boards, warning):
    found, said = convert(name, content)
    assert (headings(found), warning in said, "warning" in said) == (boards, True, bool(warning))


def test_a_table_may_have_its_columns_in_any_order(convert):
    rows = "".join(
        f"{strain} {seat} {'NESW'.index(seat)}\n" for strain in "NSHDC" for seat in "NESW"
    )
    (board,), _ = convert(
        "a.pbn", f'{DEAL}[OptimumResultTable "Denomination;Declarer;Result"]\n{rows}'
    )
    assert [set(it.values()) for it in board["tricks"].values()] == [{0}, {1}, {2}, {3}]


def boards(*numbers, seed=1):
    return [GAME.deal(number, seed=seed) for number in numbers]


@pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
@pytest.mark.parametrize("extension", ["dup", "bri", "dge"])
@pytest.mark.parametrize(
    ("listed", "written", "warning"),
    [
        (boards(1, 1, 2, 2), boards(1, 2), ""),
        (boards(3, 1, 2, 1, 3), boards(1, 2, 3), ""),
        (
            boards(1, 2, 5, 6, 9),
            boards(1, 2, 5, 6, 9),
            "boards 5 to 6 as boards 3 to 4, board 9 as board 5",
        ),
        (
            boards(1, 2) + boards(1, seed=2) + boards(2),
            boards(1, 2) + boards(1, seed=2),
            "other cards.*board 1 as board 3",
        ),
        (boards(100, 101), boards(100, 101), "boards 100 to 101 as boards 1 to 2"),
    ],
)
def test_a_machine_file_holds_each_board_once_in_order(cli, extension, listed, written, warning):
    GAME.write(listed, "a.lin")
    said = cli("bridge", "convert", "a.lin", "-o", f"a.{extension}").err
    assert [it.hands for it in GAME.read(f"a.{extension}")] == [it.hands for it in written]
    assert (bool(re.search(warning, said, re.S)), "warning" in said) == (True, bool(warning))


def test_a_long_machine_file_knows_a_board_again():
    GAME.write([*GAME.deals(5000, seed=1), *boards(1, 4999)], "a.bri")
    assert Path("a.bri").stat().st_size == 5000 * 128


def test_only_dup_can_say_where_the_boards_start(cli):
    assert cli("deal", "--seed", 1, "--first", 17, "-n", 4, "-o", "a.dup").err == ""
    assert Path("a.dup").read_bytes().endswith(b"YN17 0 04 ")
    assert (
        "boards 17 to 20 as boards 1 to 4" in cli("deal", "--first", 17, "-n", 4, "-o", "a.bri").err
    )
    assert (
        "not the usual: board 1"
        in cli("bridge", "convert", DATA / "boards" / "own-dealer.pbn", "-o", "b.dup").err
    )
    Path("a.dup").write_bytes(Path("a.dup").read_bytes()[:312])
    assert "says that it has 4 boards, but it has 2" in cli("bridge", "convert", "a.dup").err


@pytest.mark.parametrize("output", ["c.pbn", "./c.pbn"])
def test_nothing_of_an_input_is_lost_by_writing_over_it(cli, output):
    original = b"%HRTitleEvent 1\n" + (DATA / "boards" / "annotated.pbn").read_bytes()
    Path("c.pbn").write_bytes(original)
    result = cli("bridge", "convert", "c.pbn", "-o", output)
    assert (result.code, "c.pbn:1: writing over" in result.err) == (2, True)
    assert Path("c.pbn").read_bytes() == original
    GAME.write(boards(1, 2), "c.pbn")
    assert cli("bridge", "convert", "c.pbn", "-o", output).code == 0
    assert cli("bridge", "convert", "c.pbn", "-o", output, "--format", "lin").code == 2


def test_export_order_and_dates(cli, write):
    tricks = {seat: dict.fromkeys(("notrump", *GAME.deck.suits), 6) for seat in GAME.table.seats}
    deal = boards(1)[0].to_dict()
    deal["facts"] |= {
        "tricks": tricks,
        "par": "Pass",
        "par_score": 0,
        "kind": "a",
        "date": "20261225",
    }
    text = cli("bridge", "convert", write("a.json", json.dumps(deal)), "--format", "pbn").out
    assert re.findall(r"\[(\w+)", text)[-4:] == [
        "Description",
        "OptimumScore",
        "ParContract",
        "OptimumResultTable",
    ]
    for date in ("20261225", "2026/12/25", "2026-W52-5"):
        assert (
            '[Date "2026.12.25"]'
            in cli("deal", "--rules=duplicate", f"--set=date={date}", "--format=pbn").out
        )
    deal["facts"]["tricks"] = [1]
    assert "tricks must be" in cli("bridge", "convert", write("a.json", json.dumps(deal))).err


def test_an_unknown_flag_is_answered_by_its_own_command(cli):
    assert (
        "did you mean '--solve'? See `cardkit bridge convert"
        in cli("bridge", "convert", "a.pbn", "--slove").err
    )


LINK = f"{VIEWER}?lin={MD}sv|o|ah|Board%20"


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        (f"Board 2: {LINK}2|\nand see {LINK}3|\n", [2, 3]),
        (f"{LINK}4| {LINK}5|\n", [4, 5]),
        (f"qx|o1|{MD}nt|hi|gl|qx|o7|{MD}nt|see {VIEWER}?x|ty|ah|Board 7|", [1, 7]),
        (f"qx|o9|{MD}ah|Round 3|", [9]),
    ],
)
def test_lin_among_other_words(convert, content, numbers):
    assert [it["board"] for it in convert("a.lin", content)[0]] == numbers


def test_two_numbers_for_one_board_get_a_warning(convert):
    assert "board 1 by its heading, but 9" in convert("a.lin", f"qx|o9|{MD}ah|Board 1|")[1]
    GAME.write(GAME.deals(3, seed=1), "a.dup")
    before, _, after = Path("a.dup").read_bytes().rpartition(b"YN1 ")
    assert "board 3 has another first" in convert("a.dup", before + b"YN9 " + after)[1]


def test_a_tag_with_bare_quotation_marks_and_brackets(convert):
    (board,), _ = convert("a.pbn", f'[Event "The "A" Cup [final]"][Board "3"]{DEAL}')
    assert (board["event"], board["board"]) == ('The "A" Cup [final]', 3)


@pytest.mark.parametrize("event", ["#", "##1"])
def test_text_that_would_read_as_ditto_is_refused(cli, event):
    result = cli("deal", "--rules", "duplicate", "--set", f"event={event}", "--format", "pbn")
    assert (result.code, "ditto" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "numbers", "warning"),
    [("one-hand.pbn", [1], ":9: board 2: "), ("suit-diagram.pbn", [1, 2], ":14: board 3: ")],
)
def test_a_teachers_diagram_does_not_spoil_the_file(convert, name, numbers, warning):
    found, said = convert(name)
    assert ([board["board"] for board in found], warning in said) == (numbers, True)
    assert len(convert(name, None, "--boards", 1)[0]) == 1


@pytest.mark.parametrize(
    ("name", "whole", "fragment"),
    [
        ("a.pbn", DEAL, '[Deal "N:AQx... - xxx... -"]'),
        ("a.pbn", DEAL, '[Deal "N:AKQJ.T98.765.432 T... - -"]'),
        ("a.lin", MD, "md|3S765H432DAKQJCT98,,,|"),
        ("a.lin", MD, "md|3S753,SK2,SAQ4,SJT986|"),
        ("a.links", f"{VIEWER}?lin={MD}", f"{VIEWER}?s=saj874ha986daca53&d=n"),
    ],
)
def test_a_fragment_is_named_and_keeps_its_place(cli, convert, write, name, whole, fragment):
    found, said = convert(name, f"{whole}\n{fragment}\n{whole}\n")
    assert [board["board"] for board in found] == [1, 3]
    assert re.search(r":2: board 2: .*; left out", said)
    alone = cli("bridge", "convert", write(name, fragment))
    assert (alone.code, ":1: board 1: " in alone.err) == (2, True)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ("AQ... - A53... -", "AS is listed too often"),
        ("AxQ... - xx5A... -", "AS is listed too often"),
        ("AKQJT.T98.765.432 - - -", "are missing"),
        ("AKQJ.T98.765.432 - 765.432.AKQJ.T9 -", "south has 12 cards"),
    ],
)
def test_damage_is_no_fragment(cli, write, hands, message):
    result = cli("bridge", "convert", write("a.pbn", f'{DEAL}\n[Deal "N:{hands}"]'))
    assert (result.code, message in result.err) == (2, True)


def test_a_typed_fragment_is_refused(cli):
    result = cli("bridge", "convert", f"N:{HANDS}", "N:AKQJ.T98.765.432 - - -")
    assert result.code == 2 and re.search("the typed deal: .* are missing", result.err)


@pytest.mark.parametrize(
    "cards", [f"lin={MD}", "s=S765H432DAKQJCT98&w=S432HAKQJDT98C765&n=SAKQJHT98D765C432&d=n"]
)
def test_a_link_keeps_everything(cli, convert, cards):
    link = f"{VIEWER}?{cards}&v=o&b=1&sn=Ann&en=Li,%20Bo&i={{Berlin=fun}}&c=8"
    link += "&a=1S{Light%20(very)}P2C*P2D(4%2B%20!D%20{or%20so})PPP&p=CA{Top%20!c}C8"
    (board,), said = convert("a.links", link)
    assert board["auction"] == '1S Pass 2C "Alert" Pass 2D "4+ ♦ {or so}" Pass Pass Pass'
    assert board["note"] == "Berlin=fun\n\nLight (very)\n\nTop ♣"
    assert (board["play"], board["result"], "warning" in said) == ("CA C8 - - *", "8", False)
    assert (board["south_player"], board["east_player"].split()) == ("Ann", ["Li", "Bo"])
    assert cli("bridge", "convert", "a.links", "-o", "b.links").code == 0
    assert cli("bridge", "convert", "b.links", "--format", "json").json[0]["facts"] == board


def test_an_exclamation_in_lin_is_no_suit(convert):
    assert convert("a.lin", f"{MD}nt|Hi!Sam led !SK|")[0][0]["note"] == "Hi!Sam led ♠K"
