"""The forms that DealerV2 and dealer3 add to the language."""

import os
import random
import re
import shutil
import subprocess
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest
from cardkit.plugins.bridge.shapes import shapes_of
from helpers import ROOT

import cardkit
from cardkit import InputError

BRIDGE, BOARDS = cardkit.load(), cardkit.load("duplicate")
DPP = shutil.which("dealer.dpp", path=os.environ["PATH"] + os.pathsep + "/usr/games")
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


@pytest.fixture
def run(cli, write):
    return lambda text, *flags: cli("bridge", "run", write("a.dlr", text), *flags)


def pattern(chance):
    def length():
        digit = chance.randint(1, 5)
        return chance.choice(["x", digit, digit, f"{digit}+", f"{digit}-", f"[0{digit}-6]"])

    named = chance.choice(["", "", "s", "M", "m", "Mm", "hd", "cM", "ms"])
    rest = "".join(str(length()) for _ in range(4 - len(named)))
    rest = f"({rest})" if named or chance.random() < 0.5 else rest
    condition = chance.choice(["", "", ":h>s", ":d+c==6,s>=2", ":h==d or c*2<s"])
    return "".join(f"{length()}{it}" for it in named) + rest + condition


@pytest.mark.dealer
@pytest.mark.slow
def test_braced_shapes_against_dealer_dpp():
    chance, compared = random.Random(1), 0
    texts = [pattern(chance) for _ in range(200)]
    texts += ["(5431):M>m", "(5422):M==m", "(5431):m<2,M>3", "5Mxxx:m>3", "(6+xxx):M+m==9"]
    # Nothing is subtracted, since dealer.dpp takes away only the first shape of such a term.
    texts += [f"{pattern(chance)} + {pattern(chance)}" for _ in range(60)]
    script = "".join(f"shape{{north, {it}}}\n" for it in texts)
    lines = subprocess.run([DPP], input=script, capture_output=True, text=True, check=True).stdout
    for text, line in zip(texts, lines.splitlines(), strict=True):
        expanded = line.removeprefix("shape(north,").removesuffix(")")
        # It leaves a gap for a term that no hand fits, and it knows no suit of ten or more.
        if re.fullmatch(r"(any )?\w{4}( [-+] (any )?\w{4})*", expanded):
            ours, theirs = shapes_of(f"{{{text}}}"), shapes_of(expanded)
            assert {it for it in ours ^ theirs if max(it) < 10} == set(), text
            compared += 1
    assert compared > 120


@pytest.mark.parametrize(
    ("braced", "plain"),
    [
        ("5s(431)", "shape(north, 5431 + 5413 + 5341 + 5314 + 5143 + 5134)"),
        ("5+M4+m", "(spades(N) > 4 or hearts(N) > 4) and (diamonds(N) > 3 or clubs(N) > 3)"),
        ("(54)xx", "shape(north, 54xx + 45xx)"),
        ("(5431):M==5", "shape(north, any 5431) and (spades(N) == 5 or hearts(N) == 5)"),
        ("5M(xxx):M==m", "shape(north, 5x5x + 5xx5 + x55x + x5x5)"),
        ("4M5s(xx):M<s", "shape(north, 54xx)"),
        ("xxxx:m>3,m<5", "diamonds(N) == 4 or clubs(N) == 4"),
        ("9+xxx", "spades(north) >= 9"),
        ("4+s4+h(xx) : h + s == 9 // nine\n - 5xxx", "shape(north, 45xx)"),
    ],
)
def test_braced_shapes_in_a_condition(braced, plain):
    assert BRIDGE.odds(f"of(seat) = SHAPE {{seat, {braced}}}; of(N) != ({plain})").fraction == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 + shape{north, 5M(33)}", "where:1:5: the shape 5M.33. does not have four suits"),
        ("shape{north, (5555)}", "no hand of 13 cards"),
        ("shape{north, 5Q(xxx)}", "cannot read the shape"),
        ("shape{north, 5xxx:hcp(N)>3}", "a condition has s, h, d, c, M, m and numbers"),
        ("shape{north, 5M4M(xx):M>d}", "has M twice"),
        ("shape{north, 5xxx:h/d>1}", "division by zero"),
        ("shape{north 5xxx}", "write a seat and its shapes"),
        ("shape{north, 5xxx", "write a seat and its shapes"),
        ("hcp(north) > 10.5", "numbers are whole"),
    ],
)
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        BRIDGE.odds(text)


@pytest.mark.solver
def test_scores_against_endplay():
    from endplay.types import Contract, Vul

    cases = list(product(("nv", "vul"), range(1, 8), "CHN", ("", "x", "xx"), range(14)))
    texts = [f"score({sides}, z{level}{strain}{x}, {n})" for sides, level, strain, x, n in cases]
    theirs = []
    for sides, level, strain, doubles, tricks in cases:
        contract = Contract(f"{level}{strain.replace('N', 'NT')}S{doubles}")
        contract.result = tricks - 6 - level
        theirs.append(contract.score(Vul.both if sides == "vul" else Vul.none))
    assert [it[0] for it in BRIDGE.evaluator(texts)(BRIDGE.deal())] == theirs


def test_losers_with_halves():
    wanted = {"K": 50, "AQ": 50, "AKJ": 50, "AQJ2": 50, "AJT": 150, "KJT9": 150, "Q32": 250}
    wanted |= {"QT2": 250, "QJ2": 200, "Q2": 200, "KQ": 100, "AKQJ": 0, "A": 0, "KJ9": 200}
    for holding, losers in wanted.items():
        deal = BRIDGE.deal(give={"N": f"{holding}.{'AKQJT98765432'[: 13 - len(holding)]}.-.-"})
        assert [it[0] for it in BRIDGE.evaluator(["ltc(N, spades)", "ltc(N)"])(deal)] == [
            losers
        ] * 2


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ('action printes(6.5, " ", .5, " ", 7., " ", 3 in 2..4)', "650 50 700 1Gen"),
        ("pointcount 4.5 3 predeal north SAK action printes(hcp(north, spades))", "453Gen"),
        ('title " Weak \\ twos " action printpbn', '[Event "Weak \\\\ twos"]'),
        ('average "a" 1 frequency "f" (2, 2, 2)', "a: 1\nFrequency f:\n    2\t       1\nGen"),
        ("average 1 action printes(7) average 2", "71\n2\nGen"),
        (
            "title = 1 seed = 2 par = 3 opc = 4 export = 5 average = 6 deal = 7 ltc(north) = 8\n"
            "seed > 1 action printrpt(title + par + opc + export + average + ltc(south), deal)",
            " 27,7\n",
        ),
        ('action printes("$1 $2")  # $3', "$1 $2Gen"),
        ("x = opc(north) action printes(1)", "1Gen"),
        ("opener west action printes(1)", "1Gen"),
        ("vulnerable both action printpbn", '[Vulnerable "All"]'),
        (
            "opener = 1 startboard = 2 parcontract = 3 both = 4 M = 5\n"
            "opener startboard action printes(opener + startboard + parcontract + both + M)",
            "15Gen",
        ),
    ],
)
def test_forms(run, script, printed):
    assert printed in run(f"produce 1 {script}", "-s", 1).out


@pytest.mark.parametrize(
    "script",
    [
        "opener west opc(north) > 5",
        "startboard 5",
        "action printrpt(deal, parcontract(ns))",
        "action csvrpt(rnd(0), deal)",
        "usereval(NS, 1)",
        "action export(NS)",
        "action printall, bktfreq (1, 0, 9, 3)",
    ],
)
def test_the_rest_is_refused_by_name(run, script):
    result = run(script)
    (word,) = re.findall(r"opc|usereval|export|bktfreq|startboard|parcontract|rnd\(0\)", script)
    assert f"`{word}`" in (ROOT / "docs" / "scripts.md").read_text("utf-8")
    assert (result.code, f"{word} is not supported" in result.err) == (2, True)


def test_seeds_and_variables(run):
    script = "produce 1 condition hcp($0) > $1 action printoneline"
    given = run(script, "-s", 7, "-0", "west", "-1", "19").out
    assert given == run("seed 7 produce 1 condition hcp(west) > 19 action printoneline").out
    assert given == run(f"seed 8 {script}", "-s", 7, "-0west", "-1", "19").out
    assert "seed: " in run("seed 0 produce 1").err
    assert "$1 has no value; give it one with -1 TEXT" in run(script, "-0", "west").err
    assert run("produce 1", "-s", "-5").out == run("produce 1", "--seed=-5").out != ""


def test_reports(run):
    script = 'produce 1 action printoneline, csvrpt("a", deal, EW, south, hcp(west)), printns'
    line, report, *side = run(script, "-s", 1).out.splitlines()
    north, east, south, west = re.findall(r"\w \S* ", line)
    points = sum("JQKA".find(it) + 1 for it in west)
    assert report == f" 'a',{line},{east}{west},{south},{points}"
    assert "".join(side[0].split()) == north[2:].split(".")[0] + south[2:].split(".")[0]
    assert run("action printside(EW)", "-s", 1).out == run("action printew", "-s", 1).out


@pytest.mark.solver
@pytest.mark.slow
def test_double_dummy_forms(run):
    script = (
        "produce 2 vulnerable ns dealer west "
        "action printrpt(trix(deal), dds(east, hearts), par(EW)),"
        'evalcontract(NS, z2Nx, vul), average "mine" score(vul, x2Nx, tricks(south, notrump))'
    )
    *lines, contract, mine = run(
        script, "-s", 1, "-o", "a.json", "--set", "solve=true"
    ).out.splitlines()[:4]
    for line, board in zip(lines, BOARDS.read("a.json"), strict=True):
        table = board.facts["tricks"]
        tricks = [it for seat in BOARDS.table.seats for it in reversed(table[seat].values())]
        assert list(map(int, line.split(","))) == [
            *tricks,
            table["east"]["hearts"],
            -board.facts["par_score"],
        ]
    assert f"2Nx V by  NS Average Result = {float(mine.split()[1]):8.2f}" in contract


@pytest.mark.solver
def test_a_flag_sets_the_vulnerability_for_par_alone(run):
    script = (
        "produce 1 vulnerable ns predeal north SAKQJT98765432 east HAKQJT98765432 "
        "south DAKQJT98765432 action printes(par(NS)), printpbn"
    )
    printed = [run(script, *flags).out for flags in ([], ["-P", 0], ["-P", 1], ["-P", 2])]
    assert [text[:4] for text in printed] == ["2210", "1510", "2210", "1510"]
    assert all('[Vulnerable "NS"]' in text for text in printed)


@pytest.mark.slow
@pytest.mark.solver
def test_par_in_a_condition_is_that_of_the_board():
    game = cardkit.load("duplicate", turn="north", solve=True)
    for deal in game.deals(
        2,
        seed=1,
        where="hcp(NS) > 27 and par(NS) in 600..2300 or hcp(NS) > 27 and par(NS, all) < 0",
        first=2,
    ):
        side = 1 if deal.facts["dealer"] in ("north", "south") else -1
        assert side * deal.facts["par_score"] >= 600


def test_a_script_writes_every_format(run):
    script = 'title "Strong" produce 3 dealer south condition hcp(north) > 19'
    flags = ("-s", 1, "-o", "a.pbn", "-o", "a.dup", "--handouts", "class")
    result = run(script, *flags, "--set", "turn=north", "--set", "vulnerable=ns", "--set", "ten=T")
    assert re.fullmatch(r"Strong\nGenerated \d+ hands\nProduced 3 hands\n", result.out)
    boards = list(BOARDS.read("a.pbn"))
    assert [list(it.facts.values()) for it in boards] == [
        [n, "south", "ns", "Strong"] for n in (1, 2, 3)
    ]
    assert min(BOARDS.evaluator("hcp(south)")(boards)[0]) > 19
    assert [it.hands for it in BOARDS.read("a.dup")] == [it.hands for it in boards]
    assert "Strong" in Path("class/south.html").read_text("utf-8")
    assert run(script + " action average 1", "--format", "lin").out.count("\n") == 3
    assert run("generate 5 hcp(north) > 35", "-o", "a.pbn", "--shuffle", "direct").code == 1
    assert len(list(BOARDS.read("a.pbn"))) == 3
    assert "add -o or --handouts" in run(script, "--set", "turn=north").err


@pytest.mark.parametrize(
    ("shapes", "warns"),
    [
        ("any 4333 + 4432", True),
        ("any 4333 + any 4432 - 4432", False),
        ("4333 + 4432", False),
        ("any 4333 + 2335 + 54xx", False),
    ],
)
def test_a_missing_any_gets_a_warning(run, shapes, warns):
    assert ("did you mean `any 4432`" in run(f"produce 1 shape(north, {shapes})").err) == warns


def test_a_plugin_adds_tokens():
    @dataclass(frozen=True)
    class Dozens:
        @cardkit.hookimpl
        def cardkit_register(self, registry):
            dozens = cardkit.Token(r"\S+§", lambda text: f"(12 * {int(text[:-1])})")
            registry.add("tokens", {"dozens": dozens})

    game = cardkit.load("hearts", load=Dozens)
    (average,) = game.simulate(1, averages="1 + 2§").averages
    assert (average.expression, average.mean) == ("1 + 2§", 25)
    with pytest.raises(InputError, match="where:1:5: plugin 'dozens' failed in one of its tokens"):
        game.odds("1 + x§")
