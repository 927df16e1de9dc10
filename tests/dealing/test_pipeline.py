"""Every way to get deals goes through the same stages, and so they must agree."""

from dataclasses import dataclass
from io import BytesIO

import pytest
from helpers import GAMES, VARIED_GAMES, indices

import cardkit
from cardkit.game import blueprint_of


@pytest.mark.parametrize(
    ("name", "options"),
    [(name, {}) for name in VARIED_GAMES if name != "stayman"] + [("duplicate", {"turn": "north"})],
    ids=str,
)
def test_deals_tries_arrays_and_single_deals_agree(name, options):
    game, how = cardkit.load(name, **options), {"seed": 1, "shuffle": "direct"}
    deals = list(game.deals(6, **how))
    assert list(game.tries(6, **how)) == deals == [game.deal(it.number, **how) for it in deals]
    cards = [[card for place in indices(deal) for card in place] for deal in deals]
    assert game.array(6, **how).tolist() == cards


def test_the_shortcut_gives_the_pipelines_deals():
    games = [game for game in map(cardkit.load, GAMES) if game._shortcut]
    assert len(games) > 15
    for game in games:
        for number in (1, 2, 2**48 - 1):
            (piped,) = game.deals(1, first=number, seed="s")
            alone = game._shortcut(number, "s")
            assert (alone, alone.view("p1"), str(alone)) == (piped, piped.view("p1"), str(piped))


def test_a_lesson_is_turned_too():
    plain, turned = (
        list(cardkit.load("stayman", turn=it).deals(4, seed=1)) for it in (None, "north")
    )
    assert [it.hands["north"] for it in plain] == [it.hands[it.facts["dealer"]] for it in turned]


def test_a_python_condition_pays_only_for_the_facts_that_it_reads():
    annotated = []

    @dataclass(frozen=True)
    class Costly:
        @cardkit.hookimpl
        def cardkit_annotate(self, batch):
            annotated.extend(batch.numbers)
            return [cardkit.Fact("even", [1 - number % 2 for number in batch.numbers], public=True)]

    game = cardkit.load(load=[Costly])
    assert game.simulate(1000, where=lambda deal: deal.number < 11).matched == 10
    assert annotated == []
    assert (
        game.simulate(1000, where=lambda it: it.number < 11 and it.view("p1").facts["even"]).matched
        == 5
    )
    assert annotated == list(range(1, 11))


def test_writing_leaves_unstarted_deals_as_they_are():
    game = cardkit.load()
    deals = game.deals(5, seed=1)
    assert [game.write(deals, BytesIO()) for _ in range(2)] == [5, 5]
    next(deals)
    assert [game.write(deals, BytesIO()) for _ in range(2)] == [4, 0]


def test_a_job_cannot_be_changed():
    game = cardkit.load()
    job = game._job({"where": "hcp(north) > 9"})
    assert job.blueprint is blueprint_of(game)
    for value, name in ((job, "method"), (job.spec, "given"), (job.searches[0], "condition")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)
