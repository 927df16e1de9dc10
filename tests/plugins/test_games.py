"""Each game's layout, against its rules written out card by card.

A layout lists who gets the cards from the top of the pack: `2x3` is three cards to the second seat,
`kitty` one card to that pile, and `^` marks cards that are face up.
"""

import re
from collections import Counter

import pytest
from cardkit.plugins.blackjack import Shoe
from helpers import GAMES, codes

import cardkit
from cardkit.testing import check_plugin


def rounds(seats, times=1, packet=1, mark=""):
    return "".join(f"{seat}x{packet}{mark} " for seat in range(1, seats + 1)) * times


def chien(seats, packet, packets, after):
    return " ".join(
        f"{n % seats + 1}x{packet}" + " chien" * (n + 1 in after) for n in range(packets)
    )


BOARD = "burn boardx3^ burn board^ burn board^"
KLONDIKE = " ".join(
    f"{column}{'^' * (column == row)}" for row in range(1, 8) for column in range(row, 8)
)
LAYOUTS = [
    ("bridge", 4, 52, rounds(4, 13)),
    ("jokers", 4, 54, rounds(4, 13) + "1 2"),
    ("whist", 4, 52, rounds(4, 12) + "1 2 3 4^"),
    ("hearts", 3, 51, rounds(3, 17)),
    ("hearts", 4, 52, rounds(4, 13)),
    ("hearts", 5, 50, rounds(5, 10)),
    ("spades", 3, 51, rounds(3, 17)),
    ("spades", 4, 52, rounds(4, 13)),
    ("oh-hell", 5, 52, rounds(5, 10) + "turn_up^"),
    ("oh-hell", 6, 52, rounds(6, 8) + "turn_up^"),
    ("oh-hell", 7, 52, rounds(7, 7) + "turn_up^"),
    ("euchre", 4, 24, "1x3 2x2 3x3 4x2 1x2 2x3 3x2 4x3 kitty^ kittyx3"),
    ("five-hundred", 3, 33, f"{rounds(3, 1, 3)} kittyx3 {rounds(3, 1, 4)} {rounds(3, 1, 3)}"),
    ("five-hundred", 4, 43, " kitty ".join([*(rounds(4, 1, n) for n in (3, 4, 3)), ""])),
    ("skat", 3, 32, "1x3 2x3 3x3 skatx2 1x4 2x4 3x4 1x3 2x3 3x3"),
    ("skat", 4, 32, "1x3 2x3 3x3 skatx2 1x4 2x4 3x4 1x3 2x3 3x3"),
    ("belote", 4, 32, rounds(4, 1, 3) + rounds(4, 1, 2) + "turn_up^"),
    ("belote", {"taker": "p2"}, 32, rounds(4, 1, 3) + rounds(4, 1, 2) + "2^ 1x3 2x2 3x3 4x3"),
    ("doppelkopf", 4, 48, rounds(4, 4, 3)),
    ("pinochle", 2, 48, rounds(2, 4, 3) + "turn_up^"),
    ("pinochle", 3, 48, rounds(3, 5, 3) + "widowx3"),
    ("pinochle", 4, 48, rounds(4, 4, 3)),
    ("tarot", 3, 78, chien(3, 4, 18, (2, 5, 7, 10, 12, 15))),
    ("tarot", 4, 78, chien(4, 3, 24, (3, 6, 10, 13, 17, 20))),
    ("tarot", 5, 78, chien(5, 3, 25, (6, 12, 18))),
    ("briscola", 2, 40, rounds(2, 3) + "turn_up^"),
    ("briscola", 3, 39, rounds(3, 3) + "turn_up^"),
    ("briscola", 6, 36, rounds(6, 3) + "turn_up^"),
    ("durak", 5, 36, rounds(5, 6) + "turn_up^"),
    ("durak", 6, 36, rounds(6, 5) + "1 2 3 4 5 6^"),
    ("gin-rummy", 2, 52, rounds(2, 10) + "discard^"),
    ("cribbage", 2, 52, rounds(2, 6) + "starter^"),
    ("cribbage", 3, 52, rounds(3, 5) + "crib starter^"),
    ("cribbage", 4, 52, rounds(4, 5) + "starter^"),
    ("crazy-eights", 2, 52, rounds(2, 7) + "discard^"),
    ("crazy-eights", 6, 104, rounds(6, 5) + "discard^"),
    ("canasta", {"players": 2, "remove": "3H 3H 3D 3D"}, 104, rounds(2, 15) + "discard^"),
    ("canasta", {"players": 3, "remove": "3H 3H 3D 3D"}, 104, rounds(3, 13) + "discard^"),
    ("canasta", {"players": 4, "remove": "3H 3H 3D 3D"}, 104, rounds(4, 11) + "discard^"),
    ("holdem", 22, 52, rounds(22, 2) + BOARD),
    ("omaha", 11, 52, rounds(11, 4) + BOARD),
    ("short-deck", 6, 36, rounds(6, 2) + BOARD),
    ("stud", 6, 52, rounds(6, 2) + (rounds(6, mark="^") + "burn ") * 4 + rounds(6)),
    ("stud", 7, 52, rounds(7, 2) + (rounds(7, mark="^") + "burn ") * 4 + "board^"),
    ("stud", 8, 52, rounds(8, 2) + "burn ".join([rounds(8, mark="^")] * 4) + "board^"),
    ("blackjack", 2, 312, "burn 1^ 2^ dealer^ 1^ 2^ dealer shoex305"),
    ("doudizhu", 3, 54, rounds(3, 17) + "kittyx3"),
    ("doudizhu", 4, 108, rounds(4, 25) + "kittyx8"),
    ("doudizhu", {"landlord": "3"}, 54, rounds(3, 17) + "3x3^"),
    ("doudizhu", {"players": 4, "landlord": "p1"}, 108, rounds(4, 25) + "1x8"),
    ("guandan", 4, 108, rounds(4, 27)),
    ("shengji", 4, 108, rounds(4, 25) + "kittyx8"),
    ("big-two", 4, 52, rounds(4, 13)),
    ("big-two", 3, 52, rounds(3, 17) + "2"),
    ("paodekuai", 2, 48, rounds(2, 16)),
    ("paodekuai", 3, 48, rounds(3, 16)),
    ("klondike", 1, 52, KLONDIKE),
    ("freecell", 1, 52, rounds(8, 6, mark="^") + rounds(4, mark="^")),
    ("spider", 1, 104, rounds(10, 4) + "1 2 3 4 5^ 6^ 7^ 8^ 9^ 10^ 1^ 2^ 3^ 4^"),
    ("riichi", 4, 136, rounds(4, 3, 4) + "1 2 3 4 1 wallx69 dead_wallx8 dead_wall^ dead_wallx5"),
    ("sanma", 3, 108, rounds(3, 3, 4) + "1 2 3 1 wallx54 dead_wallx4 dead_wall^ dead_wallx9"),
    ("sichuan-mahjong", 4, 108, rounds(4, 3, 4) + "1 2 3 4 1 wallx55"),
    ("chinese-mahjong", 4, 144, rounds(4, 3, 4) + "1 2 3 4 1 wallx91"),
    ("deck", 1, 40, "1x7"),
    ("uno", 10, 108, rounds(10, 7) + "discard^"),
    ("hanabi", 3, 50, rounds(3, 5)),
    ("hanabi", 4, 50, rounds(4, 4)),
    ("scopa", 2, 40, rounds(2, 3) + "tablex4^"),
    ("indian-rummy", 4, 106, rounds(4, 13) + "discard^ turn_up^"),
    ("gongzhu", 4, 52, rounds(4, 13)),
    ("zha-jinhua", 17, 52, rounds(17, 3)),
    ("niu-niu", 10, 52, rounds(10, 5)),
    ("dominoes", 2, 28, rounds(2, 7) + "boneyardx14"),
]


@pytest.mark.parametrize(
    ("name", "options", "size", "layout"), LAYOUTS, ids=lambda it: str(it)[:14]
)
def test_layout(name, options, size, layout):
    options = options if isinstance(options, dict) else {"players": options}
    deal = cardkit.load(name, **options).deal(shuffle="none")
    expected, seats = [], list(deal.hands)
    for word in layout.split():
        to, _, count = word.rstrip("^").partition("x")
        expected += [(seats[int(to) - 1] if to.isdigit() else to, word.endswith("^"))] * int(
            count or 1
        )
    expected += [("stock", False)] * (size - len(expected))
    face_up = {card.index for cards in deal.face_up.values() for card in cards}
    places = {
        it.index: name for name, cards in {**deal.hands, **deal.piles}.items() for it in cards
    }
    assert [(places[index], index in face_up) for index in sorted(places)] == expected


LOW_GAMES = {"omaha-hi-lo": "omaha", "stud-hi-lo": "stud", "razz": "stud"}


@pytest.mark.parametrize(("name", "dealt_as"), LOW_GAMES.items())
def test_a_low_game_is_dealt_as_its_high_game_is(name, dealt_as):
    assert cardkit.load(name).deal(seed=1) == cardkit.load(dealt_as).deal(seed=1)


def test_every_game_has_a_layout():
    others = {"standard", "duplicate", "stayman", "classic-bridge", "classic-placement"}
    assert {name for name, *_ in LAYOUTS} == set(GAMES) - others - set(LOW_GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_passes_the_plugin_checks(name):
    check_plugin(name, count=20)


@pytest.mark.parametrize(
    ("name", "facts", "order"),
    [
        ("bridge", {}, "AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AD"),
        ("jokers", {}, "RJ BJ AS"),
        ("spades", {}, "AS KS"),
        ("euchre", {"trump": "hearts"}, "JH JD AH KH QH TH 9H AS KS QS JS TS 9S AD KD QD TD 9D AC"),
        (
            "five-hundred",
            {"trump": "C"},
            "RJ JC JS AC KC QC TC 9C 8C 7C 6C 5C AH KH QH JH TH 9H 8H 7H 6H 5H 4H AD",
        ),
        ("skat", {"trump": "hearts"}, "JC JS JH JD AH TH KH QH 9H 8H 7H AC TC KC QC 9C 8C 7C AS"),
        ("belote", {"trump": "clubs"}, "JC 9C AC TC KC QC 8C 7C AS TS KS QS JS 9S"),
        (
            "doppelkopf",
            {},
            "TH QC QS QH QD JC JS JH JD AD TD KD 9D AC TC KC 9C AS TS KS 9S AH KH 9H",
        ),
        ("pinochle", {}, "AS TS KS QS JS 9S AH"),
        ("tarot", {}, " ".join(f"{n}T" for n in range(21, 0, -1)) + " EX KS QS CS JS TS 9S"),
        ("briscola", {"trump": "batons"}, "AB 3B KB NB JB 7B 6B 5B 4B 2B AD"),
        ("gin-rummy", {}, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS KH"),
        ("doudizhu", {}, "RJ BJ 2S 2H 2D 2C AS"),
        ("guandan", {"level": 7}, "RJ BJ 7H 7S 7D 7C AS AH"),
        (
            "shengji",
            {"level": "7", "trump": "♥"},
            "RJ BJ 7H 7S 7C 7D AH KH QH JH TH 9H 8H 6H 5H 4H 3H 2H AS",
        ),
        ("big-two", {}, "2S 2H 2C 2D AS"),
        ("paodekuai", {}, "2S AH AD AC KS"),
        ("riichi", {}, "1m 2m 3m 4m 5m 6m 7m 8m 9m 1p"),
    ],
)
def test_order(name, facts, order):
    game = cardkit.load(name)
    assert (codes(dict.fromkeys(game.sort(reversed(game.deck), **facts))) + " ").startswith(
        order + " "
    )
    chosen = cardkit.load(name, **facts).deal(seed=1).hands
    assert chosen == {
        seat: game.sort(hand, **facts) for seat, hand in game.deal(seed=1).hands.items()
    }


@pytest.mark.parametrize(
    ("name", "count", "allowed"),
    [
        ("hearts", 6, "3, 4 or 5"),
        ("briscola", 5, "2, 3, 4 or 6"),
        ("bridge", 3, "4"),
        ("klondike", 2, "1"),
    ],
)
def test_other_player_counts_are_refused(name, count, allowed):
    with pytest.raises(cardkit.InputError, match=f"is for {allowed} players, not {count}"):
        cardkit.load(name, players=count)


def test_the_standard_options():
    def sizes(number=1, **options):
        deal = cardkit.load("standard", **options).deal(number)
        return [len(cards) for cards in (*deal.hands.values(), *deal.piles.values())]

    assert sizes(players=5, cards=7) == [7] * 5 + [17]
    assert sizes(players=5) == [10] * 5 + [2]
    assert sizes(players=5, cards="all", first="p5") == [11, 10, 10, 10, 11]
    assert sizes(3, players=5, cards="all", rotate=True) == [10, 10, 11, 11, 10]
    assert sizes(players=3, cards="all", packet=5, piles={"kitty": 4}) == [18, 15, 15, 4]
    assert sizes(packs=2, remove="AS 2 hearts", players=1) == [71]
    assert cardkit.load("oh-hell").deal(6).facts["first"] == "p2"


@pytest.mark.parametrize("shuffle", ["placement", "direct"])
def test_a_turned_card_sets_the_trump_and_the_order(shuffle):
    for deal in cardkit.load("whist").deals(40, seed=1, shuffle=shuffle):
        (turned,) = deal.face_up["p4"]
        assert deal.facts["trump"] == turned.suit == deal.hands["p4"][0].suit


def test_canasta():
    deals = list(cardkit.load("canasta").deals(300, seed=1))
    for deal in deals:
        *covered, top = deal.piles["discard"]
        special = {"RJ", "BJ", "3H", "3D", "2S", "2H", "2D", "2C"}
        assert (set(covered) <= special, top in special) == (True, False)
        for seat, hand in deal.hands.items():
            assert (len(hand), {"3H", "3D"} & set(hand)) == (11, set())
            assert deal.face_up.get(f"{seat}_threes", ()) == deal.piles[f"{seat}_threes"]
    assert any(len(it.piles["discard"]) > 2 for it in deals)
    assert any(len(it.piles["p1_threes"]) > 1 for it in deals)


def test_crazy_eights_and_big_two():
    for deal in cardkit.load("crazy-eights").deals(200, seed=1):
        assert [card.rank == "8" for card in deal.face_up["discard"]] == [False]
        assert list(deal.face_up) == ["discard"]
    game = cardkit.load("big-two", players=3)
    assert all("3D" in max(it.hands.values(), key=len) for it in game.deals(99, seed=1))
    assert "3C" in max(game.deal(give={"spare": "3D"}).hands.values(), key=len)


@pytest.mark.parametrize(
    ("order", "lowest", "next_lowest"), [("S H D C", "3C", "3D"), ("C D S H", "3H", "3S")]
)
def test_big_twos_spare_follows_the_order_of_suits(order, lowest, next_lowest):
    game = cardkit.load("big-two", players=3, suit_order=order)
    assert all(lowest in max(it.hands.values(), key=len) for it in game.deals(40, seed=1))
    deals = game.deals(20, seed=1, give={"spare": lowest})
    assert all(next_lowest in max(it.hands.values(), key=len) for it in deals)


def test_tarot_deals_again_after_a_petit_sec():
    where = "hascard(p1, 1T) and count(p1, trumps EX) == 1"
    game, give = cardkit.load("tarot"), {"p1": "1T KS QS CS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 1S KH QH"}
    assert game.simulate(300, where=where, give=give).matched == 0
    with pytest.raises(cardkit.PluginError, match="'tarot' asked for more than 1,000 redeals"):
        game.deal(give={"p1": give["p1"] + " CH"})


@pytest.mark.parametrize(("name", "fact"), [("doudizhu", "first_bidder"), ("guandan", "leader")])
def test_the_face_up_card_is_a_public_fact_and_keeps_the_game_in_c(name, fact):
    game = cardkit.load(name)
    deals = list(game.deals(1500, seed=1))
    assert all(it.view("public").facts["face_up_card"] in it.hands[it.facts[fact]] for it in deals)
    never = set(game.deck) - {deal.facts["face_up_card"] for deal in deals}
    assert never == ({"RJ", "BJ", "2H"} if name == "guandan" else set())
    assert game.odds("count(p1, RJ) > 0").exact


def test_the_decks_of_uno_hanabi_and_dominoes():
    uno, hanabi, dominoes = (cardkit.load(it).deck for it in ("uno", "hanabi", "dominoes"))
    reds = Counter(card.rank for card in uno if card.suit == "red")
    assert reds == {"0": 1} | dict.fromkeys([*"123456789", "SKIP", "REVERSE", "DRAW2"], 2)
    assert (uno.count("WILD"), uno.count("WILD4")) == (4, 4)
    assert sorted(card.rank for card in hanabi if card.suit == "white") == list("1112233445")
    pairs = {f"{high}-{low}" for high in range(7) for low in range(high + 1)}
    assert {card.code for card in dominoes} == pairs
    for pips, tag in enumerate(["blanks", "ones", "twos", "threes", "fours", "fives", "sixes"]):
        assert dominoes.select(tag) == {it for it in pairs if str(pips) in it}


def test_uno_never_starts_with_a_wild_draw_four():
    turned = {it.piles["discard"][0].code for it in cardkit.load("uno").deals(600, seed=1)}
    assert ("WILD" in turned, "WILD4" in turned) == (True, False)


def test_a_flower_is_laid_out_and_replaced_from_the_end_of_the_wall():
    game = cardkit.load("chinese-mahjong")
    deals = list(game.deals(50, seed=1))
    for deal in deals:
        assert [len(hand) for hand in deal.hands.values()] == [14, 13, 13, 13]
        assert not any(it.suit == "flowers" for hand in deal.hands.values() for it in hand)
        assert all(it.suit == "flowers" for cards in deal.face_up.values() for it in cards)
    assert any(len(it.piles["east_flowers"]) > 1 for it in deals)


@pytest.mark.parametrize(
    ("name", "faces"), [("riichi", "一萬 九索 東 中"), ("国标麻将", "一万 九条 东 中")]
)
def test_tiles_are_printed_with_their_characters(name, faces):
    game = cardkit.load(name)
    assert [
        game.table.label(game.deck.card(it)) for it in ("1m", "9s", "1z", "7z")
    ] == faces.split()


def test_a_shoe_deals_rounds_up_to_the_cut_card():
    deal = cardkit.load("blackjack", players=2).deal(seed=1)
    shoe, cards = Shoe(deal), deal.piles["shoe"]
    assert shoe.draw() == cards[0]
    first, *later = shoe.rounds()
    assert first == {
        "p1": [cards[1], cards[4]],
        "p2": [cards[2], cards[5]],
        "dealer": [cards[3], cards[6]],
    }
    assert 234 <= 312 - len(shoe) == 8 + 6 * (1 + len(later)) < 234 + 6


def test_a_shoe_is_a_play_that_can_be_viewed_and_resumed():
    game = cardkit.load("blackjack", players=1)
    shoe = Shoe(game.deal(seed=1))
    hands = next(shoe.rounds())
    hands["p1"].append(shoe.draw("p1"))
    view = shoe.play.now.view("p1")
    assert (list(view.hands["p1"]), view.piles["dealer"]) == (
        hands["p1"],
        (hands["dealer"][0], None),
    )
    assert list(Shoe(game.resume(shoe.play.to_dict())).rounds()) == list(shoe.rounds())


@pytest.mark.parametrize(
    ("number", "first_row", "last_row"),
    [
        (1, "JD 2D 9H JC 5D 7H 7C 5H", "6S 9C 2H 6H"),
        (617, "7D AD 5C 3S 5S 8C 2D AH", "JD KS KC 4H"),
        (11982, "AH AS 4H AC 2D 6S TS JS", "KC 8D 2S 3S"),
    ],
)
def test_freecell_is_microsofts(number, first_row, last_row):
    game = cardkit.load("freecell")
    for deal in (game.deal(seed=number), game.deal(number, seed=1)):
        columns = list(deal.hands.values())
        assert (codes(it[0] for it in columns), codes(it[6] for it in columns[:4])) == (
            first_row,
            last_row,
        )
    assert 1 <= int(game.deal().seed) <= 1_000_000
    with pytest.raises(cardkit.InputError, match="has no deal 2147483648"):
        game.deal(2, seed=2**31 - 1)


@pytest.mark.parametrize(
    "name",
    [
        "斗地主",
        "掼蛋",
        "升级",
        "锄大地",
        "跑得快",
        "拱猪",
        "炸金花",
        "牛牛",
        "四川麻将",
        "国标麻将",
    ],
)
def test_chinese_names_find_their_games(name):
    assert str(cardkit.load(name).deal()).startswith(name)


@pytest.mark.parametrize(("name", "options"), [it[:2] for it in LAYOUTS], ids=str)
def test_chinese_leaves_no_english_in_and_what_is_printed_can_be_typed(name, options):
    options = options if isinstance(options, dict) else {"players": options}
    game = cardkit.load(name, lang="zh", **options)
    english = re.findall("[A-Za-z]{2,}", str(game.deal(seed=1).view("p1")))
    assert bool(english) == (name == "deck")  # whose cards have names of their own
    assert [game.deck.card(game.table.label(card)) for card in game.deck] == list(game.deck)
    assert (
        tuple(game.table.place(game.table.say(it)) for it in game.table.places) == game.table.places
    )


def test_the_rank_that_goes_back_may_be_typed_as_ten_and_must_exist():
    deals = cardkit.load("crazy-eights", goes_back=10).deals(200, seed=1)
    assert {it.piles["discard"][-1].rank for it in deals} == set("AKQJ98765432")
    with pytest.raises(cardkit.InputError, match="goes_back must be one of"):
        cardkit.load("crazy-eights", goes_back="jack")


@pytest.mark.parametrize("ten", ["T", "10"])
def test_runs_follow_the_ranks_however_the_ten_is_written(ten):
    game = cardkit.load("standard", ranks=f"K Q J {ten} 9 8 7 6 5 4 3 2 A", cards=3)
    assert game.evaluator(["run(p1)"])(game.deal(give={"p1": "AS 2H 3C"}))[0][0] == 3
