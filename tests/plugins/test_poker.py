"""Poker, against treys, pokerkit and published counts."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pokerkit
import pytest
import treys
from cardkit.plugins.poker import equity
from cardkit.plugins.poker.ranges import parse_range

import cardkit
from cardkit import InputError

HOLDEM = cardkit.load("holdem", players=9)
TREYS = treys.Evaluator()


def written(cards):
    return [card.rank + card.suit[0] for card in cards]


def by_treys(*cards):
    return -TREYS.evaluate([treys.Card.new(it) for some in cards for it in written(some)], [])


def ranks_of(values):
    order = {value: at for at, value in enumerate(sorted(set(values)))}
    return [order[it] for it in values]


@pytest.mark.slow
def test_all_five_card_hands():
    game = cardkit.load("standard", load=cardkit.plugins.poker.Poker, players=1, cards=5)
    numbers = [treys.Card.new(it) for it in written(game.deck)]
    theirs, examples = Counter(), {}
    for hand, cards in zip(combinations(numbers, 5), combinations(game.deck, 5), strict=True):
        theirs[strength := -TREYS.hand_size_map[5](hand)] += 1
        examples[strength] = cards
    ours = game.odds(frequencies="poker(p1)").frequencies[0].chances
    assert len(ours) == 7462
    assert [it * comb(52, 5) for it in ours.values()] == [theirs[it] for it in sorted(theirs)]
    hands = (examples[it] for it in sorted(theirs))
    deals = [game.make_deal({"p1": it, "stock": set(game.deck) - set(it)}) for it in hands]
    assert list(game.evaluator("poker(p1)")(deals)[0]) == list(ours)


def test_all_seven_card_hands():
    chances = HOLDEM.odds(frequencies="poker_class(p1+board)").frequencies[0].chances
    assert [it * 133_784_560 for it in chances.values()] == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("holdem", pokerkit.StandardHighHand),
        ("omaha", pokerkit.OmahaHoldemHand),
        ("short-deck", pokerkit.ShortDeckHoldemHand),
        ("stud", pokerkit.StandardHighHand),
    ],
)
def test_each_game_ranks_hands_as_pokerkit_does(name, kind):
    game = cardkit.load(name, players=7)
    wanted = [
        "1",
        "count(p1+board, hearts) >= 5",
        "suited_run(p1+board) >= 5",
        "groups(p1+board, 3)",
    ]
    deals = [deal for it in wanted for deal in game.deals(120, seed=1, where=it, shuffle="direct")]
    theirs = [
        kind.from_game(
            *("".join(written(it)) for it in (deal.hands["p1"], deal.piles["board"]))
        ).entry
        for deal in deals
    ]
    texts = ["poker(p1+board)", "poker(board+p1)", "poker(p1, board)", "poker_class(p1+board)"]
    *strengths, classes = game.evaluator(texts)(deals)
    assert strengths[0] == strengths[1] == strengths[2]
    assert ranks_of(strengths[0]) == ranks_of([it.index for it in theirs])
    names = [it.label.name.lower().removeprefix("one_") for it in theirs]
    numbers = {it: game.evaluator(it)(deals[0])[0][0] for it in set(names)}
    assert list(classes) == [numbers[it] for it in names]
    assert {"flush", "full_house", "straight_flush"} <= set(names)


def test_omaha_on_the_flop_and_hands_of_fewer_than_five_cards():
    omaha = cardkit.load("omaha")
    deal = omaha.deal(seed=1, give={"p1": "AsAhAd2s", "board": "Ks9s3dQsJs"})
    texts = ["poker_class(p1)", "poker_class(p1 + top(board, 3))", "poker_class(p1+board)"]
    assert [it[0] for it in omaha.evaluator(texts)(deal)] == [1, 1, 5]
    assert HOLDEM.odds("poker_class(p1) == pair").fraction == Fraction(1, 17)
    with pytest.raises(InputError, match=r"at most 7 cards, and p1\+p2\+board has 9"):
        HOLDEM.evaluator("poker(p1+p2+board)")
    with pytest.raises(InputError, match="one pack of the usual cards"):
        cardkit.load("holdem", packs=2).evaluator("poker(p1)")


@pytest.mark.parametrize(
    ("text", "count", "same"),
    [
        ("AKs", 4, "AsKs AhKh, AdKd,AcKc"),
        ("AK", 16, "aks kao"),
        ("QQ+", 18, "AA - QQ"),
        ("A5s-A2s", 16, "A2s A3s A4s A5s"),
        ("K10o+", 36, "KTo-KQo"),
        ("T9s-76s", 16, "76s 87s 98s T9s"),
        ("22-44, 33+", 78, "22+"),
        ("random", 1326, "RANDOM, AA"),
    ],
)
def test_ranges(text, count, same):
    assert parse_range(text, HOLDEM.deck) == parse_range(same, HOLDEM.deck)
    for written_as in (f'"{text}"', text):
        assert HOLDEM.odds(f"in_range(p2, {written_as})").fraction == Fraction(count, 1326)


@pytest.mark.parametrize(
    "text",
    ["", "A", "AAs", "AKs-AQo", "AKs-72s", "22-A2", "AsAs", "AsKdQc", "AKs:1.5", "+", "QQ++"],
)
def test_a_bad_range_is_refused(text):
    with pytest.raises(InputError):
        parse_range(text, HOLDEM.deck)


def test_the_published_race(cli):
    assert cli("poker", "equity", "AsKd", "QcQh", "--format", "json").json == {
        "exact": True,
        "count": 1_712_304,
        "players": [
            {
                "hand": hand,
                "wins": wins,
                "ties": 5854,
                "combinations": 1,
                "equity": pytest.approx((wins + 2927) / 1_712_304),
            }
            for hand, wins in (("AsKd", 730_541), ("QcQh", 975_909))
        ],
    }


@pytest.mark.slow
def test_overlapping_ranges_against_every_deal():
    hands, board, dead = ["AA,AKs", "AK,KK", "Ad"], "KsQsJd2c", "3c"
    gone = [HOLDEM.deck.card(it) for it in HOLDEM.deck.spell_out(board + dead)]
    ranges = [parse_range(it, HOLDEM.deck) for it in hands[:2]]
    ranges.append([it for it in parse_range("random", HOLDEM.deck) if "AD" in list(it)])
    pots, wins, count = Counter(), Counter(), 0
    for held in product(*ranges):
        if len(used := set(gone).union(*held)) == 11:
            for river in set(HOLDEM.deck) - used:
                values = [by_treys(it, gone[:4], [river]) for it in held]
                winners = [at for at, it in enumerate(values) if it == max(values)]
                pots.update({at: 1 / len(winners) for at in winners})
                wins.update(winners if len(winners) == 1 else ())
                count += 1
    exact = equity(HOLDEM, hands, board=board, dead=dead)
    assert (exact.exact, exact.count) == (True, count)
    assert [it.wins for it in exact.players] == [wins[at] for at in range(3)]
    assert [it.equity for it in exact.players] == pytest.approx(
        [pots[at] / count for at in range(3)]
    )
    sample = equity(HOLDEM, hands, board=board, dead=dead, count=400_000, seed=1)
    assert (sample.exact, sample.count) == (False, 400_000)
    for drawn, truth in zip(sample.players, exact.players, strict=True):
        low, high = drawn.interval
        assert low < truth.equity < high < low + 0.004


def test_nine_random_hands_share_alike():
    shares = equity(HOLDEM, ["random"] * 9, count=200_000, seed=1).players
    assert [it.equity for it in shares] == pytest.approx([1 / 9] * 9, abs=0.003)


@pytest.mark.parametrize(
    ("arguments", "exact"),
    [
        ("--rules omaha AsAdKsKd JhTh9c8c", True),
        ("--rules short-deck AA JTs", True),
        ("--rules stud AsAdKsKd2c JhTh9c8c7d6d", True),
        ("--rules stud AsAd random random random random random random -n 1000", False),
    ],
)
def test_other_games(cli, arguments, exact):
    result = json.loads(cli("poker", "equity", *arguments.split(), "--format", "json").out)
    assert result["exact"] == exact
    assert sum(it["equity"] for it in result["players"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("AA AA AA", "cannot be dealt together"),
        ("AA AA AA -n 100", "cannot be dealt together"),
        ("A2+ A2+ A2+ A2+ A2+", "cannot be dealt together"),
        ("AsKd AsQd", "AS is in two places"),
        ("AA KK --board AsAdAc", "leave no hand of the range 'AA'"),
        ("AA KK --board 2s3s4s5s6s7s", "board has 5 cards, not 6"),
        ("AA", "2 to 9 hands, not 1"),
        ("AA KX", "cannot read 'KX'"),
        ("AKs KK --rules omaha", "give up to 4 cards"),
        ("AA 22 --rules short-deck", "no hand such as '22'"),
        ("AsKd QcQh --rules zha-jinhua", "not a poker game"),
        ("AsKsQdJd AA", "too many cards"),
        ("AA KK -n 0", "number of tries"),
    ],
)
def test_bad_questions(cli, arguments, message):
    result = cli("poker", "equity", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
