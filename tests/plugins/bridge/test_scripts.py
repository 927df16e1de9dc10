"""`cardkit bridge run`, against Debian's dealer where that is installed."""

import re
import subprocess
from pathlib import Path

import pytest
from cardkit.plugins.bridge.functions import COUNTS
from cardkit.plugins.bridge.vocabulary import SEATS, SUITS, holdings
from helpers import DATA, DEALER, process

import cardkit

EXAMPLES = sorted(Path("/usr/share/doc/dealer/examples").glob("[DT]*.*"))
BRIDGE = cardkit.load()


@pytest.fixture
def run(cli, write):
    return lambda script, *flags: cli("bridge", "run", write("a.dlr", script), "-s", 1, *flags)


def dealer(script, *flags):
    # dealer hands these to the shell unsafely.
    assert not re.search(r"\btricks?\s*\(|evalcontract", re.sub("#.*", "", script))
    result = subprocess.run(
        [DEALER, "-s", "1", *flags], input=script, capture_output=True, text=True
    )
    return result.stdout.partition("Initial random seed")[0]


def predeal(deal):
    hands = {seat: zip("SHDC", holdings(hand), strict=True) for seat, hand in deal.hands.items()}
    return "predeal " + " ".join(
        f"{seat} " + ",".join(s + r for s, r in it if r) for seat, it in hands.items()
    )


@pytest.mark.slow
@pytest.mark.dealer
def test_every_function_on_the_same_hands(run):
    counts = ["hcp", "controls", "loser", *COUNTS, *(f"pt{n}" for n in range(10))]
    calls = [
        f"{name}({seat}{suit})"
        for name in counts
        for seat in SEATS[:2]
        for suit in ("", ",spades", ",club")
    ]
    calls += [f"{name}({seat})" for name in (*SUITS, "cccc", "losers") for seat in SEATS]
    calls += [f"quality({seat},{suit})" for seat in SEATS for suit in SUITS]
    calls += [f"shape({seat}, any 4432 + any 5xxx - x5xx, 7xxx - any 0xxx)" for seat in SEATS]
    calls += [f"hascard({seat},TC)" for seat in SEATS]
    action = "action " + ", ".join(f'printes({call}, " ")' for call in calls)
    wild = "longest_suit(north) > 7 and longest_suit(east) > 6"
    for deal in (*BRIDGE.deals(25, seed=1), *BRIDGE.deals(25, seed=1, where=wild)):
        script = f"produce 1 {predeal(deal)} {action}"
        assert run(script).out == dealer(script)


@pytest.mark.dealer
def test_score_and_imps(run):
    contracts = [f"x{level}{strain}" for level in range(1, 8) for strain in "CDHSN"]
    calls = [
        f"score({vul},{it},{n})"
        for vul in ("nv", "vul")
        for it in contracts
        for n in range(0, 14, 1)
    ]
    calls += [
        f"imps({n // 10} * 10)"
        for n in range(-4200, 4200, 10)
        if abs(n) != 420 and not 1200 <= abs(n) < 1300
    ]
    for start in range(0, len(calls), 100):
        script = "produce 1 action " + ", ".join(
            f'printes({it}, " ")' for it in calls[start : start + 100]
        )
        assert run(script).out == dealer(script)


@pytest.mark.dealer
def test_layouts_are_dealers(run):
    hands = predeal(BRIDGE.deal(seed=1, where="spades(east) == 0"))
    script = f"""produce 5 dealer east vulnerable ns {hands}
        action printall, printew, printpbn, printcompact, printcompact(hcp(north)), printoneline,
        printoneline(hcp(east)), printes("a", 1, \\n), print(east, north),
        average "b" 7, average hcp(west),
        frequency "c" (3, 4, 6), frequency (9, 4, 6), frequency "d" (5, 4, 6, 1, 2, 3)"""
    ours, theirs = (
        re.sub(r"\[(Event|Date).*", "", text) for text in (run(script).out, dealer(script))
    )
    assert ours == theirs + "Generated 5 hands\nProduced 5 hands\n"  # printpbn silences these


@pytest.mark.dealer
def test_dealers_examples_are_installed():
    assert len(EXAMPLES) > 5


@pytest.mark.slow
@pytest.mark.dealer
@pytest.mark.parametrize(
    "path", [*EXAMPLES, DATA / "scripts" / "lesson.dlr"], ids=lambda it: it.name
)
def test_examples_agree_with_dealer_within_sampling_error(run, path):
    script = path.read_text(encoding="latin-1")
    assert run(script, "-g", 10**6).code == 0
    prints_every_deal = "print" in script and "condition" not in script
    flags = ("-g", "2000" if prints_every_deal else "300000", "-p", "300000")
    ours = run(script, *flags, "--shuffle", "direct").out
    theirs = dealer(script, *flags, *["-v"] * ("printpbn" in script))
    counted = re.compile(r"(?m)(?:^Produced |^ *\w+\t +)(\d+)(?: hands)?$")
    counts = [list(map(int, counted.findall(text))) for text in (ours, theirs)]
    if len(counts[0]) != len(counts[1]):  # a row Low or High that only one of them needs
        counts = [it[-1:] for it in counts]
    assert counts[1]
    for one, other in zip(*counts, strict=True):
        assert abs(one - other) <= 5 * (one + other + 1) ** 0.5
    means = [re.findall(r"(?m)^(.*): (-?[\d.]+)$", it[-9999:]) for it in (ours, theirs)]
    for (label, one), (same, other) in zip(*means, strict=True):
        assert label == same
        assert abs(float(one) - float(other)) <= 8 * max(1, abs(float(one))) / counts[0][-1] ** 0.5


@pytest.mark.parametrize(
    ("hand", "value"),
    [("AKQ2.Q3.JT98.K32", 1465), ("AQ.K.T98765432.Q", 1265), ("A432.K32.Q32.J32", 865)],
)
def test_kaplan_rubens(hand, value):
    assert (
        BRIDGE.simulate(1, give={"north": hand}, averages=["cccc(north)"]).averages[0].mean == value
    )


@pytest.mark.parametrize(
    ("script", "out", "warning"),
    [
        ("generate 50 15<=hcp(north)<=17 action average 1", "Produced 50", "chain of comparisons"),
        ("generate 50 not hcp(north)>10 action average 1", "Produced 0", "applies before"),
        ("generate 50 condition 0 condition 1 action average 1", "Produced 50", "replaces"),
        ("predeal spades(north)==6 produce 9 action average spades(north)", "6\n", ""),
        (
            "produce 1 predeal north SAKQJT98765432 altcount "
            "0 7 action printes(hcp(north), tens(north))",
            "107",
            "",
        ),
        (
            "produce 1 predeal north SAKQJT98765432 a = "
            "hcp(north) pointcount 5 -1 action printes(a)",
            "4Gen",
            "",
        ),
        ("produce 1 action printes(imps(420), imps(1200), imps(-1290))", "915-15", ""),
        ("condition hcp(north) > 37", "", "impossible"),
        ("generate 9 condition hcp(north) > 36 action average 1", "no deals", "no deal met"),
        ("action average 1 / spades(north)", "", "a.dlr:1:18: division by zero"),
        ("produce 1 " + " and ".join(["shape(north, any xxxx)"] * 40), "Produced 1", ""),
        (
            "produce 1 condition spades(north) == 11 action printes(spades(north))",
            "11Gen",
            "stacked",
        ),
        ("action evalcontract", "", "expected a side, a contract and nv or vul"),
        ("produce 2 produce 3 generate 0", "Produced 2", ""),
        ("action printoneline", "Produced 40", ""),
        ("\ufeffPRODUCE 1\r\nx = 1 # note\r\nAction Printes(x)", "1Gen", ""),
        ('produce 1 action printes("\x1b[2J")', "\ufffd[2J", ""),
    ],
)
def test_what_dealer_gets_wrong_is_right_or_warned_of(run, script, out, warning):
    result = run(script)
    assert out in result.out
    assert warning in result.err
    assert bool(result.err) == bool(warning)


def test_flags_beat_the_script_and_standard_input_works(run):
    assert (
        run("produce 9 action printpbn", "-p", 2, "-q").out
        == "Generated 2 hands\nProduced 2 hands\n"
    )
    script = (DATA / "scripts" / "notrump.dlr").read_bytes()
    outputs = {
        process("bridge", "run", "-s", 1, "--jobs", jobs, stdin=script).stdout for jobs in (1, 3)
    }
    (produced,) = re.findall(rb"Produced (\d+)", b"".join(outputs))
    assert int(produced) == pytest.approx(10**7 * 30897212184 / 635013559600, abs=3000)
