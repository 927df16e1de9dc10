from itertools import count

import pytest

import cardkit
from cardkit.dealing import chunks


@pytest.mark.parametrize("jobs", [1, 3])
def test_batches_end_at_the_same_deals_whatever_the_clock_says(monkeypatch, jobs):
    def sizes(seconds_for_each_piece):
        monkeypatch.setattr(chunks, "perf_counter", count(0, seconds_for_each_piece).__next__)
        return [len(batch) for batch in cardkit.load().deals(30_000, seed=1, jobs=jobs).batches()]

    assert sizes(0) == sizes(0.001) == sizes(60)
    assert (sizes(0)[0], sum(sizes(0)), max(sizes(0)) > 1000) == (4, 30_000, True)
