from collections import Counter
from itertools import product

import pytest
from helpers import fit
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit import InputError
from cardkit.conditions.formula import formula_data
from cardkit.conditions.graph import operands_first

BRIDGE = cardkit.load()
BATCH = list(BRIDGE.deals(20, seed=1).batches())[-1]


def values(text, game=BRIDGE, batch=BATCH):
    return list(game.evaluator([text])(batch)[0])


def points(deal, seat="north"):
    return sum("JQKA".find(card.rank) + 1 for card in deal.hands[seat])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("-7 / 2", -3),
        ("-7 % 2", -1),
        ("7 % -2", 1),
        ("2 - -1", 3),
        ("!0 * 2", 2),
        ("1 || 0 && 0", 1),
        ("0 ? 1 : 0 ? 2 : 3", 3),
        ("1 ? 0 ? 4 : 3 : 2", 3),
        ("(3 > 2) + (2 > 1)", 2),
        ("2 + 1 in 1+2..2*2 AND 5", 1),
        ("1 /* a */ + // b\n 2 # c", 3),
        ("0 and 1 / 0", 0),
        ("count = 3\n in = 4\n count * in", 12),
        ("a = 2; f(x, y) = x * y + a; f(f(1, 2), 3)", 14),
        ("a = 2\n(a + 1)", 3),
        ("count(north) + count(p1+south+north)", 39),
    ],
)
def test_values(text, value):
    assert set(values(text)) == {value}


def test_parameters_may_be_seats_suits_and_cards():
    text = (
        "good(s, x) = count(s, x) * 10 + top3(s, x); "
        "both(a, b) = good(a+b, hearts); both(north, p3)"
    )
    assert values(text) == values(
        "hearts(north+south) * 10 + hascard(north+south, AH) + count(north+south, KH, Q♥)"
    )


def test_the_functions_of_every_game():
    game = cardkit.load("doudizhu", players=4)
    batch = list(game.deals(200, seed=1).batches())[-1]
    hands = [deal.hands["p2"] + deal.piles["kitty"] for deal in batch]
    expected = {
        "count(p2+kitty, A spades 大王)": lambda h: sum(
            c.rank in ("A", "RJ") or c.suit == "spades" for c in h
        ),
        "hascard(p2+kitty, 10h)": lambda hand: "TH" in hand,
        "of_a_kind(p2+kitty)": lambda hand: max(Counter(card.rank for card in hand).values()),
        "longest_suit(p2+kitty)": lambda hand: max(
            Counter(it.suit for it in hand if it.suit).values()
        ),
    }
    for text, function in expected.items():
        assert values(text, game, batch) == list(map(function, hands))
    tarot = cardkit.load("tarot")
    assert {"21T", "EX"} <= set(tarot.deal(where='count(p1, "21T EX") == 2').hands["p1"])


class FaultError(Exception):
    pass


def interpret(tree, deal):
    """The language's meaning, one deal at a time and with short-circuits."""
    if not isinstance(tree, tuple):
        return tree if isinstance(tree, int) else points(deal, tree)
    op, a, b, c = tree
    x = interpret(a, deal)
    if op in ("and", "or", "?"):
        if op == "?":
            return interpret(b if x else c, deal)
        return int(bool(interpret(b, deal) if bool(x) == (op == "and") else x))
    if op == "not":
        return int(not x)
    y = interpret(b, deal)
    if op in "/%":
        if not y:
            raise FaultError
        quotient = abs(x) // abs(y) * (1 if x * y > 0 else -1)
        result = quotient if op == "/" else x - quotient * y
    else:
        result = int(eval(f"({x}) {op} ({y})"))
    if not -(2**31) <= result < 2**31:
        raise FaultError
    return result


def spell(tree):
    if not isinstance(tree, tuple):
        return f"({tree})" if isinstance(tree, int) else f"hcp({tree})"
    op, a, b, c = tree[0], *map(spell, tree[1:])
    return {"?": f"({a} ? {b} : {c})", "not": f"(not {a})"}.get(op, f"({a} {op} {b})")


OPERATORS = st.sampled_from(
    ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "?"]
)
leaves = st.integers(-2, 14) | st.sampled_from(
    ["north", "south", "north", 2**31 - 1, 1 - 2**31, 2**28]
)
trees = st.recursive(leaves, lambda inner: st.tuples(OPERATORS, inner, inner, inner), max_leaves=30)


@pytest.mark.usefixtures("each_path")
@given(trees)
def test_compiled_code_agrees_with_an_interpreter(tree):
    try:
        expected = [interpret(tree, deal) for deal in BATCH]
    except FaultError:
        with pytest.raises(InputError, match=r"division by zero|overflow"):
            values(spell(tree))
    else:
        assert values(spell(tree)) == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (
            "15<=hcp(north)<=17",
            r"1:15: .*`15<=hcp\(north\) and hcp\(north\) <=17` or `hcp\(north\) in 15..17`",
        ),
        ("not hcp(north)>10", r"1:1: .*`not \(hcp\(north\)>10\)`"),
        ("!spades(north) + 1 == 2", "applies before"),
        ("hpc(north) > 1", "1:1: unknown function 'hpc'; did you mean 'hcp'"),
        ("hcp(nrth) > 1", "1:5: .*did you mean 'north'"),
        ("count(north, A ZZ)", "1:16: unknown card"),
        ("hcp(north) = 15", "1:12: .*write =="),
        ("hcp(north) >", "1:13: expected a number"),
        ("hcp（north）", r"1:4: .*type \( instead"),
        ("hcp(north) > 1.5", "1:15: .*whole"),
        ("shape(north, 4444)", "16 cards"),
        ("a = 1 a = 2 a", "already defined"),
        ("f(x) = x + hcp(x) f(1)", "both as a number"),
        ("", "expected a number"),
        ("1 + 10 / spades(north) > 99", "1:8: division by zero"),
        ("hcp(north) * 1000000000 < 0", "1:12: overflow"),
        ("99999999999 > 1", "overflow"),
        ("rnd(0)", "above 0"),
        ("(" * 201 + "1" + ")" * 201, "200 levels"),
        ("imps(" * 201 + "1" + ")" * 201, "200 levels"),
        ("not " * 201 + "1", "200 levels"),
        ("1" + " " * 2**20, "1 MiB"),
        (
            "d0 = rnd(2)\n" + "".join(f"d{n + 1} = d{n} + d{n}\n" for n in range(40)) + "d40",
            "too large",
        ),
        (
            "f0(c) = count(north, c)\n"
            + "".join(f"f{n + 1}(c) = f{n}(c c)\n" for n in range(40))
            + "f40(A)",
            "too large",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_errors_point_at_the_column(where, message):
    with pytest.raises(InputError, match=message):
        BRIDGE.deal(where=where, seed=1)


def test_large_scripts_are_ordinary():
    expected = [points(deal) for deal in BATCH]
    chain = "d0 = hcp(north)\n" + "".join(f"d{n + 1} = d{n} + 1\n" for n in range(3000))
    assert values(chain + "d3000 - 3000") == expected
    calls = "f0(s) = hcp(s)\n" + "".join(
        f"f{n + 1}(s) = f{n}(s) > 99 ? 0 : f{n}(s)\n" for n in range(1500)
    )
    assert values(calls + "f1500(north)") == expected
    assert values(" or ".join(f"hcp(north) * 99 == {n}" for n in range(1000))) == [
        it <= 10 for it in expected
    ]
    assert (
        values("".join(f"hcp(north) == {n} ? {n} : " for n in range(999, -1, -1)) + "-1")
        == expected
    )
    assert values("(" * 200 + "hcp(north)" + ")" * 200) == expected


def test_reused_definitions_do_not_multiply():
    lines = "".join(
        f"d{n + 1} = (d{n} and hcp(east) > {n % 9}) or (not d{n})\n" for n in range(200)
    )
    parser = BRIDGE.parser(f"d0 = hcp(north) > 9\n{lines}d200")
    while parser.definition():
        pass
    assert len(operands_first([formula_data(parser.expression()).node])) < 1000


def test_rnd_draws_anew_at_each_use():
    result = BRIDGE.simulate(20_000, seed=1, frequencies=["r = rnd(4); r * 4 + r"])
    assert list(result.frequencies[0].counts) == list(range(16))


def test_rnd_in_a_measure_is_independent_of_the_condition_and_of_other_measures():
    formula, other = (BRIDGE.parser("rnd(2)").expression() for _ in range(2))
    for where in ("rnd(2)", formula):
        evaluate = BRIDGE.evaluator(["rnd(2)", formula, formula, other])
        rows = evaluate(BRIDGE.deals(4000, seed=1, where=where))
        assert (
            fit(Counter(zip(*rows, strict=True)), dict.fromkeys(product((0, 1), repeat=4), 1))
            > 0.001
        )
        (table,) = BRIDGE.simulate(4000, seed=1, where=where, frequencies=[formula]).frequencies
        assert fit(table.counts, {0: 1, 1: 1}) > 0.001 > fit(table.counts, {0: 3, 1: 4})


def test_a_fault_keeps_its_place_when_rnd_is_moved():
    with pytest.raises(InputError, match="expression:1:3: division by zero"):
        BRIDGE.evaluator(["1 / rnd(2)"])(BRIDGE.deals(99, seed=1, where="rnd(2)"))


def test_measures_may_use_the_definitions_of_the_condition():
    result = BRIDGE.simulate(999, seed=1, where="a = hcp(north); a == 9", averages=["a"])
    assert result.averages[0].mean == 9


def test_an_evaluator_takes_deals_in_any_form():
    deals, evaluate = list(BATCH), BRIDGE.evaluator("hcp(north)")
    assert list(evaluate(deals[0])[0]) == [points(deals[0])]
    assert list(evaluate(deals)[0]) == list(evaluate(BATCH)[0]) == list(map(points, deals))
    with pytest.raises(InputError, match="expected deals, not str"):
        evaluate(deals[0].hands)
