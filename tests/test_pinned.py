"""The seed promise. A change to data/pinned.json breaks users' deals; only add to it."""

import hashlib
import json

import pytest
from cardkit.plugins.poker import equity
from helpers import DATA, GAMES, RULE_FILES, SOLVED_LESSONS, codes

import cardkit

PINNED = json.loads((DATA / "pinned.json").read_text(encoding="utf-8"))
pytestmark = pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning")


def fingerprint(case):
    game = cardkit.load(case["rules"], **case.get("options", {}))
    deals = list(game.deals(**{"count": 20, "seed": "2026"} | case.get("deals", {})))
    # Named keys only, since a release may add more.
    kept = [[it.to_dict().get(key) for key in ("hands", "piles", "face_up")] for it in deals]
    facts = [[it.facts.get(name) for name in case.get("facts", ())] for it in deals]
    digest = hashlib.sha256(json.dumps([kept, facts]).encode()).hexdigest()[:16]
    return codes(next(iter(deals[0].hands.values()))[:13]), digest


def marked(case):
    """The games that GAMES leaves out are lessons, which search for rare deals."""
    marks = [] if case["rules"] in GAMES else [pytest.mark.long_search]
    marks += [pytest.mark.solver] if case["rules"] in SOLVED_LESSONS else []
    return pytest.param(case, marks=marks, id=case["rules"])


@pytest.mark.parametrize("case", list(map(marked, PINNED)))
def test_a_seed_gives_the_deals_that_it_always_gave(case):
    assert fingerprint(case) == (case["first hand"], case["digest"])


def test_every_game_is_pinned():
    assert {case["rules"] for case in PINNED} == set(RULE_FILES)


def test_a_simulation_repeats():
    where = "hcp(north) in 15..17 and shape(north, any 4333 + any 4432 + any 5332)"
    result = cardkit.load().simulate(100_000, where=where, averages=["hcp(south) + rnd(3)"], seed=1)
    assert (result.matched, round(result.averages[0].mean * result.matched)) == (4993, 44976)


def test_a_partial_simulation_repeats():
    how = {"where": 'in_range(p1, "QQ+") and in_range(p2, "AK")', "shuffle": "partial", "seed": 1}
    result = cardkit.load("holdem").simulate(
        1000, frequencies="count(p1+p2+board, A hearts)", **how
    )
    assert result.frequencies[0].counts == {1: 32, 2: 164, 3: 295, 4: 293, 5: 155, 6: 49, 7: 12}


@pytest.mark.parametrize(
    ("name", "lacks", "digest"),
    [
        ("hearts", {"p2": "hearts QS", "p3": "clubs"}, "a6d02cafdf831054"),
        ("riichi", {"p2": "1m 2m", "p3": "1z"}, "ea2627e044b565a7"),
        (
            "holdem",
            {"p1": "A", "p2": "K", "p3": "A K", "p4": "Q", "p5": "A Q", "p6": "K Q"},
            "15bef1b287a31bfb",
        ),
    ],
)
def test_a_seed_gives_the_worlds_that_it_always_gave(name, lacks, digest):
    game = cardkit.load(name)
    deal = game.deal()
    sizes = {place: len(cards) for place, cards in {**deal.hands, **deal.piles}.items()}
    worlds = game.worlds(sizes=sizes, lacks=lacks).draw(20, seed=2026)
    assert hashlib.sha256(repr(worlds).encode()).hexdigest()[:16] == digest


def test_a_sample_of_weighted_ranges_repeats():
    result = equity(cardkit.load("holdem"), ["AA,KK:0.5", "AK", "QQ+"], count=1000, seed=1)
    assert [player.wins for player in result.players] == [632, 99, 260]
