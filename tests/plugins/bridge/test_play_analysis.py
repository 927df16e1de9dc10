"""`bridge analyse`, the functions on play, and contracts that depend on the hands."""

import random
from functools import cache
from importlib import import_module

import pytest
from cardkit.plugins.bridge import analyse, compare, convert
from cardkit.plugins.bridge.lines import play_line, read_line
from cardkit.plugins.bridge.solver import hands_of
from cardkit.plugins.bridge.tricks import CardPlay

import cardkit

GAME = cardkit.load("duplicate")
SEATS = GAME.table.seats
DEAL = "W:T84.652.KQJT5.K8 A76.QJ94.62.Q753 932.A873.974.JT2 KQJ5.KT.A83.A964"
PBN = f"""[Board "1"]
[Dealer "S"]
[Deal "{DEAL}"]
[Result "8"]
[Auction "S"]
1NT Pass 3NT AP
[Play "W"]
DK D2 D4 DA
H2 H4 HA HK
*
"""
solver = pytest.mark.solver


def best_by_search(hands, trump, leader, trick=()):
    """North-South's tricks from here on, by trying every card. It uses nothing of cardkit."""

    @cache
    def search(hands, leader, trick):
        if len(trick) == 4:
            keys = [
                (c[1] == trump, c[1] == trick[0][1], -"AKQJT98765432".index(c[0])) for c in trick
            ]
            winner = (leader + keys.index(max(keys))) % 4
            return (winner % 2 == 0) + (search(hands, winner, ()) if hands[0] else 0)
        seat = (leader + len(trick)) % 4
        legal = [card for card in hands[seat] if trick and card[1] == trick[0][1]] or hands[seat]
        results = [
            search(tuple(hand - {card} for hand in hands), leader, (*trick, card)) for card in legal
        ]
        return (min if seat % 2 else max)(results)

    return search(tuple(frozenset(hands[seat]) for seat in SEATS), SEATS.index(leader), trick)


def random_play(rng, start, length):
    cards, state = [], start
    for _ in range(length):
        cards.append(rng.choice(state.legal))
        state = state.after(cards[-1])
    return cards


@solver
@pytest.mark.parametrize("seed", range(24))
def test_endings_agree_with_a_search_of_every_line(seed):
    rng, size = random.Random(seed), 1 + seed % 4
    pack = rng.sample([rank + suit for rank in "AKQJT9" for suit in "SHD"], 4 * size)
    hands = {seat: pack[at::4] for at, seat in enumerate(SEATS)}
    letter, strain = rng.choice([("N", "notrump"), ("S", "spades"), ("H", "hearts")])
    state = CardPlay.start(hands, "south", strain)
    cards = random_play(rng, state, rng.choice([4 * size, rng.randrange(4 * size)]))
    deal, line = GAME.make_deal(hands), " ".join(cards)

    def total(state):
        left = state.tricks_left and best_by_search(state.hands, letter, state.leader, state.trick)
        return state.won + left

    [board] = analyse([deal], contract=f"1{letter}S", play=line, best_from=1)
    assert board.tricks == total(state)
    killers = sum(total(state.after(card)) < size for card in state.legal)
    for played, card in zip(board.cards, cards, strict=True):
        best = [other for other in state.legal if total(state.after(other)) == total(state)]
        cost, seat, state = (
            abs(total(state.after(card)) - total(state)),
            state.seat,
            state.after(card),
        )
        assert (played.seat, played.card, played.tricks) == (seat, card, total(state))
        assert (played.cost, list(played.better)) == (cost, best if cost else [])
    functions = [
        f'tricks_after(S, {strain}, "{line or "x"}")',
        f"killing_leads(S, {strain}, {size})",
    ]
    after, leads = (values[0] for values in GAME.evaluator(functions)(deal))
    assert (leads, not cards or after == total(state)) == (killers, True)
    state = CardPlay.start(hands, "south", strain)
    for played in board.best_line:
        state = state.after(played.card)
        assert total(state) == board.tricks
    assert not state.tricks_left


@solver
def test_whole_boards_agree_with_endplays_own_reading_and_analysis(write):
    pbn, dds = import_module("endplay.parsers.pbn"), import_module("endplay.dds")
    for deal in GAME.deals(3, seed=2, where="hcp(NS) > 27"):
        cards = random_play(random.Random(1), CardPlay.start(deal.hands, "north", "hearts"), 52)
        lin = "".join(f"pc|{card[::-1]}|" for card in cards)
        GAME.write([deal.replace(dealer="north", auction="4H AP")], "a.lin")
        text = open("a.lin").read().strip().removesuffix("pg||") + lin  # noqa: SIM115
        GAME.write(convert(write("a.lin", text)), "a.pbn")
        with open("a.pbn") as file:
            [theirs] = pbn.load(file)
        theirs.deal.trump, theirs.deal.first = theirs.contract.denom, theirs.contract.declarer.lho
        [ours] = analyse("a.lin")
        assert [card.card for card in ours.cards] == cards
        expected = list(dds.analyse_play(theirs.deal, theirs.play))
        assert [ours.tricks, *(card.tricks for card in ours.cards)][:49] == expected
        assert hands_of(deal) == theirs.deal.to_pbn()


@solver
def test_a_pbn_a_lin_and_a_link_give_the_same(cli, write):
    expected = cli("bridge", "analyse", write("a.pbn", PBN), "--format", "json").json
    [board] = expected["boards"]
    assert (board["number"], board["tricks"], len(board["cards"])) == (1, 9, 8)
    assert [card for card in board["cards"] if card["cost"]] == [
        {"seat": "south", "card": "AD", "tricks": 8, "cost": 1, "better": ["8D", "3D"]}
    ]
    cli("bridge", "convert", "a.pbn", "-o", "a.lin")
    link = cli("bridge", "convert", "a.pbn", "--format", "links").out.strip()
    for source in ("a.lin", link):
        assert cli("bridge", "analyse", source, "--format", "json").json == expected
    assert "第 1 墩：南的 ♦A 损失了 1 墩" in cli("bridge", "analyse", "a.pbn", "--lang", "zh").out


@solver
@pytest.mark.parametrize(
    ("point", "first", "length"), [(1, "west", 52), ("♦A", "south", 49), (9, "east", 44)]
)
def test_a_best_line_starts_where_it_is_asked_to(write, point, first, length):
    [board] = analyse(write("a.pbn", PBN), best_from=point)
    assert (board.best_line[0].seat, len(board.best_line)) == (first, length)
    before = [card.card for card in board.cards[: 52 - length]]
    line = " ".join([*before, *(card.card for card in board.best_line)])
    [again] = analyse("a.pbn", play=line)
    assert not any(card.cost for card in again.cards[len(before) :])


@solver
@pytest.mark.parametrize(
    ("old", "new", "flags", "message"),
    [
        (
            "DK D2 D4",
            "DK C3 D4",
            (),
            "North must follow suit, and cannot play ♣3; the analysis stops",
        ),
        ("1NT Pass 3NT AP", "AP", (), "board 1 has no contract"),
        ("", "", ("--contract", "3NN"), "starts with West, who is not on lead"),
        ("", "", ("--play", "KD AD"), "North does not hold ♦A"),
        ("", "", ("--play", "singleton"), "West has no card that fits 'singleton'"),
        ("", "", ("--play", "KD banana"), "cannot read 'banana' in 'KD banana'"),
        ("", "", ("--best-from", "2C"), "♣2 was not played"),
        ("", "", ("--best-from", "14"), "a trick from 1 to 13"),
    ],
)
def test_what_cannot_be_analysed_is_named(cli, write, old, new, flags, message):
    assert message in cli("bridge", "analyse", write("a.pbn", PBN.replace(old, new)), *flags).err


@pytest.mark.parametrize(
    ("line", "strain", "cards"),
    [
        ("top of a sequence", "notrump", "KD"),
        ("Top of sequence, x, high, cover", "notrump", "KD 2D 9D AD"),
        ("4th highest", "notrump", "TD"),
        ("fourth-best heart", "notrump", ""),
        ("top of a doubleton", "notrump", "KC"),
        ("top of nothing", "notrump", "6H"),
        ("trump", "spades", "4S"),
        ("low", "diamonds", "4S"),
        ("a low club, high, high, high", "notrump", "8C QC TC AC"),
        ("♦K ♦2 d4 3d, D10 x x x, xD ruff x x", "spades", "KD 2D 4D 3D TD 6D 7D 8D 5D 6S 9D AD"),
        ("king of diamonds, 2 7 A, 10 of hearts", "notrump", "KD 2D 7D AD TH"),
        ("K", "notrump", ""),
        ("KD ruff", "spades", "KD"),
        ("singleton", "notrump", ""),
    ],
)
def test_a_rule_picks_the_card_that_a_player_would(line, strain, cards):
    [deal] = convert(DEAL)
    picked, _ = play_line(CardPlay.start(deal.hands, "south", strain), steps := read_line(line))
    assert " ".join(picked) == cards
    can_play = GAME.evaluator(f'can_play(south, {strain}, "{line}")')(deal)[0][0]
    assert can_play == (len(picked) == len(steps))
    assert read_line(", ".join(map(str, steps))) == steps


@solver
def test_the_functions_on_a_whole_board():
    [deal] = convert(DEAL)
    lines = ("KD 2D 4D AD", "KD 2D 4D 3D", "KD AD", "AS")
    calls = [f'tricks_after(south, notrumps, "{line}")' for line in lines]
    assert [values[0] for values in GAME.evaluator(calls)(deal)] == [8, 9, -1, -1]
    leads = [f'tricks_after(south, notrumps, "{card}")' for card in deal.hands["west"]]
    tricks = [values[0] for values in GAME.evaluator(leads)(deal)]
    for needed in (9, 10, 11, 13):
        killers = GAME.evaluator(f"killing_leads(south, notrumps, {needed})")(deal)[0][0]
        assert killers == sum(taken < needed for taken in tricks)


@solver
def test_a_contract_that_depends_on_the_hands_scores_as_its_parts_do():
    deals = list(GAME.deals(12, seed=1, where="hcp(S) in 15..17 and hcp(N) in 9..12"))
    parts = {17: "6NS", 16: "3NS", 15: "2NS"}
    points = GAME.evaluator("hcp(S)")(deals)[0]
    scores = [
        compare([deal], [parts[hcp]]).choices[0].figures["score"]
        for deal, hcp in zip(deals, points, strict=True)
    ]
    choice = "6NS if hcp(S) > 16 else 3NS if hcp(S) == 16 else 2NS"
    for contracts in ([choice, "1NS"], f"1NT by South, {choice.upper().replace('HCP', 'hcp')}"):
        ranking = compare(deals, contracts)
        figures = {each.name: each.figures for each in ranking.choices}
        assert figures.keys() == {choice, "1NS"}
        assert figures[choice]["score"] == pytest.approx(sum(scores) / 12)
    assert f"6NS {points.count(17) / 12:.0%}" in str(ranking)


@pytest.mark.parametrize(
    "text", ["3NS if hcp(S) > 15", "3NS if else 2NS", "if 1 then 3NS else 2NS"]
)
def test_half_a_choice_is_refused(cli, text):
    assert "a choice needs a contract, if" in cli("bridge", "compare", text, "1NS").err


@solver
def test_the_report_itself_tells_of_a_revoke(cli, write):
    report = cli("bridge", "analyse", write("a.pbn", PBN.replace("DK D2", "DK C3"))).out
    assert "The record is flawed: North must follow suit, and cannot play ♣3" in report
