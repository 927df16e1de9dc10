import csv
import re
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import cardkit

BRIDGE = cardkit.load()
HOW = {
    "seed": 1,
    "where": "hcp(north) > 14",
    "averages": ["hcp(south) * 50000000 - rnd(9)"],
    "frequencies": ["spades(east) - 3"],
}


def test_statistics_are_those_of_attempt_0_of_each_deal():
    def points(hand):
        return sum("JQKA".find(card.rank) + 1 for card in hand)

    deals = BRIDGE.deals(3000, seed=1, shuffle="direct")
    kept = [
        (it.number, points(it.hands["south"])) for it in deals if points(it.hands["north"]) > 14
    ]
    how = HOW | {"averages": ["hcp(south)"], "frequencies": ["hcp(south)"]}
    result, south = BRIDGE.simulate(3000, **how), [value for _, value in kept]
    assert (result.generated, result.matched) == (3000, len(kept))
    assert result.averages[0].mean == pytest.approx(statistics.mean(south))
    assert result.averages[0].error == pytest.approx(statistics.stdev(south) / len(south) ** 0.5)
    assert result.frequencies[0].counts == Counter(south)
    assert BRIDGE.simulate(3000, matches=100, **how).generated == kept[99][0]


@pytest.mark.parametrize("size", [{"count": 400_000}, {"matches": 3000}])
def test_threads_and_processes_change_nothing(size):
    alone = BRIDGE.simulate(**size, jobs=1, **HOW)
    assert BRIDGE.simulate(**size, jobs=3, **HOW) == alone
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert BRIDGE.simulate(**size, executor=pool, **HOW) == alone


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing():
    from distributed import Client, LocalCluster

    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**local, scheduler_kwargs=scheduler) as cluster, Client(cluster) as client:
        spread = BRIDGE.simulate(300_000, executor=client.get_executor(), **HOW)
    assert spread == BRIDGE.simulate(300_000, **HOW)


def test_conditions_see_the_deal_after_the_hooks():
    assert cardkit.load("crazy-eights").simulate(500, where="count(discard, 8)").matched == 0


def test_the_command(cli):
    flags = ("simulate", "-n", "1e4", "--seed", 1, "--average=-hcp(north)", "--frequency=aces(p1)")
    result = cli(*flags, "--format", "json").json
    assert (result["generated"], result["matched"]) == (10_000, 10_000)
    assert result["averages"][0].keys() == {"expression", "mean", "error"}
    counts = result["frequencies"][0]["counts"]
    rows = list(csv.reader(cli(*flags, "--format", "csv").out.splitlines()))
    assert {row[2]: int(row[3]) for row in rows if row[0] == "frequency"} == counts
    assert rows[6][:2] == ["average", "'-hcp(north)"]
    assert (
        f"{counts['1']:,}   {counts['1'] / 10_000:.2%}  ████" in cli(*flags, "--plot", "a.png").out
    )
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_no_matches_is_an_answer_for_tries_and_a_shortfall_for_matches(cli):
    flags = ("--where", "rnd(1000000000) == 1", "--average", "1", "--format", "json")
    assert cli("simulate", "-n", 9, *flags).json["averages"][0]["mean"] is None
    assert cli("simulate", "--matches", 9, "--max-tries", 9, *flags).code == 1
    assert cli("simulate", *flags).code == 2


def test_figures_have_no_exponents(cli):
    out = cli("simulate", "-n", 99, "--seed", 1, "--average", "hcp(north) * 1000000").out
    assert re.search(r"= \d{7,8} ± \d\d0000\n", out)
