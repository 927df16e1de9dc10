"""Seeds, methods, given cards, searches and lessons."""

import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import VARIED_GAMES, codes, indices

import cardkit
from cardkit import InputError, NoMatchError

BRIDGE = cardkit.load()
RARE = "hcp(north) >= 28 and spades(south) >= 7"


def test_a_seed_is_text(write):
    deal = BRIDGE.deal(seed=7)
    assert (
        deal
        == BRIDGE.deal(seed="7")
        == cardkit.load(
            write("a.yaml", "plugin: bridge\nseed: 7\noptions: {suit_order: C D H S}")
        ).deal()
    )
    assert cardkit.load(write("b.yaml", "seed: 007")).deal().seed == "007"
    assert len({BRIDGE.deal(seed=it).hands["north"] for it in ("7", "007", " 7", "a", "A")}) == 5
    assert BRIDGE.deal(seed="Zoe\u0308") == BRIDGE.deal(seed="Zo\u00eb")


@pytest.mark.parametrize(
    "how", [{}, {"shuffle": "direct"}, {"where": "hcp(north) > 20"}, {"where": RARE}]
)
def test_a_deal_does_not_depend_on_threads_or_on_where_the_run_starts(how):
    whole = BRIDGE.array(20_000, seed=1, jobs=1, **how)
    assert (whole == BRIDGE.array(20_000, seed=1, jobs=5, **how)).all()
    assert whole[19_990].tolist() == np.ravel(indices(BRIDGE.deal(19_991, seed=1, **how))).tolist()


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_games_and_deals_pickle_and_threads_share_them(name):
    game = cardkit.load(name)
    deal = game.deal(3, seed=1)
    assert (
        deal == list(game.deals(3, seed=1))[2] == pickle.loads(pickle.dumps(game)).deal(3, seed=1)
    )
    assert str(pickle.loads(pickle.dumps(deal))) == str(deal)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: game.deal(3, seed=1), range(8))) == {deal}


def test_nothing_can_be_changed():
    deal = BRIDGE.deal()
    for target, name in ((deal, "number"), (BRIDGE, "deck"), (BRIDGE.deck[0], "rank")):
        with pytest.raises(AttributeError):
            setattr(target, name, 1)
    with pytest.raises(TypeError):
        deal.hands["north"] = ()


def test_copies_are_equal_but_have_their_own_index():
    first, second = (card for card in cardkit.load("guandan").deck if card == "AS")
    assert (first == second, first.index, second.index) == (True, 51, 103)


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10♥", "♥10", "♥️T", "红桃10", "红心T"])
def test_spellings_of_a_card(text):
    assert BRIDGE.deck.card(text) == "TH"


def test_the_method_is_chosen_by_a_fixed_rule_and_named(cli):
    chosen = [BRIDGE.deal(where=it).shuffle for it in (None, "hcp(north) > 20", RARE)]
    assert chosen == ["placement", "direct", "stacked"]
    assert BRIDGE.deal(where="hcp(north) > 27", shuffle="Placement").shuffle == "placement"
    assert BRIDGE.simulate(10, where=RARE).shuffle == "direct"
    assert BRIDGE.simulate(matches=10, where=RARE).shuffle == "stacked"
    assert cli("deal", "--seed", 1, "--where", RARE).err == "shuffle: stacked\n"


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"shuffle": "rifle"}, "did you mean 'riffle'"),
        ({"shuffle": "riffle(3)"}, r"write riffle\*3"),
        ({"shuffle": "riffle*0"}, "at least 1"),
        ({"shuffle": "riffle*99999"}, "at most 10,000"),
        ({"shuffle": "direct,cut"}, "chain"),
        ({"shuffle": "direct", "generator": "msvc"}, "only with the chacha20"),
        ({"generator": "msvc", "seed": "x"}, "from 0 to 4294967295"),
        ({"generator": "glibc", "where": "hcp(north) > 9"}, "cannot search"),
        ({"shuffle": "riffle*7", "give": {"north": "AS"}}, "exactly fair"),
        ({"give": {"north": "AS", "east": "as"}}, "AS is given too often"),
        ({"give": {"north": "AKQJT98765432.A.."}}, "14 cards, but is dealt only 13"),
        ({"give": {"nrth": "AS"}}, "did you mean 'north'"),
        ({"give": {"north": "AKQ.J"}}, "four suits"),
        ({"seed": ""}, "empty"),
        ({"sed": 1}, "did you mean 'seed'"),
        ({"give": "north=AS"}, "maps seats"),
        ({"where": "hcp(north) in 17..15"}, "low to high"),
        ({"seed": 1.5}, "text or a whole number"),
        ({"number": 0}, "from 1"),
        ({"number": 2**48}, "from 1"),
        ({"max_tries": 0}, "from 1"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*at least these")
def test_refusals(how, message):
    with pytest.raises(InputError, match=message):
        BRIDGE.deal(**how)


@pytest.mark.filterwarnings("ignore:.*at least these")
def test_holdings_and_small_cards():
    assert (
        codes(BRIDGE.deal(give={"p1": "AKQ2.J85.93.Q974"}).hands["north"])
        == "QC 9C 7C 4C 9D 3D JH 8H 5H AS KS QS 2S"
    )
    deals = list(
        BRIDGE.deals(300, seed=1, give={"north": "QTxx.J8x.9x.Q9xx", "south": "Axxxxx..."})
    )
    for deal in deals:
        hand = deal.hands["north"]
        assert Counter(card.suit[0] for card in hand) == {"s": 4, "h": 3, "d": 2, "c": 4}
        assert {card.code for card in hand if card.rank in "AKQJT"} == {"QS", "TS", "JH", "QC"}
        assert sum(it.suit == "spades" and it.rank.isdigit() for it in deal.hands["south"]) >= 5
    assert len({card for deal in deals for card in deal.hands["north"]}) == 4 + 4 * 8


def test_given_cards_come_first_in_an_ordered_pile():
    deal = cardkit.load("holdem").deal(give={"board": "KS 2D AS"}, where="count(board, K) > 1")
    assert codes(deal.piles["board"][:3]) == "KS 2D AS"


def test_a_search_that_runs_out_keeps_what_it_found(cli):
    where = "spades(north) >= 2 and hcp(south) >= 20"
    result = cli(
        "deal", "-n", 999, "--seed", 1, "--where", where, "--max-tries", 250, "-o", "a.json"
    )
    found = json.loads(Path("a.json").read_text())
    assert result.code == 1
    assert f"deal {len(found) + 1} found no match in 250 tries" in result.err
    assert "matched least is 'hcp(south) >= 20'" in result.err
    assert found == [it.to_dict() for it in BRIDGE.deals(len(found), seed=1, where=where)] != []


@pytest.mark.parametrize(
    "where",
    [
        "hcp(north) > 37",
        "hcp(north) > 29 and hcp(south) > 14 and shape(south, any 4432 + any 5332)",
        "hcp(north) > 20 and hcp(south) > 20",
        "spades(north) > 6 and spades(east) > 6",
        "shape(north, 13xx) and hearts(north) == 4",
        "hcp(north) > 10 and hcp(east) > 10 and hcp(south) > 10 and hcp(west) > 10",
    ],
)
def test_an_impossible_condition_is_reported_without_a_search(where):
    with pytest.raises(NoMatchError, match="impossible"):
        BRIDGE.deal(where=where)


def test_a_lesson_has_exact_counts_in_a_seeded_order():
    game = cardkit.load("stayman")
    for first in (1, 17):
        deals = list(game.deals(seed=1, first=first))
        assert Counter(it.facts["kind"] for it in deals) == dict.fromkeys(
            ("2D reply", "2H reply", "2S reply"), 6
        )
    for deal in deals:
        lengths = Counter(card.suit for card in deal.hands["north"])
        reply = "H" if lengths["hearts"] == 4 else "S" if lengths["spades"] == 4 else "D"
        assert deal.facts["kind"] == f"2{reply} reply"
        assert 15 <= sum("JQKA".find(card.rank) + 1 for card in deal.hands["north"]) <= 17
    orders = {tuple(it.facts["kind"] for it in game.deals(seed=seed)) for seed in range(4)}
    assert len(orders) == 4


@pytest.mark.parametrize("name", ["bridge", "doudizhu", "canasta", "blackjack", "oh-hell"])
def test_arrays_hold_the_same_deals(name):
    game = cardkit.load(name)
    cards, owners, one_hot = (
        game.array(9, seed=1, form=it) for it in ("cards", "owners", "one-hot")
    )
    for row, deal in enumerate(game.deals(9, seed=1)):
        assert cards[row].tolist() == [card for pile in indices(deal) for card in pile]
        for place, pile in enumerate(indices(deal)):
            assert np.flatnonzero(owners[row] == place).tolist() == sorted(pile)
            assert np.flatnonzero(one_hot[row, place]).tolist() == sorted(pile)


def test_a_condition_adds_to_a_lessons_own():
    game = cardkit.load("stayman")
    (batch,) = game.deals(4, seed=1, where="spades(west) == 5").batches()
    assert list(game.evaluator(["opens and asks and spades(west) == 5"])(batch)[0]) == [1] * 4
