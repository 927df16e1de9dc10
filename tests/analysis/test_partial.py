"""The method that draws only the cards that statistics read."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations

import pytest
import reference
from helpers import fit

import cardkit
from cardkit import InputError, NoMatchError

HOLDEM = cardkit.load("holdem", players=3)
OVERLAPPING = "count(p1, A K) == 2 and count(p2, A) >= 1"


def test_it_follows_its_specification(each_path):
    cards = [card for card in HOLDEM.deck if card != "2C"]
    pairs = list(combinations(cards, 2))
    lists = [
        [it for it in pairs if all(card.rank in "AK" for card in it)],
        [it for it in pairs if any(card.rank == "A" for card in it)],
    ]
    tries = [
        hands
        for number in (1, 2, 3)
        for hands in reference.partial_round(reference.key_of(5), number, cards, lists, [4])
    ][:700]
    places = {"p1": 0, "p2": 1, "board": 2}
    measures = {(place, card.code): at for place, at in places.items() for card in cards}
    result = HOLDEM.simulate(
        700,
        where=OVERLAPPING,
        give={"board": "2C"},
        frequencies=[f"count({place}, {card})" for place, card in measures],
        shuffle="partial",
        seed=5,
    )
    assert [it.counts.get(1, 0) for it in result.frequencies] == [
        sum(card in hands[at] for hands in tries) for (_, card), at in measures.items()
    ]


def test_overlapping_hands_are_weighted_exactly():
    pytest.importorskip("scipy")
    question = {"where": OVERLAPPING, "frequencies": ["10 * count(p1, A) + count(p2, A K)"]}
    exact = HOLDEM.odds(**question)
    sample = HOLDEM.simulate(300_000, shuffle="partial", seed=1, **question)
    assert fit(sample.frequencies[0].counts, exact.frequencies[0].chances) > 1e-3
    assert sample.share == pytest.approx(exact.probability, rel=0.01)
    # Drawing the second hand to fit the first, with no fresh start, would give this.
    first = HOLDEM.odds("count(p1, A K) == 2", frequencies="count(p1, A)").frequencies[0].chances
    aces = Counter()
    for value, count in sample.frequencies[0].counts.items():
        aces[value // 10] += count
    assert fit(aces, first) < 1e-9


def test_the_pieces_make_no_difference():
    how = {"where": OVERLAPPING, "averages": "count(board, A)", "shuffle": "partial", "seed": 1}
    with ThreadPoolExecutor(2) as executor:
        spread = HOLDEM.simulate(2_000_003, executor=executor, **how)
    assert spread == HOLDEM.simulate(2_000_003, jobs=2, **how)


@pytest.mark.parametrize(
    ("name", "how", "message"),
    [
        ("holdem", {"where": "rnd(2)"}, "makes no whole deals"),
        ("holdem", {"averages": lambda deal: 1}, "makes no whole deals"),
        ("holdem", {"matches": 5}, "only for `simulate -n`"),
        ("tarot", {}, "simply shared out"),
        ("spider", {"averages": "count(stock + p1 + p2 + p3, A)"}, "at most 64 cards"),
        ("holdem", {"averages": "100000 * poker(p1)"}, "may span at most"),
        ("holdem", {"where": "2 / count(p1, A)"}, "divides by zero"),
    ],
)
def test_what_it_cannot_do_is_refused(name, how, message):
    with pytest.raises(InputError, match=message):
        cardkit.load(name).simulate(100, shuffle="partial", seed=1, **how)


def test_hands_that_never_fit_together_end_the_search():
    where = " and ".join(f"count(p{n}, A) == 2" for n in (1, 2, 3))
    with pytest.raises(NoMatchError, match="once in 1,000 tries"):
        HOLDEM.simulate(100, where=where, shuffle="partial", max_tries=1000)


def test_a_plugin_keeps_the_name():
    @dataclass(frozen=True)
    class Own:
        @cardkit.hookimpl
        def cardkit_register(self, registry):
            registry.add("shuffles", {"partial": cardkit.Shuffle(lambda pack, _: pack, False)})

    game = cardkit.load("standard", load=Own)
    assert game.deal(shuffle="partial").hands == game.deal(shuffle="none").hands
