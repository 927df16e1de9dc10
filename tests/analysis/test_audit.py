from pathlib import Path

import pytest
from helpers import ODDS

import cardkit
from cardkit.analysis.riffles import riffle_distance

pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")
BRIDGE = cardkit.load()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shuffle", "code"),
    [
        ("naive-swap", 1),
        ("riffle*4", 1),
        ("overhand*10", 1),
        ("riffle*12", 1),
        ("placement", 0),
        ("fisher-yates", 0),
        ("direct", 0),
    ],
)
def test_verdicts(cli, shuffle, code):
    result = cli("audit", "--shuffle", shuffle, "-n", 50_000, "--seed", 1)
    assert (result.code, result.out.split(":")[0]) == (code, "Biased" if code else "No bias found")
    assert "could pass unseen" in result.out


def test_the_worst_deviation_is_the_known_one():
    finding = BRIDGE.audit(500_000, shuffle="naive-swap", seed=1).tests[0]
    assert finding.deviation == pytest.approx(2.6004 / 1.9231 - 1, abs=0.03)


def test_the_distance_of_riffles_is_bayer_and_diaconis():
    table = ODDS["riffle_total_variation_52_cards_from_1_riffle"]
    assert [round(riffle_distance(52, riffles), 6) for riffles in range(1, 13)] == table
    assert BRIDGE.audit(10, shuffle="riffle*3,riffle*4").riffle_distance == pytest.approx(
        table[6], abs=1e-6
    )


@pytest.mark.slow
@pytest.mark.parametrize("shuffle", ["placement", "direct"])
def test_p_values_are_not_too_small_for_a_fair_shuffle(shuffle):
    least = [
        min(it.p_value for it in BRIDGE.audit(400, shuffle=shuffle, seed=seed).tests)
        for seed in range(100)
    ]
    assert sum(p < 0.05 for p in least) <= 10
    assert sum(p < 0.001 for p in least) <= 1
    assert sum(p < 0.5 for p in least) >= 10


def test_a_generator_whose_deals_follow_each_other_is_caught(write):
    plugin = """
from dataclasses import dataclass
from itertools import count
import random, cardkit
calls = count()
def twice(pack, _):
    return random.Random(next(calls) // 2).sample(pack, len(pack))
@dataclass(frozen=True)
class Twice:
    @cardkit.hookimpl
    def cardkit_register(self, registry):
        registry.add("shuffles", {"twice": cardkit.Shuffle(twice, True)})
"""
    audit = cardkit.load(load=write("twice.py", plugin)).audit(600, shuffle="twice")
    assert audit.tests[3].p_value < 1e-20


@pytest.mark.parametrize(
    ("name", "path", "how", "verdict"),
    [
        ("bridge", "a.pbn", {"count": 2000}, "no bias found"),
        ("bridge", "a.pbn", {"count": 32}, "too few deals"),
        ("bridge", "a.jsonl", {"count": 2000, "shuffle": "overhand*10"}, "biased"),
        (
            "bridge",
            "a.pbn",
            {"count": 1000, "where": "longest_suit(north) < 7 and longest_suit(east) < 7"},
            "biased",
        ),
        ("guandan", "a.csv", {"count": 500}, "no bias found"),
    ],
)
def test_files_of_deals(name, path, how, verdict):
    game = cardkit.load(name)
    game.write(game.deals(seed=1, **how), path)
    assert game.audit(deals=game.read(path)).verdict == verdict


def test_a_board_played_at_many_tables_counts_once():
    audit = BRIDGE.audit(deals=[deal for deal in BRIDGE.deals(200, seed=1) for _ in range(5)])
    assert (audit.count, audit.biased) == (200, False)


def test_json_and_the_plot(cli):
    result = cli("audit", "-n", 2000, "--seed", 1, "--format", "json", "--plot", "a.svg").json
    assert (result["biased"], result["count"], len(result["tests"])) == (False, 2000, 4)
    assert "<svg" in Path("a.svg").read_text()
