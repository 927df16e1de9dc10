"""Random games, expressions and templates through every entry point. The sanitizers run these."""

import json
from collections import Counter
from contextlib import suppress
from io import BytesIO

import pytest
from helpers import indices
from hypothesis import assume, given
from hypothesis import strategies as st

import cardkit
from cardkit import Template

pytestmark = pytest.mark.usefixtures("each_path")
shuffles = st.sampled_from(["placement", "fisher-yates", "direct", "riffle*2,overhand,cut"])


@st.composite
def games(draw):
    pile = st.fixed_dictionaries({"cards": st.integers(0, 3), "face_up": st.booleans()})
    piles = draw(st.dictionaries(st.sampled_from("abc"), pile))
    options = {
        "packs": st.sampled_from([1, 1, 2, 5]),
        "players": st.integers(1, 12),
        "cards": st.sampled_from(["all", "even", 0, 1, 3]),
        "packet": st.integers(1, 4),
        "rotate": st.booleans(),
        "sort": st.sampled_from(["suit", "rank", "dealt"]),
        "jokers": st.integers(0, 3),
        "piles": st.sampled_from([piles, piles | {"up": {"sets_trump": True}}]),
    }
    return cardkit.load("jokers", **draw(st.fixed_dictionaries(options)))


@given(games(), shuffles, st.integers(1, 2**48 - 300), st.sampled_from([1, 65, 257]))
def test_no_card_is_lost_or_doubled_and_json_says_the_same(game, shuffle, first, count):
    deals, out = game.deals(count, first=first, seed=1, shuffle=shuffle), BytesIO()
    game.write(deals, out, format="jsonl")
    for deal, line in zip(deals, out.getvalue().splitlines(), strict=True):
        held = [it.index for cards in (*deal.hands.values(), *deal.piles.values()) for it in cards]
        assert sorted(held) == list(range(len(game.deck)))
        assert json.loads(line) == deal.to_dict()
    for hand in deal.hands.values():
        assert hand == game.sort(hand, **{k: v for k, v in deal.facts.items() if k == "trump"})


@given(games(), shuffles)
def test_the_three_ways_to_test_a_condition_agree(game, shuffle):
    def matches(deal):
        return sum(card.red for card in deal.hands["p1"]) % 2 == 0

    where, how = (
        "count(p1, hearts diamonds) % 2 == 0",
        {"seed": 1, "shuffle": shuffle, "max_tries": 60},
    )
    if "RJ" in game.deck:
        where = where.replace("diamonds", "diamonds RJ")
    expected = [deal.number for deal in game.deals(70, **how) if matches(deal)]
    assert game.simulate(70, where=where, **how).matched == len(expected)
    if expected:
        assert [deal.number for deal in game.tries(70, where=where, **how)] == expected
    with suppress(cardkit.NoMatchError):  # a riffled pack may never match
        assert list(game.deals(9, where=where, **how)) == list(game.deals(9, where=matches, **how))


@pytest.mark.slow
@given(games())
def test_stacked_deals_are_whole(game):
    sizes = {len(hand) for hand in game.deal(seed=1).hands.values()}
    assume(len(sizes) == 1 and sizes <= set(range(1, 40)) and len(game.table.seats) > 1)
    deals = list(game.deals(5, seed=1, shuffle="stacked", where="count(p1, A) == 1"))
    assert [deal.shuffle for deal in deals] == ["stacked"] * 5
    for deal in deals:
        assert Counter(card.rank for card in deal.hands["p1"])["A"] == 1
        assert sorted(card for place in indices(deal) for card in place) == list(
            range(len(game.deck))
        )


@given(
    games(),
    st.lists(
        st.tuples(
            st.sampled_from(["text", "cards", "held", "trim", "column"]),
            st.text("ab,牌", max_size=40),
        ),
        max_size=8,
    ),
)
def test_a_template_writes_what_python_would(game, parts):
    batch = next(game.deals(3, seed=1).batches())
    template, columns, texts = Template(game.table).number(), [], [str(n) for n in batch.numbers]
    for kind, text in parts:

        def spell(card, text=text):
            return card.code + text

        extra = {"cards": ("p1", spell), "held": ("p1", game.deck, spell), "column": ()}
        getattr(template, kind)(*extra.get(kind, (text,)))
        columns += [[text] * 3] * (kind == "column")
        for row, deal in enumerate(batch):
            hand = (
                sorted(deal.hands["p1"], key=lambda it: it.index)
                if kind == "held"
                else deal.hands["p1"]
            )
            added = "".join(map(spell, hand)) if kind in ("cards", "held") else text
            texts[row] = texts[row].removesuffix(text) if kind == "trim" else texts[row] + added
    assert template.render(batch, columns).decode() == "".join(texts)


@pytest.mark.parametrize(
    ("columns", "variants"),
    [
        ([], None),
        ([["a"]], None),
        ([["a\0", "b"]], None),
        ([["a", "b"]], [0, 1]),
        ([["a", "b"]], [0]),
    ],
)
def test_a_template_refuses_what_would_overrun(columns, variants):
    game = cardkit.load()
    with pytest.raises(ValueError, match="each"):
        Template(game.table).column().render(next(game.deals(2).batches()), columns, variants)


def test_the_largest_game():
    game = cardkit.load("standard", packs=78, add=[{"ranks": "X", "copies": 40}], players=256)
    for shuffle in ("direct", "placement"):
        deal = game.deal(255, seed=1, shuffle=shuffle, where="count(p256, X) > 0")
        assert "X" in deal.hands["p256"]
        assert sum(map(len, deal.hands.values())) == 4096
    assert game.array(3, seed=1).max() == 4095
    assert cardkit.load("doudizhu").array(3, seed=1).max() == 53


def test_forged_batches_and_deals_never_reach_c():
    game = cardkit.load()
    longer = next(game.tries(2).batches())
    longer.numbers.extend(range(3, 10**6))
    for use in (Template(game.table).number().render, game.evaluator(["hcp(north)"])):
        with pytest.raises(ValueError, match="a deal for each"):
            use(longer)
    for record in ([9999] * 52 + [13, 26, 39, 52, 0], [0] * 52 + [9999, 26, 39, 52, 0], [0]):
        forged = cardkit.Deal(game.table, record, 1, None, None, {}, frozenset())
        with pytest.raises(ValueError, match="not a deal"):
            game.write([forged], BytesIO(), format="jsonl")
