"""A search stops once it is hopeless, and once it has all the matches that were asked for."""

from dataclasses import dataclass

import pytest

import cardkit
from cardkit.counting.problem import Budget
from cardkit.support.activity import listening

BRIDGE, TRANSFERS = cardkit.load(), cardkit.load("transfers")


@pytest.mark.parametrize(
    ("game", "how"),
    [
        (TRANSFERS, {"where": "hcp(N) in 12..14"}),
        (BRIDGE, {"where": "hcp(N) > 20 and hcp(S) > 20", "shuffle": "direct"}),
        (BRIDGE, {"where": "spades(N) > 6 and spades(E) > 6", "shuffle": "riffle*7"}),
    ],
)
def test_an_impossible_condition_ends_a_named_methods_search(game, how):
    def progress(words):
        if words.startswith("seeking"):
            assert int(words.split()[-2].replace(",", "")) < 15_000_000

    with listening(progress), pytest.raises(cardkit.NoMatchError, match="is impossible"):
        game.deal(seed=1, **how)


def test_a_short_search_says_so_too():
    with pytest.raises(cardkit.NoMatchError, match="is impossible; the clause"):
        BRIDGE.deal(where="spades(N) > 6 and spades(E) > 6", shuffle="direct", max_tries=9)


def test_the_boards_before_an_impossible_kind_are_dealt_and_the_kind_is_named():
    kinds = [deal.facts["kind"] for deal in TRANSFERS.deals(seed=2)]
    first_weak = next(at for at, kind in enumerate(kinds) if kind.startswith("Weak"))
    deals = TRANSFERS.deals(seed=2, where="hcp(S) > 7")
    assert [next(deals).facts["kind"] for _ in range(first_weak)] == kinds[:first_weak] != []
    with pytest.raises(cardkit.NoMatchError, match=f"for the kind '{kinds[first_weak]}'"):
        next(deals)


def test_a_kind_is_named_when_no_method_is():
    with pytest.raises(cardkit.NoMatchError, match="impossible for the kind '2H reply'"):
        cardkit.load("stayman").deals(where="hearts(N) == 3")


def test_a_search_that_soon_succeeds_counts_nothing(monkeypatch):
    monkeypatch.delattr(Budget, "spend")
    assert len(list(TRANSFERS.deals(seed=1))) == 16


@pytest.fixture
def costly():
    """Return a game with a function in Python, and the list of the deals that it is asked about."""
    asked = []

    def every_500th(batch):
        asked.extend(batch.numbers)
        return [int(number % 500 == 0) for number in batch.numbers]

    @dataclass(frozen=True)
    class Costly:
        @cardkit.hookimpl
        def cardkit_register(self, registry):
            function = cardkit.Function((), lambda: cardkit.Expr.python(every_500th, 0, 1))
            registry.add("functions", {"costly": function})

    return cardkit.load("bridge", load=Costly), asked


def test_tries_ask_python_about_few_deals_past_the_last_match(costly):
    game, asked = costly
    found = game.tries(10**6, matches=3, where="costly", seed=1)
    assert [deal.number for deal in found] == [500, 1000, 1500]
    assert 1500 <= len(asked) < 1500 + 32


def test_a_simulation_asks_python_about_few_deals_past_the_last_match(costly):
    game, asked = costly
    result = game.simulate(10**6, matches=3, where="costly", seed=1)
    assert (result.generated, result.matched) == (1500, 3)
    assert 1500 <= len(asked) < 1500 + 32
    asked.clear()
    assert game.simulate(10**6, matches=5, averages="costly", seed=1).generated == 5
    assert asked == [1, 2, 3, 4, 5]


@pytest.mark.solver
def test_a_script_that_produces_one_deal_solves_one_position(cli, write, monkeypatch):
    from cardkit.plugins.bridge.solver import load_solver

    solver, solved = load_solver(), []
    solve = solver.solve

    def counted(positions, every_card):
        solved.extend(positions)
        return solve(positions, every_card)

    monkeypatch.setattr(solver, "solve", counted)
    script = write("a.dlr", "seed 3 produce 1 action average tricks(north, notrumps)")
    assert "Generated 1 hands" in cli("bridge", "run", script).out
    assert len(solved) == 1
