from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import cardkit
from cardkit.conditions.nodes import TRUE
from cardkit.counting.by_block import BlockCount
from cardkit.counting.by_seat import probability_by_seat
from cardkit.counting.problem import Budget, TooLargeError
from cardkit.counting.relax import countable_part
from cardkit.dealing.request import spec_for
from cardkit.game import blueprint_of

SMALL = cardkit.load("standard", ranks="A K Q", suits="S H D", players=2, cards=3)
EVERY_DEAL = [
    SMALL.make_deal({"p1": one, "p2": two, "stock": set(SMALL.deck) - {*one, *two}})
    for one in combinations(SMALL.deck, 3)
    for two in combinations([card for card in SMALL.deck if card not in one], 3)
]
seats = st.sampled_from(["p1", "p2", "stock", "p1+p2"])
terms = st.builds(
    "count({}, {})".format, seats, st.sampled_from(["A", "S", "H", "A K", "QD", "K D"])
)
terms |= st.builds("{}({})".format, st.sampled_from(["of_a_kind", "longest_suit"]), seats)
terms |= st.builds("({} {} {})".format, terms, st.sampled_from("+-*"), terms)
comparisons = st.builds(
    "({} {} {})".format, terms, st.sampled_from(["<", "==", ">="]), terms | st.integers(0, 3)
)
conditions = st.recursive(
    comparisons,
    lambda it: (
        st.builds("({} {} {})".format, it, st.sampled_from(["and", "or", "and not"]), it)
        | st.builds("({} ? {} : {})".format, it, it, it)
    ),
    max_leaves=4,
)


@pytest.mark.slow
@given(conditions)
def test_both_ways_of_counting_agree_with_a_list_of_every_deal(where):
    expected = Fraction(Counter(SMALL.evaluator([where])(EVERY_DEAL)[0])[1], len(EVERY_DEAL))
    wanted = spec_for(blueprint_of(SMALL), {"where": where})
    problem, condition = wanted.problem, wanted.condition
    assert SMALL.odds(where).fraction == expected
    assert countable_part(problem, condition.node, TRUE, 10**7).probability >= expected
    if (expr := problem.over_free_cards(condition.node)).op != "constant":
        assert probability_by_seat(problem, expr, Budget(10**10)) == expected
        try:
            by_block = BlockCount(problem, expr, Budget(2 * 10**6), relaxed=False)
        except TooLargeError:
            reject()
        assert by_block.probability == expected
