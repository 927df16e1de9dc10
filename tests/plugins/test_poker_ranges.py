"""Weighted ranges, exact answers by board, and low hands, against other programs."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import poker_equity
import pytest
import treys
from cardkit.plugins.poker import equity
from cardkit.plugins.poker.kinds import HOLDEM_ORDER, name_of, order_of_kinds
from cardkit.plugins.poker.ranges import parse_range
from helpers import fit

import cardkit
from cardkit.counting import duel

HOLDEM = cardkit.load("holdem", players=6)
JUDGE = treys.Evaluator()
WIDE = (
    "22+,A2s+,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+",
    "22+,A2+,K2s+,K8o+,Q8+,J8+,T8+,98,87s,76s",
)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("AA,KK:0.5", 9),
        ("AcKc:1,AdKd:0.5,AhKh:0", 1.5),
        ("[50]AA,KK[/50],QQ", 12),
        ("AA,0.5(KK,QQ)", 12),
        ("AA,KK@50", 9),
        ("aa , kk : .5", 9),
        ("22+,AA:0", 72),
        ("Ax+", 192),
        ("Axs", 48),
        ("8s8h+", 7),
        ("AhAs-QhQs", 3),
        ("AsTs+", 4),
        ("15%", 200),
        ("100%", 1326),
        ("3%:0.5", 21),
        ("AA,KK:5e-01", 9),
    ],
)
def test_the_weight_of_a_range(text, weight):
    assert sum(parse_range(text, HOLDEM.deck).values()) == weight
    assert equity(HOLDEM, [text, "random"], board="2c3d4h7s9c").players[0].combinations == weight


@pytest.mark.parametrize(
    "text", ["AA:50", "[50]AA", "AA)", "AA:0", "0%", "150%", "8s8s+", "KK:0,5", "AA 50%", "QQ+ 5%"]
)
def test_a_bad_weight_is_refused(text):
    with pytest.raises(cardkit.InputError):
        parse_range(text, HOLDEM.deck)


@pytest.mark.parametrize(
    ("where", "doubt"),
    [
        ("98s+", "only 98s"),
        ("Kx+", "read as K2., A2"),
        ("AA,KK:0.5", "ignores weights"),
        ("AA@0.5", "read as 0.5%"),
    ],
)
def test_a_doubtful_range_gets_a_warning(where, doubt):
    with pytest.warns(cardkit.CardkitWarning, match=doubt):
        HOLDEM.odds(f'in_range(p1, "{where}")')


@pytest.mark.slow
def test_the_order_behind_a_percentage_is_what_cardkit_works_out():
    assert order_of_kinds(HOLDEM) == HOLDEM_ORDER.split()


@pytest.mark.parametrize(
    ("hands", "board", "share"),
    [
        (("AK", "QQ"), "", 0.439439),
        (("AhAd", "76s"), "Ks9s2s", 0.706692),
        pytest.param(("AA", "random"), "", 0.852037, marks=pytest.mark.slow),
        pytest.param(WIDE, "", 0.570116, marks=pytest.mark.slow),
    ],
)
def test_published_equities_are_exact(hands, board, share):
    result = equity(HOLDEM, hands, board=board)
    assert result.exact
    assert result.players[0].equity == pytest.approx(share, abs=1e-6)


def test_an_answer_that_used_to_be_sampled_keeps_its_keys():
    content = equity(HOLDEM, ["AK", "QQ"], seed=7).to_dict()
    assert (content["exact"], content["seed"], content["count"]) == (True, "7", 96 * 1_712_304)
    assert content["players"][0]["interval"] == (content["players"][0]["equity"],) * 2


def every_deal(hands, board):
    """Return each player's equity, and that of each hand, by treys."""
    cards = {card: treys.Card.new(card.rank + card.code[1].lower()) for card in HOLDEM.deck}
    shown = [HOLDEM.deck.card(code) for code in HOLDEM.deck.spell_out(board)]
    ranges = [parse_range(hand, HOLDEM.deck) for hand in hands]
    pots, deals = [Counter() for _ in hands], [Counter() for _ in hands]
    for more in combinations([card for card in cards if card not in shown], 5 - len(shown)):
        whole = [*shown, *more]
        scores = {
            holding: JUDGE.evaluate(
                [cards[card] for card in holding], [cards[card] for card in whole]
            )
            for holding in set().union(*ranges)
            if holding.isdisjoint(whole)
        }
        for held in product(*([holding for holding in own if holding in scores] for own in ranges)):
            if len(set().union(*held)) == 2 * len(hands):
                weight = prod(
                    float(own[holding]) for own, holding in zip(ranges, held, strict=True)
                )
                best = [scores[holding] == min(map(scores.get, held)) for holding in held]
                for seat, holding in enumerate(held):
                    deals[seat][name_of(holding)] += weight
                    pots[seat][name_of(holding)] += weight * best[seat] / sum(best)
    return [
        (won.total() / met.total(), {name: won[name] / met[name] for name in met})
        for won, met in zip(pots, deals, strict=True)
    ]


def require_same(result, expected, tolerance=1e-9):
    for player, (share, by_hand) in zip(result.players, expected, strict=True):
        assert player.equity == pytest.approx(share, abs=tolerance)
        assert player.hands == pytest.approx(by_hand, abs=10 * tolerance)


@pytest.mark.parametrize("by_sorting", [False, True])
@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (("AA,KK:0.5", "QQ"), "Qs7d2c"),
        (("AKs,JJ:0.3", "AKs,AA@20"), "2s5s9s"),
        (("AK,76s:0.25,AsQh", "AK:0.5,TT+,8s7s"), "Ks9s2h6d"),
        (("AQs+,55", "AK,55"), "5c5dKcKd"),
        (("Ax+", "TT+,KQ:0.7"), "AsKsQsJsTs"),
    ],
)
def test_two_ranges_against_every_deal(hands, board, by_sorting, monkeypatch):
    monkeypatch.setattr(duel, "_PAIR_COST", 1000 if by_sorting else 0)
    result = equity(HOLDEM, hands, board=board, by_hand=True, jobs=2)
    assert result.exact
    require_same(result, every_deal(hands, board))


def test_shards_and_threads_change_nothing(monkeypatch):
    whole = equity(HOLDEM, ["AKs,AsQs:0.5", "QQ"], dead="2h", by_hand=True)
    monkeypatch.setattr("cardkit.analysis.contest._PIECE_COST", 2e6)
    assert equity(HOLDEM, ["AKs,AsQs:0.5", "QQ"], dead="2h", by_hand=True, jobs=2) == whole


def test_three_weighted_ranges_are_counted_or_sampled_alike():
    hands, board = ("AA,KK:0.25", "AKs,QQ:0.5", "KQs:0.1,JTs"), "Ks9s2h8d"
    expected = every_deal(hands, board)
    require_same(equity(HOLDEM, hands, board=board, by_hand=True), expected)
    samples = [
        equity(HOLDEM, hands, board=board, by_hand=True, count=300_000, seed=1, jobs=jobs)
        for jobs in (1, 2)
    ]
    require_same(samples[0], expected, 0.003)
    assert samples[0] == samples[1]


@pytest.mark.parametrize("seats", [2, 4])
def test_holdings_are_drawn_by_the_product_of_their_weights(seats):
    """Four seats rarely fit by chance, so they are drawn jointly."""
    game, weights = cardkit.load("holdem", players=4), parse_range("AA:0.2,AK,KK:0.6", HOLDEM.deck)
    whole = {holding: int(5 * weight) for holding, weight in weights.items()}
    contest = game.contest(dict.fromkeys(game.table.seats[:seats], whole))
    assert (contest.chance_to_fit() < 0.1) == (seats == 4)
    (counts,) = contest.sample(30_000, ["3 * count(p1, A) + count(p2, A)"], seed=1)
    weighed, plain = Counter(), Counter()
    fitting = [()]
    for _ in range(seats):
        fitting = [
            (*held, more) for held in fitting for more in whole if all(map(more.isdisjoint, held))
        ]
    for held in fitting:
        aces = [sum(card.rank == "A" for card in holding) for holding in held]
        weighed[3 * aces[0] + aces[1]] += prod(map(whole.get, held))
        plain[3 * aces[0] + aces[1]] += 1
    assert fit(counts, weighed) > 0.001
    assert fit(counts, plain) < 1e-6


def test_six_narrow_ranges_are_sampled_without_clashes():
    result = equity(HOLDEM, ["QQ+,AK"] * 6, count=400_000, seed=1)
    assert [player.equity for player in result.players] == pytest.approx([1 / 6] * 6, abs=0.003)


@pytest.mark.parametrize(
    ("name", "text"),
    [("omaha", "AsAh xx"), ("omaha", "A A K K"), ("omaha", "0.5(AA KK)"), ("razz", "A 2 3")],
)
def test_words_that_could_be_one_hand_are_refused(name, text):
    with pytest.raises(cardkit.InputError, match="one hand or a choice"):
        equity(cardkit.load(name, players=2), [text, "random"], count=10)


@pytest.mark.parametrize("text", ["AA, KK", "AAxx KKxx", "AA: 0.5, KK", "[50]AA, KK[/50]"])
def test_a_choice_of_larger_hands_is_said_back(text):
    answer = equity(cardkit.load("omaha", players=2), [text, "8s8h5s5h"], count=10, seed=1)
    assert "any one of these 2 choices" in str(answer)


def test_ranks_in_omaha_mean_each_hand_that_has_them_once():
    game, board = cardkit.load("omaha", players=2), "Ks9s2h8d3c"
    shown, other = game.deck.spell_out(board), "KhKdQsJs"
    known = {*map(game.deck.card, shown + game.deck.spell_out(other))}
    hands = [
        hand
        for hand in combinations([card for card in game.deck if card not in known], 4)
        if sum(card.rank == "9" for card in hand) >= 2
    ]
    exact = equity(game, ["99xx", other], board=board)
    assert (exact.exact, exact.count, exact.players[0].combinations) == (True, len(hands), 6961)
    assert equity(game, ["99", other], board=board).players[0].wins == exact.players[0].wins
    aces = {frozenset(pair): 1 for pair in combinations(game.deck.select("A"), 2)}
    (counts,) = game.contest({"p1": aces}).sample(100_000, ["count(p1, A)"], seed=1)
    assert fit(counts, {2: 6768, 3: 192, 4: 1}) > 0.001
    assert fit(counts, {2: 6768, 3: 3 * 192, 4: 6}) < 1e-6  # as if two aces were simply given


def test_ranks_in_stud_are_sampled_as_a_condition_would_choose_them():
    game = cardkit.load("stud", players=2)
    sample = equity(game, ["AA,KKQ:0.5", "random"], count=100_000, seed=1).players[0]
    weight = "count(p1, A) >= 2 ? 2 : count(p1, K) >= 2 and hascard(p1, Q)"
    wins = f"({weight}) * (poker(p1) > poker(p2))"
    means = [
        average.mean
        for average in game.simulate(2_000_000, averages=[weight, wins], seed=1).averages
    ]
    assert sample.wins / 100_000 == pytest.approx(means[1] / means[0], abs=0.006)


@pytest.mark.parametrize(
    ("name", "size", "open_cards"), [("omaha-hi-lo", 4, 0), ("stud-hi-lo", 7, 1), ("razz", 7, 1)]
)
def test_low_games_agree_with_poker_equity(name, size, open_cards):
    game, chance = cardkit.load(name, players=3), random.Random(1)
    for _ in range(12):
        pack = [
            name_of([card])
            for card in game.deck
            if card.rank in "A2345678" or chance.random() < 0.4
        ]
        chance.shuffle(pack)
        hands = ["".join(pack.pop() for _ in range(size - open_cards)) for _ in range(3)]
        board = "".join(pack[:3]) if size == 4 else ""
        theirs = poker_equity.exact_from_text(name.replace("-", "_"), hands, board)["players"]
        ours = equity(game, hands, board=board)
        for player, other in zip(ours.players, theirs, strict=True):
            assert player.equity == pytest.approx(other["equity"])
            if name != "razz":
                counts = [player.scoops, player.high_wins, player.low_wins]
                shares = [
                    other["scoop"],
                    *(other[f"{half}_win"] + other[f"{half}_tie"] for half in ("high", "low")),
                ]
                assert [count / ours.count for count in counts] == pytest.approx(shares)


def test_the_class_of_a_razz_hand_is_that_of_its_low():
    game = cardkit.load("razz", players=2)
    chances = game.odds(frequencies="poker_class(p1)").frequencies[0].chances
    # Seven cards of just four ranks, in groups of 4111, 3211 or 2221, must play one pair.
    one_pair = comb(13, 4) * (4 * 4**3 + 12 * 4 * 6 * 4**2 + 4 * 6**3 * 4)
    assert chances[1] == Fraction(one_pair, comb(52, 7))
    assert set(chances) == {0, 1, 2, 6}  # two ranks give a full house, and three give two pair
    assert game.odds("poker_class(p1) == high_card", give={"p1": "As2s3s4s5sKdKh"}).fraction == 1


@pytest.mark.parametrize("text", ["AxKx", "AxAx", "QAxK"])
def test_an_x_that_could_be_a_suit_is_refused(text):
    with pytest.raises(cardkit.InputError, match="not a suit"):
        equity(cardkit.load("omaha", players=2), [text, "random"], count=10)


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("holdem", "AA:0,75,KK:0,25", "write :0.75"),
        ("holdem", "KK,AA:0,33", "write :0.33"),
        ("omaha", "AA,AAKK:0.1", "AAKK is ignored"),
        ("omaha", "AsAh:0.5,Axxx", "AsAh is ignored"),
    ],
)
def test_a_weight_that_would_be_lost_gets_a_warning(name, text, warning):
    with pytest.warns(cardkit.CardkitWarning, match=warning):
        equity(cardkit.load(name, players=2), [text, "random"], count=10)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "text"), [("holdem", "QQ+,AA:0, 33"), ("holdem", "AA:0,76s"), ("omaha", "AA:0.1,AAKK")]
)
def test_plain_weights_get_no_warning(name, text):
    assert equity(cardkit.load(name, players=2), [text, "random"], count=10).count == 10


def test_the_command_gives_each_hand_and_a_grid(cli):
    words = ("poker", "equity", "AA,KK:0.5", "QQ", "--board", "Qs7d2c", "--by-hand")
    first = cli(*words, "--format", "json").json["players"][0]
    assert (first["combinations"], first["hands"]["AsAh"]) == (9, pytest.approx(Fraction(85, 990)))
    grid = cli(*words).out.split("upper right\n")[1].splitlines()
    assert [row.split()[:3] for row in grid[:3]] == [
        ["A", "K", "Q"],
        ["A", "8.6", "."],
        ["K", ".", "8.6"],
    ]
    assert "AA<br>8.6%" in equity(HOLDEM, words[2:4], board="Qs7d2c", by_hand=True)._repr_html_()


def test_short_deck_has_an_order_of_its_own():
    game = cardkit.load("short-deck", players=2)
    result = equity(game, ["10%", "AKs"])
    assert result.exact
    assert 55 < result.players[0].combinations < 70


def test_a_contest_refuses_what_it_would_otherwise_pass_over():
    game = cardkit.load("holdem")
    aces = frozenset(map(game.deck.card, ("AS", "AH")))
    with pytest.raises(cardkit.InputError, match="must be named"):
        cardkit.load("bridge").contest({"north": {aces: 1}}, give={"east": "♥xx"})
    with pytest.raises(cardkit.InputError, match="unknown card 'RJ'"):
        game.contest({"p1": {aces: 1, frozenset(["RJ", "AS"]): 1}})


@pytest.mark.parametrize(
    ("game", "hand", "warning"),
    [("holdem", "Kxs+", r"read as K2s\+, A2s\+"), ("razz", "A23", "any of the seven cards")],
)
def test_a_range_that_players_mean_otherwise_gets_a_warning(game, hand, warning):
    with pytest.warns(cardkit.CardkitWarning, match=warning):
        equity(cardkit.load(game), [hand, "random"], count=9, seed=1)
