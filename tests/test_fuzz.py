"""Damaged input may be refused, but never with a traceback. Set FUZZ_EXAMPLES for a long run."""

import io
import re
from functools import cache
from pathlib import Path

import pytest
from cardkit.plugins.standard import Standard
from helpers import DATA, GAMES
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files
from cardkit.rulefiles.options import options_of

SIGNS = [
    *" \n\t:,-[]{}()\"'#&*!|?=.+/%;<>\\\0",
    "：",
    "，",
    "♠",
    "²",
    "٣",
    "\ufeff",
    "\x1b",
    "..",
    "-1",
    "0",
    "1",
    "99",
    "9" * 5000,
]
WORDS = [
    "all",
    "even",
    "AS",
    "10",
    "x",
    "any",
    "not",
    "in",
    "and",
    "or",
    "p1",
    "north",
    "trump",
    "level",
    "of",
    "true",
    "none",
    "stock",
    "first",
    "md",
    "qx",
    "Deal",
]
pieces = st.sampled_from(SIGNS + WORDS)
words = st.lists(pieces, max_size=6).map("".join)


@st.composite
def damaged(draw, samples):
    parts = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 4))):
        at, length = draw(st.integers(0, len(parts))), draw(st.integers(0, 2))
        parts[at : at + length] = draw(st.lists(pieces | st.sampled_from(parts), max_size=2))
    return "".join(parts)


@cache
def sample(format):
    game, out = cardkit.load("duplicate"), io.BytesIO()
    game.write(game.deals(2, seed=1), out, format=format)
    return out.getvalue().decode()


def survives(result):
    """Tracebacks leave `main` as exceptions; a bundled plugin's would be dressed as its failure."""
    return (
        result.code in (0, 1, 2)
        and " failed in " not in result.err
        and "\x1b" not in result.out + result.err
    )


@given(
    damaged([Path(it).read_text(encoding="utf-8") for it in bundled_rule_files().values()]),
    st.sampled_from(["text", "html", "jsonl"]),
)
def test_rule_files(cli, write, text, format):
    assert survives(
        cli(
            "deal", "--rules", write("a.yaml", text), "-n", 1, "--max-tries", 99, "--format", format
        )
    )


@given(
    st.sampled_from(GAMES),
    st.sampled_from([*options_of(Standard), "jokers", "turn", "landlord", "taker", "event"]),
    words,
)
def test_options(cli, game, option, value):
    assert survives(cli("deal", "--rules", game, f"--set={option}={value}", "-n", 1))


@given(
    st.sampled_from(
        [
            "--give=north=",
            "--give=",
            "--shuffle=",
            "--shuffle=riffle",
            "--view=",
            "--seed=",
            "--lang=",
            "--rules=",
            "--format=",
            "--first=",
            "--give=p1=AK.x",
        ]
    ),
    words,
)
def test_flags_and_cards(cli, flag, value):
    assert survives(cli("deal", flag + value.replace("\0", "")))


EXPRESSIONS = [
    "f(s, n) = count(s+east, A spades) * n; f(north, "
    "2) in 1..9 ? rnd(3) : not (hcp(south, hearts) / 2)",
    "shape(north, any 4333 + 54xx - x5xx) or imps(score(nv, x3N, 9)) % cccc(p2) > of_a_kind(west)",
]


@given(damaged(EXPRESSIONS))
def test_expressions(cli, text):
    assert survives(cli("simulate", "-n", 99, f"--where={text}", f"--frequency={text}"))


SCRIPT = (
    "predeal north SAK,H2 pointcount 4 3 altcount 1 2 vulnerable ns action "
    'printes("a", 1, \\n), print(east), printpbn, frequency "b" (1, 0, 2, 1, 0, 2)'
)


@given(damaged([SCRIPT, (DATA / "scripts" / "notrump.dlr").read_text()]))
def test_scripts(cli, write, text):
    assert survives(
        cli("bridge", "run", write("a.dlr", text), "-g", 99, "-p", 3, "--shuffle", "direct")
    )


@pytest.mark.slow
@pytest.mark.parametrize("format", ["pbn", "lin", "links", "dup", "bri", "dge", "jsonl", "csv"])
@given(data=st.data())
def test_files_of_boards(cli, write, format, data):
    write(f"a.{format}", data.draw(damaged([sample(format)])))
    assert survives(
        cli(
            "bridge",
            "convert",
            f"a.{format}",
            "-o",
            "b.pbn",
            "-o",
            "b.lin",
            "-o",
            "b.html",
            "-o",
            "b.txt",
        )
    )


@pytest.mark.slow
@given(st.sampled_from(["cup.secret", "cup.commitment"]), st.data())
def test_secrets_and_commitments(cli, write, name, data):
    for path in (DATA / "version-1").iterdir():
        write(path.name, path.read_bytes())
    write(name, data.draw(damaged([Path(name).read_text()])))
    reveal = ("--secret", "cup.secret", "--public", 1)
    assert survives(cli("verify", "cup.commitment", *reveal, "--deals", "played.jsonl"))
    assert survives(cli("deal", *reveal))
