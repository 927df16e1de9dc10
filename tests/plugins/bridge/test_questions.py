"""Which lead and which contract, against endplay called directly."""

import json
import statistics

import pytest
from cardkit.plugins.bridge import compare, lead
from cardkit.plugins.bridge.choices import Outcome, Scores
from cardkit.plugins.bridge.solver import hands_of, load_solver

import cardkit

pytestmark = pytest.mark.solver
GAME = cardkit.load()
WEST, WHERE = "QJT2.A85.93.9742", "hcp(NS) in 25..28"
FLAGS = ("--give", f"west={WEST}", "--where", WHERE, "--seed", 1, "-n", 5)
DEALS = list(GAME.deals(5, seed=1, where=WHERE, give={"west": WEST}))


def solved(deal, contract):
    """Declarer's score after each lead, with everybody vulnerable."""
    from endplay.dds import solve_board
    from endplay.types import Contract, Deal, Vul

    contract, scores = Contract(contract), {}
    for card, tricks in solve_board(
        Deal(hands_of(deal), first=contract.declarer.lho, trump=contract.denom)
    ):
        contract.result = 7 - tricks - contract.level
        scores[card.rank.abbr + card.suit.name[0].upper()] = (contract.score(Vul.both), tricks)
    return scores


def against_the_others(rows, name):
    gains = [row[name] - other for row in rows for key, other in row.items() if key != name]
    imps = GAME.evaluator([f"imps({it})" for it in gains])(DEALS[0])
    points = [(it > 0) + (it == 0) / 2 for it in gains]
    return {"imps": statistics.fmean(it[0] for it in imps), "matchpoints": statistics.fmean(points)}


def test_leads(cli):
    found = cli("bridge", "lead", "3NS", *FLAGS, "--vulnerable", "all", "--format", "json").json
    boards = [solved(it, "3NTS") for it in DEALS]
    rows = [{card: -score for card, (score, _) in it.items()} for it in boards]
    assert (found["count"], len(found["leads"])) == (5, 13)
    for it in found["leads"]:
        tricks = [board[it["card"]][1] for board in boards]
        wanted = {"sets": sum(n > 4 for n in tricks) / 5, "tricks": statistics.fmean(tricks)}
        wanted |= against_the_others(rows, it["card"])
        assert {name: it[name] for name in wanted} == pytest.approx(wanted)
        assert it["margins"]["tricks"] == pytest.approx(
            2.776 * statistics.stdev(tricks) / 5**0.5, rel=0.01
        )
    imps = [round(it["imps"], 9) for it in found["leads"]]
    assert imps == sorted(imps, reverse=True)
    ranking = lead(
        GAME.deals(5, seed=1, where=WHERE, give={"west": WEST}), "3 NT S", vulnerable="both"
    )
    assert json.loads(json.dumps(ranking.to_dict())) == found
    assert [line.split()[0] for line in str(ranking).splitlines() if line[:1] == "♠"].count(
        "♠QJT"
    ) == 1


def test_contracts(cli, monkeypatch):
    solver, asked = type(load_solver()), []
    solve = solver.solve
    monkeypatch.setattr(
        solver, "solve", lambda it, some, **how: solve(it, asked.extend(some) or some, **how)
    )
    names = {"1NS": "1NTS", "3NxxS": "3NTSxx", "4HxN": "4HNx", "2SW": "2SW"}
    found = cli(
        "bridge", "compare", *names, *FLAGS, "--set", "vulnerable=all", "--format", "json"
    ).json
    assert len(asked) == len(set(asked)) == 3 * 5
    rows = [
        {name: min(solved(deal, it).values())[0] for name, it in names.items()} for deal in DEALS
    ]
    ours = [row | {"2SW": -row["2SW"]} for row in rows]
    for it in found["contracts"]:
        name = it["contract"]
        wanted = {"makes": statistics.fmean(row[name] > 0 for row in rows)}
        wanted |= {"score": statistics.fmean(row[name] for row in ours)} | against_the_others(
            ours, name
        )
        assert {key: it[key] for key in wanted} == pytest.approx(wanted)
    assert list(compare(DEALS[:1], "3NS").choices[0].margins.values()) == [None] * 3


def test_choices_are_told_apart_by_their_difference():
    scores = Scores(["a", "b", "c"], "makes", "imps")
    for deal in range(40):
        luck = 1000 * (deal % 5)  # which is the same for all three
        each = (luck + 100, luck, luck + (200 if deal % 2 else -10))
        scores.add([tuple(Outcome(True, 9, it) for it in each)])
    assert {it.name: it.may_be_best for it in scores.ranked()} == {"a": True, "c": True, "b": False}


def test_ctrl_c_prints_what_is_known(cli, monkeypatch):
    solver, calls = type(load_solver()), []
    solve = solver.solve

    def interrupted(it, some, **how):
        calls.append(some)
        if calls[1:]:
            raise KeyboardInterrupt
        return solve(it, some, **how)

    monkeypatch.setattr(solver, "solve", interrupted)
    monkeypatch.setattr(solver, "at_once", 2)
    result = cli("bridge", "lead", "3NS", *FLAGS)
    assert (result.code, result.out[:7], "cannot be told apart" in result.out) == (
        130,
        "2 deals",
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lead 3NS", "west is on lead, so name all 13 of its cards"),
        (f"lead 4HE --give west={WEST}", "south is on lead"),
        ("lead 3N", "'3N' is not a contract"),
        ("compare 8SN", "'8SN' is not a contract"),
        ("compare 3NS 3nts", "each once"),
        ("compare 3NS --vulnerable us", "is not none, ns, ew or all"),
        ("compare 3NS --rules euchre", "four equal hands from one pack"),
        ("compare 3NS -n 0", "no deals"),
    ],
)
def test_bad_questions(cli, arguments, message):
    result = cli("bridge", *arguments.split())
    assert (result.code, message in result.err) == (2, True)
