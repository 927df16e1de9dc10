"""Counting costs only as much as it can save, and long work shows that it is alive."""

import pytest
from helpers import DATA

import cardkit
from cardkit.counting.problem import Budget
from cardkit.support.activity import listening

SCRIPT = (DATA / "scripts" / "slow-count.dlr").read_text()
HARD_TO_COUNT = SCRIPT.replace("produce 10", "").partition("action")[0]
RARE = "hcp(north) >= 30 and spades(south) >= 8"


@pytest.fixture
def steps(monkeypatch):
    spent, spend = [], Budget.spend

    def counted(budget, steps):
        spend(budget, steps)
        spent.append(0 if budget._within else steps)

    monkeypatch.setattr(Budget, "spend", counted)
    return spent


def test_nothing_is_counted_when_direct_is_named(steps):
    assert cardkit.load().deals(1, where=RARE, shuffle="direct").shuffle == "direct"
    assert steps == []
    assert cardkit.load().deals(1, where=RARE).shuffle == "stacked"
    assert steps


def test_a_quick_search_gets_a_small_budget(steps):
    cardkit.load().deals(1, where=HARD_TO_COUNT)
    assert 0 < sum(steps) < 3_000_000


def test_counting_and_seeking_say_how_far_they_are():
    heard = []
    with listening(heard.append), pytest.raises(cardkit.NoMatchError):
        cardkit.load().deal(seed=1, where=HARD_TO_COUNT)
        cardkit.load().deal(seed=1, where=RARE, shuffle="direct", max_tries=3_000_000)
    assert {words.split()[0] for words in heard if words} == {"counting:", "seeking"}
    assert heard[-1] == ""


def test_a_caller_can_stop_the_search_for_one_deal():
    def progress(done):
        raise KeyboardInterrupt(done)

    with pytest.raises(KeyboardInterrupt, match="0"):
        next(cardkit.load().deals(1, seed=1, where=RARE, shuffle="direct", progress=progress))
