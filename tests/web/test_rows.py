"""Conditions that are built from rows, against plain Python that looks at the cards."""

import operator
import random
import shlex
from fractions import Fraction
from math import comb

import pytest
from helpers import GAMES, VARIED_GAMES
from page import Screen, command_in, text_of

import cardkit
from cardkit.web.forms import Form
from cardkit.web.measures import holders_of, measures_of
from cardkit.web.rows import Condition

UNRANKED = ("honours", "flowers", "seasons", "")
TESTS = {"": operator.ge, "most": operator.le, "exactly": operator.eq}


def rows(name, *listed):
    keys = ("seat", "test", "number", "what")
    return {
        f"{name}.{at}.{key}": str(value)
        for at, row in enumerate(listed, 1)
        for key, value in zip(keys, row, strict=True)
    }


def count(cards, what):
    kind, _, name = what.partition(" ")
    values = {
        "rank": lambda it: [it.rank] * (it.suit not in UNRANKED),
        "suit": lambda it: [it.suit],
        "tag": lambda it: it.tags,
    }
    return sum(name in values.get(kind, lambda it: [it.code])(card) for card in cards)


def hands_of(deal, seat):
    hands = list(deal.hands.values())
    if seat in ("any", "every"):
        return hands
    if seat.startswith("p1 with "):
        return [hands[0] + deal.piles[seat.removeprefix("p1 with ")]]
    if seat.startswith("pile "):
        return [deal.piles[seat.removeprefix("pile ")]]
    return [sum((deal.hands[deal.table.place(it)] for it in seat.split("+")), ())]


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_random_rows_mean_what_they_say(name):
    game, rng = cardkit.load(name), random.Random(name)
    deals = list(game.deals(20, seed=1))
    counted = [it for it in measures_of(game) if it.split()[0] in ("rank", "suit", "tag", "card")]
    verdicts, seats = set(), [it for it in holders_of(game) if it != "same"]
    for _ in range(25):
        listed = [
            (rng.choice(seats), rng.choice(list(TESTS)), rng.randrange(3), what)
            for what in rng.choices(counted, k=rng.randrange(1, 4))
        ]
        join = rng.choice([all, any])
        form = Form(rows("where", *listed) | {"where.join": join.__name__})

        def holds(deal, seat, test, number, what):
            if not measures_of(game)[what].is_number:
                test, number = "", 1
            each = (TESTS[test](count(hand, what), number) for hand in hands_of(deal, seat))
            return any(each) if seat == "any" else all(each)

        (values,) = game.evaluator(Condition(form, "where", "", lambda _: game).conditions())(deals)
        expected = [join(holds(deal, *row) for row in listed) for deal in deals]
        assert list(map(bool, values)) == expected, listed
        verdicts.update(expected)
    assert verdicts == {False, True}


@pytest.mark.parametrize("name", GAMES)
def test_every_choice_of_every_game_compiles(name):
    game = cardkit.load(name)
    first, *_ = measures = list(measures_of(game).values())
    places = [place for holder in holders_of(game).values() for place in holder.places]
    expressions = [*(it.of(places[0]) for it in measures), *map(first.of, places)]
    assert len(game.evaluator(expressions)(game.deal(seed=1))) == len(expressions)
    assert len({it.label for it in measures}) == len(measures)


def test_a_name_that_a_rank_and_a_tag_share_is_not_misread(write):
    game = cardkit.load(
        write("mine.yaml", "options: {players: 1, list: {and: 2, 'B, c': 3}, cards: 5}")
    )
    expressions = [it.of("p1") for it in measures_of(game).values()]
    assert [it[0] for it in game.evaluator(expressions)(game.deal(seed=1))] == [2, 3]


@pytest.mark.parametrize(
    ("game", "fields", "sentence"),
    [
        (
            "bridge",
            rows("where", ("p2", "exactly", 1, "rank K")),
            "East has exactly 1 king is 43.885%",
        ),
        (
            "bridge",
            rows("where", ("any", "", 1, "shape({}, any 0xxx)")),
            "any hand has a void is 18.37",
        ),
        (
            "bridge",
            rows("where", ("p1", "between", 15, "hcp({})")) | {"where.1.to": "17"},
            "North has 15 to 17 points is 10.096%",
        ),
        (
            "bridge",
            rows("where", ("p4", "", 0, "card QS")) | {"where.1.lacks": "yes"},
            "West does not have ♠Q is 75%",
        ),
        (
            "holdem",
            rows("where", ("p1", "exactly", 0, "poker_class({} + top(board, 3))"))
            | {"where.1.number_named": "6"},
            f"exactly full house as a poker hand on the flop is {3744 / comb(52, 5):.5%}",
        ),
        (
            "doudizhu",
            rows("where", ("p1", "", 2, "bombs({})")),
            "at least 2 bombs, counting the rocket is 0.79149%",
        ),
        (
            "doudizhu",
            rows("where", ("any", "", 1, "card RJ"), ("same", "", 1, "card BJ")),
            f"and that same hand has BJ is {3 * 17 * 16 / (54 * 53):.3%}",
        ),
        (
            "doudizhu",
            rows("where", ("any", "", 1, "card RJ"), ("any", "", 1, "card BJ")),
            "may be another hand",
        ),
        (
            "riichi",
            rows("where", ("p2", "", 1, "rank 1")),
            f"{1 - comb(124, 13) / comb(136, 13):.3%}",
        ),
        ("bridge", rows("where", ("p1", "exactly", 4432, "hand_pattern({})")), "is 21.551%"),
    ],
)
def test_an_answer_says_its_rows_in_words(game, fields, sentence):
    (screen := Screen("ask", question="odds", game=game, **fields)).press("answer")
    assert sentence in text_of(screen.parts["ask-answer"])


def test_any_of_the_rows_and_also_the_typed_condition_given_others():
    fields = rows("where", ("p1", "", 1, "card AS"), ("p1", "", 1, "card KS"))
    fields |= rows("assume", ("p2", "exactly", 13, "suit hearts")) | {"where.join": "any"}
    (screen := Screen("ask", question="odds", where="hascard(south, QS)", **fields)).press("answer")
    chance = Fraction(1, 3) * (1 - Fraction(comb(25, 2), comb(38, 2)))
    text = text_of(screen.parts["ask-answer"])
    assert text.startswith(
        "Given that East has exactly 13 hearts, the chance that North has ♠A, or"
    )
    assert f"Exactly {chance}" in text


def test_rows_choose_the_deals_on_the_table(cli):
    screen = Screen("deal", game="hearts", seed="1")
    screen.press("press", at="where add 1")
    screen.press("press", at="where add 2", where__1__number="3", where="count(p2, hearts) == 0")
    screen.press("press", at="where remove 2")
    command, _ = command_in(screen.parts["deal-command"])
    hands = cli(*shlex.split(command)[1:], "--format", "json").json[0]["hands"]
    assert sum(card[0] == "A" for card in hands["p1"]) >= 3
    assert not any(card[1] == "H" for card in hands["p2"])
    assert screen.download("download", format="json").count(hands["p1"][0].encode()) == 1
    screen.press("choose_game", game="uno")
    assert not any(text for name, text in screen.fields.items() if name.startswith("where"))
