"""Auctions, play, comments and other tags, from one format to another; and DLM."""

import json
import random
from pathlib import Path

import pytest
from cardkit.plugins.bridge.auction import contract_of, read_auction
from helpers import DATA

import cardkit

GAME = cardkit.load("duplicate")
ANNOTATED = (DATA / "boards" / "annotated.pbn").read_text()
HEAD = ANNOTATED[: ANNOTATED.index("{")]
MD = "md|3S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432|sv|o|"
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def facts(path):
    return [dict(it.facts) for it in GAME.read(path)]


def test_pbn_keeps_everything(cli, write):
    more = (
        '[Note "1:falsecard"]\n; a } brace\n[Room "Open"]\n[Result "7"]\n{Two\nlines}\n'
        '[ScoreTable "Names;Score\\2R"]\n"Ann; Bo [x]" 90\n'
    )
    text = ANNOTATED.replace("HA H8", "HA! =1= H8").replace("1S Pass", "1S? $3 Pass") + more
    (read,) = facts(write("a.pbn", text))
    assert read["auction"] == 'Pass Pass 1D Pass 1S? $3 Pass 1NT "balanced" Pass Pass Pass'
    assert (read["leader"], read["play"]) == ("west", 'HA! "falsecard" H8 H5 H2 *')
    assert read["note"] == "Count your top tricks before you play.\n\na } brace\n\nTwo\nlines"
    assert [it["lines"] for it in read["tags"]] == [[], ['"Ann; Bo [x]" 90']]
    for source, target in (("a.pbn", "b.json"), ("b.json", "c.csv"), ("c.csv", "d.pbn")):
        assert cli("bridge", "convert", source, "-o", target).err == "1 board\n"
    assert (
        facts("d.pbn")
        == [read]
        == facts(write("e.pbn", text.replace("\n", "\r\n\r\n").replace("Two\r\n", "Two")))
    )
    assert cli("bridge", "convert", "d.pbn", "-o", "d.pbn").code == 0
    assert '"Names;Score\\2R"' in Path("d.pbn").read_text()


def played_out(seed):
    """A board with a legal auction and play, as endplay has it."""
    from endplay.types import Bid, Board, Contract, Deal, Player, Vul

    chance, deal = random.Random(seed), GAME.deal(seed=seed)
    hands = (
        ".".join("".join(it.rank for it in hand if it.suit[0] == suit) for suit in "shdc")
        for hand in deal.hands.values()
    )
    calls = ["P"] * chance.randrange(3) + [f"1{chance.choice('CDHS')}", "X", "XX"]
    calls += [f"{level}{chance.choice(['C', 'D', 'H', 'S', 'NT'])}" for level in (2, 3)]
    auction = [Bid(it) for it in calls + ["X"] * chance.randrange(2) + ["P"] * 3]
    dealer, position = chance.choice(list(Player)), Deal("N:" + " ".join(hands))
    contract = Contract.from_auction(dealer, auction)
    position.trump, position.first = contract.denom, contract.declarer.lho
    board = Board(position.copy(), auction, [], 1, vul=Vul.none, dealer=dealer, contract=contract)
    for _ in range(chance.choice([52, 4, 20, 8])):
        board.play.append(card := chance.choice(list(position.legal_moves())))
        position.play(card)
    return board


@pytest.mark.solver
@pytest.mark.parametrize("seed", range(8))
def test_another_program_reads_what_we_convert(cli, write, seed):
    from endplay.parsers import lin, pbn

    board = played_out(seed)
    cli("bridge", "convert", write("a.lin", lin.dumps([board])), "-o", "b.pbn")
    cli("bridge", "convert", "b.pbn", "-o", "c.lin")
    (from_pbn,) = pbn.loads(Path("b.pbn").read_text())
    for again in (from_pbn, lin.LINDecoder().parse_line(Path("c.lin").read_text())):
        assert list(map(str, again.auction)) == list(map(str, board.auction))
        assert again.play == board.play
        assert (again.contract.declarer, again.contract.penalty) == (
            board.contract.declarer,
            board.contract.penalty,
        )


def test_lin_as_it_is_downloaded(write):
    text = (
        f"vg|Final|pn|a,b,c,d,e,f,g,h|pg||\nqx|o1|st||{MD}nt|Good luck|"
        "mb|pp1D!|an|Could be 3|mb|p|\n"
        f"mb|1S!pp|mb|p|pc|cA|pc|c8|mc|8|pg||\nqx|c1|{MD}mb|pppp|pg||"
    )
    first, second = facts(write("a.lin", text))
    assert first["auction"] == 'Pass Pass 1D "Could be 3" Pass 1S "Alert" Pass Pass Pass'
    wanted = ("contract", "declarer", "result", "leader", "play", "note", "south_player")
    assert [first[it] for it in wanted] == ["1S", "N", "8", "east", "CA C8 - - *", "Good luck", "a"]
    assert [second[it] for it in ("south_player", "contract", "event")] == ["e", "Pass", "Final"]
    GAME.write(GAME.read("a.lin"), "again.lin")
    assert [it[:6] for it in Path("again.lin").read_text().splitlines()] == ["qx|o1|", "qx|c1|"]
    for layout in ("pn|{}|" + MD, MD + "pn|{}|"):
        text = "\n".join(layout.format(it) for it in ("a,b,c,d", "e,f,g,h"))
        assert [it["west_player"] for it in facts(write("b.lin", text))] == ["b", "f"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.pbn", HEAD + '[Auction "N"]\n1S 1Z', "a.pbn:10: cannot read this auction, so only PBN"),
        ("a.pbn", HEAD + '[Auction "N"]\n1S 1H', "its call 2, 1H, is too low"),
        ("a.pbn", HEAD + '[Auction "N"]\n1S Pass X', "its call 3, X, cannot be made there"),
        ("a.pbn", HEAD + '[Auction "E"]\n1S', "starts with east, but north is the dealer"),
        ("a.pbn", HEAD + '[Play "E"]\nSA', "east does not hold SA"),
        ("a.lin", f"{MD}\nmb|1S|mb|1Z|", "a.lin:2: cannot read this auction, so it is left out"),
        ("a.lin", f"{MD}pc|SA|pc|SK|", "one hand plays twice to trick 1"),
    ],
)
def test_a_section_that_cannot_be_read_gets_its_line(cli, write, name, text, message):
    result = cli("bridge", "convert", write(name, text), "--format", "pbn")
    assert (result.code, message in result.err) == (0, True)
    assert name.endswith("lin") or text.splitlines()[-1] in result.out


@pytest.mark.parametrize(
    ("text", "contract"),
    [
        ("1♥ - (P) - 2n, dbl AP", "2NxS"),
        ("p 1c 1s 2c x xx ap", "2CxxE"),
        ("1n all pass", "1NN"),
        ("AP", "None"),
        ("1C P", "None"),
    ],
)
def test_auctions_as_people_type_them(text, contract):
    assert str(contract_of(read_auction(text), "north")) == contract


@pytest.mark.parametrize(
    ("output", "left_out"),
    [
        ("b.dup", "DUP leaves out: auctions, play, comments, other tags, players' names"),
        ("b.lin", "LIN leaves out: other tags"),
        ("b.html", "the hand record leaves out: auctions"),
    ],
)
def test_a_format_says_what_it_leaves_out(cli, write, output, left_out):
    assert (
        left_out
        in cli("bridge", "convert", write("a.pbn", ANNOTATED + '[Table "4"]'), "-o", output).err
    )


@pytest.mark.parametrize("format", ["pbn", "lin", "handout", "text"])
def test_text_stays_text(cli, write, format):
    evil = '"]\n[Deal "x"]\n{|md|1|<b>\x1b[2J'
    board = GAME.deal(seed=1).to_dict()
    board["facts"] |= {"note": evil, "auction": f"1C {json.dumps(evil)}", "north_player": evil}
    board["facts"]["tags"] = [
        {"name": it, "value": evil, "lines": [evil]} for it in ("A", "BTable")
    ]
    result = cli("bridge", "convert", write("a.json", json.dumps(board)), "--format", format)
    assert (result.code, "\x1b" in result.out) == (0, False)
    if format in ("pbn", "lin"):
        (again,) = GAME.read(write(f"b.{format}", result.out))
        assert again.hands == GAME.deal(seed=1).hands
    assert format != "handout" or "1|&lt;b&gt;" in result.out


def test_dlm_against_a_known_file(cli, write):
    known = "[Document]\nHeadline=Cup\nFrom board=1\nTo board=1\n"
    known += "Board 01=fokfapmnnkpbcfibeooicpgahi022\n"
    (board,) = GAME.read(write("a.dlm", known))
    assert {"AS", "KS"} <= set(map(str, board.hands["east"])) and "QS" in board.hands["west"]
    cli("bridge", "convert", *["a.dlm"] * 16, "-o", "b.dlm")
    lines = Path("b.dlm").read_bytes().decode().split("\r\n")
    assert lines[:12] == [
        *("[Document]", "Headline=Cup", "Status=Show", "Duplicates=1", "From board=1"),
        *("To board=16", "Next board to duplimate=0", "PrintOuts=0", "Crypto key=0", "Checksum=17"),
        *("Duplicates 01=0", "Board 01=fokfapmnnkpbcfibeooicpgahi022"),
    ]
    assert (len(lines), lines[-2][:35]) == (209, "Board 99=aaaaaabffffffkkkkkklpppppp")
    for wrong, message in (
        (known.replace("fok", "fol"), "c.dlm:5: board 1: its cards do not fit its checksum"),
        (known.replace("To board=1", "To board=2"), "c.dlm:4: board 2 is missing"),
        (known + "Crypto key=7", "encrypted"),
    ):
        assert message in cli("bridge", "convert", write("c.dlm", wrong)).err


def test_dlm_keeps_the_numbers_up_to_99(cli):
    GAME.write(deals := list(GAME.deals(5, first=95, seed=1)), "a.dlm")
    assert [(it.number, it.hands) for it in GAME.read("a.dlm")] == [
        (it.number, it.hands) for it in deals
    ]
    assert "up to 99" in cli("bridge", "convert", "a.dlm", "--first", 96, "-o", "b.dlm").err
